"""What the other rows of a matrix lead one to expect of each row."""

import numpy as np

from lexiloom.core.arrays import Array, Floats


class LeaveOneOutRidge:
    """Ridge regression that predicts each row from all the others, in closed form."""

    def __init__(self, vectors: Floats, penalty: float) -> None:
        self._centred = vectors - vectors.sum(0) / max(len(vectors), 1)
        ridge = penalty * np.eye(vectors.shape[1], dtype=np.float32)
        self._solved = self._centred @ np.linalg.inv(self._centred.T @ self._centred + ridge)
        self._leverage = (self._solved * self._centred).sum(1)

    def expected(self, values: Array) -> Array:
        values = (values - values.mean()).astype(np.float32)
        return np.asarray((self._solved @ (self._centred.T @ values) - self._leverage * values) / (1 - self._leverage))


def standard_scores(values: Array) -> Array:
    return np.asarray((values - values.mean()) / (values.std() + 1e-9))
