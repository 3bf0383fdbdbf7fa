"""Whether a translation has a term in another shape: inside a compound, written out, or with other words between."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexiloom.checker.finder import Finder
from lexiloom.checker.hits import HIT, LOOSE, WORD_END
from lexiloom.checker.vocabulary import TermVocabulary
from lexiloom.core.arrays import Array, offsets_of
from lexiloom.corpus.text import Text
from lexiloom.lang import compounds
from lexiloom.lang.compound_boundaries import Fit
from lexiloom.lang.tags import Tag

_GAP = 3
"""Words that may come between two words of a translation: nom [complet] du [nouveau] fichier."""
_CLAUSE = 20
"""The same for a verb and its particle."""
_JOINT = 2
"""Letters that may come between them within one word."""
_STOPS = frozenset(".;!?。；！？")
_IS_WORD = np.array([tag not in (Tag.PUNCT, Tag.SYM, Tag.CODE) for tag in Tag])
_HALF_WORD = re.compile(r"\w-[ ,/)]|[ /]-\w")
_FIRST_HALF = re.compile(r"(?<!\w)(\w+)-(?=((?:[ ,/)]+[\w.-]+){1,4}))")
_SECOND_HALF = re.compile(r"(?<!\w)(?=([\w-]+)(?:,| [\w.]+| ?/) ?-(\w+))")


class _Part(NamedTuple):
    """A word of a wording."""

    keys: frozenset[str]
    """A word of the text is a form of it if it has one of these."""
    forms: tuple[str, ...] = ()
    stems: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    """Each form and stem starts with one of these."""


class _Wording(NamedTuple):
    parts: Sequence[_Part]
    gap: int = 0
    is_reworded: bool = False


class _Place(NamedTuple):
    start: int
    end: int
    """In the letters of the text."""
    first: int
    last: int
    """Tokens."""
    is_open: bool
    """Whether the word goes on with more than an ending."""


class Rewordings:
    """Looks for one term in one segment at a time, which is needed only where the `Finder` has not found it."""

    def __init__(self, finder: Finder) -> None:
        self._finder, self._vocabulary, self._language = finder, finder.vocabulary, finder.vocabulary.language
        self._any_linker = _Part(
            frozenset(map(self._vocabulary.key, [*self._language.linkers, *self._language.rewording_linkers]))
        )
        self._wordings: dict[tuple[int, bool], list[_Wording]] = {}

    def find(self, text: Text, accepted: Array, forbidden: Array) -> Array:
        """Return `HIT`s of terms in the segments that want them. A forbidden one counts only in its own wording."""
        letters, hits = _Letters(text, self._vocabulary), list[tuple[int, ...]]()
        wanted = dict.fromkeys(forbidden[["segment", "item"]].tolist(), 0) | Counter(
            accepted[["segment", "item"]].tolist()
        )
        for (segment, term), times in wanted.items():
            found = [place for wording in self._wordings_of(term, False) for place in letters.find(wording, segment)]
            if len({place[2] for place in found}) < times:
                found += (
                    place for wording in self._wordings_of(term, True) for place in letters.find(wording, segment)
                )
            hits += ((term, segment, *place) for place in found)
        return self._finder.as_spelt(text, np.array(hits, HIT))

    def is_elided(self, term: int, segment: str) -> bool:
        """Tell whether a compound stands in two halves, as Eingabedatei does in "Ein- und Ausgabedatei"."""
        word, *others = self._finder.words[term] or [""]
        if others or not self._language.has_compounds or not _HALF_WORD.search(segment):
            return False
        segment, word = self._language.fold(segment), self._vocabulary.name(word)[: compounds.LONGEST_COMPOUND]
        firsts, seconds = _FIRST_HALF.findall(segment), _SECOND_HALF.findall(segment)
        for cut in 0, *range(2, len(word) - 2):
            laters = [later for half, later in firsts if cut and half.endswith(word[:cut])]
            laters += (half for earlier, half in seconds if word[:cut] in earlier)
            if laters and any(form in later for form in self._vocabulary.inflect(word[cut:])[0] for later in laters):
                return True
        return False

    def _wordings_of(self, term: int, are_reworded: bool) -> list[_Wording]:
        if (term, are_reworded) not in self._wordings:
            first, *rest = map(self._language.lower, self._finder.words[term] or ["-"])
            words = [first, *filter(self._vocabulary.key, rest)]  # without articles
            if are_reworded:
                wordings = list(self._reworded(words, self._finder.terms[term].is_verb))
            else:
                wordings = [_Wording([self._part(first, *rest)]), _Wording(list(map(self._part, words)), _GAP)]
            self._wordings[term, are_reworded] = wordings if rest or are_reworded else wordings[:1]
        return self._wordings[term, are_reworded]

    def _reworded(self, words: Sequence[str], is_verb: bool) -> Iterator[_Wording]:
        """Yield a compound as a phrase, and a phrase as a compound."""
        language, vocabulary, part = self._language, self._vocabulary, self._part
        linkers = [place for place, word in enumerate(words[1:-1], 1) if word in language.linkers]
        if verb := is_verb and vocabulary.without_particle(words[-1]):
            yield _Wording(
                [part(verb), _Part(frozenset([vocabulary.key(words[-1].removesuffix(verb))]))], _CLAUSE, True
            )
        elif language.has_postpositions and linkers:
            yield _Wording([part(word) for word in words if word not in language.linkers], _GAP, True)
        elif len(words) == 2 and vocabulary.morphology.adjectives_take_number:  # pistes et bus actifs
            yield _Wording([part(words[0]), part(vocabulary.morphology.masculine(words[1]))], _GAP, True)
        elif linkers == [1] and (language.has_compounds or language.head_is_last):
            yield _Wording([*map(part, words[2:]), part(words[0])], 0, True)
        if len(words) == 2 and all(re.fullmatch(language.pattern, order) for order in ("AN", "NA")):
            yield _Wording([part(words[1]), part(words[0])], 0, True)  # an adjective may stand on either side
        for modifier, head in () if linkers else self._halves(words):
            yield _Wording([part(*modifier), part(*head)], 0, True)
            if not language.has_postpositions:
                yield _Wording([part(*head), self._any_linker, part(*modifier)], _GAP, True)

    def _halves(self, words: Sequence[str]) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
        if len(words) == 1 and self._language.has_compounds:
            found = compounds.readings(words[0], self._vocabulary.boundaries.is_word, self._language.joints)
            yield from (([modifier], [head]) for modifier, head in found)
        elif self._language.rewording_linkers and not self._language.has_compounds:
            yield from ((words[:cut], words[cut:]) for cut in range(1, len(words)))

    def _part(self, *words: str) -> _Part:
        """Take some words for one, of which the last inflects."""
        keys = frozenset(["".join(map(self._vocabulary.key, words))]) - {""}
        if len(words) == 1 and words[0] in self._language.linkers:
            return _Part(keys)
        before = self._language.fold("".join(words[:-1]))
        forms, stems = (
            tuple(sorted({spelt for form in own for spelt in (before + form, (before + form).replace("-", ""))} - {""}))
            for own in self._vocabulary.inflect(words[-1])
        )
        roots = tuple(form for form in forms + stems if not form[:-1].startswith(forms + stems))
        return _Part(keys & self._vocabulary.irregular, forms, stems, roots)


class _Letters:
    """The words of a text, folded and run together, since spacing varies."""

    def __init__(self, text: Text, vocabulary: TermVocabulary) -> None:
        words = vocabulary.read(text.words)
        self._vocabulary, self._words = vocabulary, [words[word] for word in text.ids.tolist()]
        self._letters = "".join([word.folded for word in self._words])
        lengths = np.array([len(word.folded) for word in words], np.int64)
        counts = np.array([bool(word.keys[0]) for word in words], np.bool_)[text.ids]
        stops = np.array([word.folded in _STOPS for word in words], np.bool_)[text.ids]
        self._offsets, self._starts = text.offsets.tolist(), offsets_of(lengths[text.ids]).tolist()
        self._tokens_before = offsets_of(counts)
        self._words_before = offsets_of(np.where(stops, _CLAUSE + 1, counts & _IS_WORD[text.tags]))

    def find(self, wording: _Wording, segment: int) -> Iterator[tuple[int, int, int, int, int]]:
        """Yield the rest of a `HIT` for each place that has a wording."""
        places = []
        for part in wording.parts:
            places.append(self._places(part, segment))
            if not places[-1]:
                return
        for opening in places[0]:
            previous, is_loose = opening, wording.is_reworded
            for later in places[1:]:
                place = next((place for place in later if self._follows(previous, place, wording)), None)
                if not place:
                    break
                previous, is_loose = place, is_loose or self._are_apart(previous, place)
            else:
                end = previous.end - self._starts[previous.last] if previous.is_open else WORD_END
                yield opening.first, opening.start - self._starts[opening.first], previous.last, end, LOOSE * is_loose

    def _places(self, part: _Part, segment: int) -> list[_Place]:
        letters, starts, (first, stop) = self._letters, self._starts, self._offsets[segment : segment + 2]
        places = [
            _Place(starts[token], starts[token + 1], token, token, False)
            for token, word in enumerate(self._words[first:stop] if part.keys else (), first)
            if not part.keys.isdisjoint(word.keys)
        ]
        for root in part.roots:
            start = starts[first] - 1
            while (start := letters.find(root, start + 1, starts[stop])) >= 0:
                forms = [form for form in part.forms + part.stems if letters.startswith(form, start, starts[stop])]
                places += filter(None, [self._place(start, start + len(form), form in part.stems) for form in forms])
        return sorted(places)

    def _place(self, start: int, end: int, is_stem: bool) -> _Place | None:
        starts = self._starts
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1) - 1
        offset, stop = starts[first], starts[last + 1]
        if is_stem and end == stop and self._vocabulary.morphology.lists_forms:
            return None
        before, after = self._vocabulary.fits(self._letters[offset:stop], start - offset, end - offset)
        return _Place(start, end, first, last, after < Fit.WHOLE) if before and after else None

    def _follows(self, previous: _Place, place: _Place, wording: _Wording) -> bool:
        if previous.is_open or place.first <= previous.last:
            return place.first == previous.last and 0 <= place.start - previous.end <= _JOINT
        between = self._words_before[place.first] - self._words_before[previous.last + 1]
        if between and (conjunctions := self._vocabulary.language.conjunctions):
            words = self._words[previous.last + 1 : place.first]
            between += _CLAUSE * conjunctions.isdisjoint(word.folded for word in words)
        # Away from its neighbour, a word that only modifies another belongs to that: Name der Dateivorlage.
        is_taken = place.is_open and (self._are_apart(previous, place) or (wording.is_reworded and wording.gap > 0))
        return bool(between <= wording.gap) and not is_taken

    def _are_apart(self, previous: _Place, place: _Place) -> bool:
        return bool(self._tokens_before[place.first] > self._tokens_before[previous.last + 1])
