"""The phrase table of the Moses decoder: `source ||| target ||| scores ||| links ||| counts`, sorted by bytes."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Bytes, Ids, Offsets, offsets_of
from lexiloom.core.kernels import kernel, subkernel

SEPARATOR = "|||"
_ESCAPES = str.maketrans(
    {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;", "[": "&#91;", "]": "&#93;", "'": "&apos;", '"': "&quot;"}
    | {chr(code): f"&#{code};" for code in range(ord(" ") + 1)}
)
"""Those of Moses' tokeniser, and whatever else would split a word."""
_DIGITS = 6
_ROOM_FOR_FIGURES, _ROOM_FOR_LINK = 120, 6
_SPACE, _BAR, _ZERO, _POINT, _MINUS, _EXPONENT, _LINE_END = b" |0.-e\n"


class Vocabulary(NamedTuple):
    """Words as the table writes them, each with the space after it, in the order in which lines are sorted.

    The separator is one of them, so a line sorts as the numbers of its words do.
    """

    data: Bytes
    offsets: Offsets
    separator: int

    @classmethod
    def of(cls, words: Sequence[str]) -> tuple[Self, Ids]:
        """Return the vocabulary, and the number that each of `words` has in it."""
        written = [f"{word.translate(_ESCAPES)} ".encode() for word in words]
        separator = f"{SEPARATOR} ".encode()
        numbers = {word: number for number, word in enumerate(sorted({separator, *written}))}
        data = np.frombuffer(b"".join(numbers), np.uint8)
        vocabulary = cls(data, offsets_of(np.array(list(map(len, numbers)))), numbers[separator])
        return vocabulary, np.array([numbers[word] for word in written], np.int32)


class Rows(NamedTuple):
    source: Ids
    """[row, place] numbers in a `Vocabulary`, and -1 after the last word."""
    target: Ids
    links: Ids
    """[row, target place] bit i is set if the word is linked to source place i."""
    scores: Array
    """[row, 4] the phrase and lexical probabilities of source given target, then of target given source."""
    counts: Offsets
    """[row, 3] of the target, the source and the pair."""


def render(rows: Rows, source: Vocabulary, target: Vocabulary) -> bytes:
    """Return the sorted lines of some rows."""
    room = _ROOM_FOR_FIGURES * len(rows.counts) + _ROOM_FOR_LINK * int(np.bitwise_count(rows.links).sum())
    for words, vocabulary in (rows.source, source), (rows.target, target):
        room += int(np.diff(vocabulary.offsets)[words[words >= 0]].sum())
    text = np.empty(room, np.uint8)
    return b"".join(sorted(text[: _render(rows, source, target, text)].tobytes().splitlines(keepends=True)))


@subkernel
def _put(text: Bytes, at: int, character: int) -> int:
    text[at] = character
    return at + 1


@subkernel
def _put_separator(text: Bytes, at: int) -> int:
    for _ in range(len(SEPARATOR)):
        at = _put(text, at, _BAR)
    return _put(text, at, _SPACE)


@subkernel
def _put_integer(text: Bytes, at: int, value: int, least_digits: int) -> int:
    digits, rest = 1, value // 10
    while rest or digits < least_digits:
        digits, rest = digits + 1, rest // 10
    for place in range(digits):
        text[at + digits - 1 - place] = _ZERO + value % 10
        value //= 10
    return at + digits


@subkernel
def _put_probability(text: Bytes, at: int, value: float) -> int:
    """Write a positive number up to 1 as `%g` does."""
    zeros = 0
    while value * 10.0 ** (zeros + _DIGITS - 1) < 10.0 ** (_DIGITS - 1) - 0.05:
        zeros += 1
    digits, decimals = int(np.rint(value * 10.0 ** (zeros + _DIGITS - 1))), _DIGITS - 1 + (zeros if zeros < 5 else 0)
    while decimals and digits % 10 == 0:
        digits, decimals = digits // 10, decimals - 1
    at = _put_integer(text, at, digits // 10**decimals, 1)
    if decimals:
        at = _put_integer(text, _put(text, at, _POINT), digits % 10**decimals, decimals)
    if zeros >= 5:
        at = _put_integer(text, _put(text, _put(text, at, _EXPONENT), _MINUS), zeros, 2)
    return at


@subkernel
def _put_phrase(text: Bytes, at: int, words: Ids, vocabulary: Vocabulary) -> int:
    for word in words:
        if word >= 0:
            for i in range(vocabulary.offsets[word], vocabulary.offsets[word + 1]):
                at = _put(text, at, vocabulary.data[i])
    return _put_separator(text, at)


@kernel
def _render(rows: Rows, source: Vocabulary, target: Vocabulary, text: Bytes) -> int:
    at = 0
    for row in range(len(rows.counts)):
        at = _put_phrase(text, _put_phrase(text, at, rows.source[row], source), rows.target[row], target)
        for score in rows.scores[row]:
            at = _put(text, _put_probability(text, at, score), _SPACE)
        at = _put_separator(text, at)
        for j in range(rows.target.shape[1]):
            for i in range(rows.source.shape[1]):
                if rows.links[row, j] >> i & 1:
                    at = _put(text, _put_integer(text, at, i, 1), _MINUS)
                    at = _put(text, _put_integer(text, at, j, 1), _SPACE)
        at = _put_separator(text, at)
        for count in rows.counts[row]:
            at = _put(text, _put_integer(text, at, count, 1), _SPACE)
        text[at - 1] = _LINE_END
    return at
