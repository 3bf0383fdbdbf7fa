"""What the corpus says of a class: every language votes on every entry, by the heads of its terms there.

One linear model is fitted to tell the seeds from all other entries. What it finds never becomes an example, so there
is no drift.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from lexiloom.bootstrap.classes import Examples
from lexiloom.bootstrap.graph import TermGraph
from lexiloom.core.arrays import Array, Hashes, offsets_of
from lexiloom.core.matrices import Matrix

# The weights of examples, beside 1 for the ridge penalty. They were chosen on `benchmarks/classes.py` and on nine
# other classes in four corpora.
_SEEDS = 20.0  # all of a class's seeds together, and at most all of its rivals' seeds
_UNKNOWN_HEAD = 0.025  # the entries of an average head that nobody has judged: most are not in the class
_EXCLUDED_WORD, _EXCLUDED_PHRASE = 2.0, 0.5  # a phrase may have been rejected for its modifier alone
_CROWDING = 0.6  # the entries of one head weigh their number to the power of 1 minus this
_OWN_SAY = 0.5  # the share of a head's score that its own language decides
_ENOUGH_SEEDS, _SCARCITY = 12, 0.4  # fewer seeds fit themselves too well, so other scores are raised to match
_STEPS = 15
_SMALL_VOTE = 0.15  # above it, a vote counts by its logarithm


class ClassScores(NamedTuple):
    """How well things fit one class: about 0 for an average entry, and 1 for an average seed."""

    entries: Array
    heads: dict[str, Array]
    """Partly by the head's own features, and partly by the entries that have it."""
    weights: dict[str, Array]
    """Of each language's features."""
    seeds: int


class Voters:
    """A row of `shares` is an entry, and has each language's heads in the shares in which they translate it."""

    def __init__(self, graph: TermGraph) -> None:
        self.layers = graph.layers
        self.by_language = {name: layer.head_shares(len(graph.termhood)) for name, layer in self.layers.items()}
        parts = list(self.by_language.values())
        self.shares = sparse.hstack(parts, format="csr", dtype=np.float32)
        self.heads = self._ranges([len(layer.heads) for layer in self.layers.values()])
        self.features = self._ranges([layer.features.width for layer in self.layers.values()])
        self.importance = np.sqrt(graph.termhood + 0.05)
        heads = next(iter(self.layers.values())).links["head"]
        background = self.importance / np.bincount(heads, self.importance)[heads] ** _CROWDING
        self.background = background * parts[0].shape[1] / background.sum()

    def vote(self, examples: Examples, rivals: Sequence[Examples]) -> ClassScores | None:
        """Fit a class, with the seeds of other classes against it. Return None if the termbase has no seed."""
        seeds, *rival_seeds = (self._rows(each.seed_keys)[0] for each in (examples, *rivals))
        if not seeds.shape[0]:
            return None
        excluded, lengths = self._rows(examples.excluded)
        is_seed_head = (seeds.sum(0) > 0.3).astype(np.float32)

        def unlike_seeds(rows: Matrix) -> Array:
            """An entry with the heads of a seed probably belongs to the class, so it does not speak against it."""
            return np.asarray((1 - np.minimum(rows @ is_seed_head / (rows.sum(1) + 1e-6), 1)) ** 2)

        against = sum(rows.shape[0] for rows in rival_seeds)
        weights = [
            np.full(seeds.shape[0], _SEEDS / seeds.shape[0]),
            np.full(against, _SEEDS / max(against, _SEEDS)),
            np.where(lengths == 1, _EXCLUDED_WORD, _EXCLUDED_PHRASE) * unlike_seeds(excluded),
            _UNKNOWN_HEAD * self.background * unlike_seeds(self.shares),
        ]
        rows = sparse.vstack([seeds, *rival_seeds, excluded, self.shares], format="csr")
        targets = np.arange(rows.shape[0]) < seeds.shape[0]
        return self._class_scores(
            self._ridge(rows, targets.astype(np.float32), np.concatenate(weights, dtype="f4")), seeds
        )

    def _ranges(self, sizes: Sequence[int]) -> dict[str, slice]:
        bounds = offsets_of(np.array(sizes)).tolist()
        return {language: slice(bounds[i], bounds[i + 1]) for i, language in enumerate(self.layers)}

    def _rows(self, keys: Mapping[str, Hashes]) -> tuple[Matrix, Array]:
        """Return a row and a length for each term that the termbase has: its own head, and its entry's other heads."""
        rows, lengths = [], []
        for language, wanted in keys.items():
            links = self.layers[language].links[self.layers[language].find(wanted)]
            others = np.ones(self.shares.shape[1], np.float32)
            others[self.heads[language]] = 0
            own = np.ones(len(links), np.float32), (np.arange(len(links)), self.heads[language].start + links["head"])
            rows.append(self.shares[links["entry"]] * others + sparse.csr_array(own, (len(links), len(others))))
            lengths.append(links["length"])
        return sparse.vstack(rows, format="csr"), np.concatenate(lengths)

    def _head_scores(self, weights: Array) -> Array:
        parts = [layer.features.scores(weights[self.features[name]]) for name, layer in self.layers.items()]
        return np.concatenate(parts)

    def _ridge(self, rows: Matrix, targets: Array, weights: Array) -> Array:
        """Solve weighted least squares with an intercept, without ever multiplying rows and features out."""
        penalty = np.float32(len(self.layers))  # so that the number of languages does not change its effect

        def gradient(values: Array) -> Array:
            by_head = rows.T @ (weights * (values - np.average(values, weights=weights)))
            parts = [layer.features.sums(by_head[self.heads[name]]) for name, layer in self.layers.items()]
            return np.concatenate(parts)

        def apply(features: Array) -> Array:
            return np.asarray(gradient(rows @ self._head_scores(features)) + penalty * features)

        goal = gradient(targets)
        return cg(LinearOperator((len(goal), len(goal)), apply, dtype=np.float32), goal, maxiter=_STEPS)[0]

    def _class_scores(self, weights: Array, seeds: Matrix) -> ClassScores:
        by_head = self._head_scores(weights)
        entries = self.shares @ by_head
        boost = max(_ENOUGH_SEEDS / seeds.shape[0], 1) ** _SCARCITY
        entries = boost * _rescaled(
            entries, float(np.average(entries, weights=self.background)), (seeds @ by_head).mean()
        )
        pooled = self.shares.T @ (entries * self.importance) / (self.shares.T @ self.importance + 0.05)
        in_background, in_seeds = self.shares.T @ self.background, seeds.sum(0)
        heads = {}
        for language, part in self.heads.items():
            heads[language] = pooled[part]
            if in_seeds[part].any():
                anchors = (np.average(by_head[part], weights=shares[part]) for shares in (in_background, in_seeds))
                heads[language] = _OWN_SAY * boost * _rescaled(by_head[part], *anchors) + (1 - _OWN_SAY) * pooled[part]
        by_language = {language: weights[part] for language, part in self.features.items()}
        return ClassScores(entries, heads, by_language, seeds.shape[0])


def vote_strength(scores: Array) -> Array:
    return np.asarray(np.arcsinh(np.minimum(scores, 1) / _SMALL_VOTE))


def _rescaled(scores: Array, zero: float, one: float) -> Array:
    return (scores - zero) / (one - zero) if one > zero else np.zeros_like(scores)
