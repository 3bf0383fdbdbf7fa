"""What the word links of a project's corpus teach about a pair of languages, whatever has been decided."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.checker import context
from lexiloom.checker.context import USE_OF_TAG, Use
from lexiloom.checker.hits import pair
from lexiloom.core.arrays import (
    HASH_FACTOR,
    Array,
    Bools,
    Bytes,
    Floats,
    Ids,
    Offsets,
    cut_blocks,
    load_array,
    offsets_of,
    save_array,
)
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.lang.inflection import morphology_of
from lexiloom.lang.registry import language_of
from lexiloom.lang.tags import Tag
from lexiloom.terms.tables import Sums, add_up

_STEM_LETTERS, _INFLECTED_STEM_LETTERS, _STEM_SYLLABLES = 10, 6, 2
_FIRST_SYLLABLE = "\u3040"  # kana, Han and Hangul come after it
_BLOCK = 1 << 18
_BIGRAM_BITS = 20
_MOST_LESSONS = 2_000_000
"""About how many links the context model is shown."""
_IS_CONTENT = np.isin(list(Tag), (Tag.NOUN, Tag.PROPN, Tag.VERB, Tag.ADJ, Tag.ADV, Tag.PARTICIPLE, Tag.X, Tag.WORD))
_LOANED = 0.25
"""A word that is copied in more than this share of its links is a loanword, and no name or code."""
_OF_TARGET, _OF_SOURCE = 0.02, 0.1
"""A pair of stems is in the table if it has this share of the uses of either."""
_EVERYDAY, _EVERYDAY_SHARE = 30, 1e-4
"""A stem is an everyday one if the table fails to explain it this often, and in this share of all tokens."""


class LexicalTable(NamedTuple):
    """Target stem t translates the stems `sources[offsets[t] : offsets[t + 1]]`, which are in order."""

    offsets: Offsets
    sources: Ids
    strengths: Floats
    """By pair, as the next two are: the root of its Dice coefficient."""
    nouns: Floats
    """The share of the pair's links in which the translation is a noun."""
    verbs: Floats
    are_everyday: Bools
    """By target stem: whether translators often use it with no word in the source that calls for it."""


@dataclass(frozen=True)
class Knowledge:
    stems: list[str]
    """Of both languages. The table goes by their places here."""
    table: LexicalTable
    weights: Floats
    """Of the source's context model."""
    bigrams: Ids
    """By `bigram_slots`, how often the source has two stems in a row."""

    @classmethod
    def load(cls, folder: Path) -> "Knowledge":
        table = LexicalTable(*(load_array(folder / f"{name}.npy") for name in LexicalTable._fields))
        weights = load_array(folder / "weights.npy").reshape(-1, len(Use))
        return cls(Strings.load(folder / "stems").to_list(), table, weights, load_array(folder / "bigrams.npy"))

    def save(self, folder: Path) -> None:
        Strings.of(self.stems, folder / "stems")
        for name, array in (
            *self.table._asdict().items(),
            ("weights", self.weights.ravel()),
            ("bigrams", self.bigrams),
        ):
            save_array(folder / f"{name}.npy", array)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.stems, count()))

    @cached_property
    def letters(self) -> int:
        """The length that words were cut to."""
        return max(map(len, self.stems), default=1)

    def stems_in(self, text: Text) -> Ids:
        """Return the stem of each token, or -1."""
        return np.array([self.numbers.get(stem, -1) for stem in stems_of(text.words, self.letters)], np.int32)[text.ids]


def bigram_slots(stems: Ids, tokens: Array) -> Array:
    """Hash the stems of some tokens, each with that of the next."""
    nexts = stems[np.minimum(tokens + 1, len(stems) - 1)]
    return pair(stems[tokens], nexts + 1).astype(np.uint64) * HASH_FACTOR >> 64 - _BIGRAM_BITS


def stems_of(words: Iterable[str], letters: int) -> list[str]:
    """Cut words short, so that a Korean noun is the same with any particle, and a long compound with any ending."""
    return [word[:_STEM_SYLLABLES] if word >= _FIRST_SYLLABLE else word.lower()[:letters] for word in words]


def learn(source: Text, target: Text, links: Links, usable: Bools) -> Knowledge:
    corpus = _Corpus(source, target, links, usable)
    is_tagged = context.has_tagger(source.language) and len(links.source) > 0
    weights = corpus.weights() if is_tagged else context.untrained()
    return Knowledge(corpus.stems, corpus.table(), weights, corpus.bigrams())


class _Linked(NamedTuple):
    """Some sure links."""

    tokens: Offsets
    """In the source."""
    sources: Ids
    targets: Ids
    """The stems at their ends."""
    uses: Bytes
    """What the translator took the source word for."""
    are_content: Bools
    """Whether there is no function word at either end."""


class _Corpus:
    def __init__(self, source: Text, target: Text, links: Links, usable: Bools) -> None:
        self._source, self._target, self._links, self._usable = source, target, links, usable
        numbers: dict[str, int] = defaultdict(count().__next__)
        is_inflected = any(morphology_of(text.language).needs_lemmas for text in (source, target))
        letters = _INFLECTED_STEM_LETTERS if is_inflected else _STEM_LETTERS
        self._source_stems, self._target_stems = (
            np.fromiter(map(numbers.__getitem__, stems_of(text.words, letters)), np.int32) for text in (source, target)
        )
        self.stems = list(numbers)
        self._blocks = cut_blocks(links.offsets, _BLOCK)

    def table(self) -> LexicalTable:
        sums, size = add_up(_count_pairs(self._linked(*block)) for block in self._blocks), len(self.stems)
        pairs, places = np.unique(sums.keys // len(Use), return_inverse=True)
        by_use = np.zeros((len(pairs), len(Use)), np.float32)
        by_use[places, sums.keys % len(Use)] = sums.values
        targets, sources, counts = (pairs >> 32).astype(np.int32), pairs.astype(np.int32), by_use.sum(axis=1)
        source_counts = self._count_stems(self._source, self._source_stems)
        target_counts = self._count_stems(self._target, self._target_stems)
        is_repeated = counts > 1
        kept = (counts >= _OF_TARGET * target_counts[targets]) | (
            is_repeated & (counts >= _OF_SOURCE * source_counts[sources])
        )
        dice = 2 * counts / (source_counts[sources] + target_counts[targets])
        unexplained = target_counts - np.bincount(targets, counts * (kept & is_repeated), size)
        return LexicalTable(
            offsets=offsets_of(np.bincount(targets[kept], minlength=size)),
            sources=sources[kept],
            strengths=np.sqrt(dice[kept]).astype(np.float32),
            nouns=by_use[kept, Use.NOUN] / counts[kept],
            verbs=by_use[kept, Use.VERB] / counts[kept],
            are_everyday=unexplained > max(_EVERYDAY, _EVERYDAY_SHARE * target_counts.sum()),
        )

    def weights(self) -> Floats:
        blocks = self._blocks[:: len(self._links.source) // _MOST_LESSONS + 1]
        linked = _Linked(*map(np.concatenate, zip(*(self._linked(*block) for block in blocks), strict=True)))
        kept = linked.are_content
        tokens, sources, targets, uses = (
            linked.tokens[kept],
            linked.sources[kept],
            linked.targets[kept],
            linked.uses[kept],
        )
        are_copies = sources == targets
        are_loans = np.bincount(sources, are_copies) > _LOANED * np.bincount(sources)
        uses[are_copies & ~are_loans[sources]] = Use.OTHER
        return context.train(self._source, tokens, uses)

    def bigrams(self) -> Ids:
        stems = self._source_stems[self._source.ids[:_MOST_LESSONS]]
        slots = bigram_slots(stems, np.arange(len(stems))).astype(np.int64)
        return np.bincount(slots, minlength=1 << _BIGRAM_BITS).astype(np.int32)

    def _linked(self, first: int, stop: int) -> _Linked:
        source, target, links = self._source, self._target, self._links.block(first, stop).sure()
        segments = np.repeat(np.arange(first, stop), np.diff(links.offsets))
        kept = self._usable[segments]
        left, right = (source.offsets[segments] + links.source)[kept], (target.offsets[segments] + links.target)[kept]
        tags = np.where(target.tags[right] == Tag.WORD, source.tags[left], target.tags[right])
        are_content = _IS_CONTENT[source.tags[left]] & _IS_CONTENT[tags]
        if language_of(target.language).has_light_verbs:  # a noun with a verb's ending is a verb: 인쇄합니다
            after = np.minimum(right + 1, len(target.ids) - 1)
            tags[(target.tags[after] == Tag.VERB) & (target.starts[after] == target.ends[right])] = Tag.VERB
        stems = self._source_stems[source.ids[left]], self._target_stems[target.ids[right]]
        return _Linked(left, *stems, USE_OF_TAG[tags], are_content)

    def _count_stems(self, text: Text, stems: Ids) -> Offsets:
        """Count each stem in the segments that were aligned."""
        counts = np.zeros(len(self.stems), np.int64)
        for first, stop in cut_blocks(text.offsets, 8 * _BLOCK):
            offsets = text.offsets[first : stop + 1]
            words = text.ids[offsets[0] : offsets[-1]][self._usable[first:stop].repeat(np.diff(offsets))]
            counts += np.bincount(stems[words], minlength=len(counts))
        return counts


def _count_pairs(linked: _Linked) -> Sums:
    keys, counts = np.unique(pair(linked.targets, linked.sources) * len(Use) + linked.uses, return_counts=True)
    return Sums(keys.astype(np.uint64), counts, np.zeros(len(keys), np.int32))
