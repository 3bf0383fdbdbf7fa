"""A hash table that numbers keys, without holding the interpreter lock."""

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, Ids, Offsets
from lexiloom.core.kernels import kernel

Keys = Offsets
MIXER = int(HASH_FACTOR.astype(np.int64))
"""The hash factor for signed numbers."""

_SLOT = np.dtype([("key", np.int64), ("number", np.int32)])  # numbers count from 1, so that 0 marks a free slot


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

    def add_new(self, keys: Keys) -> tuple[Ids, Offsets]:
        """Like `add`. Also return the first place in `keys` of each one that was new."""
        known = self.size
        numbers = self.add(keys)
        new = np.flatnonzero(numbers >= known)
        return numbers, new[np.diff(np.maximum.accumulate(numbers[new]), prepend=-1) > 0]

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
