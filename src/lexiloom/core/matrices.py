"""Sparse matrices, stored row by row."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from lexiloom.core.arrays import Array, Ids, Offsets

Matrix: TypeAlias = "sparse.csr_array[Any]"


class Layout(NamedTuple):
    """Where a matrix has cells, for kernels. Row r has the cells `offsets[r] : offsets[r + 1]`."""

    offsets: Offsets
    columns: Ids

    @classmethod
    def of(cls, matrix: Matrix) -> "Layout":
        return cls(np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int32))


def matrix_of(values: Array, rows: Array, columns: Array, shape: tuple[int, int]) -> Matrix:
    """Make a matrix of cells. A cell that is given twice gets the sum."""
    return sparse.csr_array((values.astype(np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape)


def with_values(matrix: Matrix, values: Array) -> Matrix:
    return sparse.csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)


def row_of_cells(matrix: Matrix) -> Offsets:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def stack(blocks: Iterable[Matrix], width: int) -> Matrix:
    return sparse.csr_array(sparse.vstack([sparse.csr_array((0, width), dtype=np.float32), *blocks], format="csr"))


def add_matrices(matrices: Iterable[Matrix]) -> Matrix:
    """Sum one or more. Sums of like size are merged, as in a binary counter, so that no cell is copied often."""
    sums: list[Matrix] = []
    for matrix in matrices:
        while sums and sums[-1].nnz <= 2 * matrix.nnz:
            matrix = matrix + sums.pop()
        sums.append(matrix)
    return sum(reversed(sums[:-1]), sums[-1])


def normalised(matrix: Matrix, power: int = 2) -> Matrix:
    """Scale each row to length 1 or, with a `power` of 1, to a sum of 1."""
    rows = row_of_cells(matrix)
    norms = np.bincount(rows, matrix.data**power, matrix.shape[0]) ** (1 / power)
    return with_values(matrix, matrix.data / np.maximum(norms, 1e-30)[rows])
