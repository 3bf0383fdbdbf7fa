"""The two methods that Seo and Kim (2014) compare, and their proposal to score components."""

from functools import cache

import numpy as np
from scipy import sparse

from lexiloom.align.phrases.extraction import Hashing, Rules, count_phrase_pairs, linked_blocks
from lexiloom.core.arrays import Array, Hashes, Offsets
from lexiloom.pivot.answers import PivotPair, Sources, best_first, runs, weightiest_columns
from lexiloom.pivot.candidates import Units
from lexiloom.pivot.matrices import Matrix, best_products, matrix_of, normalised, row_of_cells, stack
from lexiloom.pivot.vectors import Half
from lexiloom.terms.naming import SAMPLE
from lexiloom.terms.spans import KeyIndex, Side

_OCCURRENCES = 2000  # of one term that are read for its context vector; the counts of a commoner one are scaled up


def context_method(
    first: Half, second: Half, sources: Sources, candidates: Hashes, top: int, components: bool = False
) -> list[list[PivotPair]]:
    """Rank the candidates by the cosine between context vectors (Seo et al. 2014).

    With `components`, a target of several words also gets the cosine of each word: the paper's x + y + z.
    """
    terms, targets = first.units(sources.keys, _OCCURRENCES, sources.longest), second.units(candidates, _OCCURRENCES)
    left, right = first.context_vectors(terms), second.context_vectors(targets)
    sums = None
    if components:
        words, place_of_word = second.components(_OCCURRENCES)
        right = stack([right, second.context_vectors(words)], right.shape[1])
        wholes = sparse.eye_array(len(candidates), dtype=np.float32, format="csr")
        sums = stack([wholes, _components(targets, place_of_word, len(words.keys)).T.tocsr()], len(candidates))
    scores = best_products(left, right.T.tocsr(), top, first.workers, sums)

    rows, columns, pairs = _answers(sources, terms, targets, scores)
    shared = weightiest_columns(left[rows], right[columns], first.vocabulary.__getitem__)
    return runs([pair._replace(words=words) for pair, words in zip(pairs, shared, strict=True)], rows, len(terms.keys))


def phrase_method(first: Half, second: Half, sources: Sources, candidates: Hashes, top: int) -> list[list[PivotPair]]:
    """Rank the candidates by joining two phrase tables on the pivot phrase (Tsunakawa et al. 2008)."""
    keys, place_of_source = np.unique(sources.keys, return_inverse=True)
    to_pivot = _phrase_table(first, keys, from_pivot=False)
    pivots, example, pivot_of_row = np.unique(to_pivot["target"], return_index=True, return_inverse=True)
    counts = matrix_of(
        to_pivot["count"], np.searchsorted(keys, to_pivot["source"]), pivot_of_row, (len(keys), len(pivots))
    )
    pivot_given_source = normalised(counts, 1)[place_of_source]

    from_pivot = _phrase_table(second, pivots, from_pivot=True)
    pivot_of_row, target_of_row = (
        np.searchsorted(pivots, from_pivot["source"]),
        KeyIndex.of(candidates).find(from_pivot["target"]),
    )
    shares = from_pivot["count"] / np.bincount(pivot_of_row, from_pivot["count"])[pivot_of_row]
    listed = target_of_row >= 0
    target_given_pivot = matrix_of(
        shares[listed], pivot_of_row[listed], target_of_row[listed], (len(pivots), len(candidates))
    )
    scores = triangulate(pivot_given_source, target_given_pivot, top, first)

    terms, targets = first.units(sources.keys, 1, sources.longest), second.units(candidates, SAMPLE)
    rows, columns, pairs = _answers(sources, terms, targets, scores)
    spell = cache(lambda pivot: _spell(first.bitext.target, to_pivot[example[pivot]]))
    shared = weightiest_columns(pivot_given_source[rows], target_given_pivot.T.tocsr()[columns], spell)
    return runs([pair._replace(pivots=via) for pair, via in zip(pairs, shared, strict=True)], rows, len(terms.keys))


def triangulate(pivot_given_source: Matrix, target_given_pivot: Matrix, top: int, half: Half) -> Matrix:
    """Equation 1: P(t|s) is the sum over p of P(t|p) P(p|s), divided by that sum over all t."""
    totals = pivot_given_source @ target_given_pivot.sum(axis=1)
    scaled = sparse.diags_array(1 / np.maximum(totals, 1e-30)) @ pivot_given_source
    return best_products(sparse.csr_array(scaled), target_given_pivot, top, half.workers)


def _phrase_table(half: Half, wanted: Hashes, from_pivot: bool) -> Array:
    """Return the `PHRASE_PAIR`s of the `wanted` phrases."""
    lexicon = half.bitext.source.lexicon
    own, pivot = Hashing(lexicon.keys, lexicon.powers), Hashing.of(half.kinds)
    bitext, rules = (half.bitext.reversed(), Rules(pivot, own)) if from_pivot else (half.bitext, Rules(own, pivot))
    blocks = linked_blocks(bitext.source.text, bitext.target.text, bitext.links, bitext.usable)
    return count_phrase_pairs(blocks, rules, half.workers, wanted)


def _spell(pivot: Side, pair: Array) -> str:
    first = pivot.text.offsets[pair["segment"]] + pair["target_start"]
    return " ".join(
        pivot.lexicon.bases[word] for word in pivot.text.ids[first : first + pair["target_length"]].tolist()
    )


def _components(targets: Units, place_of_word: Offsets, width: int) -> Matrix:
    """Return [target, word] 1 for each content word of a target that has several."""
    target, ids, has_content = targets.words()
    kept = has_content & (np.bincount(target, has_content)[target] > 1)
    return matrix_of(np.ones(kept.sum()), target[kept], place_of_word[ids[kept]], (len(targets.keys), width))


def _answers(sources: Sources, terms: Units, targets: Units, scores: Matrix) -> tuple[Array, Array, list[PivotPair]]:
    """Return the row, the column and the pair of each score, by source and best first."""
    rows = row_of_cells(scores)
    order = best_first(rows, scores.data, -targets.counts[scores.indices], len(targets.keys))
    rows, columns = rows[order], scores.indices[order]
    used, places = np.unique(columns, return_inverse=True)
    names, counts = targets.names(used), np.minimum(terms.counts[rows], targets.counts[columns])
    values = zip(rows.tolist(), places.tolist(), scores.data[order].tolist(), counts.tolist(), strict=True)
    return rows, columns, [PivotPair(sources.names[row], names[place], *figures) for row, place, *figures in values]
