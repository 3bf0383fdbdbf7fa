"""Working on the few segments that have a phrase, so that the answer comes while a person waits.

An excerpt is one block of the whole corpus in which every other segment is empty. So segments keep their numbers, and
the code that translates a termbase runs on it as it is.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, Bools, Hashes, Offsets, offsets_of
from lexiloom.core.ragged import enumerate_runs
from lexiloom.core.workers import Workers
from lexiloom.corpus.hashing import hash_strings
from lexiloom.terms.spans import Block, KeyIndex, Side, find_spans
from lexiloom.terms.translations import Bitext

_LONGEST_WORD = 80  # characters


class WordIndex:
    """Finds a phrase by the rarest of its words. Words with one key, such as the forms of a noun, count as one."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self._keys, self._kinds = np.unique(side.lexicon.keys, return_inverse=True)
        self._counts = np.bincount(self._kinds, np.bincount(side.text.ids, minlength=len(self._kinds)))

    def locate(self, key_text: str, longest: int) -> Array:
        """Return the `SPAN`s with the key of a text, as `spans.locate` does."""
        # The corpus may cut the text into words anywhere, but whichever way it does, one of them covers each place.
        size = len(key_text)
        pieces = [(a, b) for a in range(size) for b in range(a + 1, min(a + _LONGEST_WORD, size) + 1)]
        starts, ends = np.array(pieces, np.int64).reshape(-1, 2).T
        kinds = self._find(hash_strings([key_text[a:b] for a, b in pieces])[0])
        starts, ends, kinds = starts[kinds >= 0], ends[kinds >= 0], kinds[kinds >= 0]
        opening, closing = (np.bincount(places, self._counts[kinds], size + 1) for places in (starts, ends))
        place = np.argmin(np.cumsum(opening - closing)[: max(size, 1)])
        segments = self._having(kinds[(starts <= place) & (place < ends)])
        return self._spans(KeyIndex.of(hash_strings([key_text])[0], longest), segments)

    def count(self, index: KeyIndex, seen_in: Offsets, usable: Bools, word_counts: Array) -> Array:
        """Count keys in the usable segments, given segments that have them all, and the usable count of each word."""
        spans = self._spans(index, seen_in)
        phrases = spans[spans["length"] > 1]
        phrases = phrases[np.unique(phrases["group"], return_index=True)[1]]
        phrase, step = enumerate_runs(phrases["length"])
        kinds = self._kinds[
            self.side.text.ids[self.side.positions(phrases["segment"], phrases["start"])[phrase] + step]
        ]
        rarest = kinds[np.lexsort((self._counts[kinds], phrase))[step == 0]]
        segments, size = self._having(rarest), len(index.keys)
        as_phrases = np.bincount(self._spans(index, segments[usable[segments]])["group"], minlength=size)
        as_words = np.bincount(index.find(self.side.lexicon.keys) + 1, word_counts, size + 1)[1:]
        return np.maximum(as_phrases, as_words)

    def _find(self, keys: Hashes) -> Offsets:
        places = np.searchsorted(self._keys, keys)
        return np.where(np.append(self._keys, np.uint64(0))[places] == keys, places, -1)

    def _having(self, kinds: Offsets) -> Offsets:
        """Return the segments with a word of these kinds."""
        if not len(kinds):
            return np.empty(0, np.int64)
        text, marks = self.side.text, np.zeros(len(self._keys), np.bool_)
        marks[kinds] = True
        segments = np.searchsorted(text.offsets, np.flatnonzero(marks[self._kinds].take(text.ids)), "right") - 1
        return segments[np.diff(segments, prepend=-1) > 0]

    def _spans(self, index: KeyIndex, segments: Offsets) -> Array:
        return find_spans(self.side.words(), index, _block_of(self.side, segments))


@dataclass(frozen=True)
class IndexedBitext:
    whole: Bitext
    target: WordIndex

    @cached_property
    def word_counts(self) -> Array:
        """How often the usable segments have each word of the target."""
        text = self.whole.target.text
        return np.bincount(text.ids[self.whole.usable.repeat(np.diff(text.offsets))], minlength=len(text.words))

    def excerpt(self, segments: Offsets, most: int | None = None) -> "Excerpt":
        """Keep the usable ones of some segments, which are in order. Of more than `most`, keep an even sample."""
        whole, wanted = self.whole, segments[self.whole.usable[segments]]
        kept = wanted[np.arange(most) * len(wanted) // most] if most and len(wanted) > most else wanted
        offsets, places = _keeping(whole.links.offsets, kept)
        links = Links(offsets, whole.links.source[places], whole.links.target[places], whole.links.weight[places])
        usable = np.zeros_like(whole.usable)
        usable[kept] = True
        return Excerpt(whole.source, whole.target, links, usable, self, kept, len(kept) / max(len(wanted), 1))


@dataclass(frozen=True)
class Excerpt(Bitext):
    """Some segments of a bitext. What is measured on the whole of it stays the same."""

    of: IndexedBitext
    segments: Offsets
    sampled: float
    """The share of the wanted segments that it has."""

    @cached_property
    def stretch(self) -> float:
        return self.of.whole.stretch

    def blocks(self, action: str) -> Iterator[tuple[Block, Block, Links]]:
        yield *self._blocks, self.links

    def count_targets(self, index: KeyIndex, workers: Workers) -> Array:
        return self.of.target.count(index, self.segments, self.of.whole.usable, self.of.word_counts) * self.sampled

    @cached_property
    def _blocks(self) -> tuple[Block, Block]:
        return _block_of(self.source, self.segments), _block_of(self.target, self.segments)


def _block_of(side: Side, segments: Offsets) -> Block:
    text, (offsets, tokens) = side.text, _keeping(side.text.offsets, segments)
    return Block(text.ids[tokens], text.tags[tokens], offsets, offsets[1:] > offsets[:-1], 0, text.features[tokens])


def _keeping(offsets: Offsets, segments: Offsets) -> tuple[Offsets, Offsets]:
    """Return the offsets of a ragged array in which the other segments are empty, and the places of what is left."""
    sizes, own = np.zeros(len(offsets) - 1, np.int64), offsets[segments + 1] - offsets[segments]
    sizes[segments] = own
    kept = offsets_of(sizes)
    return kept, np.arange(kept[-1]) + (offsets[segments] - kept[segments]).repeat(own)
