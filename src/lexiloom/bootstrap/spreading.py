"""A second look at the corpus: what each head has in common with the probable members of a class.

A few seeds show few of a class's patterns, and a hundred probable members show many. No head counts towards its own
evidence, so a mistake does not confirm itself.
"""

import numpy as np

from lexiloom.bootstrap.features import HeadFeatures
from lexiloom.core.arrays import Array
from lexiloom.core.matrices import Matrix, row_of_cells
from lexiloom.terms.smoothing import standard_scores

_RARE_FEATURE, _FEW_FEATURES = 0.2, 0.5  # unseen weight that pulls a feature, and a head, towards the mean


def spread(features: HeadFeatures, chances: Array) -> dict[str, Array]:
    """Return [head] values by name, given each head's chance."""
    patterns, endings = len(features.patterns), len(features.endings)
    parts = {"patterns": slice(patterns), "endings": slice(patterns, patterns + endings)}
    return {
        f"{name} of probable members": np.arcsinh(standard_scores(_of_others(features.matrix[:, columns], chances)))
        for name, columns in parts.items()
    }


def _of_others(matrix: Matrix, values: Array) -> Array:
    """Return for each row how far the other rows that have its columns lie above the mean."""
    rows, columns, cells, values = row_of_cells(matrix), matrix.indices, matrix.data, values - values.mean()
    others = ((matrix.T @ values)[columns] - cells * values[rows]) / (matrix.sum(0)[columns] - cells + _RARE_FEATURE)
    return np.asarray(np.bincount(rows, cells * others, len(values)) / (matrix.sum(1) + _FEW_FEATURES))
