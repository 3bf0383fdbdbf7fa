"""What each method takes and gives."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from lexiloom.core.arrays import Array, Hashes, Offsets
from lexiloom.formats.entries import Term
from lexiloom.pivot import BY_WORDS
from lexiloom.pivot.matrices import Matrix
from lexiloom.terms.tables import enumerate_runs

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


def best_first(sources: Array, scores: Array, ties: Array, most: int) -> Offsets:
    """Return the indices of each source's `most` best pairs, by source and best first. The lower `ties` wins a tie."""
    order = np.lexsort((ties, -scores, sources))
    _, rank = enumerate_runs(np.bincount(sources))
    return order[rank < most]


def runs(items: list[Item], owners: Array, count: int) -> list[list[Item]]:
    """Cut items that stand in order of their owner into a list for each of `count` owners."""
    return [items[first:stop] for first, stop in pairwise(np.searchsorted(owners, np.arange(count + 1)).tolist())]


def weightiest_columns(left: Matrix, right: Matrix, name: Callable[[int], str]) -> list[tuple[str, ...]]:
    """For each row, name the columns that add most to the dot product of the two matrices' rows."""
    products = left.multiply(right).tocoo()
    totals = np.bincount(products.row, products.data, left.shape[0])
    kept = np.flatnonzero(products.data >= _LEAST_SHARE * totals[products.row])
    kept = kept[best_first(products.row[kept], products.data[kept], products.col[kept], SHOWN_PIVOTS)]
    named = [name(column) for column in products.col[kept].tolist()]
    return [tuple(run) for run in runs(named, products.row[kept], len(totals))]
