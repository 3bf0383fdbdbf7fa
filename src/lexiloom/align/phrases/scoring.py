"""From the occurrences of phrase pairs to the rows of a table, with their probabilities (Koehn et al. 2003)."""

from typing import NamedTuple

import numpy as np

from lexiloom.align.phrases.extraction import LinkedBlock
from lexiloom.align.phrases.sorting import sort_rows
from lexiloom.core.arrays import Array, Ids, Offsets
from lexiloom.core.kernels import kernel
from lexiloom.formats.moses import LINKS, SOURCE, TARGET, PhraseRows, TableWords

LONGEST_SCORED = 20
"""Words in a phrase. A word's links are the bits of one integer."""
OCCURRENCE = np.dtype(
    [
        ("target", "u8"),
        ("weight", "f8"),
        ("target_weight", "f8"),
        ("target_count", "i4"),
        ("segment", "i4"),
        ("part", "u2"),
        ("start", "u2"),
        ("target_start", "u2"),
        ("length", "u1"),
        ("target_length", "u1"),
    ]
)
"""The target's key and count, both lexical weights, the part of the table that it is for, and where it stands."""
_BITS = 32


class PhraseSide(NamedTuple):
    """One language of the corpus."""

    ids: Ids
    offsets: Offsets
    numbers: Ids
    """[word] its number in the vocabulary."""
    vocabulary: TableWords


class Corpus(NamedTuple):
    source: PhraseSide
    target: PhraseSide
    partners: Array
    """The `partner_bits` of all the text."""


def partner_bits(block: LinkedBlock) -> Array:
    """Set bit i % 32 of a target token for a link to place i of its segment. Within a phrase, that tells them apart."""
    bits, (tokens, target_tokens) = np.zeros(len(block.target_ids), np.uint32), block.linked_tokens()
    places = tokens - np.repeat(block.source_offsets[:-1], np.diff(block.source_offsets))[tokens]
    np.bitwise_or.at(bits, target_tokens, (1 << places % _BITS).astype(np.uint32))
    return bits


def score_pairs(occurrences: Array, corpus: Corpus, longest: int, min_count: int) -> PhraseRows:
    """Return the sorted rows of some `OCCURRENCE`s. All the occurrences of their sources must be there."""
    cells = np.empty((len(occurrences), 3, longest), np.int32)
    _read_cells(occurrences, corpus, cells)
    order, shared = sort_rows(cells.reshape(len(cells), -1))
    # Equal sources, pairs and links now stand in runs, each kind within the one before.
    source_of, pair_of, links_of = (np.cumsum(shared < longest * fields) - 1 for fields in (1, 2, 3))
    places = np.zeros(pair_of[-1] + 1, np.int64)
    _commonest_links(order, pair_of, np.bincount(links_of), places)
    pair_counts = np.bincount(pair_of)
    places, pair_counts = places[pair_counts >= min_count], pair_counts[pair_counts >= min_count]

    rows, source_counts = order[places], np.bincount(source_of)[source_of[places]]
    target_counts, weights, target_weights = (occurrences[x][rows] for x in ("target_count", "weight", "target_weight"))
    scores = np.column_stack([pair_counts / target_counts, weights, pair_counts / source_counts, target_weights])
    return PhraseRows(cells.take(rows, 0), scores, np.column_stack([target_counts, source_counts, pair_counts]))


@kernel
def _read_cells(occurrences: Array, corpus: Corpus, cells: Ids) -> None:
    """Fill in cells[occurrence, 3, place] as `PhraseRows` has them."""
    source, target = corpus.source, corpus.target
    for row in range(len(occurrences)):
        pair = occurrences[row]
        start, target_start = (
            source.offsets[pair.segment] + pair.start,
            target.offsets[pair.segment] + pair.target_start,
        )
        # Reading beyond a phrase's end is avoided without a branch, so that the reads of several rows overlap.
        for place in range(cells.shape[2]):
            i, j = start + min(place, pair.length - 1), target_start + min(place, pair.target_length - 1)
            word, target_word = source.numbers[source.ids[i]], target.numbers[target.ids[j]]
            bits = np.int64(corpus.partners[j])
            links = (bits | bits << _BITS) >> pair.start % _BITS & (1 << LONGEST_SCORED) - 1
            cells[row, SOURCE, place] = word if place < pair.length else source.vocabulary.separator
            cells[row, TARGET, place] = target_word if place < pair.target_length else target.vocabulary.separator
            cells[row, LINKS, place] = links if place < pair.target_length else 0


@kernel
def _commonest_links(order: Offsets, pair_of: Offsets, sizes: Offsets, places: Offsets) -> None:
    """Set places[pair] to a place in `order` that is linked as the pair most often is. The earliest links win a tie.

    `sizes` has the length of each run of occurrences with the same words and links.
    """
    first, best = 0, (0, 0)
    for size in sizes:
        earliest = order[first]
        for place in range(first, first + size):
            earliest = min(earliest, order[place])
        if first == 0 or pair_of[first] != pair_of[first - 1] or (size, -earliest) > best:
            places[pair_of[first]], best = first, (size, -earliest)
        first += size
