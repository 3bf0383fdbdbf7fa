"""Anchors: sentences that probably belong together, found without a search. They lead the band across large gaps."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from lexiloom.align.sentences.joins import equal_keys
from lexiloom.align.sentences.side import SentenceSide
from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.core.kernels import kernel

SHORT = 12
"""A document of at most this many sentences needs no anchors."""
PAIRS_PER_SENTENCE = 6
"""The budget of candidate anchors of each kind."""
FAITHFUL = 0.3
"""Two words make anchors if they share this part of their occurrences."""
WITNESSES = 2
"""An anchor must line up with this many others on either side."""
STRIDE = 3
"""Runs of lengths start at every third source sentence, as runs that overlap more agree by the same chance."""
IN_STEP = 0.9
"""How well the lengths of two runs of sentences must correlate."""


def find_anchors(source: SentenceSide, target: SentenceSide, pairs: csr_array) -> Offsets:
    """Return (source, target) sentences that rise in both languages. `pairs` counts the translations of each stem."""
    long = np.maximum(np.diff(source.starts), np.diff(target.starts)) > SHORT
    budget = PAIRS_PER_SENTENCE * int(long[source.documents].sum() + long[target.documents].sum())
    candidates = _sharing_words(source, target, pairs, long, budget), _sharing_rhythm(source, target, long, budget)
    rows, columns = np.concatenate(candidates, axis=1)
    order = np.lexsort((-columns, rows))
    rising = np.zeros(len(order), bool)
    mark_longest_rise(columns[order], rising)
    chain = np.column_stack([rows, columns])[order[rising]]
    # Chance pairs join the chain too, but seldom lie on a diagonal with their neighbours.
    steps = np.diff(chain, axis=0)
    steady = (steps[:, 0] - steps[:, 1]) ** 2 <= steps.min(axis=1)
    vouched = np.convolve(np.append(steady, False), np.ones(2 * WITNESSES, int))[WITNESSES - 1 :] == 2 * WITNESSES
    return np.compress(vouched[: len(chain)], chain, axis=0)


def _sharing_words(source: SentenceSide, target: SentenceSide, pairs: csr_array, long: Bools, budget: int) -> Offsets:
    found = pairs.tocoo()
    faithful = found.data > FAITHFUL * np.maximum(source.counts[found.row], target.counts[found.col])
    sentences, keys = [], []
    for side, stems in ((source, found.row), (target, found.col)):
        key_of = np.zeros(len(side.counts), np.int32)
        key_of[stems[faithful]] = found.col[faithful] + 1
        wanted = (key_of > 0)[side.stems] & np.repeat(long[side.documents], np.diff(side.tokens.offsets))
        sentences.append(np.searchsorted(side.tokens.offsets, np.flatnonzero(wanted), "right") - 1)
        keys.append(side.documents[sentences[-1]].astype(np.int64) << 32 | key_of[side.stems[wanted]])
    left, right = equal_keys(keys[0], keys[1], budget)
    return np.array([sentences[0][left], sentences[1][right]])


def _sharing_rhythm(source: SentenceSide, target: SentenceSide, long: Bools, budget: int) -> Offsets:
    """A translation keeps the rise and fall of its sentences' lengths, even if it shares no character."""
    beats = max(int(np.diff(source.starts).max()).bit_length() - 2, 8)
    sentences, runs, keys = [], [], []
    for side, stride in ((source, STRIDE), (target, 1)):
        sentences.append(np.flatnonzero(long[side.documents])[::stride])
        sizes = np.pad(np.log(side.lengths, dtype=np.float32), (0, beats), "edge")
        run = sliding_window_view(sizes, beats + 1)[sentences[-1]]
        run -= run.mean(axis=1, keepdims=True)
        runs.append(run / (np.linalg.norm(run, axis=1, keepdims=True) + 1e-3))
        rises = (np.diff(run) > 0) @ (1 << np.arange(beats))
        keys.append(side.documents[sentences[-1]].astype(np.int64) << 32 | rises)
    left, right = equal_keys(keys[0], keys[1], budget)
    in_step = sum(runs[0][left, beat] * runs[1][right, beat] for beat in range(beats + 1)) > IN_STEP
    return np.array([sentences[0][left[in_step]], sentences[1][right[in_step]]])


@kernel
def mark_longest_rise(values: Array, marks: Bools) -> None:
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
        marks[place] = True
        place = before[place]
