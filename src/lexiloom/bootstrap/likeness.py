"""What an encoder says of a class: how like its seeds and its other probable members each head is."""

from collections.abc import Sequence

import numpy as np

from lexiloom.core.arrays import Array, Offsets
from lexiloom.terms.smoothing import LeaveOneOutRidge, standard_scores
from lexiloom.text.encoder import Encode

_RIDGE = 3.0


class Likeness:
    def __init__(self, heads: Sequence[str], encode: Encode) -> None:
        """`heads` are those of the graph's pivot."""
        self._encode, self._vectors = encode, encode(heads)
        self._ridge = LeaveOneOutRidge(self._vectors, _RIDGE)

    def evidence(self, chances: Array) -> dict[str, Array]:
        """Return [head] values by name. `chances` is [head], by all other evidence, and 1 for the seeds.

        Likeness to the seeds alone finds the topic more than the kind. Here the topic's other words count against.
        """
        return {"like the probable members": np.arcsinh(standard_scores(self._ridge.expected(chances)))}

    def nearest(self, heads: Offsets, seeds: Sequence[str]) -> list[str]:
        """Return the seed that is most like each head."""
        return [seeds[seed] for seed in (self._vectors[heads] @ self._encode(seeds).T).argmax(1).tolist()]
