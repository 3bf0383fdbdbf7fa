"""Adding up what blocks return, in memory that follows the result and not the corpus."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Hashes, Ids

_CHUNK = 1 << 21


class Sums(NamedTuple):
    keys: Hashes
    values: Array
    labels: Ids
    """What else is known of each key. It is carried along, not summed."""

    def where(self, kept: Array) -> "Sums":
        return Sums(self.keys[kept], self.values[kept], self.labels[kept])

    def merged(self) -> "Sums":
        """Return the distinct keys in order, each with the sum of its values and its last label."""
        keys, inverse = np.unique(self.keys, return_inverse=True)
        labels = np.empty(len(keys), np.int32)
        labels[inverse] = self.labels
        return Sums(keys, np.bincount(inverse, self.values, len(keys)), labels)


def add_up(blocks: Iterable[Sums]) -> Sums:
    """Merge the sums of many blocks. They wait until they outnumber the keys, so that sorting stays a small share."""
    parts, waiting = [Sums(np.empty(0, np.uint64), np.empty(0), np.empty(0, np.int32))], 0
    for block in blocks:
        parts.append(block)
        waiting += len(block.keys)
        if waiting > max(len(parts[0].keys), _CHUNK):
            parts, waiting = [_merge(parts)], 0
    return _merge(parts)


def _merge(parts: list[Sums]) -> Sums:
    return Sums(*map(np.concatenate, zip(*parts, strict=True))).merged()
