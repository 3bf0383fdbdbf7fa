"""Words that are spelt alike in the two languages: numbers, names, punctuation and cognates."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from lexiloom.align.sentences.joins import equal_keys
from lexiloom.align.sentences.side import SentenceSide
from lexiloom.core.arrays import Array, Offsets

GRAM = 4
"""Words are compared by their runs of this many characters,"""
SPELT = 20
"""among this many at their start."""
PAIRS = 500_000
"""The budget of word pairs with a run in common."""
UNRELATED = 0.2
"""Words with a smaller Dice coefficient of runs have nothing to do with each other."""
TRUST = 0.8
"""The chance that a word is translated by the one that is spelt the same."""


def find_cognates(source: SentenceSide, target: SentenceSide) -> csr_array:
    """Return how many of their occurrences each two stems are expected to share, judging by their spelling."""
    left, right, likeness = _alike(source.spellings, target.spellings)
    rows, columns = source.stem_of[left], target.stem_of[right]
    best = np.argsort(-likeness, kind="stable")
    best = best[np.unique((rows.astype(np.int64) << 32 | columns)[best], return_index=True)[1]]
    rows, columns = rows[best], columns[best]
    shared = likeness[best] * np.minimum(source.counts[rows], target.counts[columns])
    for stems, counts in ((rows, source.counts), (columns, target.counts)):  # none shares more than it has
        shared /= np.maximum(np.bincount(stems, shared)[stems] / counts[stems], 1)
    return csr_array((TRUST * shared, (rows, columns)), (len(source.counts), len(target.counts)))


def _alike(source: list[str], target: list[str]) -> tuple[Offsets, Offsets, Array]:
    """Return pairs of words, and their likeness from 0 to 1."""
    spelt = [np.array([f"^{word}" for word in words], f"U{SPELT}") for words in (source, target)]
    same = equal_keys(spelt[0], spelt[1], PAIRS)
    (source_words, source_grams), (target_words, target_grams) = map(_grams, spelt)
    left, right = equal_keys(source_grams, target_grams, PAIRS)
    pairs, shared = np.unique(source_words[left] << 32 | target_words[right], return_counts=True)
    left, right = np.divmod(pairs, 1 << 32)
    dice = np.minimum(2 * shared / (np.bincount(source_words)[left] + np.bincount(target_words)[right]), 1)
    related = dice > UNRELATED
    likeness = np.append(np.ones(len(same[0])), (dice[related] - UNRELATED) / (1 - UNRELATED))
    return np.append(same[0], left[related]), np.append(same[1], right[related]), likeness


def _grams(words: Array) -> tuple[Offsets, Offsets]:
    """Return each run of characters as (word, key). Numbers and short words must be equal to count, and have none."""
    codes = words.view(np.uint32).reshape(len(words), SPELT)
    runs = sliding_window_view(codes, GRAM, axis=1)
    word, place = np.nonzero((runs[:, :, -1] > 0) & (codes[:, [GRAM]] > 0) & (codes[:, [1]] >= ord("a")))
    return word, runs[word, place] @ (1 << 63 // GRAM * np.arange(GRAM))
