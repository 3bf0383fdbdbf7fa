"""Basilisk (Thelen and Riloff 2002), and the consensus of several languages (Ziering et al. 2013)."""

from collections.abc import Container, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.bootstrap.inventory import Inventory
from lexiloom.bootstrap.settings import Parameters
from lexiloom.core.arrays import Array, Bools, Ids, Offsets
from lexiloom.core.kernels import kernel

Dictionaries = Mapping[tuple[str, str], sparse.csr_array]
"""[source term, target term] for each ordered pair of languages."""
_TERMS_ALONE, _TERMS_TOGETHER = 5, 25
EXHAUSTED = "no pattern of its terms has another term"


def rlogf(known: Array, total: Array) -> Array:
    """Score patterns by how many of their terms are known, and by what share: F / N * log2 F."""
    scores: Array = known / total * np.log2(np.maximum(known, 1))
    return scores


def avglog(logs: Array, patterns: Array) -> Array:
    """Score terms by the mean of log2(F + 1) over their patterns, given the sum and the number of patterns."""
    scores: Array = logs / patterns
    return scores


class Learned(NamedTuple):
    round: int
    score: float
    pool: Offsets
    """The patterns in use when the term was learned, best first."""
    witnesses: tuple[tuple[str, int], ...] = ()
    """The term of each other language's lexicon that confirmed it."""


class _Rows(NamedTuple):
    """A sparse matrix of ones, for kernels."""

    offsets: Offsets
    columns: Ids

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "_Rows":
        return cls(np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int32))


class Basilisk:
    """The lexicon of one class in one language."""

    def __init__(self, inventory: Inventory, seeds: Offsets, excluded: Offsets, patterns: int) -> None:
        self.inventory, self.patterns, self.rounds = inventory, patterns, 0
        self.learned: dict[int, Learned] = {}
        self.has = np.zeros(len(inventory.keys), np.bool_)
        self._is_excluded = self.has.copy()
        self._is_excluded[excluded] = True
        self._totals, self._pattern_counts = np.diff(inventory.by_pattern.indptr), np.diff(inventory.by_term.indptr)
        self._by_pattern, self._by_term = _Rows.of(inventory.by_pattern), _Rows.of(inventory.by_term)
        self._known = np.zeros(len(self._totals), np.int32)
        self._open = self._totals - inventory.by_term[excluded].sum(0)
        self._logs, self._gains = np.zeros(len(self.has)), np.zeros_like(self._known)
        self._change(np.unique(seeds), 1)

    def iterate(self, terms: int) -> int:
        """Learn the best `terms` terms of the best 20 + i patterns, and return how many there were."""
        pool = self._best_patterns(self.patterns + self.rounds)
        is_candidate = np.zeros_like(self.has)
        _mark_columns(self._by_pattern, pool, is_candidate)
        candidates = np.flatnonzero(is_candidate & ~self.has & ~self._is_excluded)
        scores = avglog(self._logs[candidates], self._pattern_counts[candidates]).round(9)
        best = _top(scores, self.inventory.counts[candidates], terms)
        self.rounds += 1
        for term, score in zip(candidates[best].tolist(), scores[best].tolist(), strict=True):
            self.learned[term] = Learned(self.rounds, score, pool)
        self._change(candidates[best], 1)
        return len(best)

    def keep_only(self, kept: Mapping[int, Learned]) -> None:
        """Reset the lexicon to the seeds and some of the learned terms."""
        self._change(np.array([term for term in self.learned if term not in kept], np.int64), -1)
        self.learned = dict(kept)

    def _best_patterns(self, count: int) -> Offsets:
        """Patterns that have no new term are passed over. Ties go to the larger share of known terms."""
        for least in 2, 1:  # RlogF is 0 for a pattern with one known term, so those only fill up
            patterns = np.flatnonzero(self._known >= least)
            patterns = patterns[self._known[patterns] < self._open[patterns]]
            if len(patterns) >= count:
                break
        known, totals = self._known[patterns], self._totals[patterns]
        return patterns[_top(rlogf(known, totals), known / totals, count)]

    def _change(self, terms: Offsets, step: int) -> None:
        """Add or remove terms, and bring F and the sums for AvgLog up to date."""
        self.has[terms] = step > 0
        _update(self._by_term, self._by_pattern, terms, step, self._known, self._gains, self._logs)


def grow_alone(process: Basilisk, size: int, parameters: Parameters) -> None:
    """Run Basilisk until it has learned `size` terms, or there are no more."""
    while len(process.learned) < size and process.iterate(parameters.terms_per_round or _TERMS_ALONE):
        pass


def grow_together(
    processes: Mapping[str, Basilisk], dictionaries: Dictionaries, size: int, parameters: Parameters
) -> str:
    """Leave each process with the terms that all the languages agreed on. Return why it would have stopped short.

    A term's round is the number of the consensus check that it passed.
    """
    finals: dict[str, dict[int, Learned]] = {language: {} for language in processes}
    rounds, terms = range(parameters.rounds_per_check), parameters.terms_per_round or _TERMS_TOGETHER
    why, idle = f"the languages agree too seldom for {parameters.max_checks:,} checks: raise --max-checks", 0
    for check in range(1, parameters.max_checks + 1):
        if not sum(process.iterate(terms) for process in processes.values() for _ in rounds):
            why = EXHAUSTED
            break
        agreed = {language: consensus(language, finals[language], processes, dictionaries) for language in processes}
        idle = 0 if any(agreed[language] and len(finals[language]) < size for language in processes) else idle + 1
        for language, process in processes.items():
            for term, witnesses in agreed[language].items():
                finals[language][term] = process.learned[term]._replace(round=check, witnesses=witnesses)
            if agreed[language]:
                process.keep_only(finals[language])
        if idle == parameters.patience:
            why = f"the languages agreed on no term in {idle} checks: raise --patience or --terms-per-round"
        if idle == parameters.patience or min(map(len, finals.values())) >= size:
            break
    for language, process in processes.items():
        process.keep_only(finals[language])
    return why


def consensus(
    language: str, final: Container[int], processes: Mapping[str, Basilisk], dictionaries: Dictionaries
) -> dict[int, tuple[tuple[str, int], ...]]:
    """Return a language's new terms that every other lexicon has a translation of, with the commonest in each."""
    agreed: dict[int, tuple[tuple[str, int], ...]] = {t: () for t in processes[language].learned if t not in final}
    for other in (name for name in processes if name != language):
        terms = np.array(list(agreed), np.int64)
        rows = dictionaries[language, other][terms].tocoo()
        known = np.flatnonzero(processes[other].has[rows.col])
        known = known[np.argsort(rows.data[known], kind="stable")]
        witnesses = dict(zip(terms[rows.row[known]].tolist(), rows.col[known].tolist(), strict=True))
        agreed = {term: (*found, (other, witnesses[term])) for term, found in agreed.items() if term in witnesses}
    return agreed


def _top(scores: Array, tie_breaks: Array, count: int) -> Offsets:
    """Return the places of the `count` highest scores, best first."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    places = np.flatnonzero(scores >= least)
    return places[np.lexsort((-tie_breaks[places], -scores[places]))[:count]]


@kernel
def _mark_columns(matrix: _Rows, rows: Offsets, marks: Bools) -> None:
    for row in rows:
        for at in range(matrix.offsets[row], matrix.offsets[row + 1]):
            marks[matrix.columns[at]] = True


@kernel
def _update(by_term: _Rows, by_pattern: _Rows, terms: Offsets, step: int, known: Ids, gains: Ids, logs: Array) -> None:
    """Add `step` to F, which is known[pattern], for each of `terms`, and keep logs[term] the sum of log2(F + 1).

    `gains` is room to gather each pattern's change, so that its terms are visited once. It is left at zero.
    """
    for term in terms:
        for at in range(by_term.offsets[term], by_term.offsets[term + 1]):
            gains[by_term.columns[at]] += step
    for term in terms:
        for at in range(by_term.offsets[term], by_term.offsets[term + 1]):
            pattern = by_term.columns[at]
            if gains[pattern]:
                growth = np.log2((known[pattern] + gains[pattern] + 1) / (known[pattern] + 1))
                known[pattern] += gains[pattern]
                gains[pattern] = 0
                for member in range(by_pattern.offsets[pattern], by_pattern.offsets[pattern + 1]):
                    logs[by_pattern.columns[member]] += growth
