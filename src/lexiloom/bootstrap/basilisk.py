"""Basilisk (Thelen and Riloff 2002), and the consensus of several languages (Ziering et al. 2013)."""

from collections.abc import Container, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.bootstrap.inventory import Inventory
from lexiloom.core.arrays import Array, Offsets

Dictionaries = Mapping[tuple[str, str], sparse.csr_array]
"""[source term, target term] for each ordered pair of languages."""
_EXHAUSTED = "no pattern of its terms has another term"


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


class Basilisk:
    """The lexicon of one class in one language."""

    def __init__(self, inventory: Inventory, seeds: Offsets, excluded: Offsets, patterns: int) -> None:
        self.inventory, self.patterns, self.rounds = inventory, patterns, 0
        self.learned: dict[int, Learned] = {}
        self.has = np.zeros(len(inventory.keys), np.bool_)
        self._is_excluded = self.has.copy()
        self._is_excluded[excluded] = True
        self._totals, self._pattern_counts = np.diff(inventory.by_pattern.indptr), np.diff(inventory.by_term.indptr)
        self._known = np.zeros(len(self._totals), np.int32)
        self._open = self._totals - np.bincount(_row_items(inventory.by_term, excluded)[0], minlength=len(self._totals))
        self._logs = np.zeros(len(self.has))
        self._change(np.unique(seeds), 1)

    def iterate(self, terms: int) -> int:
        """Learn the best `terms` terms of the best 20 + i patterns, and return how many there were."""
        pool = self._best_patterns(self.patterns + self.rounds)
        is_candidate = np.zeros_like(self.has)
        is_candidate[_row_items(self.inventory.by_pattern, pool)[0]] = True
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
        patterns, gains = np.unique(_row_items(self.inventory.by_term, terms)[0], return_counts=True)
        before = self._known[patterns]
        self._known[patterns] = before + step * gains
        members, sizes = _row_items(self.inventory.by_pattern, patterns)
        growth = np.log2(self._known[patterns] + 1.0) - np.log2(before + 1.0)
        self._logs += np.bincount(members, np.repeat(growth, sizes), len(self._logs))


def grow_alone(process: Basilisk, size: int, terms: int) -> str:
    """Run Basilisk until it has learned `size` terms. Return why it would have stopped short."""
    while len(process.learned) < size and process.iterate(terms):
        pass
    return _EXHAUSTED


def grow_together(
    processes: Mapping[str, Basilisk], dictionaries: Dictionaries, size: int, rounds: int, terms: int, patience: int
) -> str:
    """Leave each process with the terms that all the languages agreed on. Return why it would have stopped short.

    A term's round is the number of the consensus check that it passed.
    """
    finals: dict[str, dict[int, Learned]] = {language: {} for language in processes}
    why, check, idle = _EXHAUSTED, 0, 0
    while min(map(len, finals.values())) < size:
        check += 1
        if not sum(process.iterate(terms) for process in processes.values() for _ in range(rounds)):
            break
        agreed = {language: consensus(language, finals[language], processes, dictionaries) for language in processes}
        idle = 0 if any(agreed[language] and len(finals[language]) < size for language in processes) else idle + 1
        for language, process in processes.items():
            for term, witnesses in agreed[language].items():
                finals[language][term] = process.learned[term]._replace(round=check, witnesses=witnesses)
            if agreed[language]:
                process.keep_only(finals[language])
        if idle == patience:
            why = f"the languages agreed on no term in {patience} checks: raise --patience or --terms-per-round"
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


def _row_items(matrix: sparse.csr_array, rows: Offsets) -> tuple[Array, Array]:
    """Return the columns that some rows have, one row after the other, and how many each has."""
    part = matrix[rows]
    return part.indices, np.diff(part.indptr)


def _top(scores: Array, tie_breaks: Array, count: int) -> Offsets:
    """Return the places of the `count` highest scores, best first."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else -np.inf
    places = np.flatnonzero(scores >= least)
    return places[np.lexsort((-tie_breaks[places], -scores[places]))[:count]]
