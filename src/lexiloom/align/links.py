"""Word links."""

from pathlib import Path
from typing import NamedTuple

from lexiloom.core.arrays import Floats, Offsets, Positions, load_array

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
