"""A number for each pair of words in each pair of segments, and the kernels that fill in their scores."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Floats, Ids, Offsets, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.simd import WIDTH, load, look_up, rectify, repeat, shared_bits, store

MAX_LENGTH = 1024
"""Segments with more words are not aligned."""
LINE = MAX_LENGTH + 3 * WIDTH
"""Room for a row and its margins."""
VIEWS = 3
"""A word is seen as three units: the whole word, its stem and its head."""
LEAST_LIKENESS = 0.47
"""The share of letter pairs that two words may have in common by chance."""
DIAGONAL_REACH = 8
"""While word order is unknown, a score halves at this many words from the diagonal."""

# Kernels index with unsigned numbers in their innermost loops, which spares them the test for a negative index.
unsigned = np.uint64


class Grid(NamedTuple):
    """Segment s has a row for each of the tokens `rows[s] : rows[s + 1]`, and likewise columns.

    Row i and column j, both counted from 1, meet at `cells[places[s] + i * widths[s] + j]`. Zeros surround them.
    """

    rows: Offsets
    columns: Offsets
    widths: Offsets
    places: Offsets
    cells: Floats

    @classmethod
    def of(cls, rows: Offsets, columns: Offsets) -> "Grid":
        widths = (columns[1:] - columns[:-1] + WIDTH) & -WIDTH
        places = offsets_of((rows[1:] - rows[:-1] + 2) * widths)
        return cls(rows, columns, widths, places, np.zeros(places[-1] + 1, np.float32))

    def transposed(self) -> "Grid":
        turned = Grid.of(self.columns, self.rows)
        _transpose(self, turned)
        return turned


@kernel
def _transpose(grid: Grid, turned: Grid) -> None:
    rows, columns, widths, places, cells = grid
    for s in range(len(widths)):
        width, height = widths[s], turned.widths[s]
        for j in range(1, columns[s + 1] - columns[s] + 1):
            column, row = places[s] + j, turned.places[s] + j * height
            for i in range(1, rows[s + 1] - rows[s] + 1):
                turned.cells[unsigned(row + i)] = cells[unsigned(column + i * width)]


@kernel
def fill_scores(grid: Grid, source: Array, target: Array, offsets: Offsets, entries: Array, diagonal: bool) -> None:
    """Sum what the table (`Rows`) holds for each view, a score for similar spelling and one for being unknown.

    `source` and `target` have a `WORD` for each token.
    """
    rows, columns, widths, places, cells = grid
    units, traits = np.empty(VIEWS * LINE, np.int32), np.empty(4 * LINE, np.float32)
    spellings, spans = np.empty(LINE, np.int64), np.empty((LINE, VIEWS, 2), np.int64)
    for s in range(len(widths)):
        n, m, width = rows[s + 1] - rows[s], columns[s + 1] - columns[s], widths[s]
        for j in range(width):
            inside = (j > 0) & (j <= m)
            word = target[columns[s] + (j - 1) * inside]
            spellings[j], traits[j], traits[LINE + j] = word.spelling, word.size, word.rarity * inside
            traits[2 * LINE + j], traits[3 * LINE + j] = word.novelty * inside, (j - 0.5) / m
            for view in range(VIEWS):
                units[view * LINE + j] = word.units[view] if inside else -1
        for i in range(n):  # in a loop of their own, these reads from far apart overlap
            for view in range(VIEWS):
                unit = source[rows[s] + i].units[view]
                spans[i, view, 0], spans[i, view, 1] = offsets[unit], offsets[unit + 1] - offsets[unit] - 1
        tension = repeat(diagonal * n * m / DIAGONAL_REACH**2)
        for i in range(n):
            word, row = source[rows[s] + i], places[s] + (i + 1) * width
            for j in range(0, width, WIDTH):
                dice = shared_bits(spellings, j, word.spelling) / (load(traits, j) + repeat(word.size))
                likeness = rectify(dice - repeat(LEAST_LIKENESS))
                score = likeness * likeness * load(traits, LINE + j) * repeat(word.rarity)
                score += load(traits, 2 * LINE + j) * repeat(word.novelty)
                for view in range(VIEWS):
                    score += look_up(entries, spans[i, view, 0], spans[i, view, 1], units, view * LINE + j)
                distance = load(traits, 3 * LINE + j) - repeat((i + 0.5) / n)
                store(cells, row + j, score / (repeat(1) + tension * distance * distance))


class Cells(NamedTuple):
    """Chosen cells in order of rows. Those of segment s are `offsets[s] : offsets[s + 1]`."""

    offsets: Offsets
    source: Ids
    """Counted over the whole grid, as is `target`."""
    target: Ids
    forward: Floats
    """The probability that the source token chooses the target token."""
    backward: Floats


def select(forward: Grid, backward: Grid, least: float) -> Cells:
    """List the cells whose probabilities in the two directions add up to more than `least`."""
    room = len(forward.cells)  # memory that is never touched costs nothing
    tokens, weights = np.empty((2, room), np.int32), np.empty((2, room), np.float32)
    cells = Cells(np.zeros_like(forward.places), *tokens, *weights)
    _select(forward, backward, np.float32(least), cells)
    size = cells.offsets[-1]
    return Cells(cells.offsets, *tokens[:, :size], *weights[:, :size])


@kernel
def _select(forward: Grid, backward: Grid, least: np.float32, chosen: Cells) -> None:
    rows, columns, widths, places, cells = forward
    offsets, source, target, there, back = chosen
    size = 0
    for s in range(len(widths)):
        start, height = size, backward.widths[s]
        for i in range(1, rows[s + 1] - rows[s] + 1):
            row, column = places[s] + i * widths[s], backward.places[s] + i
            for j in range(1, columns[s + 1] - columns[s] + 1):
                target[unsigned(size)] = i << 16 | j
                size += cells[unsigned(row + j)] + backward.cells[unsigned(column + j * height)] > least
        for k in range(start, size):
            i, j = target[k] >> 16, target[k] & 0xFFFF
            source[k], target[k] = rows[s] + i - 1, columns[s] + j - 1
            there[k], back[k] = (
                cells[places[s] + i * widths[s] + j],
                backward.cells[backward.places[s] + j * height + i],
            )
        offsets[s + 1] = size
