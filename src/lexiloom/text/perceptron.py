"""Tagging from left to right with an averaged perceptron over hashed features (Collins 2002)."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexiloom.core.arrays import Array, Bytes, Floats, Ids, Offsets
from lexiloom.core.kernels import borrowing_kernel, kernel, subkernel
from lexiloom.core.simd import WIDTH, load, repeat, store
from lexiloom.lang.tags import Tag
from lexiloom.text.tokeniser import Codes, code_points

Integers = NDArray[np.int64]

ROWS = 1 << 17
CHOICES = tuple(int(tag) for tag in Tag if tag not in (Tag.PUNCT, Tag.SYM, Tag.CODE, Tag.WORD))
"""The tag of each column of weights."""
FEATURES = 30
UNTAGGED, EDGE = int(Tag.WORD), len(Tag)

# The traits of a word type. HEAD is what follows its last hyphen, END3 its last three letters, and CLASS its
# ambiguity class, which has the likeliest choice plus 1 in bits 0-4, the second in bits 5-8, then that one's share
# (9-10), whether the word is a name (11) and the third choice (12-15).
TRAITS = 10
WORD, HEAD, END5, END4, END3, END2, END1, START, SHAPE, CLASS = range(TRAITS)
STAND_INS = (int(Tag.CODE), int(Tag.NUM), int(Tag.SYM), EDGE)
"""Neighbours of which only the tag matters. They have the last rows of traits."""

MULTIPLIER = 0x2545F4914F6CDD1D
_ONE_TAG, _TWO_TAGS, _SHARE, _NAME_SHIFT = 0x1F, 0x1FF, 0x600, 11
_NOMINAL = (CHOICES.index(Tag.NOUN), CHOICES.index(Tag.ADJ))
MARKS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670]")
"""The vowel marks of Hebrew and Arabic, which most writers leave out."""
_QUOTES = re.compile("^['`«»‹›‘‚“”„]$", re.MULTILINE)
_VERB, _AUX, _PUNCT, _SCONJ = int(Tag.VERB), int(Tag.AUX), int(Tag.PUNCT), int(Tag.SCONJ)


class Workspace(NamedTuple):
    around: Integers  # [5] the rows of traits from two tokens before to two after
    rows: Integers  # [FEATURES] the rows of weights that apply
    scores: Floats  # [WIDTH] of each choice


def new_workspace() -> Workspace:
    return Workspace(np.empty(5, np.int64), np.empty(FEATURES, np.int64), np.empty(WIDTH, np.float32))


def describe(words: list[str]) -> Integers:
    """Return the hashed traits [word, trait] of `words` and then of `STAND_INS`. The words' CLASS is left at 0."""
    text = _QUOTES.sub('"', MARKS.sub("", "\n".join([*words, ""]))).replace(
        "İ", "I"
    )  # the one letter that lower-casing makes two
    traits = np.zeros((len(words) + len(STAND_INS), TRAITS), np.int64)
    _describe(code_points(text), code_points(text.lower()), traits[: len(words)])
    numbers = len(CHOICES) + 1 + np.arange(len(STAND_INS))
    traits[len(words) :] = (numbers << 32 | numbers)[:, None]
    return traits


@kernel
def _describe(written: Codes, lower: Codes, traits: Integers) -> None:
    stop = len(written) - 1
    for word in range(len(traits) - 1, -1, -1):
        key = head = start = capitals = digits = 0
        i = stop - 1
        while i >= 0 and lower[i] != 10:
            if lower[i] == 45 and head == 0:
                head = key
            if 1 < stop - i <= 6:
                traits[word, END1 + i - stop + 2] = key * 3  # an ending differs from a word of the same letters
            key = (key ^ (key >> 31) ^ lower[i]) * MULTIPLIER
            start = (start >> 21) | (lower[i] << 42)
            capitals += written[i] != lower[i]
            digits |= 48 <= lower[i] <= 57
            i -= 1
        traits[word, WORD] = key
        traits[word, HEAD] = head
        traits[word, START] = start if stop - i > 6 else stop - i
        traits[word, SHAPE] = (written[i + 1] != lower[i + 1]) + 2 * (capitals > 1) + 4 * digits + 8 * (head != 0)
        stop = i


@subkernel
def find_rows(
    traits: Integers, ids: Ids, tags: Bytes, first: int, token: int, stop: int, clause: int, space: Workspace
) -> None:
    """Hash the features of a token of the segment `first:stop` into `space.rows`."""
    around, keys, _ = space
    for i in range(5):
        place = token + i - 2
        tag = tags[place] if first <= place < stop else EDGE
        row = ids[place] if tag != EDGE else 0
        for j in range(len(STAND_INS)):
            if tag == STAND_INS[j]:
                row = len(traits) - len(STAND_INS) + j
        around[i] = row
    left2, left, word, right, right2 = around[0], around[1], around[2], around[3], around[4]
    place = token + 1  # of the first word after the nouns and adjectives that follow
    while place < min(stop, token + 6) and (traits[ids[place], CLASS] & _ONE_TAG) - 1 in _NOMINAL:
        place += 1
    beyond = ids[place] if place < stop else len(traits) - 1
    tag1 = tags[token - 1] if token > first else EDGE
    tag2 = tags[token - 2] if token > first + 1 else EDGE
    own, shape, detail = traits[word, WORD], traits[word, SHAPE], traits[word, CLASS]
    kind, likeliest, opening = detail & _TWO_TAGS, detail & _ONE_TAG, tag1 == EDGE
    next_kind, next_tag = traits[right, CLASS] & _TWO_TAGS, traits[right, CLASS] & _ONE_TAG
    # Factors keep the small numbers of one feature apart.
    for trait in range(TRAITS):
        keys[trait] = traits[word, trait]
    keys[HEAD] = detail & (_ONE_TAG | _SHARE | 1 << _NAME_SHIFT)  # the head has already had its say in the class
    keys[SHAPE] = shape + 32 * traits[left, SHAPE] + 1024 * traits[right, SHAPE]
    keys[10] = tag1 + 32 * tag2
    keys[11] = tag1 + own
    keys[12] = tag1 + 32 * (detail & (_TWO_TAGS | _SHARE))
    keys[13] = tag1 + 32 * traits[word, END2]
    keys[14] = tag1 + 32 * next_kind
    keys[15] = tag1 + 32 * likeliest + 1024 * next_tag + 32768 * clause
    keys[16] = tag1 + 32 * clause + 128 * shape
    keys[17] = kind + 512 * clause
    keys[18] = kind + 512 * next_kind
    keys[19] = likeliest + 32 * shape + 512 * opening + 1024 * (traits[right, SHAPE] & 3)
    keys[20] = kind + traits[left, WORD]
    keys[21] = likeliest + traits[right, WORD]
    keys[22] = traits[left, WORD]
    keys[23] = traits[left2, WORD]
    keys[24] = opening + traits[right, WORD]
    keys[25] = opening + traits[right2, WORD]
    keys[26] = opening + 2 * next_tag + traits[right, END1]
    keys[27] = opening + 2 * next_tag + 64 * (traits[right2, CLASS] & _TWO_TAGS)
    keys[28] = detail >> _NAME_SHIFT
    keys[29] = opening + 2 * clause + traits[beyond, WORD]
    for i in range(FEATURES):
        keys[i] = ((keys[i] + i * 0x632BE59BD9B4E019) * MULTIPLIER >> 44) & (ROWS - 1)


@subkernel
def next_clause(clause: int, tag: int) -> int:
    """Track whether the clause so far has no verb (0), ends its verbs with a full one (1) or with an auxiliary (2)."""
    if tag == _VERB:
        return 1
    if tag == _AUX:
        return 2
    return 0 if tag in (_PUNCT, _SCONJ) else clause


@borrowing_kernel
def decode(traits: Integers, ids: Ids, offsets: Offsets, tags: Bytes, weights: Array, space: Workspace) -> None:
    """Replace each WORD in `tags` with the tag that scores best. `weights` is int8 [ROWS, WIDTH]."""
    scores = space.scores
    for segment in range(len(offsets) - 1):
        first, stop = offsets[segment], offsets[segment + 1]
        clause = 0
        for token in range(first, stop):
            if tags[token] == UNTAGGED:
                find_rows(traits, ids, tags, first, token, stop, clause, space)
                sums = repeat(0)
                for i in range(FEATURES):
                    sums += load(weights, WIDTH * space.rows[i])
                store(scores, 0, sums)
                best = 0
                for choice in range(len(CHOICES)):
                    if scores[choice] > scores[best]:
                        best = choice
                tags[token] = CHOICES[best]
            clause = next_clause(clause, tags[token])
