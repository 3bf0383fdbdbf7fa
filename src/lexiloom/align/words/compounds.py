"""Finding the head of a compound, from the frequencies of the words that it could be made of."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Floats, Ids, Offsets, cut_blocks, offsets_of
from lexiloom.core.index import Index, Keys
from lexiloom.core.kernels import kernel

BASE = 0x100000001B3
"""Of the polynomial that hashes a run of letters."""
_SHORTEST_MODIFIER = 3
_SHORTEST_HEAD = 4
_BLOCK_LETTERS = 1 << 17
_JOINERS = np.isin(np.arange(0x2020), list(map(ord, "-‐'’_/")))


class Letters(NamedTuple):
    """Word w has the code points `codes[offsets[w] : offsets[w + 1]]`."""

    codes: Ids
    offsets: Offsets

    @classmethod
    def of(cls, words: list[str]) -> "Letters":
        codes = np.frombuffer(bytearray("".join(words), "utf-32-le", "surrogatepass"), np.int32)
        return cls(codes, offsets_of(np.fromiter(map(len, words), np.int64, len(words))))

    def blocks(self) -> Iterator["Letters"]:
        for first, stop in cut_blocks(self.offsets, _BLOCK_LETTERS):
            offsets = self.offsets[first : stop + 1]
            yield Letters(self.codes[offsets[0] : offsets[-1]], offsets - offsets[0])

    def affixes(self) -> Keys:
        """Hash, for each letter, its word up to and with it (row 0) and from it on (row 1)."""
        hashes = np.zeros((2, len(self.codes) + 1), np.int64)
        _hash_affixes(*self, hashes)
        return hashes


class Known(NamedTuple):
    """Frequencies by the hash of a word. The last one, 0, is that of any other word."""

    words: Index
    frequencies: Floats

    @classmethod
    def of(cls, letters: Letters, frequencies: Floats) -> "Known":
        index, hashes = Index(), [block.affixes()[1, block.offsets[:-1]] for block in letters.blocks()]
        numbers = index.add(np.concatenate([np.empty(0, np.int64), *hashes]))
        return cls(index, np.bincount(numbers, frequencies, index.size + 1).astype(np.float32))

    def heads(self, letters: Letters, reluctance: float) -> Offsets:
        """Return where each word's last part starts. Its parts must be `reluctance` times as frequent as it is."""
        as_words = self.frequencies[self.words.find(letters.affixes().ravel())].reshape(2, -1)
        heads = np.empty(len(letters.offsets) - 1, np.int64)
        _find_heads(*letters, _JOINERS, as_words, reluctance, heads)
        return heads


@kernel
def _hash_affixes(codes: Ids, offsets: Offsets, hashes: Keys) -> None:
    for word in range(len(offsets) - 1):
        first, last = offsets[word], offsets[word + 1] - 1
        prefix, suffix, power = 0, 0, 1
        for k in range(last + 1 - first):
            prefix = prefix * BASE + codes[first + k]
            suffix += codes[last - k] * power
            power *= BASE
            hashes[0, first + k], hashes[1, last - k] = prefix, suffix


@kernel
def _find_heads(
    codes: Ids, offsets: Offsets, joiners: Bools, as_words: Array, reluctance: float, heads: Offsets
) -> None:
    """`as_words` holds the frequencies of `Letters.affixes`.

    A head follows a hyphen or an apostrophe. A compound is split where the geometric mean of the frequencies of its
    parts is highest (Koehn and Knight 2003), allowing two linking letters.
    """
    for word in range(len(heads)):
        first, stop = offsets[word], offsets[word + 1]
        start = first
        for at in range(first, stop - 2):
            if codes[at] < len(joiners) and joiners[codes[at]]:
                start = at + 1
        heads[word], best = start, (reluctance * as_words[1, start]) ** 2
        for at in range(start + _SHORTEST_MODIFIER, stop - _SHORTEST_HEAD + 1):
            for end in range(at - 3, at):
                product = as_words[1, at] * (0.1 + (as_words[0, end] if end >= start + _SHORTEST_MODIFIER - 1 else 0))
                if product > best:
                    heads[word], best = at, product
