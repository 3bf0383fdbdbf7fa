"""The text of a job, and the places at which it has terms: those of a list, and its own."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.checker.exemptions import is_exempt
from lexiloom.checker.finder import Finder, Sought, read
from lexiloom.checker.hits import distinct
from lexiloom.checker.rules import Rule
from lexiloom.core.arrays import Array
from lexiloom.core.workers import Workers
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.formats.entries import Example, Quote
from lexiloom.formats.segments import Segment
from lexiloom.lang.registry import language_of
from lexiloom.lang.roles import Role
from lexiloom.project.untranslated import first_of_each_kind
from lexiloom.terms.candidates import find_candidates
from lexiloom.terms.canonical_form import name_terms
from lexiloom.terms.extraction import best_of_each_spelling
from lexiloom.terms.features import profile_candidates, translation_features
from lexiloom.terms.grouping import group_records
from lexiloom.terms.projection import guess_roles
from lexiloom.terms.ranking import score
from lexiloom.terms.spans import KeyIndex, Side, locate
from lexiloom.terms.termbase import IDEAL_EXAMPLE, commonest_forms
from lexiloom.terms.vocabulary import build_lexicon

Place = tuple[int, int, int]
"""A segment, and the characters from and to which a term stands in it."""


class OwnTerm(NamedTuple):
    """A candidate, as the job's text alone shows it."""

    text: str
    score: float
    role: Role
    places: list[Place]


class Job:
    def __init__(
        self, segments: Sequence[Segment], language: str, workers: Workers, paths: Sequence[Path] = ()
    ) -> None:
        self.language, self.segments, self.paths, self._workers = language, segments, paths, workers
        self._texts = [segment.texts[language] for segment in segments]
        self.text = encode(Strings.of(self._texts), language, workers)

    def find(self, rules: Sequence[Rule]) -> list[list[Place]]:
        """Return where each rule's term stands, in any inflection, and also as a part of a compound."""
        places: list[list[Place]] = [[] for _ in rules]
        if not rules:
            return places
        finder = Finder(self.language, [Sought(rule.term, rule.is_verb) for rule in rules], lenient=False)
        text, has_parts = self._untagged, language_of(self.language).has_parts
        hits = distinct(finder.find(text), finder.find_inside(text, np.full(len(text), has_parts)))
        for item, place in zip(
            hits["item"].tolist(), _places(text, hits["segment"], hits["first"], hits["last"]), strict=True
        ):
            rule = rules[item]
            if not (rule.is_name and is_exempt(rule, self.language, self._texts[place[0]], place[1:], "")):  # IT, it
                places[item].append(place)
        return places

    def own_terms(self) -> Iterator[OwnTerm]:
        """Yield every candidate, best first. Repeated segments count among its places, but not towards its score."""
        text, side = self.text, Side(self.text, build_lexicon(self.text))
        side = side if language_of(self.language).is_tagged else Side(text, guess_roles(text, side.lexicon))
        candidates = find_candidates(side, first_of_each_kind(text), 1, self._workers, any_class=True)
        if not (count := len(candidates.keys)):
            return
        profile, (names, _) = profile_candidates(side, candidates, by_topic=True), name_terms(side, candidates.spans)
        scores = score(profile.features | translation_features([], profile.counts, []))
        rows, owners = best_of_each_spelling(names, scores, np.ones(count, np.bool_))
        everywhere = locate(side, KeyIndex.of(candidates.keys), np.ones(len(text), np.bool_), self._workers)
        offsets, spans = group_records(everywhere.records, owners, count)
        firsts = side.positions(spans["segment"], spans["start"])
        places = _places(text, spans["segment"], firsts, firsts + spans["length"] - 1)
        bounds = list(pairwise(offsets.tolist()))
        for row in rows.tolist():
            yield OwnTerm(names[row], float(scores[row]), Role(profile.roles[row]), places[slice(*bounds[row])])

    def forms(self, places: Sequence[Place]) -> list[str]:
        return commonest_forms(self._texts[segment][start:end] for segment, start, end in places)

    def example(self, places: Sequence[Place]) -> Example:
        """Quote the segment that is nearest to a sentence's length."""
        number, start, end = min(places, key=lambda place: abs(math.log(len(self._texts[place[0]]) / IDEAL_EXAMPLE)))
        _, file, line, label = self.segments[number]
        return Example(Quote(self._texts[number], start, end), Quote("", 0, 0), file, line, label)

    def share_known(self, words: Sequence[str]) -> float:
        """Return the share of the job's running words that are among some others."""
        known, counts = set(words), np.bincount(self.text.ids).tolist()
        own = [(word, count) for word, count in zip(self.text.words, counts, strict=True) if word.isalpha()]
        return sum(count for word, count in own if word in known) / (sum(count for _, count in own) + 1)

    @cached_property
    def _untagged(self) -> Text:
        return read(self._texts, self.language)


def _places(text: Text, segments: Array, firsts: Array, lasts: Array) -> list[Place]:
    return list(zip(segments.tolist(), text.starts[firsts].tolist(), text.ends[lasts].tolist(), strict=True))
