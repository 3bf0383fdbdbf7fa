"""Basilisk (Thelen and Riloff 2002): patterns choose terms, and terms choose patterns."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexiloom.bootstrap.inventory import Inventory
from lexiloom.bootstrap.settings import Parameters
from lexiloom.core.arrays import Array, Ids, Offsets
from lexiloom.core.kernels import kernel
from lexiloom.core.matrices import Layout

_TERMS_PER_ROUND = 5
_DECIMALS = 9  # of AvgLog, so that the order in which its sums were updated decides no tie
_TIE_BREAK = 1e-9  # times its share of known terms is added to a pattern's RlogF
EXHAUSTED = "no pattern of its terms has another term"


def rlogf(known: Array, total: Array) -> Array:
    """Score patterns by how many of their terms are known, and by what share: F / N * log2 F."""
    scores: Array = known / total * np.log2(np.maximum(known, 1))
    return scores


def avglog(logs: Array, patterns: Array) -> Array:
    """Score terms by the mean of log2(F + 1) over their patterns, given the sum and the number of patterns."""
    scores: Array = logs / patterns
    return scores


class Pool(NamedTuple):
    """The patterns of one round, in ascending order, and their scores then."""

    patterns: Offsets
    scores: Array


class Learned(NamedTuple):
    round: int
    score: float
    pool: Pool
    confirmations: tuple[tuple[str, int], ...] = ()
    """The term of each other language's lexicon that confirmed it."""


class Basilisk:
    """The lexicon of one class in one language. Scores are kept up to date, since a round changes few of them."""

    def __init__(self, inventory: Inventory, seeds: Offsets, excluded: Offsets, patterns: int) -> None:
        self.inventory, self.patterns, self.rounds = inventory, patterns, 0
        self.learned: dict[int, Learned] = {}
        self.has = np.zeros(len(inventory.keys), np.bool_)
        self._by_pattern, self._by_term = Layout.of(inventory.by_pattern), Layout.of(inventory.by_term)

        # For each pattern: N, F, the terms that it can have in the lexicon, its score, and whether it is of use.
        self._totals = np.diff(inventory.by_pattern.indptr)
        self._known, self._gains = np.zeros((2, len(self._totals)), np.int32)
        self._open = self._totals - inventory.by_term[excluded].sum(0)
        self._scores, self._is_useful = np.zeros(len(self._totals)), np.zeros(len(self._totals), np.bool_)
        self._pool = np.empty(0, np.int64)

        # For each term: its patterns, the sum for AvgLog, its patterns in the pool, and whether it can be learned.
        self._pattern_counts = np.diff(inventory.by_term.indptr)
        self._logs, self._in_pool = np.zeros(len(self.has)), np.zeros(len(self.has), np.int32)
        self._is_new = ~self.has
        self._is_new[excluded] = False
        self._change(np.unique(seeds), 1)

    def iterate(self, terms: int) -> int:
        """Learn the best `terms` terms of the best 20 + i patterns, and return how many there were."""
        pool = self._choose_pool(self.patterns + self.rounds)
        candidates = np.flatnonzero((self._in_pool > 0) & self._is_new)
        scores = avglog(self._logs[candidates], self._pattern_counts[candidates]).round(_DECIMALS)
        best = np.flatnonzero(scores >= _bar(scores, terms))
        best = best[np.lexsort((-self.inventory.counts[candidates[best]], -scores[best]))[:terms]]
        self.rounds += 1
        for term, score in zip(candidates[best].tolist(), scores[best].tolist(), strict=True):
            self.learned[term] = Learned(self.rounds, score, pool)
        self._change(candidates[best], 1)
        return len(best)

    def keep_only(self, kept: Mapping[int, Learned]) -> None:
        """Reset the lexicon to the seeds and some of the learned terms."""
        self._change(np.array(sorted(self.learned.keys() - kept.keys()), np.int64), -1)
        self.learned = dict(kept)

    def _choose_pool(self, count: int) -> Pool:
        useful = np.flatnonzero(self._is_useful)
        scores = self._scores[useful]
        bar = _bar(scores, count)
        is_chosen = scores > bar
        is_chosen[np.flatnonzero(scores == bar)[: count - np.count_nonzero(is_chosen)]] = True
        pool = useful[is_chosen]
        _move_pool(self._by_pattern, self._pool, pool, self._gains, self._in_pool)
        self._pool = pool
        return Pool(pool, scores[is_chosen])

    def _change(self, terms: Offsets, step: int) -> None:
        """Add or remove terms. Patterns that have no known term, or no new one, are passed over."""
        self.has[terms], self._is_new[terms] = step > 0, step < 0
        changed = np.empty(len(self._known), np.int64)
        changed = changed[
            : _update(self._by_term, self._by_pattern, terms, step, self._known, self._gains, self._logs, changed)
        ]
        known, totals = self._known[changed], self._totals[changed]
        self._scores[changed] = rlogf(known, totals) + _TIE_BREAK * known / totals
        self._is_useful[changed] = (known > 0) & (known < self._open[changed])


def grow_alone(process: Basilisk, size: int, parameters: Parameters) -> None:
    """Run Basilisk until it has learned `size` terms, or there are no more."""
    while len(process.learned) < size and process.iterate(parameters.terms_per_round or _TERMS_PER_ROUND):
        pass


def _bar(scores: Array, count: int) -> float:
    """Return the lowest of the `count` highest scores."""
    return float(np.partition(scores, -count)[-count]) if len(scores) > count else -np.inf


@kernel
def _move_pool(by_pattern: Layout, old: Offsets, new: Offsets, gains: Ids, in_pool: Ids) -> None:
    """Keep in_pool[term] the number of its patterns in the pool. gains[pattern] is room, and is left at zero."""
    for pattern in old:
        gains[pattern] -= 1
    for pattern in new:
        gains[pattern] += 1
    for pool in old, new:
        for pattern in pool:
            gain, gains[pattern] = gains[pattern], 0
            for at in range(by_pattern.offsets[pattern], by_pattern.offsets[pattern + 1] if gain else 0):
                in_pool[by_pattern.columns[at]] += gain


@kernel
def _update(
    by_term: Layout,
    by_pattern: Layout,
    terms: Offsets,
    step: int,
    known: Ids,
    gains: Ids,
    logs: Array,
    changed: Offsets,
) -> int:
    """Add `step` to F, which is known[pattern], for each of `terms`, and keep logs[term] the sum of log2(F + 1).

    List the `changed` patterns, and return their number. gains[pattern] is room, and is left at zero.
    """
    count = 0
    for term in terms:
        for at in range(by_term.offsets[term], by_term.offsets[term + 1]):
            pattern = by_term.columns[at]
            if not gains[pattern]:
                changed[count] = pattern
                count += 1
            gains[pattern] += step
    for pattern in changed[:count]:
        growth = np.log2((known[pattern] + gains[pattern] + 1) / (known[pattern] + 1))
        known[pattern] += gains[pattern]
        gains[pattern] = 0
        for at in range(by_pattern.offsets[pattern], by_pattern.offsets[pattern + 1]):
            logs[by_pattern.columns[at]] += growth
    return count
