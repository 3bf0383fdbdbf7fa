"""Phrases outnumber words several times over, so they are counted on disk, a part at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Hashes, offsets_of

_TOKENS_PER_PART = 40_000
_MOST_PARTS = 1 << 12
_RECORDS_PER_WRITE = 2048


def count_parts(tokens: int) -> int:
    """Return how many parts the phrases of a text need."""
    return min(tokens // _TOKENS_PER_PART + 1, _MOST_PARTS)


class Partitioned(NamedTuple):
    """Records for a `Spill`. Part p gets `records[bounds[p] : bounds[p + 1]]`."""

    records: Array
    bounds: list[int]

    @classmethod
    def of(cls, records: Array, places: Array, parts: int) -> "Partitioned":
        """Send each record to the part in `places`."""
        # As plain bytes, records are copied many times faster than field by field.
        ordered = records.view(f"V{records.itemsize}").take(np.argsort(places.astype(np.uint16), kind="stable"))
        return cls(ordered, offsets_of(np.bincount(places, minlength=parts)).tolist())

    @classmethod
    def by_key(cls, records: Array, keys: Hashes, parts: int) -> "Partitioned":
        """Send records with the same key to the same part."""
        return cls.of(records, (keys >> np.uint64(32)).astype(np.uint32) % np.uint32(parts), parts)


class Spill:
    """Records in numbered parts. The names of their files start with `path`."""

    def __init__(self, path: Path, dtype: np.dtype[Any], parts: int) -> None:
        self._files = [path.with_name(f"{path.name}.{part}") for part in range(parts)]
        self._dtype = dtype
        self._waiting: list[Partitioned] = []

    def add(self, batch: Partitioned) -> None:
        self._waiting.append(batch)
        if sum(len(batch.records) for batch in self._waiting) > _RECORDS_PER_WRITE * len(self._files):
            self._flush()

    def drain(self) -> Iterator[Array]:
        """Yield and delete each part that has records. They keep the order in which they were added."""
        self._flush()
        for file in self._files:
            records = np.fromfile(file, self._dtype)
            file.unlink()
            if len(records):
                yield records

    def _flush(self) -> None:
        for part, path in enumerate(self._files):
            with path.open("ab") as file:
                file.write(b"".join(records[bounds[part] : bounds[part + 1]].data for records, bounds in self._waiting))
        self._waiting = []
