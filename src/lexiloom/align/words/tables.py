"""Tables of word pairs: one that sums counts, and one that is quick to read."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Floats, Ids, Offsets, offsets_of
from lexiloom.core.index import Index
from lexiloom.core.kernels import kernel

_ENTRY = np.dtype([("column", np.int32), ("value", np.float32)])
_SLOTS_PER_ENTRY = 4


class WordPairs(NamedTuple):
    """How often a source word is expected to translate as a target word."""

    source: Ids
    target: Ids
    counts: Floats


class PairCounter:
    def __init__(self, first: WordPairs) -> None:
        self._index, self._sums = Index(), np.zeros(0)
        self.add(first)

    def add(self, pairs: WordPairs) -> None:
        numbers = self._index.add(pairs.source.astype(np.int64) << 32 | pairs.target)
        if self._index.size > len(self._sums):
            self._sums = np.pad(self._sums, (0, self._index.size))
        _sum(self._sums, numbers, pairs.counts)

    def pairs(self) -> WordPairs:
        keys = self._index.keys
        return WordPairs(
            (keys >> 32).astype(np.int32), keys.astype(np.int32), self._sums[: len(keys)].astype(np.float32)
        )


@kernel
def _sum(sums: Array, numbers: Ids, counts: Floats) -> None:
    for k in range(len(numbers)):
        sums[numbers[k]] += counts[k]


class Rows(NamedTuple):
    """A sparse matrix that is read without searching, in half the time.

    Row r has a power of two of entries, and column c can only be at `entries[offsets[r] + c % that number]`.
    Of two pairs that need the same entry, the one with the lower count is dropped.
    """

    offsets: Offsets
    entries: Array

    @classmethod
    def of(cls, pairs: WordPairs, values: Floats, height: int) -> "Rows":
        _, bits = np.frexp(_SLOTS_PER_ENTRY * np.bincount(pairs.source, minlength=height).astype(np.float32))
        offsets = offsets_of(np.int64(1) << bits)
        entries = np.zeros(offsets[-1], _ENTRY)
        _fill(offsets, entries, *pairs, values)
        return cls(offsets, entries)


@kernel
def _fill(offsets: Offsets, entries: Array, rows: Ids, columns: Ids, counts: Floats, values: Floats) -> None:
    for last in range(2):  # the first round leaves the highest count in each entry, the second its value
        for k in range(len(rows)):
            first = offsets[rows[k]]
            entry = entries[first + (columns[k] & (offsets[rows[k] + 1] - first - 1))]
            if last and entry.column == columns[k]:
                entry.value = values[k]
            elif not last and counts[k] > entry.value:
                entry.column, entry.value = columns[k], counts[k]
