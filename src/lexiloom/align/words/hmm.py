"""The hidden Markov model of word order (Vogel, Ney and Tillmann 1996), for one direction.

Each row of a grid in turn chooses a column, or none. The jump from the column chosen before depends on the kinds
of the word and of the word before it. Jumps longer than `BAND` share one probability, so a row takes linear time.
"""

from typing import NamedTuple

import numpy as np

from lexiloom.align.words.grids import LINE, Grid, unsigned
from lexiloom.core.arrays import Array, Floats, Ids, Offsets
from lexiloom.core.kernels import kernel, subkernel
from lexiloom.core.simd import WIDTH, Lanes, load, repeat, store, total

BAND = 7
FAR = 2 * BAND + 1
"""The place of the long jumps, after those from -BAND to BAND. Together they fill the lanes."""
EDGE = 0
"""The kind of a segment's start and end."""
KINDS = 108

_PRIOR_COUNTS = np.append(10 / (1 + np.abs(np.arange(-BAND, BAND + 1) - 1)) ** 2, 3)  # a step forward is likeliest
_SMOOTHING = 20
_PREVIOUS_WORD_POWER = 0.75
_FAR_BOOST = 3  # long jumps are counted too seldom, because their links are the least certain
_LEAST_COUNTED = 0.3


class Jumps(NamedTuple):
    """Two factors of a jump's probability, each of shape (KINDS, WIDTH)."""

    into: Floats
    out_of: Floats

    @classmethod
    def flat(cls) -> "Jumps":
        """Make every column equally likely, which turns the model into IBM model 1."""
        return cls(*np.tile(np.arange(WIDTH) == FAR, (2, KINDS, 1)).astype(np.float32))

    @classmethod
    def fit(cls, counts: Array) -> "Jumps":
        """`counts` has the shape (2, KINDS, WIDTH), as `count_jumps` leaves it."""
        usual = counts[0].sum(0) + _PRIOR_COUNTS
        usual /= usual.sum()
        into, out_of = (counts + _SMOOTHING * usual) / (counts.sum(2, keepdims=True) + _SMOOTHING)
        into[:, FAR] *= _FAR_BOOST
        return cls(into.astype(np.float32), ((out_of / usual) ** _PREVIOUS_WORD_POWER).astype(np.float32))


@subkernel
def _spread(state: Floats, at: int, jumps: Floats, row: int, direction: int) -> Lanes:
    """Sum the neighbours of sixteen states, weighted by the short jumps. Two sums run side by side."""
    even, odd = repeat(jumps[unsigned(row)]) * load(state, at - direction * BAND), repeat(0)
    for jump in range(1, FAR, 2):
        odd += repeat(jumps[unsigned(row + jump)]) * load(state, at + direction * (jump - BAND))
        even += repeat(jumps[unsigned(row + jump + 1)]) * load(state, at + direction * (jump + 1 - BAND))
    return even + odd


@kernel
def _forward_backward(
    grid: Grid, words: Array, jumps_by_kind: Jumps, alpha: Floats, scratch: Floats, out: Floats
) -> None:
    rows, columns, widths, places, cells = grid
    into, out_of = jumps_by_kind
    # `scratch` holds the jumps into each row, then each row's scale, then three rows of states with margins.
    scales, beta = WIDTH * LINE, (WIDTH + 1) * LINE
    one = np.float32(1)
    for s in range(len(widths)):
        n, m, width, first = rows[s + 1] - rows[s], columns[s + 1] - columns[s], widths[s], rows[s]
        old, new, origin = beta + LINE + WIDTH, beta + 2 * LINE + WIDTH, places[s] + width
        for j in range(-WIDTH, width + WIDTH, WIDTH):
            store(scratch, old + j, repeat(0))
            store(scratch, new + j, repeat(0))
        before = EDGE  # one more jump than there are rows: to the end
        for i in range(n + 1):
            kind = words[first + i].kind if i < n else EDGE
            jumps = load(into, kind * WIDTH) * load(out_of, before * WIDTH)
            store(scratch, i * WIDTH, jumps / repeat(total(jumps)))
            scratch[i * WIDTH + FAR] /= np.float32(m)
            before = kind

        # Forward, from column 0. A row that chooses no column stays where the last one was.
        scratch[old], scale = one, one
        for i in range(n):
            far, null, sums = repeat(scratch[i * WIDTH + FAR]), repeat(words[first + i].null * scale), repeat(0)
            for j in range(0, width, WIDTH):
                arrived = _spread(scratch, old + j, scratch, i * WIDTH, -1) * repeat(scale) + far
                linked = arrived * load(cells, origin + i * width + j)
                store(alpha, i * width + j, linked)
                state = linked + load(scratch, old + j) * null
                store(scratch, new + j, state)
                sums += state
            scale = scratch[scales + i] = one / total(sums)
            old, new = new, old

        # The jump to the end, then backward.
        sums = repeat(0)
        for j in range(width):
            jump = m + 1 - j
            scratch[beta + j] = scratch[n * WIDTH + FAR]
            if 0 < jump <= BAND:
                scratch[beta + j] += scratch[n * WIDTH + BAND + jump]
        for j in range(0, width, WIDTH):
            sums += load(scratch, beta + j) * load(scratch, old + j)
        scratch[scales + n - 1] = one / total(sums)

        for i in range(n - 1, -1, -1):
            sums, factor, out[first + i] = repeat(0), repeat(scratch[scales + i]), scratch[scales + i]
            for j in range(0, width, WIDTH):
                after = load(scratch, beta + j) * factor
                linked = after * load(cells, origin + i * width + j)
                store(scratch, old + j, linked)
                store(cells, origin + i * width + j, after * load(alpha, i * width + j))
                sums += linked
            far, null = repeat(total(sums) * scratch[i * WIDTH + FAR]), factor * repeat(words[first + i].null)
            for j in range(0, width, WIDTH):
                left = _spread(scratch, old + j, scratch, i * WIDTH, 1) + far
                store(scratch, beta + j, left + load(scratch, beta + j) * null)


def forward_backward(grid: Grid, words: Array, jumps: Jumps) -> Floats:
    """Replace each score by the probability that its row chooses its column. `words` has a `WORD` for each row.

    Return a scale for each row. Their product over a segment is one over the summed weight of all its paths.
    """
    alpha, scratch = np.empty(np.diff(grid.places).max(initial=0), np.float32), np.empty((WIDTH + 4) * LINE, np.float32)
    scales = np.empty(len(words), np.float32)
    _forward_backward(grid, words, jumps, alpha, scratch, scales)
    return scales


def count_jumps(grid: Grid, words: Array, rows: Ids, columns: Ids, weights: Floats) -> Array:
    """Count the jumps between the likeliest of the given cells in each row, by the kinds of the words."""
    counts = np.zeros((2, KINDS, WIDTH))
    best, certainty = np.zeros(len(words), np.int32), np.zeros(len(words), np.float32)
    _count_jumps(grid.rows, grid.columns, words, rows, columns, weights, best, certainty, counts)
    return counts


@kernel
def _count_jumps(
    row_offsets: Offsets,
    column_offsets: Offsets,
    words: Array,
    rows: Ids,
    columns: Ids,
    weights: Floats,
    best: Ids,
    certainty: Floats,
    counts: Array,
) -> None:
    for k in range(len(rows)):
        if weights[k] > certainty[rows[k]]:
            best[rows[k]], certainty[rows[k]] = columns[k], weights[k]
    for s in range(len(row_offsets) - 1):
        last, trust, before = column_offsets[s] - 1, 1.0, EDGE
        for row in range(row_offsets[s], row_offsets[s + 1] + 1):
            column, weight, kind = column_offsets[s + 1], 1.0, EDGE
            if row < row_offsets[s + 1]:
                column, weight, kind = best[row], certainty[row], words[row].kind
            if weight > _LEAST_COUNTED:
                jump = column - last + BAND if -BAND <= column - last <= BAND else FAR
                counts[0, kind, jump] += weight * trust
                counts[1, before, jump] += weight * trust
                last, trust = column, weight
            before = kind
