"""Lexical weighting (Koehn et al. 2003).

No link leaves a phrase pair. So a word's factor is the same in every pair around it, and is worked out once.
"""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from lexiloom.align.phrases.extraction import LinkedBlock
from lexiloom.core.arrays import Array, Ids, Offsets
from lexiloom.core.kernels import kernel
from lexiloom.core.matrices import Matrix, add_matrices
from lexiloom.core.workers import Workers


class WordTable(NamedTuple):
    """How often words are linked. The last row and column stand for NULL, the partner of unlinked words."""

    counts: Matrix
    totals: tuple[Array, Array]
    """Of each source word, and of each target word."""
    given_null: tuple[Array, Array]
    """The probability of each source word, and of each target word."""

    @classmethod
    def of(cls, blocks: Iterable[LinkedBlock], words: tuple[int, int], workers: Workers) -> Self:
        counts = add_matrices(workers.map(_count_links, (words[0] + 1, words[1] + 1), blocks))
        counts.sort_indices()
        unlinked = counts[:, [-1]].toarray()[:, 0], counts[[-1], :].toarray()[0]
        source_given_null, target_given_null = (side / max(side.sum(), 1) for side in unlinked)
        return cls(counts, (counts.sum(1), counts.sum(0)), (source_given_null, target_given_null))

    def factors(self, block: LinkedBlock) -> tuple[Array, Array]:
        """Return the `word_factors` of a block's source tokens, and of its target tokens."""
        tokens, target_tokens = block.linked_tokens()
        source, target = block.source_ids[tokens], block.target_ids[target_tokens]
        counts = self.counts[source, target] if len(tokens) else np.empty(0)
        return (
            word_factors(tokens, counts / self.totals[1][target], self.given_null[0][block.source_ids]),
            word_factors(target_tokens, counts / self.totals[0][source], self.given_null[1][block.target_ids]),
        )


def word_factors(tokens: Offsets, given_partner: Array, given_null: Array) -> Array:
    """Return each token's mean probability given its partners, or else given NULL. `tokens` has one for each link."""
    sums, partners = (np.bincount(tokens, weights, len(given_null)) for weights in (given_partner, None))
    return np.where(partners > 0, sums / np.maximum(partners, 1), given_null)


def lexical_weight(factors: Array, starts: Offsets, lengths: Array) -> Array:
    """Multiply the factors of each phrase's tokens."""
    weights = np.ones(len(starts))
    _multiply(factors, starts, starts + lengths, weights)
    return weights


def _count_links(shape: tuple[int, int], block: LinkedBlock) -> Matrix:
    def unlinked(ids: Ids, offsets: Offsets, linked: Offsets) -> Ids:
        is_unlinked = np.repeat(block.usable, np.diff(offsets))
        is_unlinked[linked] = False
        return ids[is_unlinked]

    tokens, target_tokens = block.linked_tokens()
    lone_source = unlinked(block.source_ids, block.source_offsets, tokens)
    lone_target = unlinked(block.target_ids, block.target_offsets, target_tokens)
    rows = np.concatenate([block.source_ids[tokens], lone_source, np.full_like(lone_target, shape[0] - 1)])
    columns = np.concatenate([block.target_ids[target_tokens], np.full_like(lone_source, shape[1] - 1), lone_target])
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)


@kernel
def _multiply(factors: Array, starts: Offsets, stops: Offsets, products: Array) -> None:
    """Multiply products[phrase] by factors[token] for each token from its start to its stop."""
    for phrase in range(len(products)):
        product = products[phrase]
        for token in range(starts[phrase], stops[phrase]):
            product *= factors[token]
        products[phrase] = product
