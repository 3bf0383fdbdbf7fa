"""Comparing the terms of source segments with those of their translations.

A term without its translation is a fault only if it is likely that the words are used as that term. The context in
the source gives the first odds, and what the translation has at the term's place adds to them or takes away.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexiloom.checker.context import has_tagger
from lexiloom.checker.exemptions import is_exempt
from lexiloom.checker.finder import read
from lexiloom.checker.hits import covered, pair, widest
from lexiloom.checker.lexical_table import Knowledge
from lexiloom.checker.rules import Rule
from lexiloom.checker.substitutions import examine
from lexiloom.checker.target import Place, Span, Target, places_of
from lexiloom.checker.termhood import Termhood
from lexiloom.core.arrays import Array, Bools, Floats, Offsets, offsets_of
from lexiloom.corpus.text import Text
from lexiloom.lang.tags import Tag

# All are log-odds, set by reading the findings and the missed swaps of `benchmarks/check.py`.
_MISSING, _FORBIDDEN = 1.8, 0.5
"""What each kind of fault needs."""
_AS_NOUN, _AS_VERB, _AS_OTHER, _COPIED, _REPLACED = 1.0, -3.0, -3.0, -1.5, 4.5
"""What is added if the word is translated in these ways, or an intruder has its place."""
_NEAR, _VERY_NEAR = 0.01, 0.04
"""The least nearness of an intruder: about ten or five tokens from where the neighbours of the term are translated."""


class Violation(NamedTuple):
    segment: int
    rule: Rule | None
    """None for a word that is forbidden everywhere."""
    span: Span | None
    """Of the rule's term in the source."""
    forbidden: Place | None


class Compared(NamedTuple):
    faults: list[Violation]
    terms: int
    """How many occurrences were looked for."""
    sure: Array
    """The hits that are terms by the source alone, so the same for any translation."""
    met: Offsets
    """For each of them, how often the translation has what it asks for."""


@dataclass(frozen=True)
class Comparison:
    """The rules for one target language."""

    rules: Sequence[Rule]
    termhood: Termhood
    target: Target
    knowledge: Knowledge

    def compare(self, source: Text, hits: Array, translations: Sequence[str]) -> Compared:
        """Compare the translations with the hits of rules, which are in text order."""
        target, odds = self.target, self.termhood.odds(self.knowledge, source, hits)
        are_ruling, needs = self._demands(hits, odds > 0)
        are_sure = are_ruling & (odds > _MISSING)
        matter = _marks(hits["segment"][are_ruling], len(source)) | bool(target.banned)
        needed = [text if matters else "" for text, matters in zip(translations, matter.tolist(), strict=True)]
        text = read(needed, target.language)
        whole = target.visible(target.finder.find(text))
        are_short = are_ruling & (target.accepts.meet(hits, whole).sizes < needs)
        wanted = target.accepts.translate(hits[are_short]), target.forbids.translate(hits[are_ruling])
        banned = target.finder.find_inside(text, np.full(len(text), bool(target.banned)), target.banned)
        found = target.visible(whole, banned, target.rewordings.find(text, *wanted))
        times = target.accepts.meet(hits, found).sizes
        are_short &= times < needs
        are_suspect = are_ruling & target.forbids.meet(hits, found).are_filled
        with_banned = np.unique(found["segment"][np.isin(found["item"], target.banned)])

        # Few hits are in doubt by now, and only their translations are examined.
        are_doubted, are_missing = are_short | are_suspect, np.zeros(len(hits), np.bool_)
        doubted = hits[are_doubted]
        met = target.accepts.meet(doubted, found)
        seen = examine(self.knowledge, source, text, doubted, met, self._unasked(text, hits, whole, found))
        # Where the segment has the translation, but too few times, an intruder must be nearer than that is.
        is_replaced = seen["intruder"] > np.where(met.are_filled, np.maximum(seen["accepted"], _VERY_NEAR), _NEAR)
        odds[are_doubted] += _evidence(seen, is_replaced, self.termhood.are_nouns[doubted["item"]] & ~met.are_filled)
        are_missing[are_doubted] = is_replaced | ~met.are_filled
        odds[self._are_commands(source, hits, (are_missing & are_short) | are_suspect, translations)] = _AS_VERB
        are_missing &= are_short & (odds > _MISSING)
        are_suspect &= odds > _FORBIDDEN

        suspects = _marks(np.append(hits["segment"][are_suspect], with_banned), len(text))
        places = places_of(
            text, target.visible(found[suspects[found["segment"]]], target.finder.find_inside(text, suspects))
        )
        report = _Report(self.rules, target, source, hits, translations, places)
        faults = [*report.of_rules(are_missing, are_suspect), *report.of_banned(with_banned.tolist())]
        return Compared(faults, int((are_ruling & (odds > 0)).sum()), hits[are_sure], times[are_sure])

    def _demands(self, hits: Array, are_likely: Bools) -> tuple[Bools, Offsets]:
        """Mark the hits that ask something of the language, and count how often each segment needs their translations.

        An accepted term overrides the shorter ones inside it.
        """
        accepts = self.target.accepts
        demands, forbids = accepts.are_filled[hits["item"]], self.target.forbids.are_filled[hits["item"]]
        are_ruling = (demands | forbids) & (widest(hits, demands & are_likely) == np.arange(len(hits)))
        return are_ruling, np.maximum(accepts.meet(hits, accepts.translate(hits[are_likely])).sizes, demands)

    def _are_commands(self, source: Text, hits: Array, are_doubted: Bools, translations: Sequence[str]) -> Bools:
        """Mark the nouns that open a segment with no verb, whose translation has one: "Filter by colour"."""
        marks: Bools = are_doubted & self.termhood.are_nouns[hits["item"]] & has_tagger(self.target.language)
        marks &= (hits["last"] == source.offsets[hits["segment"]]) & ~_have(source, [Tag.VERB, Tag.AUX])[
            hits["segment"]
        ]
        marks &= np.append(source.tags, Tag.PUNCT)[hits["last"] + 1] != Tag.PUNCT  # not "Warning: ..."
        if marks.any():
            texts = [translations[segment] for segment in hits["segment"][marks].tolist()]
            marks[marks] = _have(read(texts, self.target.language, tagged=True), [Tag.VERB])
        return marks

    def _unasked(self, text: Text, hits: Array, whole: Array, found: Array) -> Bools:
        """Mark the target tokens of the `whole` terms that no hit in their segment asks for."""
        asked = self.target.accepts.translate(hits)
        are_asked = np.isin(pair(found["segment"], found["item"]), pair(asked["segment"], asked["item"]))
        return covered(whole, len(text.ids)) & ~covered(found[are_asked], len(text.ids))


def _marks(numbers: Array, size: int) -> Bools:
    return np.bincount(numbers, minlength=size) > 0


def _have(text: Text, tags: Sequence[Tag]) -> Bools:
    """Mark the segments that have one of some tags."""
    return np.diff(offsets_of(np.isin(text.tags, tags))[text.offsets]) > 0


def _evidence(seen: Array, is_replaced: Bools, is_unmet_noun: Bools) -> Floats:
    """Turn testimonies into log-odds. An intruder counts only as far as the word has no other translation."""
    translated = _AS_NOUN * seen["noun"] + _AS_VERB * seen["verb"] + _AS_OTHER * seen["other"] + _COPIED * seen["copy"]
    replaced = _REPLACED * np.maximum(1 - seen["noun"] - seen["verb"] - seen["other"], 0)
    evidence: Floats = translated * is_unmet_noun + replaced * is_replaced
    return evidence


class _Report:
    """Reads the text around what is likely a fault, and reports each term and forbidden word once in a segment."""

    def __init__(
        self,
        rules: Sequence[Rule],
        target: Target,
        source: Text,
        hits: Array,
        translations: Sequence[str],
        places: dict[int, list[Place]],
    ) -> None:
        self._rules, self._target, self._source, self._hits = rules, target, source, hits
        self._translations, self._places, self._language = translations, places, source.language
        self._starts = np.searchsorted(hits["segment"], np.arange(len(source) + 1))
        self._reported: set[tuple[int, int]] = set()

    def of_rules(self, are_missing: Bools, are_suspect: Bools) -> Iterator[Violation]:
        target, chosen, judged = self._target, are_missing | are_suspect, set()
        hits = self._hits[chosen]
        columns = hits["segment"], hits["item"], self._source.starts[hits["first"]], self._source.ends[hits["last"]]
        rows = zip(*(column.tolist() for column in (*columns, are_missing[chosen], are_suspect[chosen])), strict=True)
        for number, item, start, end, is_missing, is_suspect in rows:
            rule, span, translation = self._rules[item], (start, end), self._translations[number]
            if (number, item) in judged or is_exempt(
                rule, self._language, self._source.segments[number], span, translation
            ):
                continue
            if is_suspect and (wrong := self._misused(number, item)):
                judged.add((number, item))
                yield from (Violation(number, rule, span, place) for place in wrong if self._is_new(number, place))
            elif is_missing and not any(
                target.rewordings.is_elided(term, translation) for term in target.accepted[item]
            ):
                judged.add((number, item))
                yield Violation(number, rule, span, None)

    def of_banned(self, numbers: Sequence[int]) -> Iterator[Violation]:
        for number in numbers:
            wrong = self._misused(number, None)
            yield from (Violation(number, None, None, place) for place in wrong if self._is_new(number, place))

    def _misused(self, number: int, rule: int | None) -> list[Place]:
        target, source, translation = self._target, self._source.segments[number], self._translations[number]
        others = set(self._hits["item"][self._starts[number] : self._starts[number + 1]].tolist()) - {rule}
        return [
            place
            for place in target.misused(translation, self._places[number], rule, others)
            if not is_exempt(Rule(target.texts[place.term]), target.language, translation, place.span, source)
        ]

    def _is_new(self, number: int, place: Place) -> bool:
        is_new = (number, place.term) not in self._reported
        self._reported.add((number, place.term))
        return is_new
