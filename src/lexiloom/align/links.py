"""Word links."""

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


class LinksWriter:
    """Collects the links of consecutive segments in the files that `Links.load` reads, or in memory."""

    def __init__(self, folder: Path | None) -> None:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        kinds = zip(Links._fields, (np.int64, np.uint16, np.uint16, np.float32), strict=True)
        self._writers = [ArrayWriter(folder and folder / f"{name}.npy", kind) for name, kind in kinds]
        self._writers[0].append(np.zeros(1))

    def append(self, links: Links) -> None:
        parts: tuple[Array, ...] = links.offsets[1:] + self._writers[-1].size, *links[1:]
        for writer, part in zip(self._writers, parts, strict=True):
            writer.append(part)

    def finish(self) -> Links:
        return Links(*(writer.finish() for writer in self._writers))
