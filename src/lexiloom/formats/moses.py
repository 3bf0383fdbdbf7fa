"""The phrase table of the Moses decoder: `source ||| target ||| scores ||| links ||| counts`, sorted by bytes."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Bytes, Ids, Offsets, offsets_of
from lexiloom.core.kernels import borrowing_kernel, subkernel

SEPARATOR = "|||"
_ESCAPES = str.maketrans(
    {"&": "&amp;", "|": "&#124;", "<": "&lt;", ">": "&gt;", "[": "&#91;", "]": "&#93;", "'": "&apos;", '"': "&quot;"}
    | {chr(code): f"&#{code};" for code in range(ord(" ") + 1)}
)
"""Those of Moses' tokeniser, and whatever else would split a word."""
SOURCE, TARGET, LINKS = range(3)
_DIGITS, _FIRST_EXPONENT = 6, 5
_POWERS = 10.0 ** np.arange(309)
_LEAST = 1e-300  # a smaller probability, which a long phrase of rare words could have, is written as this
_ROOM_FOR_FIGURES, _ROOM_FOR_LINK = 120, 6
_SPACE, _BAR, _ZERO, _POINT, _MINUS, _EXPONENT, _LINE_END = b" |0.-e\n"


class TableWords(NamedTuple):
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

    @property
    def size(self) -> int:
        return len(self.offsets) - 1


class PhraseRows(NamedTuple):
    cells: Ids
    """[row, 3, place] the `SOURCE` and the `TARGET` as numbers in a `TableWords`, filled up with its separator, and
    the `LINKS`: bit i is set if the target's word is linked to source place i."""
    scores: Array
    """[row, 4] the phrase and lexical probabilities of source given target, then of target given source."""
    counts: Offsets
    """[row, 3] of the target, the source and the pair."""


def render(rows: PhraseRows, source: TableWords, target: TableWords) -> Bytes:
    """Return the lines of some rows."""
    text = np.empty(_room(rows.cells, source, target), np.uint8)
    return text[: _render(rows, source, target, text)]


@borrowing_kernel
def _room(cells: Ids, source: TableWords, target: TableWords) -> int:
    """Return a number of bytes that the lines cannot exceed."""
    room = _ROOM_FOR_FIGURES * len(cells)
    for row in range(len(cells)):
        for place in range(cells.shape[2]):
            word, other = cells[row, SOURCE, place], cells[row, TARGET, place]
            room += source.offsets[word + 1] - source.offsets[word] + target.offsets[other + 1] - target.offsets[other]
            room += _ROOM_FOR_LINK * min(cells[row, LINKS, place], cells.shape[2])
    return room


@subkernel
def _put(text: Bytes, at: int, character: int) -> int:
    text[np.uint64(at)] = character  # an unsigned index is not checked for counting from the end
    return at + 1


@subkernel
def _put_separator(text: Bytes, at: int) -> int:
    for _ in range(len(SEPARATOR)):
        at = _put(text, at, _BAR)
    return _put(text, at, _SPACE)


@subkernel
def _put_digits(text: Bytes, at: int, value: int, digits: int) -> int:
    rest = np.uint32(value)  # unsigned division is the quicker
    for place in range(digits):
        text[at + digits - 1 - place] = _ZERO + rest % np.uint32(10)
        rest = np.uint32(rest // np.uint32(10))
    return at + digits


@subkernel
def _put_integer(text: Bytes, at: int, value: int) -> int:
    if value < 10:
        return _put(text, at, _ZERO + value)
    digits = 2
    while value >= _POWERS[digits]:
        digits += 1
    return _put_digits(text, at, value, digits)


@subkernel
def _put_probability(text: Bytes, at: int, value: float) -> int:
    """Write a positive number up to 1 as `%g` does."""
    zeros, value = 0, max(value, _LEAST)
    while value * _POWERS[zeros + _DIGITS - 1] < _POWERS[_DIGITS - 1] - 0.05:
        zeros += 1
    if zeros == 0:
        return _put(text, at, _ZERO + 1)
    digits = int(np.rint(value * _POWERS[zeros + _DIGITS - 1]))
    if zeros < _FIRST_EXPONENT:
        at = _put_digits(text, _put(text, _put(text, at, _ZERO), _POINT), digits, zeros + _DIGITS - 1)
    else:
        first, rest = divmod(digits, 10 ** (_DIGITS - 1))
        at = _put_digits(text, _put(text, _put(text, at, _ZERO + first), _POINT), rest, _DIGITS - 1)
    while text[at - 1] == _ZERO:
        at -= 1
    at -= text[at - 1] == _POINT
    if zeros >= _FIRST_EXPONENT:
        at = _put_digits(text, _put(text, _put(text, at, _EXPONENT), _MINUS), zeros, 2 if zeros < 100 else 3)
    return at


@subkernel
def _put_phrase(text: Bytes, at: int, words: Ids, vocabulary: TableWords) -> int:
    for word in words:
        if word == vocabulary.separator:
            break
        for i in range(np.uint64(vocabulary.offsets[word]), np.uint64(vocabulary.offsets[word + 1])):
            at = _put(text, at, vocabulary.data[i])
    return _put_separator(text, at)


@borrowing_kernel
def _render(rows: PhraseRows, source: TableWords, target: TableWords, text: Bytes) -> int:
    at, cells = 0, rows.cells
    for row in range(len(cells)):
        at = _put_phrase(text, _put_phrase(text, at, cells[row, SOURCE], source), cells[row, TARGET], target)
        for score in rows.scores[row]:
            at = _put(text, _put_probability(text, at, score), _SPACE)
        at = _put_separator(text, at)
        for j in range(cells.shape[2]):
            i = 0
            while cells[row, LINKS, j] >> i:
                if cells[row, LINKS, j] >> i & 1:
                    at = _put(text, _put_integer(text, at, i), _MINUS)
                    at = _put(text, _put_integer(text, at, j), _SPACE)
                i += 1
        at = _put_separator(text, at)
        for count in rows.counts[row]:
            at = _put(text, _put_integer(text, at, count), _SPACE)
        text[at - 1] = _LINE_END
    return at
