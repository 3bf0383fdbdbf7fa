"""What every method of growing takes and gives."""

from collections.abc import Mapping
from typing import NamedTuple

from lexiloom.core.arrays import Hashes


class Examples(NamedTuple):
    """What a person has said about one class. Each field has the keys of terms, by language."""

    seeds: Mapping[str, Mapping[int, str]]
    """With each seed's text. All occur in the corpus."""
    excluded: Mapping[str, Hashes]
    """Rejected as terms, or taken out of the class."""


class Member(NamedTuple):
    """A term of a class. The fields are the columns of `lexiloom grow`."""

    class_: str
    language: str
    round: int
    """0 for seeds and their translations."""
    term: str
    score: float
    evidence: str


class Grown(NamedTuple):
    """The terms of one class in one language, seeds first and then in the order of learning."""

    members: list[Member]
    why_short: str
    """Why there may be fewer than were asked for."""
