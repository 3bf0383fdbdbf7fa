"""What each method takes and gives."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from lexiloom.core.arrays import Array, Hashes, Offsets
from lexiloom.core.matrices import Matrix, row_of_cells, stack, with_values
from lexiloom.core.ragged import enumerate_runs
from lexiloom.core.workers import Workers
from lexiloom.formats.entries import Term
from lexiloom.pivot import BY_WORDS
from lexiloom.pivot.pivot_corpus import Half
from lexiloom.pivot.similarity import pair_blocks, strongest
from lexiloom.pivot.units import Units

Item = TypeVar("Item")
SHOWN_PIVOTS = 3
_LEAST_SHARE = 0.1


class Sources(NamedTuple):
    """The terms to translate."""

    names: list[str]
    keys: Hashes
    longest: int
    """The most tokens that one of them can have."""
    glosses: Sequence[Sequence[Term]]
    """Each term's translations into the pivot language, best first."""


class PivotPair(NamedTuple):
    """A row of the `pairs` format, with the evidence for it."""

    source: str
    target: str
    score: float
    count: int  # type: ignore[assignment]
    """The occurrences behind the pair, in the corpus that has fewer."""
    pivots: tuple[str, ...] = ()
    """The pivot terms that translate both, the weightiest first."""
    words: tuple[str, ...] = ()
    """The pivot words that the two have in common, which are shown if there is no such term."""

    @property
    def via(self) -> str:
        return " | ".join(self.pivots[:SHOWN_PIVOTS]) or (BY_WORDS + ", ".join(self.words) if self.words else "")


class Method(Protocol):
    """A method is made from the first corpus and the sources. It then lets go of that corpus, to save memory."""

    def translate(self, second: Half, candidates: Hashes, top: int) -> list[list[PivotPair]]:
        """Return each source's `top` targets, best first."""
        ...


def best_first(sources: Array, scores: Array, ties: Array, most: int) -> Offsets:
    """Return the indices of each source's `most` best pairs, by source and best first. The lower `ties` wins a tie."""
    order = np.lexsort((ties, -scores, sources))
    _, rank = enumerate_runs(np.bincount(sources))
    return order[rank < most]


def best_pairs(
    names: list[str], counts: Array, targets: Units, scores: Matrix, top: int
) -> tuple[Array, Array, list[tuple[str, str, float, int]]]:
    """Return the row, the column and the first fields of a `PivotPair` for each source's `top` scores."""
    rows = row_of_cells(scores)
    order = best_first(rows, scores.data, -targets.counts[scores.indices], top)
    rows, columns = rows[order], scores.indices[order]
    used, places = np.unique(columns, return_inverse=True)
    named = map(names.__getitem__, rows.tolist()), map(targets.names(used).__getitem__, places.tolist())
    figures = scores.data[order].tolist(), np.minimum(counts[rows], targets.counts[columns]).tolist()
    return rows, columns, list(zip(*named, *figures, strict=True))


def runs(items: list[Item], owners: Array, count: int) -> list[list[Item]]:
    """Cut items that stand in order of their owner into a list for each of `count` owners."""
    return [items[first:stop] for first, stop in pairwise(np.searchsorted(owners, np.arange(count + 1)).tolist())]


def weightiest_columns(
    left: Matrix, right: Matrix, rows: Array, others: Array, name: Callable[[int], str], workers: Workers
) -> list[tuple[str, ...]]:
    """For each i, name the columns that add most to `left[rows[i]] . right[others[i]]`."""
    products = stack(workers.map(_weightiest, (left, right), pair_blocks(rows, others)), left.shape[1])
    order = best_first(row_of_cells(products), products.data, products.indices, SHOWN_PIVOTS)
    named = tuple(map(name, products.indices[order].tolist()))
    return [named[first:stop] for first, stop in pairwise(products.indptr.tolist())]


def _weightiest(matrices: "tuple[Matrix, Matrix]", pairs: tuple[Offsets, Offsets]) -> Matrix:
    products = (matrices[0][pairs[0]] * matrices[1][pairs[1]]).tocsr().sorted_indices()
    least = _LEAST_SHARE * products.sum(1)[row_of_cells(products)]
    return strongest(with_values(products, products.data * (products.data >= least)), SHOWN_PIVOTS)
