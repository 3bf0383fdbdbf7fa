"""Hash tables: one that numbers keys, one that sums counts by pair, and one that is quick to read."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Floats, Ids, Offsets, offsets_of
from lexiloom.core.kernels import kernel

Keys = Offsets
MIXER = -0x61C8864680B583EB  # 2**64 divided by the golden ratio

_SLOT = np.dtype([("key", np.int64), ("number", np.int32)])  # numbers count from 1, so that 0 marks a free slot
_ENTRY = np.dtype([("column", np.int32), ("value", np.float32)])
_SLOTS_PER_ENTRY = 4


class Index:
    """Numbers 64-bit keys from 0, in order of first appearance."""

    def __init__(self) -> None:
        self.size = 0
        self._slots, self._keys = np.zeros(2, _SLOT), np.empty(1, np.int64)

    @property
    def keys(self) -> Keys:
        return self._keys[: self.size]

    def add(self, keys: Keys) -> Ids:
        """Return the number of each key."""
        if self.size + len(keys) > len(self._keys):
            held, room = self.keys, 1 << (self.size + len(keys)).bit_length()
            self.size, self._slots, self._keys = 0, np.zeros(2 * room, _SLOT), np.empty(room, np.int64)
            self.add(held)
        numbers = np.empty(len(keys), np.int32)
        self.size = _number(self._slots, self._keys, self.size, keys, numbers, True)
        return numbers

    def find(self, keys: Keys) -> Ids:
        """Return the number of each key, or -1."""
        numbers = np.empty(len(keys), np.int32)
        _number(self._slots, self._keys, self.size, keys, numbers, False)
        return numbers


@kernel
def _number(slots: Array, held: Keys, size: int, keys: Keys, numbers: Ids, adding: bool) -> int:
    mask = len(slots) - 1
    for k in range(len(keys)):
        key = keys[k]
        at = (key ^ key >> 29) * MIXER >> 32 & mask
        while (slots[at].number != 0) & (slots[at].key != key):
            at = (at + 1) & mask
        if adding and slots[at].number == 0:
            held[size] = key
            size += 1
            slots[at].key, slots[at].number = key, size
        numbers[k] = slots[at].number - 1
    return size


class Pairs(NamedTuple):
    """How often a source word is expected to translate as a target word."""

    source: Ids
    target: Ids
    counts: Floats


class PairCounter:
    def __init__(self) -> None:
        self._index, self._sums = Index(), np.zeros(0)

    def add(self, pairs: Pairs) -> None:
        numbers = self._index.add(pairs.source.astype(np.int64) << 32 | pairs.target)
        if self._index.size > len(self._sums):
            self._sums = np.pad(self._sums, (0, self._index.size))
        _sum(self._sums, numbers, pairs.counts)

    def pairs(self) -> Pairs:
        keys = self._index.keys
        return Pairs((keys >> 32).astype(np.int32), keys.astype(np.int32), self._sums[: len(keys)].astype(np.float32))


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
    def of(cls, pairs: Pairs, values: Floats, height: int) -> "Rows":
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
