"""Finding the words of a script without spaces, by judging each gap between clusters of letters (Neubig et al. 2011).

A linear model sees the clusters around the gap, and the dictionary's words that end at it, start at it or cross it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexiloom.core.arrays import Bools, Ids, numbered, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.lang.tags import Tag
from lexiloom.text.perceptron import MULTIPLIER, WORD, Integers, describe
from lexiloom.text.tagger import FOLDER, KEY_BITS
from lexiloom.text.tokeniser import TokenBlock

ROWS, FEATURES = 1 << 17, 20
LONGEST_WORD = 12
"""In clusters."""
_LONG = 5  # words of more clusters count alike
_WINDOWS = (
    (-2, 1),
    (-1, 1),
    (0, 1),
    (1, 1),
    (-3, 2),
    (-2, 2),
    (-1, 2),
    (0, 2),
    (1, 2),
    (-3, 3),
    (-2, 3),
    (-1, 3),
    (0, 3),
)
"""The runs of clusters that are features: where each starts, counted from the gap, and its length."""


class Segmenter(NamedTuple):
    dictionary: Ids
    """Sorted short hashes, which `word_keys` makes."""
    weights: NDArray[np.int8]

    def join(self, block: TokenBlock) -> TokenBlock:
        """Join the clusters of each word."""
        gaps, rows = describe_gaps(block, self.dictionary)
        begins = np.ones(len(block.ids), np.bool_)
        begins[gaps] = self.weights[rows].sum(axis=1) > 0
        firsts = np.flatnonzero(begins)
        spelt = np.array([*block.words, *(f"\n{word}" for word in block.words)], object)
        words, ids = numbered("".join(spelt[block.ids + len(block.words) * begins]).split("\n")[1:])
        ends = block.ends[np.append(firsts, len(begins))[1:] - 1]
        return TokenBlock(words, ids, offsets_of(begins)[block.offsets], block.tags[firsts], block.starts[firsts], ends)


def describe_gaps(block: TokenBlock, dictionary: Ids) -> tuple[Integers, Ids]:
    """Return the tokens that touch the cluster before them, and the rows of weights [gap, FEATURES] for each."""
    is_cluster = np.array([not word.isascii() and word.lower() == word.upper() for word in block.words], np.bool_)
    clusters = is_cluster[block.ids] & (block.tags == Tag.WORD)
    touches = clusters & np.roll(clusters, 1) & (block.starts == np.roll(block.ends, 1))
    touches[block.offsets[block.offsets < len(touches)]] = False
    gaps = np.flatnonzero(touches)
    rows = np.empty((len(gaps), FEATURES), np.int32)
    keys, touches = _cluster_keys(block), np.append(touches, False)
    matches = np.zeros((len(touches), 5), np.int64)
    _match(keys, touches, dictionary, matches)
    _hash_features(keys, touches, matches, gaps, rows)
    return gaps, rows


def _cluster_keys(block: TokenBlock) -> Integers:
    keys: Integers = describe(block.words)[block.ids, WORD]
    return keys


def word_keys(block: TokenBlock) -> Ids:
    """Return the dictionary whose words are the segments of a block."""
    keys, lengths = np.zeros(len(block.offsets) - 1, np.int64), np.diff(block.offsets)
    clusters = _cluster_keys(block)
    for place in range(LONGEST_WORD):
        longer = np.flatnonzero(lengths > place)
        keys[longer] = (keys[longer] + clusters[block.offsets[longer] + place]) * MULTIPLIER
    return np.unique(keys[lengths <= LONGEST_WORD] >> 64 - KEY_BITS).astype(np.int32)


@kernel
def _match(keys: Integers, touches: Bools, dictionary: Ids, matches: Integers) -> None:
    """For the gap before each token, note the lengths of the words that end at it, start at it and cross it, as bits.

    Also note how few words the run can be cut into, up to the gap and from it on.
    """
    for first in range(len(keys)):
        key = 0
        if not touches[first]:
            matches[first, 3] = 0
        for stop in range(first + 1, min(first + LONGEST_WORD, len(keys)) + 1):
            key = (key + keys[stop - 1]) * MULTIPLIER
            place = np.searchsorted(dictionary, key >> 64 - KEY_BITS)
            is_word = place < len(dictionary) and dictionary[place] == key >> 64 - KEY_BITS
            if is_word:
                bit = 1 << min(stop - first, _LONG) - 1
                matches[stop, 0] |= bit
                matches[first, 1] |= bit | 1 << _LONG + stop - first
                for inside in range(first + 1, stop):
                    matches[inside, 2] |= bit
            cost = matches[first, 3] + (1 if is_word else 2 * (stop - first))
            if matches[stop, 3] == 0 or cost < matches[stop, 3]:
                matches[stop, 3] = cost
            if not touches[stop]:
                break
    for first in range(len(keys) - 1, -1, -1):
        matches[first, 4] = 2 * len(keys)
        for stop in range(first + 1, min(first + LONGEST_WORD, len(keys)) + 1):
            cost = 1 if matches[first, 1] >> _LONG + stop - first & 1 else 2 * (stop - first)
            matches[first, 4] = min(matches[first, 4], cost + matches[stop, 4] * touches[stop])
            if not touches[stop]:
                break


@kernel
def _hash_features(keys: Integers, touches: Bools, matches: Integers, gaps: Integers, rows: Ids) -> None:
    features, around = np.empty(FEATURES, np.int64), np.empty(6, np.int64)
    fewest = 0
    for number, gap in enumerate(gaps):
        if not touches[gap - 1]:
            fewest = matches[gap - 1, 4]
        around[2], around[3] = keys[gap - 1], keys[gap]
        for step in (1, 2):
            around[2 - step] = keys[gap - 1 - step] if around[3 - step] and touches[gap - step] else 0
            around[3 + step] = keys[gap + step] if around[2 + step] and touches[gap + step] else 0
        for i, (start, length) in enumerate(_WINDOWS):
            features[i] = 0
            for place in range(3 + start, 3 + start + length):
                features[i] = (features[i] + around[place]) * MULTIPLIER
        ending, starting, crossing = matches[gap, 0], matches[gap, 1] & (1 << _LONG) - 1, matches[gap, 2]
        detour = min(matches[gap, 3] + matches[gap, 4] - fewest, 4)  # how many more words a cut here makes
        features[13], features[14], features[15], features[16] = ending, starting, crossing, detour
        features[17] = detour + 8 * crossing
        features[18] = detour + 8 * (ending > 1) + 16 * (starting > 1) + 32 * (ending & 1) + 64 * (starting & 1)
        features[19] = ending + 32 * starting
        for i in range(FEATURES):
            rows[number, i] = ((features[i] + i * 0x632BE59BD9B4E019) * MULTIPLIER >> 44) & (ROWS - 1)


@cache
def load_segmenter(code: str) -> Segmenter:
    with np.load(FOLDER / f"{code}-words.npz") as arrays:
        return Segmenter(np.cumsum(arrays["steps"], dtype=np.int32), arrays["weights"])
