"""Finding a list of terms in a text, by the keys that extraction uses too."""

import contextvars
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexiloom.checker.hits import HIT, WORD_END, distinct
from lexiloom.checker.vocabulary import TermVocabulary
from lexiloom.core.arrays import Array, Bools
from lexiloom.core.ragged import Groups
from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.registry import language_of
from lexiloom.terms.spans import Block, KeyIndex, find_keys

_PERCENT = re.compile(r"(%[0-9]?)-(?=[A-Z][^\W\dA-Z])")  # in "50 %-Marke", %-M is no placeholder
_MOST_READINGS = 4
_SHORT_NOUN = 2
"""A word of so few letters may end like a verb by chance: 람다 (lambda)."""
_SPARE_TOKENS = 2
"""How many more tokens than a term it may have in a text: articles, and spaces within its words."""
_MOST_JOINED = 3
"""So many words may be written as one."""


class Sought(NamedTuple):
    text: str
    is_verb: bool = False


def read(segments: Sequence[str], language: str, *, tagged: bool = False) -> Text:
    """Tokenise segments for a `Finder`, with no progress shown."""
    code = "und" if language_of(language).boundaries.reads_spaced_words else language
    segments = [_PERCENT.sub(r"\1 ", text) if "%" in text else text for text in segments]
    return contextvars.Context().run(encode, Strings.of(segments), code, Threads(1), tagged=tagged)


class Finder:
    """Finds terms word for word, in any form and however they are spaced. A term goes by its place in the list."""

    def __init__(
        self, language: str, terms: Sequence[Sought], lenient: bool, bases: Mapping[str, str] | None = None
    ) -> None:
        self.vocabulary = vocabulary = TermVocabulary(language, lenient, bases or {})
        marker, self.terms, self._lenient = vocabulary.language.infinitive_marker, terms, lenient
        self._texts = [term.text.removeprefix(marker) if term.is_verb else term.text for term in terms]
        text = read(self._texts, language)
        ids = text.ids.tolist()
        self.words = [[text.words[word] for word in ids[a:b]] for a, b in pairwise(text.offsets.tolist())]
        """By term."""
        for term, words in zip(terms, self.words, strict=True):
            if term.is_verb and vocabulary.language.has_light_verbs and len(words) > 1 and len(words[-1]) <= 2:
                del words[-1]  # 選択する is found by its noun
        self._keys = ["".join(map(vocabulary.key, words)) for words in self.words]
        self._by_key: dict[str, list[int]] = defaultdict(list)
        for number, (term, words, key) in enumerate(zip(terms, self.words, self._keys, strict=True)):
            if key:
                self._by_key[key].append(number)
                suffix = vocabulary.language.verbs.suffix  # adjectives have it too, and are conjugated
                is_conjugated = bool(suffix) and len(term.text) > _SHORT_NOUN and term.text.endswith(suffix)
                self._learn(words, term.is_verb or is_conjugated or vocabulary.morphology.is_infinitive(term.text))
        self.twins = _twins([spelling_key(vocabulary.language.fold(text)) for text in self._texts])
        """By term, those that differ from it only in case, spaces, hyphens or marks. Most terms have none."""
        longest = max(map(len, self.words), default=0)
        self._index = KeyIndex.of(hash_strings(self._keys)[0], min(2 * longest + _SPARE_TOKENS, 255))

    def find(self, text: Text) -> Array:
        """Return a `HIT` for each term that is one or more whole words, in text order."""
        words = self.vocabulary.read(text.words)
        block = Block(text.ids, text.tags, text.offsets, np.ones(len(text), np.bool_), 0, text.features)
        # A word may be a form of several words of terms, and each pass takes it for the next of them.
        passes = min(max((len(word.keys) for word in words), default=1), _MOST_READINGS)
        keys = ([word.keys[min(reading, len(word.keys) - 1)] for word in words] for reading in range(passes))
        spans = np.concatenate([find_keys(*hash_strings(own), self._index, block) for own in keys])
        hits = np.zeros(len(spans), HIT)
        hits["item"], hits["segment"], hits["end"] = spans["group"], spans["segment"], WORD_END
        hits["first"] = text.offsets[spans["segment"]] + spans["start"]
        hits["last"] = hits["first"] + spans["length"] - 1
        return self.as_spelt(text, distinct(hits))

    def find_inside(self, text: Text, segments: Bools, terms: Iterable[int] | None = None) -> Array:
        """Return a `HIT` for each term, of some or of all, that is a part of a word in the marked segments."""
        wanted: Collection[str] = self._by_key if terms is None else {self._keys[term] for term in terms}
        owners = np.repeat(np.arange(len(text)), np.diff(text.offsets))
        tokens = np.flatnonzero(segments[owners])
        ids, kinds = np.unique(text.ids[tokens], return_inverse=True)
        found = [
            [(term, *place) for key, *place in self.vocabulary.parts(word.folded, wanted) for term in self._by_key[key]]
            for word in self.vocabulary.read(text.words[word] for word in ids.tolist())
        ]
        places, rows = Groups.of([range(len(parts)) for parts in found]).expand(kinds)
        hits = np.zeros(len(rows), HIT)
        table = np.array([part for parts in found for part in parts], np.int32).reshape(-1, 3)
        hits["item"], hits["start"], hits["end"] = table[rows].T
        hits["first"] = hits["last"] = tokens[places]
        hits["segment"] = owners[hits["first"]]
        return self.as_spelt(text, hits)

    def as_spelt(self, text: Text, hits: Array) -> Array:
        """Drop the hits of a term where the text is spelt more like one of its twins: mW and MW."""
        kept = np.ones(len(hits), np.bool_)
        for number in np.flatnonzero(np.isin(hits["item"], list(self.twins))).tolist():
            term, segment, first, _, last, *_ = hits[number].tolist()
            found = text.segments[segment][text.starts[first] : text.ends[last]]
            likeness = {twin: self._likeness(self._texts[twin], found) for twin in self.twins[term]}
            kept[number] = likeness[term] == max(likeness.values())
        spelt: Array = hits[kept]
        return spelt

    def _likeness(self, term: str, found: str) -> int:
        """A translation may have a capital where it starts a sentence, or none where it ends a compound."""
        lower = self.vocabulary.language.lower
        is_plain = term[1:] == lower(term[1:])
        term, found = term.replace(" ", ""), found.replace(" ", "")
        but_for_capital = is_plain and lower(term[0]) + term[1:] in lower(found[0]) + found[1:]
        exactly = term in found or (but_for_capital and self._lenient)
        return 4 * exactly + 2 * (exactly or but_for_capital) + (lower(term) in lower(found))

    def _learn(self, words: Sequence[str], is_verb: bool) -> None:
        vocabulary, (*others, last) = self.vocabulary, words
        for word in others:
            vocabulary.add(word, is_verb=is_verb)
        vocabulary.add(last, is_verb=is_verb, is_noun=vocabulary.language.capitalises_nouns and last[0].isupper())
        if 1 < len(words) <= _MOST_JOINED and vocabulary.language.linkers.keys().isdisjoint(words):
            vocabulary.add(last, before="".join(map(vocabulary.name, others)))


def _twins(keys: Sequence[str]) -> dict[int, list[int]]:
    groups: dict[str, list[int]] = defaultdict(list)
    for term, key in enumerate(keys):
        groups[key].append(term)
    return {term: group for group in groups.values() if len(group) > 1 for term in group}
