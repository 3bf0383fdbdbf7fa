"""The default method: every language votes on every entry of the termbase, by the heads of its terms there.

One linear model is fitted to tell the seeds from all other entries. What it finds never becomes an example, so there
is no drift.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from lexiloom.bootstrap.classes import Examples
from lexiloom.bootstrap.network import Layer, Network
from lexiloom.core.arrays import Array, Offsets

# The weights of examples, beside 1 for the ridge penalty. `benchmarks/classes.py` chose them.
_SEEDS = 20.0  # all of a class's seeds together, and all of its rivals' seeds
_UNKNOWN_HEAD = 0.025  # the entries of an average head that nobody has judged; most are not in the class
_EXCLUDED_WORD, _EXCLUDED_PHRASE = 2.0, 0.5  # a phrase may have been rejected for its modifier alone
_CROWDING = 0.6  # the entries of one head weigh their number to the power of 1 minus this
_STEPS = 15


class Ballot(NamedTuple):
    """How well things fit one class: about 0 for an average entry, and 1 for an average seed."""

    entries: Array
    heads: dict[str, Array]
    """The mean of the entries that have each head."""
    weights: dict[str, Array]
    """Of each language's features."""


def best_links(layer: Layer, keys: Sequence[int] | Array) -> Offsets:
    """Return the link that each term most often stands for, or -1."""
    wanted = np.array(keys, np.uint64)
    found = np.flatnonzero(np.isin(layer.links["key"], wanted))
    found = found[np.argsort(layer.links["count"][found], kind="stable")]
    best = dict(zip(layer.links["key"][found].tolist(), found.tolist(), strict=True))
    return np.array([best.get(key, -1) for key in wanted.tolist()], np.int64)


class Voters:
    """A row of `shares` is an entry, and has each language's heads in the shares in which they translate it."""

    def __init__(self, network: Network) -> None:
        self.layers = network.layers
        parts = [_head_shares(layer, len(network.termhood)) for layer in self.layers.values()]
        self.shares = sparse.hstack(parts, format="csr", dtype=np.float32)
        self.first_heads = dict(zip(self.layers, np.cumsum([0, *(part.shape[1] for part in parts)]), strict=False))
        self.importance = np.sqrt(network.termhood + 0.05)
        heads = next(iter(self.layers.values())).links["head"]
        background = self.importance / np.bincount(heads, self.importance)[heads] ** _CROWDING
        self.background = background * parts[0].shape[1] / background.sum()

    def rows(self, keys: Mapping[str, Sequence[int] | Array]) -> tuple[sparse.csr_array, Array]:
        """Return a row and a length for each term that the termbase has: its own head, and its entry's other heads."""
        rows, lengths = [sparse.csr_array((0, self.shares.shape[1]), dtype=np.float32)], [np.zeros(0)]
        for language in filter(keys.__contains__, self.layers):
            layer, first = self.layers[language], self.first_heads[language]
            places = best_links(layer, keys[language])
            links = layer.links[places[places >= 0]]
            others = np.ones(self.shares.shape[1], np.float32)
            others[first : first + len(layer.heads)] = 0
            own = np.ones(len(links), np.float32), (np.arange(len(links)), first + links["head"])
            rows.append(self.shares[links["entry"]] * others + sparse.csr_array(own, (len(links), len(others))))
            lengths.append(links["length"])
        return sparse.vstack(rows, format="csr"), np.concatenate(lengths)

    def vote(self, examples: Examples, rivals: Sequence[Examples]) -> Ballot | None:
        """Fit a class, with the seeds of other classes against it. Return None if the termbase has no seed."""
        seeds, *rival_seeds = (self._seed_rows(each) for each in (examples, *rivals))
        if not seeds.shape[0]:
            return None
        excluded, lengths = self.rows(examples.excluded)
        is_seed_head = (seeds.sum(0) > 0.3).astype(np.float32)

        def unlike_seeds(rows: sparse.csr_array) -> Array:
            """An entry with the heads of a seed probably belongs to the class, so it does not speak against it."""
            return np.asarray(1 - np.minimum(rows @ is_seed_head / (rows.sum(1) + 1e-6), 1)) ** 2

        against = sum(rows.shape[0] for rows in rival_seeds)
        weights = [
            np.full(seeds.shape[0], _SEEDS / seeds.shape[0]),
            np.full(against, _SEEDS / max(against, _SEEDS)),
            np.where(lengths == 1, _EXCLUDED_WORD, _EXCLUDED_PHRASE) * unlike_seeds(excluded),
            _UNKNOWN_HEAD * self.background * unlike_seeds(self.shares),
        ]
        rows = sparse.vstack([seeds, *rival_seeds, excluded, self.shares], format="csr")
        targets = np.arange(rows.shape[0]) < seeds.shape[0]
        features = self._ridge(rows, targets.astype(np.float32), np.concatenate(weights).astype(np.float32))

        by_head = self._head_scores(features)
        entries = self.shares @ by_head
        zero = np.average(entries, weights=self.background)
        entries = (entries - zero) / max((seeds @ by_head).mean() - zero, 1e-9)
        pooled = self.shares.T @ (entries * self.importance) / (self.shares.T @ self.importance + 0.05)
        heads = np.split(pooled, list(self.first_heads.values())[1:])
        return Ballot(entries, dict(zip(self.layers, heads, strict=True)), self._by_language(features))

    def _seed_rows(self, examples: Examples) -> sparse.csr_array:
        return self.rows({language: list(seeds) for language, seeds in examples.seeds.items()})[0]

    def _by_language(self, features: Array) -> dict[str, Array]:
        ends = np.cumsum([layer.features.matrix.shape[1] for layer in self.layers.values()])
        return dict(zip(self.layers, np.split(features, ends[:-1]), strict=True))

    def _head_scores(self, features: Array) -> Array:
        parts = self._by_language(features)
        return np.concatenate([layer.features.matrix @ parts[name] for name, layer in self.layers.items()])

    def _ridge(self, rows: sparse.csr_array, targets: Array, weights: Array) -> Array:
        """Solve weighted least squares with an intercept, without ever multiplying rows and features out."""
        matrices, cuts = [layer.features.matrix for layer in self.layers.values()], list(self.first_heads.values())[1:]

        def gradient(values: Array) -> Array:
            by_head = rows.T @ (weights * (values - np.average(values, weights=weights)))
            return np.concatenate([m.T @ part for m, part in zip(matrices, np.split(by_head, cuts), strict=True)])

        def apply(features: Array) -> Array:
            penalty = np.float32(len(matrices))  # so that the number of languages does not change its effect
            return np.asarray(gradient(rows @ self._head_scores(features)) + penalty * features)

        goal = gradient(targets)
        return cg(LinearOperator((len(goal), len(goal)), apply, dtype=np.float32), goal, maxiter=_STEPS)[0]


def _head_shares(layer: Layer, entries: int) -> sparse.csr_array:
    links = layer.links
    weights = links["confidence"] ** 2 * (0.1 + links["wholeness"])
    weights /= np.bincount(links["entry"], weights)[links["entry"]] + 0.02
    return sparse.csr_array((weights, (links["entry"], links["head"])), (entries, len(layer.heads)))
