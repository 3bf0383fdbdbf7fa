"""Phrase and lexical probabilities (Koehn et al. 2003)."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from lexiloom.align.links import SURE
from lexiloom.align.phrases.extraction import LinkedBlock, pair_keys
from lexiloom.core.arrays import Array, Ids, Offsets
from lexiloom.core.kernels import kernel
from lexiloom.core.workers import Workers
from lexiloom.formats.moses import Rows

LONGEST_SCORED = 20
"""Words in a phrase. A word's links are the bits of one integer."""
_SHAPE_BASE = np.uint64(0x9FB21C651E98DF25)


class WordTable(NamedTuple):
    """How often words are linked. The last row and column stand for NULL, the partner of unlinked words."""

    counts: sparse.csr_array
    source_totals: Array
    target_totals: Array

    @classmethod
    def of(cls, blocks: Iterable[LinkedBlock], words: tuple[int, int], workers: Workers) -> Self:
        shape = words[0] + 1, words[1] + 1
        counts = sum(workers.map(_count_links, shape, blocks), sparse.csr_array(shape, dtype=np.float64))
        counts.sort_indices()
        return cls(counts, counts.sum(1), counts.sum(0))


def score_pairs(pairs: Array, target_counts: Ids, corpus: LinkedBlock, words: WordTable) -> Rows:
    """Score `PHRASE_PAIR`s, one for each occurrence. All the occurrences of their sources must be there."""
    longest = int(max(pairs["length"].max(), pairs["target_length"].max()))
    source, target = np.full((2, len(pairs), longest), -1, np.int32)
    links = np.zeros_like(source)
    _read_pairs(pairs, corpus, source, target, links)
    _, source_of, source_counts = np.unique(pairs["source"], return_inverse=True, return_counts=True)
    _, pair_of, pair_counts = np.unique(pair_keys(pairs), return_inverse=True, return_counts=True)
    rows = _with_commonest_links(pair_of, links)
    source, target, links = source[rows], target[rows], links[rows]
    counts = np.column_stack([target_counts[rows], source_counts[source_of[rows]], pair_counts])

    row, j, i = np.nonzero((links[:, :, None] >> np.arange(longest, dtype=np.int32) & 1).astype(np.bool_))
    linked = words.counts[source[row, i], target[row, j]]
    source_given_null = words.counts[:, [-1]].toarray()[:, 0] / max(words.target_totals[-1], 1)
    target_given_null = words.counts[[-1], :].toarray()[0] / max(words.source_totals[-1], 1)
    scores = [
        pair_counts / counts[:, 0],
        lexical_weight(source, row * longest + i, linked / words.target_totals[target[row, j]], source_given_null),
        pair_counts / counts[:, 1],
        lexical_weight(target, row * longest + j, linked / words.source_totals[source[row, i]], target_given_null),
    ]
    return Rows(source, target, links, np.column_stack(scores), counts)


def lexical_weight(phrases: Ids, places: Offsets, probabilities: Array, given_null: Array) -> Array:
    """Multiply, over each phrase's words, the mean probability of the word given its partners, or else given NULL.

    Each link has its word's place in the flattened `phrases`, and a probability.
    """
    sums, partners = (np.bincount(places, w, phrases.size).reshape(phrases.shape) for w in (probabilities, None))
    means = np.where(partners > 0, sums / np.maximum(partners, 1), given_null[phrases])
    weights: Array = means.prod(1, where=phrases >= 0)
    return weights


def _with_commonest_links(pair_of: Offsets, links: Ids) -> Offsets:
    """For each distinct pair, return the first occurrence that is linked as the pair most often is."""
    shapes = pair_of.astype(np.uint64)
    for column in links.T:
        shapes = shapes * _SHAPE_BASE + column.astype(np.uint64)
    _, firsts, counts = np.unique(shapes, return_index=True, return_counts=True)
    firsts = firsts[np.lexsort((firsts, -counts, pair_of[firsts]))]
    return firsts[np.diff(pair_of[firsts], prepend=-1) > 0]


def _count_links(shape: tuple[int, int], block: LinkedBlock) -> sparse.csr_array:
    links = block.links
    segments = np.repeat(np.arange(len(block.usable)), np.diff(links.offsets))
    sure = (links.weight >= SURE) & block.usable[segments]

    def words(ids: Ids, offsets: Offsets, places: Array) -> tuple[Ids, Ids]:
        tokens = offsets[segments[sure]] + places[sure]
        is_unlinked = np.repeat(block.usable, np.diff(offsets))
        is_unlinked[tokens] = False
        return ids[tokens], ids[is_unlinked]

    source, lone_source = words(block.source_ids, block.source_offsets, links.source)
    target, lone_target = words(block.target_ids, block.target_offsets, links.target)
    rows = np.concatenate([source, lone_source, np.full_like(lone_target, shape[0] - 1)])
    columns = np.concatenate([target, np.full_like(lone_source, shape[1] - 1), lone_target])
    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)


@kernel
def _read_pairs(pairs: Array, corpus: LinkedBlock, source: Ids, target: Ids, links: Ids) -> None:
    """Fill in each pair's words and links, as `Rows` has them."""
    for row in range(len(pairs)):
        pair = pairs[row]
        for i in range(pair.length):
            source[row, i] = corpus.source_ids[corpus.source_offsets[pair.segment] + pair.start + i]
        for j in range(pair.target_length):
            target[row, j] = corpus.target_ids[corpus.target_offsets[pair.segment] + pair.target_start + j]
        for link in range(corpus.links.offsets[pair.segment], corpus.links.offsets[pair.segment + 1]):
            place = np.int64(corpus.links.source[link]) - np.int64(pair.start)
            if 0 <= place < pair.length and corpus.links.weight[link] >= SURE:
                links[row, np.int64(corpus.links.target[link]) - np.int64(pair.target_start)] |= 1 << place
