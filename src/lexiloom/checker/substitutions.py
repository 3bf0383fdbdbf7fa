"""What a translation has at the place of a source term.

The corpus's table links the words around the term to their translations, and those show where its own should be.
An intruder is a word of some other term there, which no word of the source calls for.
"""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from lexiloom.checker.lexical_table import Knowledge, LexicalTable, stems_of
from lexiloom.core.arrays import Array, Bools, Ids, Offsets
from lexiloom.core.kernels import borrowing_kernel, kernel, subkernel
from lexiloom.core.ragged import Groups
from lexiloom.corpus.text import Text

TESTIMONY = np.dtype([(name, "f4") for name in ("accepted", "intruder", "noun", "verb", "other", "copy")])
"""How near to a term's place the nearest accepted translation and the nearest intruder are, where 1 is right beside the
translation of a neighbour. For a term of one word also how surely it is translated as a noun, a verb or
anything else, or copied."""

_WINDOW = 40
"""How many tokens on each side of a place are looked at."""
_DIAGONAL = 3.0
"""How quickly a link loses strength as its ends stand in different parts of their segments."""
_UNLINKED = 0.01
"""The strength of the reading that a word has no partner."""
_UNTRANSLATED = 0.7
"""Where this share of the tokens is copied, a copy says nothing about the word."""


class _Side(NamedTuple):
    """Segment s is the tokens `offsets[s] : offsets[s + 1]`. Both sides number their stems and words alike."""

    stems: Ids
    words: Ids
    offsets: Offsets


class _Grid(NamedTuple):
    """A row for each source token of a window around a term, and a column for each target token."""

    links: Array  # [row, column] strengths
    rows: Array  # [row] their sums
    columns: Array  # [column] their sums
    pulls: Array  # [column]


def examine(knowledge: Knowledge, source: Text, target: Text, hits: Array, met: Groups, are_unasked: Bools) -> Array:
    """Return a `TESTIMONY` for each hit in the source.

    `met` has the target tokens of each hit's accepted translations, and `are_unasked` marks those that may intrude.
    """
    known, table = knowledge.numbers, knowledge.table
    others: dict[str, int] = defaultdict(count(len(known)).__next__)

    def side(text: Text) -> _Side:
        stems = np.array(
            [known[stem] if stem in known else others[stem] for stem in stems_of(text.words, knowledge.letters)],
            np.int32,
        )
        return _Side(
            stems[text.ids], np.fromiter(map(others.__getitem__, text.words), np.int32)[text.ids], text.offsets
        )

    left, right = side(source), side(target)
    are_intruders = are_unasked & ~np.append(table.are_everyday, False)[np.minimum(right.stems, len(known))]
    _clear_explained(table, left, right, are_intruders)
    testimonies, size = np.zeros(len(hits), TESTIMONY), 2 * _WINDOW
    grid = _Grid(np.zeros((size, size)), np.zeros(size), np.zeros(size), np.zeros(size))
    _examine(table, left, right, are_intruders, hits, met, grid, testimonies)
    return testimonies


@subkernel
def _entry(offsets: Offsets, sources: Ids, source: int, target: int) -> int:
    """Return the place of a pair of stems in the table, or -1."""
    if target < len(offsets) - 1:
        low, high = offsets[target], offsets[target + 1]
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if sources[middle] <= source else (low, middle)
        if low < high and sources[low] == source:
            return int(low)
    return -1


@subkernel
def _window(offsets: Offsets, others: Offsets, segment: int, token: int) -> tuple[int, int]:
    """Return the tokens of another side that are about as far into the segment as a token is."""
    first, stop = others[segment], others[segment + 1]
    middle = first + (token - offsets[segment]) * (stop - first) // (offsets[segment + 1] - offsets[segment])
    return max(first, middle - _WINDOW), min(stop, middle + _WINDOW)


@kernel
def _clear_explained(table: LexicalTable, source: _Side, target: _Side, marks: Bools) -> None:
    """Unmark the target tokens that copy or translate a word of the source."""
    for segment in range(len(target.offsets) - 1):
        for token in range(target.offsets[segment], target.offsets[segment + 1]):
            if marks[token]:
                first, stop = _window(target.offsets, source.offsets, segment, token)
                for other in range(first, stop):
                    stem, translation = source.stems[other], target.stems[token]
                    if stem == translation or _entry(table.offsets, table.sources, stem, translation) >= 0:
                        marks[token] = False


@borrowing_kernel
def _examine(
    table: LexicalTable,
    source: _Side,
    target: _Side,
    intruders: Bools,
    hits: Array,
    met: Groups,
    grid: _Grid,
    out: Array,
) -> None:
    """Fill in `out`, which has a `TESTIMONY` for each hit. `intruders` goes by target token, and `grid` is scratch."""
    for number in range(len(hits)):
        hit, testimony, accepted = hits[number], out[number], met.records[met.offsets[number] : met.offsets[number + 1]]
        top, bottom = _window(source.offsets, source.offsets, hit.segment, hit.last)
        left, right = _window(source.offsets, target.offsets, hit.segment, hit.last)
        first, last, height, width = hit.first - top, hit.last - top, bottom - top, right - left
        has_intruder = False
        for token in range(left, right):
            has_intruder |= intruders[token]
        if not has_intruder and (first < last or len(accepted) > 0):
            continue  # nothing else is asked of a phrase, or of a word whose translation is there
        copies = _link(table, source, target, top, height, left, width, grid)
        _pull(grid, first, last, height, width)
        for token in accepted:
            if left <= token < right:
                testimony.accepted = max(testimony.accepted, _nearness(grid, first, last, height, width, token - left))
        for b in range(width):
            if intruders[left + b]:
                testimony.intruder = max(testimony.intruder, _nearness(grid, first, last, height, width, b))
            entry = _entry(table.offsets, table.sources, source.stems[hit.last], target.stems[left + b])
            if first == last and source.words[hit.last] == target.words[left + b]:
                testimony.copy = copies < _UNTRANSLATED * height
            elif first == last and entry >= 0:
                share = grid.links[last, b] / grid.columns[b]
                testimony.noun = max(testimony.noun, share * table.nouns[entry])
                testimony.verb = max(testimony.verb, share * table.verbs[entry])
                testimony.other = max(testimony.other, share * (1 - table.nouns[entry] - table.verbs[entry]))


@subkernel
def _link(
    table: LexicalTable, source: _Side, target: _Side, top: int, height: int, left: int, width: int, grid: _Grid
) -> int:
    """Fill in the links of a window and their sums, and return how many of them are copies."""
    offsets, sources, strengths = table.offsets, table.sources, table.strengths
    (links, rows, columns, _), copies = grid, 0
    for k in range(len(rows)):
        rows[k] = columns[k] = _UNLINKED
    for a in range(height):
        for b in range(width):
            stem, translation = source.stems[top + a], target.stems[left + b]
            entry = _entry(offsets, sources, stem, translation)
            links[a, b] = 1.0 if stem == translation else strengths[entry] if entry >= 0 else 0.0
            if links[a, b] > 0:
                links[a, b] *= np.exp(-_DIAGONAL * abs((a + 0.5) / height - (b + 0.5) / width))
                rows[a] += links[a, b]
                columns[b] += links[a, b]
                copies += source.words[top + a] == target.words[left + b]
    return copies


@subkernel
def _pull(grid: _Grid, first: int, last: int, height: int, width: int) -> None:
    """A target token pulls a term's place towards it, by how surely it translates a neighbour and how close a one."""
    links, rows, columns, pulls = grid
    for b in range(width):
        pulls[b] = 0
        for a in range(height):
            if links[a, b] > 0 and not first <= a <= last:
                pulls[b] += (links[a, b] / max(first - a, a - last)) ** 2 / (rows[a] * columns[b])


@subkernel
def _nearness(grid: _Grid, first: int, last: int, height: int, width: int, column: int) -> float:
    """Add up the pulls on a column. The corners of the window pull as well."""
    nearness = 1 / ((max(first, 0) + 1) * (column + 1)) ** 2 + 1 / ((height - last) * (width - column)) ** 2
    for b in range(width):
        if b != column:
            nearness += grid.pulls[b] / (b - column) ** 2
    return nearness
