"""Looking up pieces of many words at once. A piece is known by its hash, so that no string is made for it."""

from collections.abc import Sequence

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, Hashes, Offsets, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.terms.tables import enumerate_runs


class Letters:
    """The letters of some words."""

    def __init__(self, words: Sequence[str]) -> None:
        self.lengths = np.fromiter(map(len, words), np.int64, len(words))
        self._codes = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        self._offsets = offsets_of(self.lengths)

    def keys(self, words: Array, starts: Array | int = 0, stops: Array | None = None) -> Hashes:
        """Return a key for each `word[start:stop]`."""
        keys, firsts = np.zeros(len(words), np.uint64), self._offsets[words]
        _hash(self._codes, firsts + starts, firsts + (self.lengths[words] if stops is None else stops), keys)
        return keys

    def stems(self, words: Array, lengths: Array, most_cut: int, shortest: int) -> tuple[Offsets, Hashes]:
        """List each `word[:length]` and its ever shorter stems. Return their places in `words`, and their keys."""
        places, cuts = enumerate_runs(1 + np.clip(lengths - shortest, 0, most_cut))
        return places, self.keys(words[places], 0, lengths[places] - cuts)


class Table:
    """A number for each of some keys. Of equal keys, the first counts."""

    def __init__(self, keys: Hashes, values: Array) -> None:
        distinct, firsts = np.unique(keys, return_index=True)
        self._keys, self._values = np.append(distinct, ~np.uint64(0)), np.append(values[firsts], -1)  # an end mark

    def find(self, keys: Hashes) -> Array:
        """Return each key's number, or -1."""
        places = np.searchsorted(self._keys, keys)
        return np.where(self._keys[places] == keys, self._values[places], -1)

    def find_first(self, owners: Offsets, keys: Hashes, count: int) -> Array:
        """Return for each of `count` owners the number of the first of its keys that has one, or -1."""
        values, firsts = self.find(keys), np.full(count, -1)
        found = np.flatnonzero(values >= 0)[::-1]
        firsts[owners[found]] = values[found]
        return firsts


@kernel
def _hash(codes: Array, starts: Offsets, stops: Offsets, keys: Hashes) -> None:
    for piece in range(len(keys)):
        for at in range(starts[piece], stops[piece]):
            keys[piece] = (keys[piece] + np.uint64(codes[at])) * HASH_FACTOR
