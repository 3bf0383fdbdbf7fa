"""Terms as vectors over the content words of the pivot language."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, Floats, Ids, Offsets, cut_blocks
from lexiloom.core.kernels import borrowing_kernel, subkernel
from lexiloom.core.matrices import Matrix, row_of_cells, stack, with_values
from lexiloom.core.ragged import Groups
from lexiloom.pivot.pivot_corpus import Half
from lexiloom.pivot.similarity import strongest
from lexiloom.pivot.units import Units
from lexiloom.terms.spans import Block

_BLOCK_SPANS = 20_000
_LINKED_WORDS = 12  # the strongest dimensions are kept; the others hardly move a cosine


class PivotCounts(NamedTuple):
    """What the segments with some terms have on their pivot side."""

    linked: Matrix
    """[term, pivot word] the weight of the links between the two."""
    together: Matrix
    """[term, pivot word] the segments that have both. It has the same cells."""
    segments: Ids
    """[term] the segments that were read."""
    scale: Array
    """[term] its occurrences in the corpus for each one that was read."""


class Background(NamedTuple):
    """What the whole corpus has."""

    word_segments: Array
    """[pivot word] the segments that have it."""
    segments: int


Weighing = Callable[[PivotCounts, Background], Matrix]


class _Text(NamedTuple):
    """The pivot side of a corpus, as kernels see it."""

    ids: Ids
    offsets: Offsets
    links: Links
    dimensions: Ids
    """[word] its index in the vocabulary, or -1 for a function word."""
    width: int

    @classmethod
    def of(cls, half: Half) -> "_Text":
        text, dimensions = half.bitext.target.text, np.where(half.is_content[half.kinds], half.kinds, np.int32(-1))
        return cls(text.ids, text.offsets, half.bitext.links, dimensions, len(half.vocabulary))


class _Cells(NamedTuple):
    """Term t has the cells `offsets[t] : offsets[t + 1]` of the last three arrays."""

    offsets: Ids
    words: Ids
    linked: Floats
    together: Floats


def aligned_vectors(half: Half, units: Units) -> Matrix:
    """Return [unit, pivot word] the mean weight of their links."""
    return stack(half.workers.map(_mean_links, _Text.of(half), _blocks(units)), len(half.vocabulary))


def context_vectors(half: Half, units: Units, weigh: Weighing) -> Matrix:
    """Return [unit, pivot word] what `weigh` makes of the words in the units' segments."""
    text, word_segments = _Text.of(half), np.zeros(len(half.vocabulary))
    blocks = half.bitext.target.blocks(half.bitext.usable, "Counting pivot words")
    for words in half.workers.map(_words_of_segments, text, blocks):
        np.add.at(word_segments, words, 1.0)
    shared = text, weigh, Background(word_segments, half.size)
    return stack(half.workers.map(_weigh_contexts, shared, _blocks(units)), text.width)


def _blocks(units: Units) -> Iterator[tuple[Groups, Offsets]]:
    for first, stop in cut_blocks(units.spans.offsets, _BLOCK_SPANS):
        offsets = units.spans.offsets[first : stop + 1]
        yield Groups(offsets - offsets[0], units.spans.records[offsets[0] : offsets[-1]]), units.counts[first:stop]


def _mean_links(text: _Text, block: tuple[Groups, Offsets]) -> Matrix:
    linked, _, segments, _ = _count(text, *block, linked_only=True)
    return strongest(with_values(linked, linked.data / segments[row_of_cells(linked)]), _LINKED_WORDS)


def _weigh_contexts(shared: tuple[_Text, Weighing, Background], block: tuple[Groups, Offsets]) -> Matrix:
    text, weigh, background = shared
    return weigh(_count(text, *block, linked_only=False), background)


def _count(text: _Text, spans: Groups, occurrences: Offsets, linked_only: bool) -> PivotCounts:
    # Looked up here, the segments' bounds do not hold up the kernel with a cache miss for each.
    segments = spans.records["segment"]
    bounds = np.column_stack(
        [offsets[segments + end] for offsets in (text.offsets, text.links.offsets) for end in (0, 1)]
    )
    room, read = int((bounds[:, 1] - bounds[:, 0]).sum()), np.zeros(len(occurrences), np.int32)
    cells = _Cells(np.zeros(len(read) + 1, np.int32), np.empty(room, np.int32), *np.empty((2, room), np.float32))
    _count_words(spans, bounds, text, linked_only, np.full((text.width, 2), -1, np.int32), cells, read)
    linked, together = (
        sparse.csr_array(
            (values[: cells.offsets[-1]], cells.words[: cells.offsets[-1]], cells.offsets), (len(read), text.width)
        )
        for values in (cells.linked, cells.together)
    )
    return PivotCounts(linked, together, read, occurrences / np.maximum(spans.sizes, 1))


def _words_of_segments(text: _Text, block: Block) -> Ids:
    words = np.empty(len(block.ids), np.int32)
    return words[: _distinct_words(block, text.dimensions, np.full(text.width, -1, np.int32), words)]


@borrowing_kernel
def _distinct_words(block: Block, dimensions: Ids, seen_in: Ids, words: Ids) -> int:
    """List each usable segment's `words` once, and return how many there are. `seen_in` is [dimension] scratch."""
    count = 0
    for segment in range(len(block.usable)):
        for token in range(block.offsets[segment], block.offsets[segment + 1] if block.usable[segment] else 0):
            word = dimensions[block.ids[token]]
            if word >= 0 and seen_in[word] != segment:
                seen_in[word], words[count] = segment, word
                count += 1
    return count


@subkernel
def _note(word: int, weight: float, term: int, visit: int, last: Ids, cells: _Cells) -> None:
    """Count a word for a term. last[word] has its latest cell, and the latest visit to a segment that had it."""
    if last[word, 0] < cells.offsets[term]:
        cell = last[word, 0] = cells.offsets[term + 1]
        cells.words[cell], cells.linked[cell], cells.together[cell] = word, 0, 0
        cells.offsets[term + 1] += 1
    cells.linked[last[word, 0]] += weight
    cells.together[last[word, 0]] += last[word, 1] != visit
    last[word, 1] = visit


@borrowing_kernel
def _count_words(
    spans: Groups, bounds: Offsets, text: _Text, linked_only: bool, last: Ids, cells: _Cells, read: Ids
) -> None:
    """Fill `cells`, and read[term] with its number of segments. bounds[span, 4] delimits its tokens and its links."""
    links = text.links
    for term in range(len(read)):
        cells.offsets[term + 1], visit = cells.offsets[term], -1
        for n in range(spans.offsets[term], spans.offsets[term + 1]):
            span = spans.records[n]
            is_new = visit < 0 or span.segment != spans.records[visit].segment
            visit = n if is_new else visit
            read[term] += is_new
            for link in range(bounds[n, 2], bounds[n, 3]):
                if np.uint16(links.source[link] - span.start) < span.length:  # a place before the span wraps round
                    word = text.dimensions[text.ids[bounds[n, 0] + links.target[link]]]
                    if word >= 0:
                        _note(word, float(links.weight[link]), term, visit, last, cells)
            for token in range(bounds[n, 0], bounds[n, 1] if is_new and not linked_only else 0):
                word = text.dimensions[text.ids[token]]
                if word >= 0:
                    _note(word, 0.0, term, visit, last, cells)
