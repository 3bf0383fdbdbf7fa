"""Where to search: anchors that the path must come near, and the band around them."""

import numpy as np

from lexiloom.align.sentences.lattice import Band
from lexiloom.core.arrays import Array, Bools, Offsets, offsets_of
from lexiloom.core.kernels import kernel

PAIRS_PER_SENTENCE = 12
"""The budget of candidate anchors. The rarest keys get it."""
WIDEST = 150
"""How far from a straight line the path may stray between two anchors, in sentences."""
SLACK = 2
"""Neighbouring anchors vouch for each other if the distances to them differ by about this many sentences at most."""


def equal_keys(source: Array, target: Array, budget: int) -> tuple[Offsets, Offsets]:
    """Return the places of all pairs of equal keys, leaving out the commonest keys to stay within `budget` pairs."""
    source_order, target_order = np.argsort(source, kind="stable"), np.argsort(target, kind="stable")
    source, target = source[source_order], target[target_order]
    _, starts, counts = np.unique(source, return_index=True, return_counts=True)
    firsts = np.searchsorted(target, source[starts])
    partners = np.searchsorted(target, source[starts], "right") - firsts
    rarest = np.argsort(counts * partners, kind="stable")
    partners[rarest[np.cumsum((counts * partners)[rarest]) > budget]] = 0
    firsts, partners = np.repeat(firsts, counts), np.repeat(partners, counts)
    return np.repeat(source_order, partners), target_order[ranges(firsts, partners)]


def ranges(starts: Array, sizes: Array) -> Offsets:
    """Join the ranges of the given starts and sizes."""
    offsets = offsets_of(sizes)
    return np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])


def rhythm(lengths: Array, beats: int) -> Offsets:
    """Key each sentence by whether the next ones get longer or shorter, which a translation keeps in any script."""
    rises = np.append(np.diff(lengths) > 0, np.zeros(beats, bool))
    return np.lib.stride_tricks.sliding_window_view(rises, beats) @ (1 << np.arange(beats))


def chain_anchors(source: Offsets, target: Offsets) -> Offsets:
    """Return the longest rising chain of the pairs (source, target), without those that no neighbours vouch for."""
    order = np.lexsort((-target, source))
    kept = np.zeros(len(order), bool)
    _mark_longest_rise(target[order], kept)
    anchors = np.column_stack([source, target])[order[kept]]
    if len(anchors) < 3:
        return anchors[:0]
    steps = np.diff(anchors, axis=0)
    steady = np.abs(steps[:, 0] - steps[:, 1]) <= SLACK * np.sqrt(steps.min(axis=1)) / 2
    return anchors[1:-1][steady[1:] & steady[:-1]]


@kernel
def _mark_longest_rise(values: Offsets, kept: Bools) -> None:
    """Mark a longest strictly increasing subsequence, by patience sorting."""
    tops, before, piles = np.zeros(len(values) + 1, np.int64), np.zeros(len(values), np.int64), 0
    for place in range(len(values)):
        low, high = 0, piles
        while low < high:
            middle = (low + high) // 2
            if values[tops[middle + 1]] < values[place]:
                low = middle + 1
            else:
                high = middle
        tops[low + 1], before[place] = place, tops[low]
        if low == piles:
            piles += 1
    place = tops[piles]
    for _ in range(piles):
        kept[place] = True
        place = before[place]


def row_bounds(guide: Offsets, margin: int) -> tuple[Offsets, Offsets]:
    """Return the lowest and highest column for each row: the boxes between the nodes of `guide`, and a margin."""
    rows, columns = guide.T
    row = np.arange(rows[-1] + 1)
    before = np.maximum(np.searchsorted(rows, row, "left") - 1, 0)
    after = np.minimum(np.searchsorted(rows, row, "right"), len(rows) - 1)
    low = np.maximum(columns[before], np.interp(row - WIDEST, rows, columns).astype(np.int64) - WIDEST)
    high = np.minimum(columns[after], np.interp(row + WIDEST, rows, columns).astype(np.int64) + WIDEST)
    low[0] = 0
    return low[np.maximum(row - margin, 0)] - margin, high[np.minimum(row + margin, rows[-1])] + margin


def band_of(low: Offsets, high: Offsets) -> Band:
    """Number the nodes from `low` to `high`, both included."""
    offsets = offsets_of(high + 1 - low)
    return Band(low, high + 1, offsets[:-1] - low, int(offsets[-1]))
