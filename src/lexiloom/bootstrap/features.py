"""What is known of each head: its patterns, the heads with similar patterns, its endings and its relatives."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.bootstrap.contexts import describe_pattern
from lexiloom.core.arrays import Array, load_array, offsets_of, save_array
from lexiloom.corpus.strings import Strings
from lexiloom.terms.lexicon import Lexicon
from lexiloom.text.grammar import Role

# The weights of the other kinds of feature, beside 1 for patterns. `benchmarks/classes.py` chose them.
_TOPICS, _ENDINGS, _RELATIVES, _IDENTITY = 0.55, 0.35, 0.5, 0.4
_DIMENSIONS = 100
_POWER_ITERATIONS = 3
_FEW_CONTEXTS = 3
_LONGEST_ENDING = 6
_SHORTEST_STEM, _LONGEST_INFLECTION = 4, 3


class Features(NamedTuple):
    matrix: sparse.csr_array
    """[head, feature] first the patterns, then the endings, then what has no name."""
    patterns: Array
    endings: list[str]

    @classmethod
    def load(cls, folder: Path) -> "Features":
        matrix = sparse.csr_array(sparse.load_npz(folder / "features.npz"))
        return cls(matrix, load_array(folder / "patterns.npy"), Strings.load(folder / "endings").to_list())

    def save(self, folder: Path) -> None:
        sparse.save_npz(folder / "features.npz", self.matrix, compressed=False)
        save_array(folder / "patterns.npy", self.patterns)
        Strings.of(self.endings, folder / "endings")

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


def describe_heads(heads: Sequence[str], contexts: sparse.csr_array, lexicon: Lexicon) -> Features:
    """Make features from [head, pattern] counts. Those that only one head has are left out."""
    patterns, columns, spread = np.unique(contexts.indices, return_inverse=True, return_counts=True)
    shared = sparse.csr_array((np.log1p(contexts.data), columns, contexts.indptr), (len(heads), len(patterns)))
    shared = shared[:, spread > 1]
    by_pattern = _unit_rows((shared * np.sqrt(np.log(len(heads) / spread[spread > 1]))).tocsr())
    amounts = shared.sum(1)
    topics = _topics(by_pattern) * np.sqrt(amounts / (amounts + _FEW_CONTEXTS))[:, None]
    endings, by_ending = _endings(heads)
    parts = [
        by_pattern,
        by_ending * _ENDINGS,
        sparse.csr_array(np.hstack([topics * _TOPICS, _relatives(heads, lexicon) * _RELATIVES]).astype(np.float32)),
        sparse.eye_array(len(heads), format="csr") * _IDENTITY,
    ]
    return Features(sparse.hstack(parts, format="csr", dtype=np.float32), patterns[spread > 1], endings)


def _unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    rows: sparse.csr_array = matrix.astype(np.float32)
    rows.data /= np.repeat(np.sqrt(rows.power(2).sum(1)) + 1e-9, np.diff(rows.indptr))
    return rows


def _topics(by_pattern: sparse.csr_array) -> Array:
    """Return unit vectors from a randomised SVD, in which heads are close even if they share no single pattern."""
    basis = np.random.default_rng(0).standard_normal((by_pattern.shape[0], _DIMENSIONS), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = by_pattern @ (by_pattern.T @ basis)
        squares, axes = np.linalg.eigh(basis.T.astype(np.float64) @ basis)
        kept = squares > 1e-9 * squares.max(initial=0)
        basis = basis @ (axes[:, kept] / np.sqrt(squares[kept])).astype(np.float32)
    projected = by_pattern.T @ basis
    squares, axes = np.linalg.eigh(projected.T @ projected)
    # The strongest axis only says how common a head is.
    vectors = (basis @ axes * np.maximum(squares, 0) ** 0.25)[:, :-1]
    unit: Array = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    return unit


def _endings(heads: Sequence[str]) -> tuple[list[str], sparse.csr_array]:
    numbers: dict[str, int] = {}
    sizes = [min(len(head), _LONGEST_ENDING) for head in heads]
    ends = (head[-length:] for head, size in zip(heads, sizes, strict=True) for length in range(1, size + 1))
    columns = np.array([numbers.setdefault(ending, len(numbers)) for ending in ends], np.int32)
    spread = np.bincount(columns, minlength=len(numbers))
    values = np.log(len(heads) / spread[columns])
    matrix = sparse.csr_array((values, columns, offsets_of(np.array(sizes))), (len(heads), len(numbers)))
    return [ending for ending, n in zip(numbers, spread.tolist(), strict=True) if n > 1], _unit_rows(matrix)[
        :, spread > 1
    ]


def _relatives(heads: Sequence[str], lexicon: Lexicon) -> Array:
    """Return [head, 2] how much the words with the head's stem are adjectives, and how much verbs."""
    counts = lexicon.role_counts * lexicon.is_first[:, None]
    uses: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for stems, as_role in zip(
        uses, (counts[:, Role.ADJECTIVE], counts[:, Role.PARTICIPLE] + counts[:, Role.VERB]), strict=True
    ):
        for word, count in zip(np.flatnonzero(as_role).tolist(), as_role[as_role > 0].tolist(), strict=True):
            for stem in _stems(lexicon.lemmas[word], _LONGEST_INFLECTION):
                stems[stem] += count
    known = uses[0].keys() | uses[1].keys()
    found = (next((stem for stem in _stems(head, _LONGEST_ENDING) if stem in known), "") for head in heads)
    shares = np.array([(uses[0][stem], uses[1][stem]) for stem in found]).reshape(-1, 2)
    return np.asarray(shares / (shares.sum(1, keepdims=True) + 2))


def _stems(word: str, most_cut: int) -> list[str]:
    return [word, *(word[:-cut] for cut in range(1, min(most_cut, len(word) - _SHORTEST_STEM) + 1))]
