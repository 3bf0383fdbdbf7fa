"""Units as a file has them: any number of texts, under whatever the file calls their languages."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Offsets, offsets_of
from lexiloom.formats.columns import clean_cells, column_of

NO_TEXT = -1
Layout = tuple[tuple[str, ...], str]
"""The language of each text of a unit, and the source language if the file says."""
Unit = tuple[Layout, Sequence[str], int, str]
"""The layout, texts, line and label."""
Plan = list[tuple[str, int]]
"""The final code and the position of each text to keep. Where a code comes twice, the first text that is there wins."""


class TextPool:
    """Clean texts in UTF-8, by number. The one at `NO_TEXT` is empty."""

    def __init__(self, texts: list[bytes]) -> None:
        self.texts = [*texts, b""]
        self.sizes = np.fromiter(map(len, self.texts), np.int64, len(self.texts))

    def column(self, places: Offsets) -> bytes:
        return b"\n".join([*map(self.texts.__getitem__, places.tolist()), b""])


class TranslationUnits(NamedTuple):
    cells: TextPool
    layouts: Sequence[Layout]
    """The few that occur."""
    layout_of: Array
    """For each unit, as is the rest."""
    starts: Offsets
    """A unit's first cell."""
    lines: Array
    labels: Sequence[str] = ()
    """Empty if no unit has one."""

    @classmethod
    def of(cls, units: Sequence[Unit]) -> Self:
        layouts, texts, lines, labels = zip(*units, strict=True)
        numbers: dict[Layout, int] = defaultdict(count().__next__)
        layout_of = np.array(list(map(numbers.__getitem__, layouts)))
        widths = np.array([len(languages) for languages, _ in numbers])[layout_of]
        cells = TextPool(clean_cells(column_of(chain.from_iterable(texts))))
        return cls(cells, list(numbers), layout_of, offsets_of(widths)[:-1], np.array(lines), labels)

    def choose(self, plans: Sequence[Plan]) -> dict[str, Offsets]:
        """Return each unit's cell for each final code, given the plan of each layout."""
        candidates: dict[tuple[str, int], Offsets] = defaultdict(lambda: np.full(len(plans), NO_TEXT))
        for layout, plan in enumerate(plans):
            seen = Counter[str]()
            for key, position in plan:
                candidates[key, seen[key]][layout] = position
                seen[key] += 1
        chosen: dict[str, Offsets] = {}
        for (key, is_repeated), by_layout in candidates.items():
            positions = by_layout[self.layout_of]
            places = np.where(positions == NO_TEXT, NO_TEXT, self.starts + positions)
            chosen[key] = np.where(self.cells.sizes[chosen[key]], chosen[key], places) if is_repeated else places
        return chosen
