"""The terms that a lexicon may list."""

import numpy as np

from lexiloom.core.arrays import Array, Bools, Hashes
from lexiloom.core.workers import Workers
from lexiloom.pivot.units import find_units
from lexiloom.terms.canonical_form import SAMPLE
from lexiloom.terms.spans import Side, count_candidates

PAPER_MIN_COUNT = 3
_WIDE_MIN_COUNT = 2


def wide_candidates(side: Side, usable: Bools, workers: Workers) -> Hashes:
    """Return the keys of the nouns and noun phrases that a termbase chooses from."""
    keys, counts, _ = count_candidates(side, usable, workers)
    return keys[counts >= _WIDE_MIN_COUNT]


def paper_candidates(side: Side, usable: Bools, workers: Workers) -> Hashes:
    """Return the keys of the 2- and 3-grams that fit the paper's patterns, are frequent and have a PMI above 0."""
    keys, counts, lengths = count_candidates(side, usable, workers, side.lexicon.grammar.pivot_pattern)
    keys = keys[(counts >= PAPER_MIN_COUNT) & (lengths >= 2) & (lengths <= 3)]
    grams = find_units(side, usable, keys, SAMPLE, workers, longest=3)
    # Keys ignore spaces, so a single word that is now and then cut in two has the key of a 2-gram.
    is_gram = 2 * grams.spans.sums(grams.spans.records["length"] > 1) >= grams.spans.sizes
    _, kinds = np.unique(side.lexicon.keys, return_inverse=True)
    word_counts = np.bincount(kinds, side.lexicon.role_counts.sum(1) * side.lexicon.is_first)[kinds]
    gram, ids, _ = grams.words()
    associated: Hashes = keys[is_gram & (pmi(grams.counts, gram, word_counts[ids], len(side.text.ids)) > 0)]
    return associated


def single_nouns(side: Side, usable: Bools, workers: Workers) -> Hashes:
    """Return the keys of the paper's single-word units."""
    keys, counts, _ = count_candidates(side, usable, workers, "N")
    return keys[counts >= PAPER_MIN_COUNT]


def pmi(counts: Array, gram_of_word: Array, word_counts: Array, tokens: int) -> Array:
    """Pointwise mutual information of n-grams: log P(w1 ... wn) / (P(w1) ... P(wn))."""
    by_chance = np.bincount(gram_of_word, np.log2(word_counts / tokens), len(counts))
    information: Array = np.log2(np.maximum(counts, 1e-9) / tokens) - by_chance
    return information
