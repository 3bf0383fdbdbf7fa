"""Searching entries as they were extracted and as they are decided."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Offsets
from lexiloom.project.browsing.columns import AS_TYPED, UNINFLECTED, Columns, Grades, Match
from lexiloom.project.browsing.numbering import Numbering
from lexiloom.project.browsing.search import needles
from lexiloom.terms.termbase import Termbase

_LAYER = 2000  # decided entries whose columns are made together, so that one more decision remakes few


class _Layer(NamedTuple):
    numbers: Offsets
    """-1 for an entry that has changed since."""
    columns: Columns


class Searcher:
    def __init__(self, termbase: Termbase, languages: Sequence[str], numbering: Numbering) -> None:
        self.extracted = Columns.extracted(termbase, languages)
        self._languages, self._numbering = languages, numbering
        self._layers: list[_Layer] = []
        self._missing: set[int] = set()

    def forget(self, numbers: Collection[int]) -> None:
        """Note that some entries have changed."""
        self._missing.update(numbers)
        for layer in self._layers:
            layer.numbers[np.isin(layer.numbers, list(numbers))] = -1

    def advance(self) -> bool:
        """Make columns for some of the decided entries that lack them. Tell whether there were any."""
        if not self._missing:
            return False
        numbers = [self._missing.pop() for _ in range(min(_LAYER, len(self._missing)))]
        if self._layers and len(self._layers[-1].numbers) + len(numbers) <= _LAYER:
            numbers += self._layers.pop().numbers.tolist()
        decided = self._numbering.decided
        numbers = [number for number in numbers if number in decided]
        columns = Columns.decided([decided[number] for number in numbers], self._languages)
        columns.prepare()
        self._layers = [layer for layer in self._layers if (layer.numbers >= 0).any()]
        self._layers.append(_Layer(np.array(numbers, np.int64), columns))
        return True

    def grades(self, query: str, targets: Sequence[str]) -> Array | None:
        """Return each entry's `Match`, or None if the query asks for nothing."""
        if not (sought := needles(query)):
            return None
        while self.advance():
            pass
        grades = self._matches(sought, targets, AS_TYPED)
        if grades.max(initial=0) < Match.TRANSLATION and (forms := self._nearest_forms(query, targets)):
            grades = np.maximum(grades, self._matches(forms, targets, UNINFLECTED))
        return grades

    def _nearest_forms(self, query: str, targets: Sequence[str]) -> list[str]:
        found = {text: far for columns in self._columns() for text, far in columns.uninflected(targets, query).items()}
        nearest = min(found.values(), default=0)
        return [text for text, distance in found.items() if distance == nearest]

    def _columns(self) -> Iterable[Columns]:
        return [self.extracted, *(layer.columns for layer in self._layers)]

    def _matches(self, sought: Collection[str], targets: Sequence[str], worth: Grades) -> Array:
        by_rank, numbering = self.extracted.matches(targets, sought, worth), self._numbering
        grades = np.pad(by_rank, (0, len(numbering) - len(by_rank) + 1))  # the last is for number -1
        np.maximum.at(grades, numbering.borrowers, by_rank[numbering.lenders])
        for numbers, columns in self._layers:
            grades[numbers] = np.maximum(grades[numbers], columns.matches(targets, sought, worth))
        return grades[:-1]
