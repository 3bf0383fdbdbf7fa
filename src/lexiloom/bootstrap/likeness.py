"""What an encoder says of a class: how like its seeds each head is."""

from collections.abc import Sequence

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.text.encoder import Encode

_NEAREST = 3
_SHRINKAGE = 1.0  # of the heads' covariance, in units of its mean eigenvalue


class Likeness:
    def __init__(self, names: Sequence[str], encode: Encode) -> None:
        """`names` are the heads of the graph's pivot."""
        self._encode, heads = encode, encode(names)
        self._centre = heads.sum(0) / max(len(heads), 1)
        self._heads = heads - self._centre
        spread = self._heads.T @ self._heads
        ridge = _SHRINKAGE * np.trace(spread) / len(spread) + 1e-6
        self._whitening = np.linalg.inv(spread + ridge * np.eye(len(spread), dtype=np.float32))

    def evidence(self, seeds: Sequence[str]) -> dict[str, Array]:
        """Return [head] standard scores, by name."""
        vectors = self._encode(seeds) - self._centre
        nearest = np.sort(self._heads @ vectors.T, axis=1)[:, -_NEAREST:]
        found = {
            "like the seeds": self._heads @ vectors.mean(0),
            "like the seeds alone": self._heads @ (self._whitening @ vectors.mean(0)),  # Fisher's discriminant
            "like some seeds": nearest.mean(1),
        }
        return {
            name: np.clip((values - values.mean()) / (values.std() + 1e-9), -2, 4) for name, values in found.items()
        }
