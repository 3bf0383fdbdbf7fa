"""The context vector approach of Seo and Kim (2014), and their proposal to score components."""

import numpy as np
from scipy import sparse

from lexiloom.core.arrays import Array, Hashes
from lexiloom.core.matrices import Matrix, normalised, row_of_cells, stack, with_values
from lexiloom.pivot.answers import PivotPair, Sources, best_pairs, runs, weightiest_columns
from lexiloom.pivot.pivot_corpus import Half
from lexiloom.pivot.similarity import best_products, dot_products, strongest
from lexiloom.pivot.vectors import Background, PivotCounts, context_vectors

_OCCURRENCES = 2000  # of one term that are read for its context vector; the counts of a commoner one are scaled up
_CONTEXT_WORDS = 100  # the strongest dimensions are kept; the others hardly move a cosine
_SEARCH_WORDS = 24  # dimensions that shortlist targets; with 12, `benchmarks/pivot.py` lost up to 1.5 points
_SHORTLIST = 30  # targets whose cosines are worked out, beyond twice as many as were asked for
_POSTINGS = 1500  # targets that one pivot word can suggest, which keeps the search linear in the number of sources


def chi_square(both: Array, term: Array, word: Array, total: int) -> Array:
    """Pearson's statistic for the segments with a term, with a word, and with both. 0 if the two avoid each other."""
    excess = np.maximum(both * total - term * word, 0)
    statistic: Array = total * excess**2 / np.maximum(term * word * (total - term) * (total - word), 1)
    return statistic


class ContextMethod:
    """Ranks the candidates by the cosine between context vectors.

    With `components`, a target of several words also gets the cosine of each word: the paper's x + y + z.
    """

    def __init__(self, first: Half, sources: Sources, components: bool = False) -> None:
        terms = first.units(sources.keys, _OCCURRENCES, sources.longest)
        self.names, self.counts, self.components = sources.names, terms.counts, components
        self.vectors = context_vectors(first, terms, _associations)

    def translate(self, second: Half, candidates: Hashes, top: int) -> list[list[PivotPair]]:
        targets = second.units(candidates, _OCCURRENCES)
        vectors = context_vectors(second, targets, _associations)
        addends = sparse.csr_array(sparse.eye_array(len(candidates), dtype=np.float32))
        if self.components:
            words, parts = second.components(targets, _OCCURRENCES)
            parts = with_values(parts, parts.data * (parts.sum(1) > 1)[row_of_cells(parts)])
            vectors = stack([vectors, context_vectors(second, words, _associations)], vectors.shape[1])
            addends = sparse.hstack([addends, parts], format="csr")
        scores = self._cosines(vectors, addends, _SHORTLIST + 2 * top, second)
        rows, columns, found = best_pairs(self.names, self.counts, targets, scores, top)
        shared = weightiest_columns(self.vectors, vectors, rows, columns, second.vocabulary.__getitem__, second.workers)
        pairs = [PivotPair(*pair, words=words) for pair, words in zip(found, shared, strict=True)]
        return runs(pairs, rows, len(self.names))

    def _cosines(self, vectors: Matrix, addends: Matrix, most: int, second: Half) -> Matrix:
        """Score each source's `most` likely targets. [target, vector] `addends` says which cosines make up a score."""
        rough = strongest((addends @ strongest(vectors, _SEARCH_WORDS)).T.tocsr(), _POSTINGS)
        likely = best_products(strongest(self.vectors, _SEARCH_WORDS), rough, most, second.workers)
        parts = addends[likely.indices]
        rows = row_of_cells(likely)[row_of_cells(parts)]
        cosines = dot_products(self.vectors, vectors, rows, parts.indices, second.workers)
        return with_values(likely, with_values(parts, parts.data * cosines).sum(1))


def _associations(counts: PivotCounts, corpus: Background) -> Matrix:
    """Return [term, pivot word] their chi-square over segments, each row of length 1."""
    rows, word = row_of_cells(counts.together), corpus.word_segments[counts.together.indices]
    both = np.minimum(counts.together.data * counts.scale[rows], word)
    term = np.minimum(counts.segments * counts.scale, corpus.segments)[rows]
    values = chi_square(both, term, word, corpus.segments)
    return normalised(strongest(with_values(counts.together, values), _CONTEXT_WORDS))
