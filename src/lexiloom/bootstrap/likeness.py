"""What an encoder says of a class: how like its seeds and its other probable members each head is."""

from collections.abc import Sequence

import numpy as np

from lexiloom.bootstrap.graph import TermGraph
from lexiloom.core.arrays import Array, Offsets
from lexiloom.core.matrices import matrix_of, normalised
from lexiloom.core.ragged import enumerate_runs
from lexiloom.terms.smoothing import LeaveOneOutRidge, standard_scores
from lexiloom.text.encoder import Encode

_RIDGE = 5.0
_PHRASES, _BY_PHRASES = 2, 0.5  # for each head, and their weight beside 1 for the head alone


class Likeness:
    def __init__(self, graph: TermGraph, encode: Encode) -> None:
        """A head of the graph's pivot is read alone and in its main terms, which show its sense: "spark plug"."""
        links, forms, heads, _ = graph.layers[graph.pivot]
        merit = graph.termhood[links["entry"]] * links["confidence"] * np.sqrt(links["count"])
        phrases = np.flatnonzero(links["length"] > 1)
        phrases = phrases[np.lexsort((-merit[phrases], links["head"][phrases]))]
        phrases = phrases[enumerate_runs(np.bincount(links["head"][phrases]))[1] < _PHRASES]
        vectors = encode([*heads, *(forms[link] for link in phrases.tolist())])
        shape = len(heads), len(phrases)
        means = normalised(matrix_of(np.ones(len(phrases)), links["head"][phrases], np.arange(len(phrases)), shape), 1)
        joined = vectors[: len(heads)] + _BY_PHRASES * (means @ vectors[len(heads) :])
        self._encode, self._vectors = encode, joined / (np.linalg.norm(joined, axis=1, keepdims=True) + 1e-9)
        self._ridge = LeaveOneOutRidge(self._vectors, _RIDGE)

    def evidence(self, chances: Array) -> dict[str, Array]:
        """Return [head] values by name. `chances` is [head], by all other evidence, and 1 for the seeds.

        Likeness to the seeds alone finds the topic more than the kind. Here the topic's other words count against.
        """
        return {"like the probable members": np.arcsinh(standard_scores(self._ridge.expected(chances)))}

    def nearest(self, heads: Offsets, seeds: Sequence[str]) -> list[str]:
        """Return the seed that is most like each head."""
        return [seeds[seed] for seed in (self._vectors[heads] @ self._encode(seeds).T).argmax(1).tolist()]
