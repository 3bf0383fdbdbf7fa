"""What filters ask about many entries, each answer an array with a value for every entry."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import reduce
from typing import Self

import numpy as np

from lexiloom.core.arrays import Array, Bools, Floats, Offsets
from lexiloom.project.browsing.inconsistencies import Variants
from lexiloom.project.browsing.search import Haystack
from lexiloom.terms.tables import runs_of
from lexiloom.terms.termbase import Termbase


class Match(IntEnum):
    """How well an entry answers a search."""

    NONE = 0
    IN_TRANSLATION = 1
    IN_TERM = 2
    TRANSLATION = 3
    TERM = 4


class Column:
    """The terms of one language. Entry e has the variants of group `rows[e]`."""

    def __init__(self, variants: Variants, rows: Offsets) -> None:
        self.variants, self.rows = variants, rows
        self._haystack: tuple[Haystack, Array] | None = None
        self._costs: Offsets | None = None
        self._lock = threading.Lock()

    def prepare(self) -> tuple[Haystack, Array]:
        """Return the searchable text, and the group of each variant."""
        with self._lock:  # a search waits for the thread that is preparing, and does not do the work again
            if self._haystack is None:
                sizes = np.diff(self.variants.offsets)
                groups = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
                self._haystack = Haystack.of(self.variants.forms), groups
            return self._haystack

    def matches(self, needles: Iterable[str], inside: Match, equal: Match) -> Array:
        haystack, groups = self.prepare()
        found = [haystack.find(needle) for needle in needles]
        grades = np.zeros(len(self.variants.offsets), np.int8)
        for terms, grade in [(m.containing, inside) for m in found] + [(m.equal, equal) for m in found]:
            grades[groups[terms]] = grade
        return grades[self.rows]

    def costs(self) -> Offsets:
        if self._costs is None:
            self._costs = self.variants.costs()[self.rows]
        return self._costs

    def confidences(self) -> Floats:
        """Return the confidence of each entry's best variant, or NaN if it has none."""
        offsets = self.variants.offsets
        best = np.append(self.variants.confidences, np.float32(0))[offsets[:-1]]
        return np.where(offsets[1:] > offsets[:-1], best, np.float32("nan"))[self.rows]

    def has_forbidden(self) -> Bools:
        return runs_of(np.diff(self.variants.offsets)).sums(self.variants.forbidden)[self.rows] > 0


class Columns:
    """A column for each language, the first language first. `targets` are the others that a question is about."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self.columns, self.heads = columns, next(iter(columns.values()))

    @classmethod
    def extracted(cls, termbase: Termbase) -> Self:
        heads = Variants.single(termbase.terms)
        columns = {termbase.languages[0]: Column(heads, np.arange(len(termbase)))}
        for language, found in termbase.translations.items():
            columns[language] = Column(Variants.extracted(found), termbase.rows)
        return cls(columns)

    @classmethod
    def of(cls, variants: Mapping[str, Variants]) -> Self:
        return cls({language: Column(v, np.arange(len(v.offsets) - 1)) for language, v in variants.items()})

    def matches(self, targets: Sequence[str], needles: set[str]) -> Array:
        grades = self.heads.matches(needles, Match.IN_TERM, Match.TERM)
        for language in targets:
            grades = np.maximum(
                grades, self.columns[language].matches(needles, Match.IN_TRANSLATION, Match.TRANSLATION)
            )
        return grades

    def costs(self, targets: Sequence[str]) -> Array:
        return reduce(np.add, [self.columns[language].costs() for language in targets])

    def confidences(self, targets: Sequence[str]) -> Array:
        """Return the lowest confidence among each entry's best translations, or NaN if it has none."""
        return reduce(np.fmin, [self.columns[language].confidences() for language in targets])

    def has_forbidden(self, targets: Sequence[str]) -> Array:
        return reduce(np.logical_or, [self.columns[language].has_forbidden() for language in targets])
