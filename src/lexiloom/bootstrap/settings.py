"""The options of growing and their defaults. The command line imports this, so it imports nothing heavy."""

from typing import NamedTuple

METHODS = ("vote", "basilisk", "consensus")
DEFAULT_SIZE = 500
MIN_SCORE = 0.4
"""The chance of being a member below which the default method ends a list."""


class Parameters(NamedTuple):
    """The parameters of Basilisk and of consensus, with the paper's values."""

    term_language: str | None = None
    """The language that defines terms. Default: German if the project has it, or else the first language."""
    tag_filter: bool = True
    patterns: int = 20
    """How many patterns the first round uses. Each further round uses one more."""
    terms_per_round: int | None = None
    """The paper's t. Default: 5 for Basilisk alone, 25 for consensus."""
    rounds_per_check: int = 2
    """The paper's m."""
    patience: int = 30
    """Consensus gives up after this many checks in a row without a new term for a list that is still short."""
    max_checks: int = 1500
    """And in any case after this many. The paper has no rule for ending short."""


PAPER = Parameters()
