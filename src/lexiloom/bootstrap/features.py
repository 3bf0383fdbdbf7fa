"""What is known of each head: its patterns, the heads with similar patterns, its endings and its relatives."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.bootstrap.contexts import describe_pattern
from lexiloom.core.arrays import Array, Floats, load_array, numbered, offsets_of, save_array
from lexiloom.core.matrices import Matrix, normalised, with_values
from lexiloom.core.workers import Workers
from lexiloom.corpus.strings import Strings
from lexiloom.lang.roles import Role
from lexiloom.terms.lexicon import Lexicon

# The weights of the other kinds of feature, beside 1 for patterns. `benchmarks/classes.py` chose them.
_TOPICS, _ENDINGS, _RELATIVES, _IDENTITY = 0.55, 0.35, 0.5, 0.4
_DIMENSIONS, _BLOCKS = 100, 2
_POWER_ITERATIONS = 3
_FEW_CONTEXTS = 3
_LONGEST_ENDING = 6
_SHORTEST_STEM, _LONGEST_INFLECTION = 4, 3


class HeadFeatures(NamedTuple):
    """A head's features are its rows of `matrix` and of `dense`, side by side."""

    matrix: Matrix
    """[head, feature] first the patterns, then the endings, then one for each head."""
    dense: Floats
    """[head, feature] its topics and relatives."""
    patterns: Array
    endings: list[str]

    @classmethod
    def load(cls, folder: Path) -> "HeadFeatures":
        matrix = sparse.csr_array(sparse.load_npz(folder / "features.npz"))
        dense, patterns = np.load(folder / "dense.npy"), load_array(folder / "patterns.npy")
        return cls(matrix, dense, patterns, Strings.load(folder / "endings").to_list())

    def save(self, folder: Path) -> None:
        sparse.save_npz(folder / "features.npz", self.matrix, compressed=False)
        np.save(folder / "dense.npy", self.dense)
        save_array(folder / "patterns.npy", self.patterns)
        Strings.of(self.endings, folder / "endings")

    @property
    def width(self) -> int:
        return int(self.matrix.shape[1] + self.dense.shape[1])

    def scores(self, weights: Array) -> Array:
        """Return each head's features times their weights."""
        scores: Array = self.matrix @ weights[: self.matrix.shape[1]] + self.dense @ weights[self.matrix.shape[1] :]
        return scores

    def sums(self, by_head: Array) -> Array:
        """Return the sum of the heads' features, each head's times its value."""
        return np.concatenate([by_head @ self.matrix, by_head @ self.dense])

    def explain(self, head: int, weights: Array, words: Sequence[str], most: int) -> tuple[list[str], str]:
        """Return the patterns that speak most for a head, and the ending, if it says as much as they do."""
        row = slice(*self.matrix.indptr[head : head + 2])
        columns = self.matrix.indices[row]
        gains = self.matrix.data[row] * weights[columns]
        named = np.flatnonzero((gains > 0) & (columns < len(self.patterns) + len(self.endings)))
        patterns, ending = dict[str, None](), ""
        for column in columns[named[np.argsort(-gains[named], kind="stable")]].tolist():
            if column >= len(self.patterns):
                ending = max(ending, self.endings[column - len(self.patterns)], key=len)
            elif pattern := describe_pattern(int(self.patterns[column]), words):
                patterns[pattern] = None
            if len(patterns) == most:
                break
        return list(patterns), ending


def describe_heads(heads: Sequence[str], contexts: Matrix, lexicon: Lexicon, workers: Workers) -> HeadFeatures:
    """Make features from [head, pattern] counts. Those that only one head has are left out."""
    patterns, columns, spread = np.unique(contexts.indices, return_inverse=True, return_counts=True)
    shared = sparse.csr_array((np.log1p(contexts.data), columns, contexts.indptr), (len(heads), len(patterns)))
    shared = shared[:, spread > 1]
    rarity = np.sqrt(np.log(len(heads) / spread[spread > 1]))
    by_pattern = normalised(with_values(shared, shared.data * rarity[shared.indices]))
    amounts: Array = shared.sum(1)
    topics = _topics(by_pattern, workers) * np.sqrt(amounts / (amounts + _FEW_CONTEXTS))[:, None]
    endings, by_ending = _endings(heads)
    parts = [by_pattern, by_ending * _ENDINGS, sparse.eye_array(len(heads), format="csr") * _IDENTITY]
    dense = np.hstack([topics * _TOPICS, _relatives(heads, lexicon) * _RELATIVES], dtype=np.float32)
    return HeadFeatures(sparse.hstack(parts, format="csr", dtype=np.float32), dense, patterns[spread > 1], endings)


def _topics(by_pattern: Matrix, workers: Workers) -> Array:
    """Return unit vectors from a randomised SVD, in which heads are close even if they share no single pattern.

    SciPy's `svds` takes three times as long, even at a loose tolerance.
    """

    def spread(basis: Floats) -> Floats:
        return np.hstack(list(workers.map(_through_patterns, by_pattern, np.array_split(basis, _BLOCKS, axis=1))))

    basis = np.random.default_rng(0).standard_normal((by_pattern.shape[0], _DIMENSIONS), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = spread(basis)
        squares, axes = np.linalg.eigh(basis.T.astype(np.float64) @ basis)
        kept = squares > 1e-9 * squares.max(initial=0)
        basis = basis @ (axes[:, kept] / np.sqrt(squares[kept])).astype(np.float32)
    squares, axes = np.linalg.eigh(basis.T @ spread(basis))
    # The strongest axis only says how common a head is.
    vectors = (basis @ axes * np.maximum(squares, 0) ** 0.25)[:, :-1]
    unit: Array = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    return unit


def _through_patterns(by_pattern: Matrix, basis: Floats) -> Floats:
    product: Floats = by_pattern @ (by_pattern.T @ basis)
    return product


def _endings(heads: Sequence[str]) -> tuple[list[str], Matrix]:
    """Return the endings that several heads have, and [head, ending] weights that favour the rarer ones."""
    sizes = [min(len(head), _LONGEST_ENDING) for head in heads]
    endings, columns = numbered(head[-n:] for head, size in zip(heads, sizes, strict=True) for n in range(1, size + 1))
    spread = np.bincount(columns, minlength=len(endings))
    cells = np.log(len(heads) / spread[columns]), columns, offsets_of(np.array(sizes))
    matrix, shared = sparse.csr_array(cells, (len(heads), len(endings))), np.flatnonzero(spread > 1)
    return [endings[ending] for ending in shared.tolist()], normalised(matrix)[:, shared]


def _relatives(heads: Sequence[str], lexicon: Lexicon) -> Array:
    """Return [head, 2] how much the words with the head's stem are adjectives, and how much verbs."""
    counts = lexicon.role_counts * lexicon.is_first[:, None]
    uses = np.column_stack([counts[:, Role.ADJECTIVE], counts[:, Role.PARTICIPLE] + counts[:, Role.VERB]])
    words = np.flatnonzero(uses.any(1))
    lemmas = [_stems(lexicon.lemmas[word], _LONGEST_INFLECTION) for word in words.tolist()]
    stems, places = numbered(stem for own in lemmas for stem in own)
    by_stem = np.zeros((len(stems) + 1, 2))  # the last row stays 0
    np.add.at(by_stem, places, uses[words].repeat(list(map(len, lemmas)), axis=0))
    numbers = dict(zip(stems, range(len(stems)), strict=True))
    found = (next((numbers[stem] for stem in _stems(head, _LONGEST_ENDING) if stem in numbers), -1) for head in heads)
    shares = by_stem[list(found)]
    return np.asarray(shares / (shares.sum(1, keepdims=True) + 2))


def _stems(word: str, most_cut: int) -> list[str]:
    """Return a word and its ever shorter stems."""
    return [word, *(word[:-cut] for cut in range(1, min(most_cut, len(word) - _SHORTEST_STEM) + 1))]
