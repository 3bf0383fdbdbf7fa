"""The decided terms of one target language, and the judgement on a forbidden one."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from lexiloom.checker.finder import Finder, Sought
from lexiloom.checker.hits import LOOSE, TermLists, distinct, pair, widest
from lexiloom.checker.rewordings import Rewordings
from lexiloom.checker.rules import Rule
from lexiloom.core.arrays import Array, Offsets
from lexiloom.corpus.text import Text
from lexiloom.lang.compound_boundaries import Unspaced
from lexiloom.lang.folding import spelling_key

Span = tuple[int, int]


class Place(NamedTuple):
    """A term in a translation."""

    term: int
    begin: tuple[int, int]
    end: tuple[int, int]
    """A token, and a letter in it."""
    span: Span
    """The characters of the words that it is in."""


def places_of(text: Text, hits: Array) -> dict[int, list[Place]]:
    """Return by segment the terms that stand there word for word."""
    hits = hits[hits["flags"] & LOOSE == 0]
    spans = zip(text.starts[hits["first"]].tolist(), text.ends[hits["last"]].tolist(), strict=True)
    places: dict[int, list[Place]] = defaultdict(list)
    for (term, segment, first, start, last, end, _), span in zip(hits.tolist(), spans, strict=True):
        places[segment].append(Place(term, (first, start), (last, end), span))
    return places


class Target:
    """Terms go by their place in `texts`. `accepted`, `forbidden` and `tolerated` have some for each rule."""

    def __init__(self, language: str, rules: Sequence[Rule], banned: Sequence[str], bases: Mapping[str, str]) -> None:
        self.language = language
        numbers: dict[str, int] = defaultdict(count().__next__)
        self.accepted = [tuple(map(numbers.__getitem__, rule.accepted.get(language, ()))) for rule in rules]
        self._all_accepted = frozenset(numbers.values())
        self.forbidden = [tuple(map(numbers.__getitem__, rule.forbidden.get(language, ()))) for rule in rules]
        self.tolerated = [tuple(map(numbers.__getitem__, rule.tolerated.get(language, ()))) for rule in rules]
        self.banned = [numbers[text] for text in banned]
        self.texts = list(numbers)
        self.accepts, self.forbids = TermLists.of(self.accepted), TermLists.of(self.forbidden)
        verbs = {
            text
            for rule in rules
            if rule.is_verb
            for text in (*rule.accepted.get(language, ()), *rule.forbidden.get(language, ()))
        }
        self.finder = Finder(language, [Sought(text, text in verbs) for text in self.texts], lenient=True, bases=bases)
        self.rewordings = Rewordings(self.finder)
        is_unspaced = isinstance(self.finder.vocabulary.boundaries, Unspaced)
        self._hidden = self._hidden_pairs(rules if is_unspaced else ())

    def visible(self, *found: Array) -> Array:
        """Join hits, without those that are only the start or the end of a term that means something else."""
        hits = distinct(*found)
        if len(self._hidden):
            hits = hits[~np.isin(pair(hits["item"], hits["item"][widest(hits)]), self._hidden)]
        return hits

    def misused(
        self, translation: str, places: Sequence[Place], rule: int | None, others: Collection[int]
    ) -> Iterator[Place]:
        """Yield the terms that a rule forbids, or with None the banned ones, unless something accounts for them.

        `others` are the rules whose terms the source has too.
        """
        explained = {term for other in others for term in self.accepted[other]}
        if rule is not None:
            explained.update(term for other in others for term in self.tolerated[other])
        forbidden = self.banned if rule is None else self.forbidden[rule]
        allowed = () if rule is None else self.accepted[rule] + self.tolerated[rule]
        for place in (place for place in places if place.term in forbidden):
            around = [other for other in places if other.begin <= place.begin and place.end <= other.end]
            longer = (other.term for other in around if (other.begin, other.end) != (place.begin, place.end))
            twins = (self.texts[other.term] for other in around if other.term in allowed)
            if (
                explained.isdisjoint(other.term for other in around)
                and self._all_accepted.isdisjoint(longer)
                and all(self._is_spelt(translation[slice(*place.span)], self.texts[place.term], twin) for twin in twins)
            ):
                yield place

    def _hidden_pairs(self, rules: Sequence[Rule]) -> Offsets:
        """Pair a term with each that is one character longer and means something else: 文件 (file), 文件夹 (folder)."""
        meanings: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for rule, terms in zip(rules, self.accepted, strict=False):
            for term in terms:
                meanings[self.texts[term]].append((term, spelling_key(rule.term)))
        pairs = [
            (shorter[0][0], longer[0][0])
            for text, longer in meanings.items()
            for shorter in filter(None, map(meanings.get, (text[1:], text[:-1])))
            if not any(part in whole for _, part in shorter for _, whole in longer)
        ]
        return pair(*np.array(pairs, np.int64).reshape(-1, 2).T)

    def _is_spelt(self, found: str, forbidden: str, allowed: str) -> bool:
        """Tell whether text that is a form of two terms has the spelling of the forbidden one: Email, not E-Mail."""
        lower = self.finder.vocabulary.language.lower
        if lower(forbidden) != lower(allowed):
            found, forbidden, allowed = map(lower, (found, forbidden, allowed))
        return forbidden in found and (allowed not in found or len(forbidden) > len(allowed))
