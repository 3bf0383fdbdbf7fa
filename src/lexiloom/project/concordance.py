"""Any word or phrase in a project's text: where it stands, and what translates it there."""

import re
import threading
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Offsets
from lexiloom.core.ragged import Groups
from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.strings import Strings
from lexiloom.lang.roles import Role
from lexiloom.project.project import Project
from lexiloom.terms.candidates import NOUN_SHARE
from lexiloom.terms.canonical_form import name_terms
from lexiloom.terms.excerpts import IndexedBitext, WordIndex
from lexiloom.terms.extraction import LONGEST_QUERY
from lexiloom.terms.flags import FITS
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.predicates.reader import find_predicates
from lexiloom.terms.predicates.sources import PredicateTerms
from lexiloom.terms.predicates.translations import best_shares, extents, translate_predicates
from lexiloom.terms.spans import SPAN
from lexiloom.terms.termbase import Termbase, Translations
from lexiloom.terms.translations import Query, Selection, translate_terms

MOST_MATCHES = 5000
"""Of letters that are no whole words."""
_SURE_NOUN = 0.9  # with this share of its occurrences tagged as a noun phrase, nobody means a verb by it
_LEAST_ADJECTIVE = 0.1  # with a smaller share for its best translation, an adjective does better as a span


class Phrase(NamedTuple):
    """A phrase, and where one language's text has it in any inflection."""

    language: str
    text: str
    name: str
    """The form in which it is wanted, and its translations too."""
    is_plural: bool
    key_text: str
    longest: int
    spans: Array

    @property
    def fitting(self) -> int:
        """How often it is tagged as a noun phrase."""
        return int(np.count_nonzero(self.spans["flags"] & FITS))

    @property
    def is_noun(self) -> bool:
        return self.fitting >= max(NOUN_SHARE * len(self.spans), 1)

    @property
    def key(self) -> np.uint64:
        return np.uint64(hash_strings([self.key_text])[0][0])


class Translated(NamedTuple):
    name: str
    role: Role | None
    """Whether it was taken for a verb or an adjective."""
    spans: Array
    """Its `SPAN`s. Those of a verb have all its forms."""
    translations: Translations
    """Of this one term."""
    segments: Offsets
    """Those that had a say."""
    is_sample: bool


class Concordancer:
    """Keeps what one question has made ready, so that the next takes milliseconds."""

    def __init__(self, project: Project) -> None:
        self.project, self._workers = project, Threads(1)  # an excerpt is one block
        self._index = cache(lambda language: WordIndex(project.side(language)))
        self.bitext = cache(lambda source, target: IndexedBitext(project.bitext(source, target), self._index(target)))
        self._read: dict[str, PredicateTerms] = {}
        self._reading = threading.Lock()

    def prepare_verbs(self, language: str) -> None:
        """Do now what the first verb or adjective would wait for."""
        self._predicates(language).meant_by("-", 0)

    def _predicates(self, language: str) -> PredicateTerms:
        if language not in self._read:
            with self._reading:  # it takes seconds, and another thread may be at it
                if language not in self._read:
                    self._read[language] = PredicateTerms(find_predicates(self.project.side(language)))
        return self._read[language]

    def find(self, text: str, language: str) -> Phrase:
        index, tokens = self._index(language), encode(Strings.of([text]), language, self._workers)
        (key_text,), (is_plural,) = index.side.lexicon.key_texts(tokens)
        longest = min(max(LONGEST_TERM, 2 * len(tokens.ids) + 1), LONGEST_QUERY)
        spans = index.locate(key_text, longest) if len(tokens.ids) <= LONGEST_QUERY else np.empty(0, SPAN)
        return Phrase(language, text, text, bool(is_plural), key_text, longest, spans)

    def find_letters(self, text: str, language: str) -> Array:
        """Return the `SPAN`s of the words that have some text, as it is typed or with other capitals."""
        tokens, strings = self.project.text(language), self.project.memory.texts[language]
        found: list[tuple[int, int]] = []
        for spelling in dict.fromkeys([text, text.lower(), text.capitalize(), text.upper()]):
            matches = re.finditer(re.escape(spelling.encode()), strings.data.data)
            found += [(match.start(), len(spelling)) for match in islice(matches, MOST_MATCHES - len(found))]
        places, sizes = np.array(sorted(found), np.int64).reshape(-1, 2).T
        segments, spans = np.searchsorted(strings.offsets, places, "right") - 1, []
        columns = segments, strings.offsets[segments], places, sizes, *(tokens.offsets[segments + i] for i in (0, 1))
        for segment, origin, place, size, first, stop in zip(*(column.tolist() for column in columns), strict=True):
            start = len(str(strings.data.data[origin:place], "utf-8"))
            low = int(tokens.ends[first:stop].searchsorted(start, "right"))
            if (high := int(tokens.starts[first:stop].searchsorted(start + size))) > low:
                spans.append((0, segment, low, min(high - low, 255), 0))
        return np.array(list(dict.fromkeys(spans)), SPAN)

    def uninflected(self, phrase: Phrase) -> Phrase:
        """Name a noun phrase in its dictionary form. Other phrases stay as they were typed."""
        if not phrase.is_noun:
            return phrase
        spans = Groups(np.array([0, len(phrase.spans)]), phrase.spans)
        (name,), (is_plural,) = name_terms(self.project.side(phrase.language), spans)
        return phrase._replace(name=name, is_plural=bool(is_plural))

    def translate(
        self,
        phrase: Phrase,
        target: str,
        selection: Selection,
        sample: int | None = None,
        termbase: Termbase | None = None,
    ) -> Translated:
        """Find the best translations. If over `sample` segments have the phrase, ask `termbase`, or so many."""
        bitext, segments = self.bitext(phrase.language, target), np.unique(phrase.spans["segment"])
        if as_predicate := self._translate_predicate(phrase, bitext, selection, sample):
            return as_predicate
        segments, name = segments[bitext.whole.usable[segments]], phrase.name
        is_sample = sample is not None and len(segments) > sample
        if is_sample and termbase and (stored := _stored(termbase, phrase, target)):
            return Translated(name, None, phrase.spans, stored, segments, is_sample=False)
        query = Query(np.array([phrase.key]), np.array([phrase.is_noun]), np.array([phrase.is_plural]), phrase.longest)
        found = translate_terms(excerpt := bitext.excerpt(segments, sample), query, selection, self._workers)
        return Translated(name, None, phrase.spans, found, excerpt.segments, is_sample)

    def _translate_predicate(
        self, phrase: Phrase, bitext: IndexedBitext, selection: Selection, sample: int | None
    ) -> Translated | None:
        if phrase.fitting > _SURE_NOUN * len(phrase.spans):
            return None
        terms, source = self._predicates(phrase.language), bitext.whole.source
        if (meant := terms.meant_by(phrase.text, phrase.fitting)) is None:
            return None
        occurrences = terms.occurrences(np.array([meant]))
        segments, is_verb = occurrences.segments(source), occurrences.are_verbs[0]
        excerpt, target = bitext.excerpt(np.unique(segments), sample), self._predicates(bitext.whole.target.language)
        found = translate_predicates(excerpt, occurrences, target.predicates, selection)
        if best_shares(found)[0] <= (0 if is_verb else _LEAST_ADJECTIVE):
            return None
        spans = np.zeros(len(segments), SPAN)
        spans["segment"] = segments
        spans["start"], spans["length"] = extents(occurrences.tokens, source.text.offsets[segments])
        role = Role.VERB if is_verb else Role.ADJECTIVE
        return Translated(terms.predicates.name(meant), role, spans, found, excerpt.segments, excerpt.sampled < 1)


def _stored(termbase: Termbase, phrase: Phrase, target: str) -> Translations | None:
    """Return the translations of a noun that heads an entry."""
    rank = termbase.find(phrase.name) if phrase.language == termbase.languages[0] else None
    if rank is None or termbase.roles[row := termbase.rows[rank]] != Role.NOUN:
        return None
    found = termbase.translations[target]
    own = slice(*found.offsets[row : row + 2].tolist())
    evidence = found.evidence.select(np.arange(own.start, own.stop))
    evidence.records["group"] -= own.start
    offsets = np.array([0, own.stop - own.start])
    return Translations(offsets, found.forms[own], found.keys[own], found.confidences[own], evidence, found.shares[own])
