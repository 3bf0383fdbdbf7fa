"""The phrase-table approach (Tsunakawa et al. 2008), as Seo and Kim (2014) describe it."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from scipy import sparse

from lexiloom.align.phrases.extraction import (
    PHRASE_PAIR,
    Hashing,
    LinkedBlock,
    PhraseRules,
    extract_phrase_pairs,
    linked_blocks,
)
from lexiloom.core.arrays import HASH_FACTOR, Array, Hashes
from lexiloom.core.matrices import Matrix, matrix_of, normalised
from lexiloom.core.workers import Workers
from lexiloom.pivot.answers import PivotPair, Sources, best_pairs, runs, weightiest_columns
from lexiloom.pivot.pivot_corpus import Half
from lexiloom.pivot.similarity import best_products
from lexiloom.terms.canonical_form import SAMPLE
from lexiloom.terms.spans import KeyIndex, count_keys
from lexiloom.terms.tables import Sums, add_up

_MERGE_ROWS = 1 << 20


def triangulate(pivot_given_source: Matrix, target_given_pivot: Matrix, top: int, workers: Workers) -> Matrix:
    """Equation 1: P(t|s) is the sum over p of P(t|p) P(p|s), divided by that sum over all t."""
    totals = pivot_given_source @ target_given_pivot.sum(axis=1)
    scaled = sparse.diags_array(1 / np.maximum(totals, 1e-30)) @ pivot_given_source
    return best_products(sparse.csr_array(scaled), target_given_pivot, top, workers)


class PhraseMethod:
    """Ranks the candidates by joining two phrase tables on the pivot phrase."""

    def __init__(self, first: Half, sources: Sources) -> None:
        keys, place_of_source = np.unique(sources.keys, return_inverse=True)
        index, bitext = KeyIndex.of(keys, sources.longest), first.bitext
        self.names = sources.names
        self.counts = count_keys(bitext.source, index, bitext.usable, first.workers)[place_of_source]
        pairs = _merge_all(first.workers.map(_count_pivots, (_rules(first), index), _blocks(first)))
        self.pivots, examples, pivot_of_pair = np.unique(pairs["target"], return_index=True, return_inverse=True)
        counts = matrix_of(
            pairs["count"], index.find(pairs["source"].copy()), pivot_of_pair, (len(keys), len(examples))
        )
        self.pivot_given_source = normalised(counts, 1)[place_of_source]

        # An example of each pivot phrase, to spell it.
        self._starts = bitext.target.positions(pairs["segment"][examples], pairs["target_start"][examples])
        self._lengths = pairs["target_length"][examples]
        self._ids, self._bases = bitext.target.text.ids, bitext.target.lexicon.bases

    def translate(self, second: Half, candidates: Hashes, top: int) -> list[list[PivotPair]]:
        shared = _rules(second), KeyIndex.of(self.pivots), KeyIndex.of(candidates)
        cells = add_up(second.workers.map(_count_targets, shared, _blocks(second)))
        shape = len(self.pivots), 1 + len(candidates)
        counts = matrix_of(cells.values, cells.keys >> np.uint64(32), cells.labels, shape)
        target_given_pivot = normalised(counts, 1)[:, 1:]
        scores = triangulate(self.pivot_given_source, target_given_pivot, top, second.workers)
        rows, columns, pairs = best_pairs(self.names, self.counts, second.units(candidates, SAMPLE), scores, top)
        via = weightiest_columns(
            self.pivot_given_source, target_given_pivot.T.tocsr(), rows, columns, cache(self._spell), second.workers
        )
        return runs([PivotPair(*pair, pivots) for pair, pivots in zip(pairs, via, strict=True)], rows, len(self.names))

    def _spell(self, pivot: int) -> str:
        words = self._ids[self._starts[pivot] :][: self._lengths[pivot]]
        return " ".join(self._bases[word] for word in words.tolist())


def _rules(half: Half) -> PhraseRules:
    """A phrase of the own language has the key that it has as a term."""
    lexicon = half.bitext.source.lexicon
    return PhraseRules(Hashing(lexicon.keys, lexicon.powers), Hashing.of(half.kinds))


def _blocks(half: Half) -> Iterator[LinkedBlock]:
    return linked_blocks(half.bitext.source.text, half.bitext.target.text, half.bitext.links, half.bitext.usable)


def _count_pivots(shared: tuple[PhraseRules, KeyIndex], block: LinkedBlock) -> Array:
    """Return the distinct `PHRASE_PAIR`s that the sources have in a block."""
    rules, sources = shared
    pairs = extract_phrase_pairs(rules, block)
    return _merged(pairs.take(np.flatnonzero(sources.find(pairs["source"].copy()) >= 0)))


def _count_targets(shared: tuple[PhraseRules, KeyIndex, KeyIndex], block: LinkedBlock) -> Sums:
    """Count a block's pairs by pivot phrase, in the key's top half, and by label: 1 + the candidate, or 0 for none."""
    rules, pivots, candidates = shared
    pairs = extract_phrase_pairs(rules, block)
    rows = pivots.find(pairs["target"].copy())
    columns = candidates.find(pairs["source"][rows >= 0]) + 1
    keys = rows[rows >= 0].astype(np.uint64) << np.uint64(32) | columns.astype(np.uint64)
    return Sums(keys, np.ones(len(keys)), columns).merged()


def _merge_all(blocks: Iterable[Array]) -> Array:
    """Merge the `PHRASE_PAIR`s of many blocks. They wait until they outnumber those merged so far."""
    parts = [np.empty(0, PHRASE_PAIR)]
    for pairs in blocks:
        parts.append(pairs)
        if sum(map(len, parts[1:])) > max(len(parts[0]), _MERGE_ROWS):
            parts = [_merged(np.concatenate(parts))]
    return _merged(np.concatenate(parts))


def _merged(pairs: Array) -> Array:
    keys = pairs["source"] * HASH_FACTOR + pairs["target"]
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    distinct = pairs.take(first)
    distinct["count"] = np.bincount(inverse, pairs["count"], len(first))
    return distinct
