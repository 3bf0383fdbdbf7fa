"""Sparse similarity. No step holds more than a block of a terms-by-terms product."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from lexiloom.core.arrays import Array, Bools, Floats, Ids, Offsets, cut_blocks, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.matrices import Layout, Matrix, row_of_cells, stack
from lexiloom.core.workers import Workers

_BLOCK_PRODUCTS, _BLOCK_PAIRS = 2_000_000, 20_000
_Cells = tuple[Layout, Floats]


def strongest(matrix: Matrix, most: int) -> Matrix:
    """Keep the `most` largest positive cells of each row."""
    layout, values = _for_kernels(matrix)
    kept, sizes = np.zeros(len(values), np.bool_), np.zeros(matrix.shape[0], np.int32)
    _mark_strongest(layout.offsets, values, np.empty(min(most, matrix.shape[1] + 1), np.float32), kept, sizes)
    return sparse.csr_array((values[kept], layout.columns[kept], offsets_of(sizes).astype(np.int32)), matrix.shape)


def best_products(left: Matrix, right: Matrix, most: int, workers: Workers) -> Matrix:
    """Return the `most` largest cells in each row of `left @ right`."""
    work = np.bincount(row_of_cells(left), np.diff(right.indptr)[left.indices], left.shape[0])
    blocks = (left[first:stop] for first, stop in cut_blocks(offsets_of(work.astype(np.int64)), _BLOCK_PRODUCTS))
    return stack(workers.map(_best_of_block, (right, most), blocks), right.shape[1])


def dot_products(left: Matrix, right: Matrix, rows: Array, others: Array, workers: Workers) -> Floats:
    """Return `left[rows[i]] . right[others[i]]` for each i. Equal `rows` should stand together."""
    shared = _for_kernels(left), _for_kernels(right), left.shape[1]
    return np.concatenate([np.empty(0, np.float32), *workers.map(_dots_of_block, shared, pair_blocks(rows, others))])


def pair_blocks(rows: Array, others: Array) -> Iterator[tuple[Offsets, Offsets]]:
    for start in range(0, len(rows), _BLOCK_PAIRS):
        yield rows[start:][:_BLOCK_PAIRS].astype(np.int64), others[start:][:_BLOCK_PAIRS].astype(np.int64)


def _for_kernels(matrix: Matrix) -> _Cells:
    return Layout.of(matrix), np.asarray(matrix.data, np.float32)


def _best_of_block(shared: "tuple[Matrix, int]", left: Matrix) -> Matrix:
    right, most = shared
    return strongest(left @ right, most)


def _dots_of_block(shared: tuple[_Cells, _Cells, int], pairs: tuple[Offsets, Offsets]) -> Floats:
    left, right, width = shared
    products = np.zeros(len(pairs[0]), np.float32)
    _dot_products(left, right, *pairs, np.zeros(width, np.float32), products)
    return products


@kernel
def _mark_strongest(offsets: Offsets, values: Floats, heap: Floats, kept: Bools, sizes: Ids) -> None:
    """Set kept[cell] and sizes[row]. `heap` holds the largest values of a row so far, the least of them first."""
    for row in range(len(sizes)):
        first, stop = offsets[row], offsets[row + 1]
        least, ties = np.float32(0), 0
        if stop - first > len(heap):
            for i in range(len(heap)):
                heap[i] = 0
            for cell in range(first, stop):
                value, at = values[cell], 0
                while value > heap[at]:
                    child = 2 * at + 1
                    child += child + 1 < len(heap) and heap[child + 1] < heap[child]
                    if child >= len(heap) or heap[child] >= value:
                        heap[at] = value
                    else:
                        heap[at], at = heap[child], child
            least = heap[0]
            for value in heap:
                ties += value == least and least > 0
        for cell in range(first, stop):
            is_tie = values[cell] == least and ties > 0
            ties -= is_tie
            kept[cell] = is_tie or values[cell] > least
            sizes[row] += kept[cell]


@kernel
def _dot_products(left: _Cells, right: _Cells, rows: Offsets, others: Offsets, dense: Floats, products: Floats) -> None:
    """Set products[pair]. dense[column] holds one row of `left` at a time."""
    (ours, values), (theirs, other_values) = left, right
    for i in range(len(rows)):
        first, stop = ours.offsets[rows[i]], ours.offsets[rows[i] + 1]
        if i == 0 or rows[i] != rows[i - 1]:
            for cell in range(first, stop):
                dense[ours.columns[cell]] = values[cell]
        total = np.float32(0)
        for cell in range(theirs.offsets[others[i]], theirs.offsets[others[i] + 1]):
            total += dense[theirs.columns[cell]] * other_values[cell]
        products[i] = total
        if i + 1 < len(rows) and rows[i + 1] != rows[i]:
            for cell in range(first, stop):
                dense[ours.columns[cell]] = 0
