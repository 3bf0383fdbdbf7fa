"""Many strings in two arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from lexiloom.core.arrays import ArrayWriter, Bytes, Offsets, load_array
from lexiloom.core.ragged import part_of


@dataclass(frozen=True)
class Strings:
    """UTF-8 strings, each followed by a line feed and holding none. String i starts at `data[offsets[i]]`."""

    data: Bytes
    offsets: Offsets

    @classmethod
    def of(cls, strings: Sequence[str], path: Path | None = None) -> "Strings":
        writer = StringsWriter(path)
        writer.extend(strings)
        return writer.finish()

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(load_array(part_of(path, "data")), load_array(part_of(path, "offsets")))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int) -> str:
        return str(self.data[self.offsets[index] : self.offsets[index + 1] - 1].data, "utf-8")

    def block(self, first: int, stop: int) -> "Strings":
        offsets = self.offsets[first : stop + 1]
        return Strings(self.data[offsets[0] : offsets[-1]], offsets - offsets[0])

    def to_list(self) -> list[str]:
        return str(self.data.data, "utf-8").split("\n")[:-1]


class StringsWriter:
    """Collects strings in files whose names start with `path`, or in memory if there is no path."""

    def __init__(self, path: Path | None) -> None:
        self._data = ArrayWriter(path and part_of(path, "data"), np.uint8)
        self._offsets = ArrayWriter(path and part_of(path, "offsets"), np.int64)
        self._offsets.append(np.zeros(1))

    def extend(self, strings: Sequence[str]) -> None:
        if len(self.append("\n".join([*strings, ""]).encode(errors="replace"))) != len(strings):
            raise ValueError("a string holds a line feed")

    def append(self, column: bytes) -> Offsets:
        """Add UTF-8 strings that each have their line feed, and return their sizes without it."""
        data = np.frombuffer(column, np.uint8)
        ends = np.flatnonzero(data == ord("\n"))
        self._offsets.append(ends + 1 + self._data.size)
        self._data.append(data)
        return np.diff(ends, prepend=-1) - 1

    def finish(self) -> Strings:
        return Strings(self._data.finish(), self._offsets.finish())
