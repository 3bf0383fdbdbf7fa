"""Comparing the terms of source segments with those of their translations."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools
from lexiloom.corpus.text import Text
from lexiloom.formats.segments import Segment
from lexiloom.terms.checking.finder import Finder, Sought, read
from lexiloom.terms.checking.hits import DOUBTFUL, LOOSE, Lists, nest
from lexiloom.terms.checking.intruders import Intruders, unpaired
from lexiloom.terms.checking.knowledge import Knowledge
from lexiloom.terms.checking.rules import Rule
from lexiloom.terms.checking.target import Place, Span, Target
from lexiloom.terms.checking.usage import Usage, is_exempt

_MOST_REPEATS = 20
"""A term that a segment has more often is not counted."""


class Finding(NamedTuple):
    """A segment that lacks the accepted translation of a term, or has a forbidden one."""

    kind: Literal["missing", "forbidden"]
    file: str
    line: int
    label: str
    source_language: str
    target_language: str
    term: str
    """The source term. It is empty if a word is forbidden whatever it translates."""
    expected: Sequence[str]
    """The accepted translations."""
    forbidden: str
    """The forbidden term, as it was decided on."""
    source: str
    target: str
    source_span: Span | None
    """Where the term stands in `source`, in characters."""
    target_span: Span | None
    """Where the forbidden term stands in `target`."""


class Checked(NamedTuple):
    findings: list[Finding]
    segments: Counter[str]
    """By target language, how many segments were compared."""
    terms: int
    """How many occurrences of source terms were looked for in translations."""


class Checker:
    """Checks translations from one language.

    `banned` lists by language the terms that are forbidden everywhere.
    """

    def __init__(
        self, source: str, rules: Sequence[Rule], banned: Mapping[str, Sequence[str]], knowledge: Knowledge
    ) -> None:
        self.source, self.rules, self._banned = source, rules, banned
        self._finder = Finder(source, [Sought(r.term, r.part_of_speech == "verb") for r in rules], lenient=False)
        self.usage, self._knowledge = Usage(rules, source, knowledge), knowledge
        self._lengths = np.array([len(rule.term) for rule in rules], np.int64)
        self._targets: dict[str, tuple[Target, Intruders]] = {}

    def add_target(self, language: str) -> None:
        """Get ready for a language. Its dictionary is not loaded before."""
        if language not in self._targets:
            target = Target(language, self.rules, self._banned.get(language, ()))
            self._targets[language] = target, Intruders(target, self.rules, self._knowledge)

    def check(self, segments: Sequence[Segment], languages: Sequence[str]) -> Checked:
        """Check the translations into some of the targets. Findings come in the order of the segments."""
        source = read([segment.texts[self.source] for segment in segments], self.source, tagged=True)
        hits = self._finder.find(source)
        hits = self.usage.judge(source, hits[hits["flags"] & LOOSE == 0])
        findings: list[tuple[int, Finding]] = []
        compared, terms = Counter[str](), 0
        for language in languages:
            target, intruders = self._targets[language]
            are_translated = np.array([language in segment.texts for segment in segments], np.bool_)
            ruling = self._ruling(hits[are_translated[hits["segment"]]], target)
            findings += _Comparison(self, target, intruders, segments, source, hits).findings(ruling)
            compared[language] = int(are_translated.sum())
            terms += len(ruling)
        findings.sort(key=lambda numbered: numbered[0])
        return Checked([finding for _, finding in findings], compared, terms)

    def _ruling(self, hits: Array, target: Target) -> Array:
        """Keep the hits that ask something of a language. An accepted term overrides the shorter ones inside it."""
        demands = target.accepts.are_filled
        hits = hits[(demands | target.forbids.are_filled)[hits["item"]]]
        hits = hits[np.argsort(-self._lengths[hits["item"]], kind="stable")]
        hits, widest = nest(hits, demands[hits["item"]] & (hits["flags"] & DOUBTFUL == 0))
        ruling: Array = hits[widest == np.arange(len(hits))]
        return ruling


class _Comparison(NamedTuple):
    """Some segments, the terms of their source text, and one target language."""

    checker: Checker
    target: Target
    intruders: Intruders
    segments: Sequence[Segment]
    source: Text
    hits: Array

    def findings(self, ruling: Array) -> Iterator[tuple[int, Finding]]:
        """Yield each finding once, with the number of its segment."""
        target, language = self.target, self.checker.source
        translations = [segment.texts.get(target.language, "") for segment in self.segments]
        text = read(translations, target.language)
        found = target.find(text, ruling)
        are_missing, are_doubtful = self._shortfalls(ruling, text, target.accepts.meet(ruling, found))
        are_suspect = target.forbids.meet(ruling, found).are_filled
        with_banned = np.unique(found["segment"][np.isin(found["item"], target.banned)])
        suspects = np.union1d(ruling["segment"][are_suspect | are_doubtful], with_banned).tolist()
        places = dict(zip(suspects, target.places([translations[number] for number in suspects]), strict=True))

        chosen = are_missing | are_suspect
        hits, judged, reported = ruling[chosen], set(), set[tuple[int, int]]()
        columns = hits["segment"], hits["item"], self.source.starts[hits["first"]], self.source.ends[hits["last"]]
        rows = zip(*(column.tolist() for column in (*columns, are_missing[chosen], are_doubtful[chosen])), strict=True)
        for number, item, start, end, is_missing, is_doubtful in rows:
            rule, source = self.checker.rules[item], self.segments[number].texts[language]
            translation = translations[number]
            if (number, item) in judged or is_exempt(rule, source, (start, end), translation):
                continue
            if number in places and (wrong := self._misused(number, places[number], item)):
                judged.add((number, item))
                yield from self._forbidden(number, rule, (start, end), wrong, reported)
            elif (
                is_missing
                and (not is_doubtful or self.intruders.is_near(item, source, start, translation, places[number]))
                and not any(target.finder.is_elided(term, translation) for term in target.accepted[item])
            ):
                judged.add((number, item))
                yield number, self._finding(number, rule, (start, end), None)
        for number in with_banned.tolist():
            yield from self._forbidden(number, None, None, self._misused(number, places[number], None), reported)

    def _shortfalls(self, ruling: Array, translations: Text, met: Lists) -> tuple[Bools, Bools]:
        """Mark the hits that have no translation of their own, and those of them for which that may be right.

        A repeated term may become a pronoun or be left out, and a doubtful one may be no term at all.
        """
        are_asked, source = self.target.accepts.are_filled[ruling["item"]], self.source
        are_missing = are_asked & ~met.are_filled
        are_doubtful = are_missing & (ruling["flags"] & DOUBTFUL > 0)
        are_phrases = are_missing & ~are_doubtful & (ruling["first"] < ruling["last"])
        phrases = ruling[are_phrases][["item", "segment", "first", "last"]].tolist()
        are_doubtful[are_phrases] = [self.checker.usage.is_crossed(source, *hit) for hit in phrases]

        own = Lists(np.arange(len(self.checker.rules) + 1), np.arange(len(self.checker.rules), dtype=np.int32))
        repeats = own.meet(ruling, self.hits[self.hits["flags"] & DOUBTFUL == 0])
        counts, needs = np.diff(met.starts), np.diff(repeats.starts)
        for index in np.flatnonzero((counts > 0) & (counts < needs) & (needs <= _MOST_REPEATS)).tolist():
            segment, tokens = ruling["segment"][index], repeats.get(index)
            left = unpaired(_shares(source, segment, tokens), _shares(translations, segment, met.get(index)))
            are_missing[index] = are_doubtful[index] = ruling["last"][index] in tokens[left]
        return are_missing, are_doubtful

    def _misused(self, number: int, places: Sequence[Place], rule: int | None) -> list[Place]:
        texts, target = self.segments[number].texts, self.target
        source, translation = texts[self.checker.source], texts[target.language]
        first, stop = np.searchsorted(self.hits["first"], self.source.offsets[number : number + 2].astype(np.int32))
        others = set(self.hits["item"][first:stop].tolist()) - {rule}
        return [
            place
            for place in target.misused(translation, places, rule, others)
            if not is_exempt(Rule(target.texts[place.term]), translation, place.span, source)
        ]

    def _forbidden(
        self, number: int, rule: Rule | None, span: Span | None, places: Sequence[Place], reported: set[tuple[int, int]]
    ) -> Iterator[tuple[int, Finding]]:
        for place in places:
            if (number, place.term) not in reported:
                reported.add((number, place.term))
                yield number, self._finding(number, rule, span, place)

    def _finding(self, number: int, rule: Rule | None, span: Span | None, wrong: Place | None) -> Finding:
        (texts, file, line, label), source, target = self.segments[number], self.checker.source, self.target.language
        return Finding(
            kind="forbidden" if wrong else "missing",
            file=file,
            line=line,
            label=label,
            source_language=source,
            target_language=target,
            term=rule.term if rule else "",
            expected=rule.accepted.get(target, []) if rule else [],
            forbidden=self.target.texts[wrong.term] if wrong else "",
            source=texts[source],
            target=texts[target],
            source_span=span,
            target_span=wrong.span if wrong else None,
        )


def _shares(text: Text, segment: int, tokens: Array) -> list[float]:
    """Return how far into their segment some tokens end."""
    shares: list[float] = (text.ends[tokens] / text.ends[text.offsets[segment + 1] - 1]).tolist()
    return shares
