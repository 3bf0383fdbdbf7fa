"""Sparse similarity. No step holds more than a block of a terms-by-terms product."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from lexiloom.core.arrays import Array, Bools, Floats, Ids, Offsets, cut_blocks, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.workers import Workers

Matrix: TypeAlias = "sparse.csr_array[Any]"
_BLOCK_PRODUCTS = 2_000_000


class _Rows(NamedTuple):
    """A matrix as kernels see it."""

    offsets: Offsets
    columns: Ids
    values: Floats

    @classmethod
    def of(cls, matrix: Matrix) -> "_Rows":
        columns, values = np.asarray(matrix.indices, np.int32), np.asarray(matrix.data, np.float32)
        return cls(np.asarray(matrix.indptr, np.int64), columns, values)


def matrix_of(values: Array, rows: Array, columns: Array, shape: tuple[int, int]) -> Matrix:
    """Make a matrix of cells. A cell that is given twice gets the sum."""
    return sparse.csr_array((values.astype(np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape)


def with_values(matrix: Matrix, values: Array) -> Matrix:
    return sparse.csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)


def row_of_cells(matrix: Matrix) -> Offsets:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def stack(blocks: Iterable[Matrix], width: int) -> Matrix:
    return sparse.csr_array(sparse.vstack([sparse.csr_array((0, width), dtype=np.float32), *blocks], format="csr"))


def normalised(matrix: Matrix, power: int = 2) -> Matrix:
    """Scale each row to length 1 or, with a `power` of 1, to a sum of 1."""
    rows = row_of_cells(matrix)
    norms = np.bincount(rows, matrix.data**power, matrix.shape[0]) ** (1 / power)
    return with_values(matrix, matrix.data / np.maximum(norms, 1e-30)[rows])


def strongest(matrix: Matrix, most: int) -> Matrix:
    """Keep the `most` largest positive cells of each row."""
    rows = _Rows.of(matrix)
    kept, sizes = np.zeros(len(rows.values), np.bool_), np.zeros(matrix.shape[0], np.int32)
    _mark_strongest(rows, np.empty(min(most, matrix.shape[1] + 1), np.float32), kept, sizes)
    return sparse.csr_array((rows.values[kept], rows.columns[kept], offsets_of(sizes).astype(np.int32)), matrix.shape)


def best_products(left: Matrix, right: Matrix, most: int, workers: Workers, then: "Matrix | None" = None) -> Matrix:
    """Return the `most` largest cells in each row of `left @ right`, or of `left @ right @ then`."""
    work = np.bincount(row_of_cells(left), np.diff(right.indptr)[left.indices], left.shape[0])
    blocks = (left[first:stop] for first, stop in cut_blocks(offsets_of(work.astype(np.int64)), _BLOCK_PRODUCTS))
    return stack(workers.map(_best_of_block, (right, then, most), blocks), (right if then is None else then).shape[1])


def dot_products(left: Matrix, right: Matrix, rows: Array, others: Array) -> Floats:
    """Return `left[rows[i]] . right[others[i]]` for each i. Equal `rows` should stand together."""
    products, dense = np.zeros(len(rows), np.float32), np.zeros(left.shape[1], np.float32)
    _dot_products(_Rows.of(left), _Rows.of(right), rows.astype(np.int64), others.astype(np.int64), dense, products)
    return products


def _best_of_block(shared: "tuple[Matrix, Matrix | None, int]", left: Matrix) -> Matrix:
    right, then, most = shared
    return strongest(left @ right if then is None else left @ right @ then, most)


@kernel
def _mark_strongest(matrix: _Rows, heap: Floats, kept: Bools, sizes: Ids) -> None:
    """`heap` holds the largest values of a row so far, the least of them first."""
    for row in range(len(sizes)):
        first, stop = matrix.offsets[row], matrix.offsets[row + 1]
        least, ties = np.float32(0), 0
        if stop - first > len(heap):
            for i in range(len(heap)):
                heap[i] = 0
            for cell in range(first, stop):
                value, at = matrix.values[cell], 0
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
            is_tie = matrix.values[cell] == least and ties > 0
            ties -= is_tie
            kept[cell] = is_tie or matrix.values[cell] > least
            sizes[row] += kept[cell]


@kernel
def _dot_products(left: _Rows, right: _Rows, rows: Offsets, others: Offsets, dense: Floats, products: Floats) -> None:
    """`dense` holds one row of `left` at a time."""
    for i in range(len(rows)):
        first, stop = left.offsets[rows[i]], left.offsets[rows[i] + 1]
        if i == 0 or rows[i] != rows[i - 1]:
            for cell in range(first, stop):
                dense[left.columns[cell]] = left.values[cell]
        total = np.float32(0)
        for cell in range(right.offsets[others[i]], right.offsets[others[i] + 1]):
            total += dense[right.columns[cell]] * right.values[cell]
        products[i] = total
        if i + 1 < len(rows) and rows[i + 1] != rows[i]:
            for cell in range(first, stop):
                dense[left.columns[cell]] = 0
