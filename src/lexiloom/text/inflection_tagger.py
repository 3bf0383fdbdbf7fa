"""Choosing the case, number and gender of tagged words, with a structured perceptron (Collins 2002).

A word's form allows a few readings. Its context scores each, and Viterbi's algorithm finds those that agree best.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexiloom.core.arrays import Array, Bytes, Ids, Offsets
from lexiloom.core.kernels import borrowing_kernel, subkernel
from lexiloom.core.simd import WIDTH, load, repeat, store
from lexiloom.lang.features import CASE, DEFINITE, FIELDS, GENDER, NUMBER, POSSESSOR, Features
from lexiloom.lang.tags import Tag
from lexiloom.text.perceptron import END1, END2, END3, MULTIPLIER, SHAPE, WORD, Integers

GROUPS = ((Tag.NOUN, Tag.PROPN), (Tag.ADJ, Tag.PARTICIPLE), (Tag.DET,))
"""The tags that have features. Those of a group inflect alike."""
GROUP_OF_TAG = np.array([next((n for n, tags in enumerate(GROUPS) if tag in tags), -1) for tag in Tag], np.int8)
READINGS = 8
CONTEXT_ROWS, CONTEXT_FEATURES = 1 << 13, 15
PAIR_ROWS = 1 << 13
FIRST_COLUMNS = tuple(int(n) for n in np.cumsum([0, *(len(field.values) for field in FIELDS)]))
"""Each value of each field has a column of context weights. The last number is how many there are."""

_MASKS, _SHIFTS = tuple(field.mask for field in FIELDS), tuple(field.shift for field in FIELDS)
_CASE, _NUMBER, _GENDER, _DEFINITE = CASE.mask, NUMBER.mask, GENDER.mask, DEFINITE.mask
_SYNTAX = CASE.mask | DEFINITE.mask | POSSESSOR.mask
_MODIFIERS = tuple(int(tag) for tag in (Tag.ADJ, Tag.PARTICIPLE, Tag.DET, Tag.ADV, Tag.CODE))
_FIXED = tuple(int(tag) for tag in (Tag.NUM, Tag.SYM, Tag.CODE))
_ADP, _CCONJ, _PUNCT, _VERB, _AUX, _EDGE = *map(int, (Tag.ADP, Tag.CCONJ, Tag.PUNCT, Tag.VERB, Tag.AUX)), len(Tag)
_REACH = 6


class Weights(NamedTuple):
    readings: Features  # [class, group, READINGS] the likeliest first
    priors: NDArray[np.int16]  # [class, group, READINGS] scaled log probabilities; 1 after the last reading
    context: NDArray[np.int8]  # [CONTEXT_ROWS, column]
    pairs: NDArray[np.int8]  # [PAIR_ROWS]


class TaggedWords(NamedTuple):
    traits: Integers  # [word, trait]
    classes: Ids  # [word] the first index of `Weights.readings`
    ids: Ids  # [token]
    tags: Bytes  # [token]


class Lattice(NamedTuple):
    """The tokens of one segment that have features."""

    tokens: Integers  # [step]
    relations: Integers  # [step] what joins it to the step before
    sizes: Integers  # [step] how many readings it has
    readings: Integers  # [step, READINGS]
    scores: Array  # [step, READINGS]
    previous: Bytes  # [step, READINGS] the best reading of the step before
    rows: Integers  # [CONTEXT_FEATURES]
    sums: Array  # [column]


def new_lattice(offsets: Offsets, dtype: type = np.int32) -> Lattice:
    steps = int(np.diff(offsets).max(initial=0))
    return Lattice(
        np.empty(steps, np.int64),
        np.empty(steps, np.int64),
        np.empty(steps, np.int64),
        np.empty((steps, READINGS), np.int64),
        np.empty((steps, READINGS), dtype),
        np.empty((steps, READINGS), np.uint8),
        np.empty(CONTEXT_FEATURES, np.int64),
        np.empty(FIRST_COLUMNS[-1], np.float32),
    )


@subkernel
def _neighbour(words: TaggedWords, first: int, token: int, stop: int) -> tuple[int, int, int, int]:
    """Return a token's tag, word, ending and class. Of numbers and codes, only the tag matters."""
    if not first <= token < stop:
        return _EDGE, 0, 0, 0
    tag, word = np.int64(words.tags[token]), words.ids[token]
    if tag in _FIXED:
        return tag, tag, 0, 0  # type: ignore[return-value]
    return tag, words.traits[word, WORD], words.traits[word, END2], np.int64(words.classes[word])  # type: ignore[return-value]


@subkernel
def find_context(words: TaggedWords, first: int, token: int, stop: int, verbs: int, keys: Integers) -> None:
    """Hash the context of a token into rows of weights. `verbs` has bit 0 for a verb before it, and 1 for one after."""
    before, after = token - 1, token + 1  # the first words beyond its modifiers
    while before >= max(first, token - _REACH) and words.tags[before] in _MODIFIERS:
        before -= 1
    while after < min(stop, token + _REACH) and words.tags[after] in _MODIFIERS:
        after += 1
    left_tag, left, left_end, _ = _neighbour(words, first, token - 1, stop)
    right_tag, right, right_end, _ = _neighbour(words, first, token + 1, stop)
    governor_tag, governor, governor_end, _ = _neighbour(words, first, before, stop)
    follower_tag, follower, _, _ = _neighbour(words, first, after, stop)
    word = words.ids[token]
    keys[0] = words.tags[token] + 32 * (words.traits[word, SHAPE] & 3) + 128 * (left_tag == _EDGE)
    keys[1] = words.traits[word, WORD]
    keys[2] = words.traits[word, END3]
    keys[3] = governor_tag + words.traits[word, END1]
    keys[4] = left
    keys[5] = right
    keys[6] = left_tag + left_end
    keys[7] = right_tag + right_end
    keys[8] = left_tag + 32 * right_tag
    keys[9] = governor
    keys[10] = governor_tag + governor_end
    keys[11] = governor_tag + 32 * verbs
    keys[12] = governor_tag + 32 * follower_tag
    keys[13] = follower
    keys[14] = right_tag + 32 * verbs
    group = GROUP_OF_TAG[words.tags[token]]
    for i in range(CONTEXT_FEATURES):
        shared = i == 9  # a preposition gives its case to all of a phrase
        salt = i * 4 + (3 if shared else group)
        keys[i] = ((keys[i] + salt * 0x632BE59BD9B4E019) * MULTIPLIER >> 44) & (CONTEXT_ROWS - 1)


@subkernel
def column_of(reading: int, field: int) -> int:
    return FIRST_COLUMNS[field] + ((reading & _MASKS[field]) >> _SHIFTS[field])


@subkernel
def pair_rows(relation: int, left: int, right: int) -> tuple[int, int]:
    """Return the weights for two readings in a row: for what they agree in, and for what one demands of the other."""
    differences = left ^ right
    agreement = (
        (differences & _CASE == 0)
        + 2 * (differences & _NUMBER == 0)
        + 4 * (differences & _GENDER == 0)
        + 8 * (differences & _DEFINITE == 0)
    )
    government = ((relation << 16 | left & _SYNTAX) << 16 | right & _SYNTAX) * MULTIPLIER >> 44
    return relation * 16 + agreement, PAIR_ROWS // 2 + (government & (PAIR_ROWS // 2 - 1))


@subkernel
def verbs_around(tags: Bytes, first: int, stop: int) -> tuple[int, int]:
    """Return the places of a segment's first and last verb."""
    earliest, latest = stop, first - 1
    for token in range(first, stop):
        if tags[token] in (_VERB, _AUX):
            earliest, latest = min(earliest, token), token
    return earliest, latest


@subkernel
def fill_lattice(words: TaggedWords, first: int, stop: int, weights: Weights, lattice: Lattice) -> int:
    """Score each reading of each token by itself, and return the number of steps."""
    earliest, latest = verbs_around(words.tags, first, stop)
    steps = last_group = gap = 0
    for token in range(first, stop):
        tag = words.tags[token]
        group, kind = GROUP_OF_TAG[tag], words.classes[words.ids[token]]
        if group < 0:
            gap = max(gap, 1 if tag in _MODIFIERS else 2 if tag in (_CCONJ, _PUNCT) else 4 if tag == _ADP else 3)
            continue
        size = 0
        while size < READINGS and weights.priors[kind, group, size] <= 0:
            lattice.readings[steps, size] = weights.readings[kind, group, size]
            lattice.scores[steps, size] = weights.priors[kind, group, size]
            size += 1
        if size > 1:
            find_context(words, first, token, stop, (earliest < token) + 2 * (latest > token), lattice.rows)
            for start in range(0, FIRST_COLUMNS[-1], WIDTH):
                column, sums = min(start, FIRST_COLUMNS[-1] - WIDTH), repeat(0)  # the last lanes overlap
                for i in range(CONTEXT_FEATURES):
                    sums += load(weights.context, lattice.rows[i] * FIRST_COLUMNS[-1] + column)
                store(lattice.sums, column, sums)
            for i in range(size):
                for field in range(len(_MASKS)):
                    lattice.scores[steps, i] += lattice.sums[column_of(lattice.readings[steps, i], field)]
        lattice.tokens[steps], lattice.sizes[steps] = token, size
        lattice.relations[steps] = (gap * len(GROUPS) + last_group) * len(GROUPS) + group
        steps, last_group, gap = steps + 1, group, 0
    return steps


@subkernel
def best_path(lattice: Lattice, steps: int, pairs: Array, features: Features) -> None:
    """Write the readings that score best together."""
    for step in range(1, steps):
        for i in range(lattice.sizes[step]):
            best = lattice.scores[step - 1, 0]
            for j in range(lattice.sizes[step - 1]):
                one, other = pair_rows(
                    lattice.relations[step], lattice.readings[step - 1, j], lattice.readings[step, i]
                )
                score = lattice.scores[step - 1, j] + pairs[one] + pairs[other]
                if j == 0 or score > best:
                    best, lattice.previous[step, i] = score, j
            lattice.scores[step, i] += best
    chosen = 0
    for i in range(lattice.sizes[steps - 1] if steps else 0):
        if lattice.scores[steps - 1, i] > lattice.scores[steps - 1, chosen]:
            chosen = i
    for step in range(steps - 1, -1, -1):
        features[lattice.tokens[step]] = lattice.readings[step, chosen]
        chosen = lattice.previous[step, chosen]


@borrowing_kernel
def choose_readings(
    words: TaggedWords, offsets: Offsets, weights: Weights, lattice: Lattice, features: Features
) -> None:
    for segment in range(len(offsets) - 1):
        steps = fill_lattice(words, offsets[segment], offsets[segment + 1], weights, lattice)
        best_path(lattice, steps, weights.pairs, features)
