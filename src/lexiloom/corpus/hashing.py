"""Hashing many strings at once, the same on every machine."""

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Hashes, cut_blocks
from lexiloom.corpus.strings import Strings

_BLOCK_BYTES = 1 << 18


def hash_strings(texts: list[str]) -> tuple[Hashes, Hashes]:
    """Return each text's hash and its power. The hash of a + b is `hash(a) * power(b) + hash(b)`."""
    strings = Strings.of(texts)
    sizes = np.diff(strings.offsets) - 1
    powers = HASH_FACTOR ** np.arange(sizes.max(initial=0) + 1, dtype=np.uint64)
    weights, hashes = np.append(np.uint64(0), powers[1:]), np.zeros(len(texts), np.uint64)  # 0 for the line feed
    for first, stop in cut_blocks(strings.offsets, _BLOCK_BYTES):
        block = strings.block(first, stop)
        to_the_end = np.repeat(block.offsets[1:] - 1, np.diff(block.offsets)) - np.arange(len(block.data))
        hashes[first:stop] = np.add.reduceat(block.data * weights[to_the_end], block.offsets[:-1])
    return hashes, powers[sizes]
