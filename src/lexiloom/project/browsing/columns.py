"""Searching the terms of many entries, with an answer for each of them."""

import threading
from collections.abc import Collection, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Offsets, offsets_of
from lexiloom.curation.curated import Summary
from lexiloom.project.browsing.search import Haystack
from lexiloom.terms.termbase import Termbase


class Match(IntEnum):
    """How well an entry answers a search. A form is a term of which the search is an inflection."""

    NONE = 0
    HAS_FORM = 1
    IN_TRANSLATION = 2
    IN_TERM = 3
    TRANSLATION_FORM = 4
    TERM_FORM = 5
    TRANSLATION = 6
    TERM = 7


class Grades(NamedTuple):
    """What a match is worth in the first language and in the others, inside a term and as the whole of it."""

    term: tuple[Match, Match]
    translation: tuple[Match, Match]


AS_TYPED = Grades((Match.IN_TERM, Match.TERM), (Match.IN_TRANSLATION, Match.TRANSLATION))
UNINFLECTED = Grades((Match.HAS_FORM, Match.TERM_FORM), (Match.HAS_FORM, Match.TRANSLATION_FORM))


class Column:
    """The terms of one language. Entry e has `forms[offsets[g] : offsets[g + 1]]`, where g is `rows[e]`."""

    def __init__(self, forms: Sequence[str], offsets: Offsets, rows: Offsets | None = None) -> None:
        self.forms, self.offsets = forms, offsets
        self.rows = np.arange(len(offsets) - 1) if rows is None else rows
        self._haystack: tuple[Haystack, Array] | None = None
        self._lock = threading.Lock()

    def prepare(self) -> tuple[Haystack, Array]:
        """Return the searchable text, and the group of each form."""
        with self._lock:  # a search waits for the thread that is preparing, and does not do the work again
            if self._haystack is None:
                sizes = np.diff(self.offsets)
                self._haystack = Haystack.of(self.forms), np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
            return self._haystack

    def matches(self, needles: Collection[str], inside: Match, equal: Match) -> Array:
        haystack, groups = self.prepare()
        found = [haystack.find(needle) for needle in needles]
        grades = np.zeros(len(self.offsets), np.int8)
        for terms, grade in [(m.containing, inside) for m in found] + [(m.equal, equal) for m in found]:
            grades[groups[terms]] = grade
        return grades[self.rows]


class Columns:
    """A column for each language, the first language first. `targets` are the others that a search is in."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self.columns, self.heads = columns, next(iter(columns.values()))

    @classmethod
    def extracted(cls, termbase: Termbase, languages: Sequence[str]) -> Self:
        columns = {languages[0]: Column(termbase.terms, np.arange(len(termbase) + 1))}
        for language in languages[1:]:
            found = termbase.translations[language]
            columns[language] = Column(found.forms, found.offsets, termbase.rows)
        return cls(columns)

    @classmethod
    def decided(cls, summaries: Sequence[Summary], languages: Sequence[str]) -> Self:
        """Take the terms that decisions name, some of which were typed."""
        columns = {}
        for language in languages:
            groups = [summary.concept.terms(language) for summary in summaries]
            sizes = np.fromiter(map(len, groups), np.int64, len(groups))
            columns[language] = Column([text for group in groups for text in group], offsets_of(sizes))
        return cls(columns)

    def prepare(self) -> None:
        for column in self.columns.values():
            column.prepare()

    def matches(self, targets: Sequence[str], needles: Collection[str], worth: Grades) -> Array:
        grades = self.heads.matches(needles, *worth.term)
        for language in targets:
            grades = np.maximum(grades, self.columns[language].matches(needles, *worth.translation))
        return grades

    def uninflected(self, targets: Sequence[str], query: str) -> dict[str, float]:
        columns = [self.heads, *(self.columns[language] for language in targets)]
        return {text: far for column in columns for text, far in column.prepare()[0].uninflected(query).items()}
