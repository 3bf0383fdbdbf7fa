"""Terms as vectors over the words of the pivot language."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, Floats, Hashes, Ids, Offsets, cut_blocks, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.workers import Workers
from lexiloom.pivot.candidates import Units, find_units
from lexiloom.pivot.matrices import Matrix, matrix_of, normalised, row_of_cells, stack, strongest, with_values
from lexiloom.terms.lexicon import BY_TAG, Lexicon
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.tables import Groups
from lexiloom.terms.translations import Bitext
from lexiloom.text.forms import spelling_key
from lexiloom.text.grammar import Role

_BLOCK_SPANS = 40_000
_LINKED_WORDS, _CONTEXT_WORDS = 12, 100  # the strongest dimensions are kept; the others hardly move a cosine
_CONTENT_SHARE = 0.5


class _Text(NamedTuple):
    """The pivot side of a corpus, as the kernel sees it."""

    ids: Ids
    offsets: Offsets
    dimensions: Ids
    links: Links


class Counts(NamedTuple):
    """[term, pivot word] for a block of terms. The two matrices have the same cells."""

    linked: Matrix
    """The weight of the links between the two."""
    together: Matrix
    """The segments that have both."""
    segments: Array
    """[term] the segments that were read."""
    scale: Array
    """[term] its occurrences in the corpus for each one that was read."""


@dataclass(frozen=True)
class Half:
    """One of the two corpora. Its `bitext` leads from its own language to the pivot."""

    bitext: Bitext
    kinds: Ids
    """[word of this corpus's pivot text] its index in `vocabulary`."""
    vocabulary: list[str]
    """The pivot words of both corpora, without inflection."""
    is_content: Array
    """[index in `vocabulary`] whether it is a noun, verb, adjective or adverb."""
    workers: Workers

    def units(self, keys: Hashes, most: int, longest: int = LONGEST_TERM) -> Units:
        return find_units(self.bitext.source, self.bitext.usable, keys, most, self.workers, longest)

    def components(self, most: int) -> tuple[Units, Offsets]:
        """Return the single words of the own language, and the place of each word of the text among them."""
        keys, places = np.unique(self.bitext.source.lexicon.keys, return_inverse=True)
        return self.units(keys, most, longest=1), places

    def aligned_vectors(self, units: Units) -> Matrix:
        """Return [unit, pivot word] the mean weight of their links."""
        return self.vectors(units, _mean_links, linked_only=True)

    def context_vectors(self, units: Units) -> Matrix:
        """Return [unit, pivot word] their chi-square association over segments, each row of length 1."""
        return self.vectors(units, _associations)

    def vectors(self, units: Units, weigh: Callable[["Half", Counts], Matrix], linked_only: bool = False) -> Matrix:
        ranges = cut_blocks(units.spans.offsets, _BLOCK_SPANS)
        blocks = (units.select(np.arange(first, stop)) for first, stop in ranges)
        return stack(self.workers.map(_weigh_block, (self, weigh, linked_only), blocks), len(self.vocabulary))

    @cached_property
    def dimensions(self) -> Ids:
        """`kinds`, with -1 for a function word."""
        return np.where(self.is_content[self.kinds], self.kinds, -1).astype(np.int32)

    @cached_property
    def size(self) -> int:
        return int(self.bitext.usable.sum())

    @cached_property
    def word_segments(self) -> Array:
        """[pivot word] the segments that have it."""
        counts, pivot = np.zeros(len(self.vocabulary)), self.bitext.target
        for first, stop in pivot.ranges():
            block = pivot.block(first, stop, self.bitext.usable)
            segments = np.repeat(np.arange(stop - first), np.diff(block.offsets))
            found = matrix_of(block.usable[segments], segments, self.kinds[block.ids], (stop - first, len(counts)))
            counts += np.bincount(found.indices, found.data > 0, len(counts))
        return counts


def join_halves(first: Bitext, second: Bitext, workers: Workers) -> tuple[Half, Half]:
    """Give two corpora one pivot vocabulary. Each has its own idea of a word's base, so spellings decide."""
    lexicons = first.target.lexicon, second.target.lexicon
    spellings = [[spelling.lower() for spelling in lexicon.spellings] for lexicon in lexicons]
    # Both directions must agree, so where the corpora differ the choice does not go by their order.
    own, other = (
        dict(zip(words, lexicon.bases, strict=True)) for words, lexicon in zip(spellings, lexicons, strict=True)
    )
    bases = own | {word: min(base, own.get(word, base)) for word, base in other.items()}
    places: dict[str, tuple[int, str]] = {}
    kind_of = {word: places.setdefault(spelling_key(base), (len(places), base))[0] for word, base in bases.items()}
    kinds = [np.array([kind_of[word] for word in words], np.int32) for words in spellings]
    votes = sum(
        np.bincount(k, _content_votes(lexicon), len(places)) for k, lexicon in zip(kinds, lexicons, strict=True)
    )
    shared = [base for _, base in places.values()], np.asarray(votes) > 0, workers
    return Half(first, kinds[0], *shared), Half(second, kinds[1], *shared)


def chi_square(both: Array, term: Array, word: Array, total: int) -> Array:
    """Pearson's statistic for the segments with a term, with a word, and with both. 0 if the two avoid each other."""
    excess = np.maximum(both * total - term * word, 0)
    statistic: Array = total * excess**2 / np.maximum(term * word * (total - term) * (total - word), 1)
    return statistic


def _content_votes(lexicon: Lexicon) -> Array:
    """For each word, how many more of its occurrences have content than have none."""
    totals = lexicon.role_counts.sum(1)
    by_tag = lexicon.role_counts[:, : Role.NUMBER].sum(1)
    content = np.where(lexicon.roles == BY_TAG, by_tag, totals * (lexicon.roles < Role.NUMBER))
    votes: Array = (content - _CONTENT_SHARE * totals) * lexicon.is_first
    return votes


def _mean_links(half: Half, counts: Counts) -> Matrix:
    rows = row_of_cells(counts.linked)
    return strongest(with_values(counts.linked, counts.linked.data / counts.segments[rows]), _LINKED_WORDS)


def _associations(half: Half, counts: Counts) -> Matrix:
    rows, word = row_of_cells(counts.together), half.word_segments[counts.together.indices]
    both = np.minimum(counts.together.data * counts.scale[rows], word)
    values = chi_square(both, np.minimum(counts.segments * counts.scale, half.size)[rows], word, half.size)
    return normalised(strongest(with_values(counts.together, values), _CONTEXT_WORDS))


def _weigh_block(shared: tuple[Half, Callable[[Half, Counts], Matrix], bool], units: Units) -> Matrix:
    half, weigh, linked_only = shared
    pivot, spans, width = half.bitext.target.text, units.spans, len(half.vocabulary)
    segments = spans.records["segment"]
    room = int(np.minimum(spans.sums(pivot.offsets[segments + 1] - pivot.offsets[segments]), width).sum())
    sizes, read = np.zeros((2, len(units.keys)), np.int32)
    found = _Found(sizes, read, np.empty(room, np.int32), np.empty(room, np.float32), np.empty(room, np.float32))
    text = _Text(pivot.ids, pivot.offsets, half.dimensions, half.bitext.links)
    used = _count_words(spans, text, linked_only, np.full(width, -1, np.int64), np.full(width, -1, np.int64), found)
    layout = found.words[:used], offsets_of(found.sizes).astype(np.int32)
    linked, together = (
        sparse.csr_array((values[:used], *layout), (len(units.keys), width))
        for values in (found.linked, found.together)
    )
    return weigh(half, Counts(linked, together, found.segments, units.counts / np.maximum(spans.sizes, 1)))


class _Found(NamedTuple):
    sizes: Ids
    """[term] how many cells it has. The cells of all terms follow each other in the last three arrays."""
    segments: Ids
    words: Ids
    linked: Floats
    together: Floats


@kernel
def _count_words(
    spans: Groups, text: _Text, linked_only: bool, cell_of: Offsets, seen_at: Offsets, found: _Found
) -> int:
    """Fill `found`, and return the number of cells. The scratch arrays say of a word where it was last counted."""
    used, links = 0, text.links
    for term in range(len(found.sizes)):
        first_cell, visit = used, -1
        for n in range(spans.offsets[term], spans.offsets[term + 1]):
            span = spans.records[n]
            if visit < 0 or span.segment != spans.records[visit].segment:
                visit = n
                found.segments[term] += 1
            first, link = text.offsets[span.segment], links.offsets[span.segment]
            link_count = links.offsets[span.segment + 1] - link
            # The steps go through the segment's links, and then through its words.
            for step in range(link_count + (0 if linked_only else text.offsets[span.segment + 1] - first)):
                is_link = step < link_count
                if is_link and not span.start <= links.source[link + step] < span.start + span.length:
                    continue
                word = text.dimensions[text.ids[first + (links.target[link + step] if is_link else step - link_count)]]
                if word < 0:
                    continue
                if cell_of[word] < first_cell:
                    cell_of[word], found.words[used], found.linked[used], found.together[used] = used, word, 0, 0
                    used += 1
                if is_link:
                    found.linked[cell_of[word]] += links.weight[link + step]
                if seen_at[word] != visit:
                    seen_at[word] = visit
                    found.together[cell_of[word]] += 1
        found.sizes[term] = used - first_cell
    return used
