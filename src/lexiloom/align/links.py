"""Word links."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, ArrayWriter, Floats, Offsets, Positions, load_array

SURE = 0.5
"""Links of at least this weight make up the alignment. Weaker ones only serve as evidence."""


class Links(NamedTuple):
    """Segment s has the links `offsets[s] : offsets[s + 1]`. Positions count from the segment's first token."""

    offsets: Offsets
    source: Positions
    target: Positions
    weight: Floats
    """How likely the link is."""

    @classmethod
    def load(cls, folder: Path) -> "Links":
        return cls(*(load_array(folder / f"{name}.npy") for name in cls._fields))

    def reversed(self) -> "Links":
        return self._replace(source=self.target, target=self.source)

    def block(self, first: int, stop: int) -> "Links":
        offsets = self.offsets[first : stop + 1]
        part = slice(offsets[0], offsets[-1])
        return Links(offsets - offsets[0], self.source[part], self.target[part], self.weight[part])

    def sure(self) -> "Links":
        """Leave out the links that only serve as evidence."""
        kept = np.flatnonzero(self.weight >= SURE)
        return Links(np.searchsorted(kept, self.offsets), self.source[kept], self.target[kept], self.weight[kept])


def collect_links(blocks: Iterable[Links], folder: Path | None = None) -> Links:
    """Join the links of consecutive segments, in the files that `Links.load` reads or else in memory."""
    kinds = zip(Links._fields, (np.int64, np.uint16, np.uint16, np.float32), strict=True)
    offsets, *others = (ArrayWriter(folder and folder / f"{name}.npy", kind) for name, kind in kinds)
    offsets.append(np.zeros(1))
    for links in blocks:
        offsets.append(links.offsets[1:] + others[0].size)
        arrays: tuple[Array, ...] = links[1:]
        for writer, array in zip(others, arrays, strict=True):
            writer.append(array)
    return Links(offsets.finish(), *(writer.finish() for writer in others))
