"""How early a lexicon gives a right translation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexiloom.evaluate.lists import Answer, GoldTerm, Ranking
from lexiloom.lang.folding import spelling_key

DEPTH = 20
"""The last rank that counts. A term without a right answer by then is a miss."""


class Outcome(NamedTuple):
    term: GoldTerm
    answers: list[Answer]
    rank: int | None
    """Of the first right answer, from 1 to `DEPTH`."""


@dataclass(frozen=True)
class Accuracy:
    outcomes: list[Outcome]

    def at(self, rank: int) -> float:
        """Return the percentage of gold terms that have a right answer among the first `rank`."""
        return self._percent(sum(self._ranks[place] for place in range(1, rank + 1)))

    @property
    def answered(self) -> float:
        return self._percent(sum(bool(outcome.answers) for outcome in self.outcomes))

    @property
    def mean_reciprocal_rank(self) -> float:
        return self._percent(sum(1 / outcome.rank for outcome in self.outcomes if outcome.rank)) / 100

    def wrong_at(self, rank: int) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.rank is None or outcome.rank > rank]

    @cached_property
    def _ranks(self) -> Counter[int | None]:
        return Counter(outcome.rank for outcome in self.outcomes)

    def _percent(self, count: float) -> float:
        return 100 * count / max(len(self.outcomes), 1)


def measure(gold: Sequence[GoldTerm], ranking: Ranking) -> Accuracy:
    """Score a lexicon. Case, spaces, hyphens and apostrophes do not count, and inflection does."""
    outcomes = []
    for term in gold:
        right, answers = set(map(spelling_key, term.targets)), ranking.get(spelling_key(term.source), [])[:DEPTH]
        rank = next((n for n, answer in enumerate(answers, 1) if spelling_key(answer.target) in right), None)
        outcomes.append(Outcome(term, answers, rank))
    return Accuracy(outcomes)
