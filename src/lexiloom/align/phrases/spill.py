"""Phrases outnumber words several times over, so they are counted on disk, a part at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lexiloom.core.arrays import Array, Hashes, offsets_of

_TOKENS_PER_PART = 40_000
_MOST_PARTS = 1 << 12


class Spill:
    """Records in numbered parts, enough for the phrases of a text. The names of their files start with `path`."""

    def __init__(self, path: Path, dtype: np.dtype[Any], tokens: int) -> None:
        self.path, self.dtype = path, dtype
        self.parts = min(tokens // _TOKENS_PER_PART + 1, _MOST_PARTS)
        self._records: list[Array] = []
        self._places: list[Array] = []

    def add(self, records: Array, parts: Array) -> None:
        self._records.append(records)
        self._places.append(parts.astype(np.uint16))
        if sum(map(len, self._records)) > 1024 * self.parts:  # a write to each file is worth its while
            self._flush()

    def scatter(self, records: Array, keys: Hashes) -> None:
        """Put records with the same key in the same part."""
        self.add(records, (keys >> np.uint64(32)) % np.uint64(self.parts))

    def drain(self) -> Iterator[Array]:
        """Yield and delete each part that has records. They keep the order in which they were added."""
        self._flush()
        for file in filter(Path.exists, map(self._file, range(self.parts))):
            records = np.fromfile(file, self.dtype)
            file.unlink()
            yield records

    def _flush(self) -> None:
        if not self._records:
            return
        places = np.concatenate(self._places)
        # As plain bytes, records are copied many times faster than field by field.
        records = np.concatenate([piece.view(f"V{self.dtype.itemsize}") for piece in self._records])
        records = records.take(np.argsort(places, kind="stable"))
        bounds = offsets_of(np.bincount(places, minlength=self.parts))
        for part in np.flatnonzero(np.diff(bounds)).tolist():
            with self._file(part).open("ab") as file:
                file.write(records[bounds[part] : bounds[part + 1]].tobytes())
        self._records, self._places = [], []

    def _file(self, part: int) -> Path:
        return self.path.with_name(f"{self.path.name}.{part}")
