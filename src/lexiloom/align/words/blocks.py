"""Cutting a pair of texts into blocks of work."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexiloom.align.words.grids import MAX_LENGTH
from lexiloom.core.arrays import Bools, Ids, Offsets, cut_blocks, offsets_of
from lexiloom.corpus.tokens import Tokens

_BLOCK_CELLS = 1 << 18
_MARGIN = 8  # what a side's padding costs, in words


class BlockSide(NamedTuple):
    """The tokens of one language in some segments."""

    ids: Ids
    offsets: Offsets

    def block(self, first: int, stop: int) -> "BlockSide":
        offsets = self.offsets[first : stop + 1]
        return BlockSide(self.ids[offsets[0] : offsets[-1]], offsets - offsets[0])

    def only(self, wanted: Bools) -> "BlockSide":
        lengths = np.diff(self.offsets)
        return BlockSide(self.ids[wanted.repeat(lengths)], offsets_of(lengths[wanted]))


class BitextBlock(NamedTuple):
    source: BlockSide
    target: BlockSide
    wanted: Bools

    def sides(self, source_places: Ids, target_places: Ids) -> tuple[BlockSide, BlockSide]:
        """Return the wanted segments, each word replaced by its place in a model's vocabulary."""
        source, target = self[:2] if self.wanted.all() else (side.only(self.wanted) for side in self[:2])
        return source._replace(ids=source_places.take(source.ids)), target._replace(ids=target_places.take(target.ids))


def too_long(source: Tokens, target: Tokens) -> Bools:
    return np.maximum(np.diff(source.offsets), np.diff(target.offsets)) > MAX_LENGTH


class Blocks:
    """Blocks of about equal work. Segments that are not usable, are too long or lack a side are not wanted."""

    def __init__(self, source: Tokens, target: Tokens, usable: Bools | None) -> None:
        if len(source) != len(target) or (usable is not None and len(usable) != len(source)):
            raise ValueError("the source, the target and the mask must have the same number of segments")
        self.sides = BlockSide(source.ids, source.offsets), BlockSide(target.ids, target.offsets)
        self.sizes = len(source.words), len(target.words)
        n, m = np.diff(source.offsets), np.diff(target.offsets)
        self.wanted = (n > 0) & (m > 0) & ~too_long(source, target) & (True if usable is None else usable)
        self.bounds = cut_blocks(offsets_of((n + _MARGIN) * (m + _MARGIN) * self.wanted), _BLOCK_CELLS)

    def __len__(self) -> int:
        return len(self.bounds)

    def every(self, step: int = 1) -> Iterator[BitextBlock]:
        source, target = self.sides
        for first, stop in self.bounds[::step]:
            yield BitextBlock(source.block(first, stop), target.block(first, stop), self.wanted[first:stop])

    def count(self, side: int, step: int = 1) -> Offsets:
        """Count each word of the source (0) or the target (1) in the wanted segments of every so many blocks."""
        counts = np.zeros(self.sizes[side], np.int64)
        for block in self.every(step):
            np.add.at(counts, block[:2][side].only(block.wanted).ids, 1)
        return counts
