"""A greedy averaged perceptron over hashed features (Collins 2002). Tagging and training share one kernel."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bytes, Floats, Ids, Offsets
from lexiloom.core.kernels import kernel, subkernel
from lexiloom.text.tags import Tag
from lexiloom.text.tokeniser import code_points

ROW_BITS = 16
CHOICES = tuple(int(tag) for tag in Tag if tag not in (Tag.PUNCT, Tag.SYM, Tag.CODE, Tag.WORD))
"""The tag of each column of weights."""

# What is known of a word type.
TRAITS = 11
WORD, CLASS, SHAPE, PREFIX, HEAD, LENGTH, END1, END2, END3, END4, END5 = range(TRAITS)
FEATURES = 32

_MULTIPLIER = 0x2545F4914F6CDD1D
_WORD, _PUNCT, _SYM = int(Tag.WORD), int(Tag.PUNCT), int(Tag.SYM)
_EDGE = len(Tag)


def describe(words: list[str]) -> Offsets:
    """Return the hashed traits of each word, without its class, and a last row for the edge of a segment."""
    text = "\n".join([*words, ""]).replace("İ", "I")  # the one letter that lower-casing makes two
    traits = np.zeros((len(words) + 1, TRAITS), np.int64)
    _describe(code_points(text), code_points(text.lower()), traits)
    return traits


@kernel
def _describe(written: Array, lower: Array, traits: Offsets) -> None:
    first = 0
    for word in range(len(traits) - 1):
        stop = first
        while written[stop] != 10:
            stop += 1
        key = head = capitals = digits = 0
        for i in range(stop - 1, first - 1, -1):
            if lower[i] == 45 and head == 0:
                head = key
            key = (key ^ lower[i]) * _MULTIPLIER
            if stop - i <= 5:
                traits[word, END1 + stop - i - 1] = key
            capitals += written[i] != lower[i]
            digits |= 48 <= lower[i] <= 57
        traits[word, WORD] = key
        traits[word, HEAD] = head if head else key  # what follows the last hyphen
        traits[word, LENGTH] = min(stop - first, 12)
        traits[word, SHAPE] = 1 + (written[first] != lower[first]) + 2 * (capitals > 1) + 4 * digits + 8 * (head != 0)
        for i in range(first, min(first + 3, stop)):
            traits[word, PREFIX] = (traits[word, PREFIX] ^ lower[i]) * _MULTIPLIER
        first = stop + 1


@subkernel
def _features(traits: Offsets, around: Offsets, tag1: int, tag2: int, mood: int, keys: Offsets) -> None:
    """Fill `keys` for a token. `around` has the words from two before it to two after it."""
    left2, left, word, right, right2 = around[0], around[1], around[2], around[3], around[4]
    for trait in range(TRAITS):
        keys[trait] = traits[word, trait]
    own, shape, kind = traits[word, WORD], traits[word, SHAPE], traits[word, CLASS]
    keys[11] = tag1 + 32 * tag2
    keys[12] = own + tag1
    keys[13] = kind + 4096 * tag1
    keys[14] = traits[word, END2] + tag1
    keys[15] = shape + 32 * traits[left, SHAPE] + 1024 * traits[right, SHAPE]
    keys[16] = traits[left, WORD]
    keys[17] = traits[right, WORD]
    keys[18] = traits[left2, WORD]
    keys[19] = traits[right2, WORD]
    keys[20] = traits[left, END2]
    keys[21] = traits[right, END2]
    keys[22] = traits[right, CLASS]
    keys[23] = traits[right, CLASS] + 4096 * kind
    keys[24] = traits[right, CLASS] + 4096 * traits[right2, CLASS]
    keys[25] = traits[right, CLASS] + 4096 * tag1
    keys[26] = traits[left, WORD] + kind
    keys[27] = traits[right, WORD] + own * 3
    keys[28] = kind + 4096 * shape + 262144 * (tag1 == _EDGE)
    keys[29] = mood + 4 * tag1
    keys[30] = mood + 4 * kind
    keys[31] = traits[left, CLASS] + 4096 * tag1


@kernel
def decode(traits: Offsets, ids: Ids, offsets: Offsets, tags: Bytes, weights: Floats, lesson: "Lesson") -> None:
    """Replace each WORD in `tags` with the best tag. With a lesson that has answers, also learn from the mistakes."""
    answers, totals, clock = lesson
    around, keys = np.empty(5, np.int64), np.empty(FEATURES, np.int64)
    scores = np.empty(len(CHOICES), np.float32)
    for segment in range(len(offsets) - 1):
        first, stop = offsets[segment], offsets[segment + 1]
        tag1 = tag2 = _EDGE
        mood = 0
        for token in range(first, stop):
            if tags[token] == _WORD:
                for i in range(5):
                    around[i] = ids[token + i - 2] if first <= token + i - 2 < stop else len(traits) - 1
                _features(traits, around, tag1, tag2, mood, keys)
                for choice in range(len(CHOICES)):
                    scores[choice] = 0
                for i in range(FEATURES):
                    key = (keys[i] * FEATURES + i) * _MULTIPLIER
                    keys[i] = row = ((key ^ (key >> 29)) * _MULTIPLIER >> 40) & ((1 << ROW_BITS) - 1)
                    for choice in range(len(CHOICES)):
                        scores[choice] += weights[row, choice]
                best = 0
                for choice in range(len(CHOICES)):
                    if scores[choice] > scores[best]:
                        best = choice
                tags[token] = CHOICES[best]
                if len(answers) and answers[token] != best and answers[token] < len(CHOICES):
                    for i in range(FEATURES):
                        weights[keys[i], answers[token]] += 1
                        weights[keys[i], best] -= 1
                        totals[keys[i], answers[token]] += clock + token
                        totals[keys[i], best] -= clock + token
            tag2, tag1 = tag1, tags[token]
            mood = 1 if tag1 == 15 else 2 if tag1 == 3 else 0 if tag1 == 13 or tag1 == _PUNCT else mood


class Lesson(NamedTuple):
    answers: Bytes
    totals: Array
    clock: int


NO_LESSON = Lesson(np.zeros(0, np.uint8), np.zeros((0, 0)), 0)
