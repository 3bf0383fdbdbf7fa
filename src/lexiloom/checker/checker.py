"""Checking the translations of segments against rules."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from lexiloom.checker.comparison import Compared, Comparison, Violation
from lexiloom.checker.exemptions import is_exempt
from lexiloom.checker.finder import Finder, Sought, read
from lexiloom.checker.hits import distinct
from lexiloom.checker.lexical_table import Knowledge
from lexiloom.checker.rules import Rule
from lexiloom.checker.target import Span, Target
from lexiloom.checker.termhood import Termhood
from lexiloom.core.arrays import Array
from lexiloom.core.garbage import collector_paused
from lexiloom.corpus.text import Text
from lexiloom.formats.batches import Batch
from lexiloom.formats.columns import texts_of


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


class Usage(NamedTuple):
    """What became of a term in one segment."""

    language: str
    segment: tuple[str, int, int]
    """Its file, its line and its place in the batch."""
    source_hash: int
    term: str
    expected: Sequence[str]
    counts: tuple[int, int, int, int]
    """Of its occurrences: those translated as decided, missing, forbidden, and excused."""


class Checked(NamedTuple):
    findings: list[Finding]
    usages: list[Usage]
    segments: Counter[str]
    """By target language, how many segments were compared."""
    unchecked: int
    """How many lack the source, or all of the targets."""
    terms: int
    """How many occurrences of source terms were looked for in translations."""


class Checker:
    """Checks translations from one language. `banned` lists by language the terms that are forbidden everywhere."""

    def __init__(self, source: str, rules: Sequence[Rule], banned: Mapping[str, Sequence[str]]) -> None:
        self.source, self.rules, self._banned = source, rules, banned
        self.targets: dict[str, Comparison] = {}
        self._finder = Finder(source, [Sought(rule.term, rule.is_verb) for rule in rules], lenient=False)
        self._termhood = Termhood(rules, source)
        self._lengths = np.array([len(rule.term) for rule in rules], np.int64)

    @collector_paused()
    def add_target(self, language: str, knowledge: Knowledge, bases: Mapping[str, str] | None = None) -> None:
        """Get ready for a language. `bases` are the dictionary forms that the corpus gave its inflected words."""
        target = Target(language, self.rules, self._banned.get(language, ()), bases or {})
        self.targets[language] = Comparison(self.rules, self._termhood, target, knowledge)

    def check(self, batch: Batch, languages: Sequence[str], with_usages: bool = False) -> Checked:
        """Check the translations into some of the targets. Findings come in the order of the segments."""
        texts = {language: texts_of(batch.column(language)) for language in (self.source, *languages)}
        source = read(texts[self.source], self.source, tagged=True)
        hits = self._terms_in(source)

        has = {language: np.fromiter(map(bool, column), np.bool_) for language, column in texts.items()}
        faults: list[tuple[Violation, str]] = []
        usages: list[Usage] = []
        compared, are_checked, terms = Counter[str](), np.zeros(len(batch), np.bool_), 0
        for language in languages:
            found = self.targets[language].compare(source, hits[has[language][hits["segment"]]], texts[language])
            faults += [(fault, language) for fault in found.faults]
            usages += self._usages(batch, source, language, texts[language], found) if with_usages else ()
            compared[language] = int((has[self.source] & has[language]).sum())
            are_checked |= has[self.source] & has[language]
            terms += found.terms
        faults.sort(key=lambda pair: pair[0].segment)
        return Checked(list(self._findings(batch, texts, faults)), usages, compared, int((~are_checked).sum()), terms)

    def _terms_in(self, source: Text) -> Array:
        """Return the hits of rules in text order. Of two in one place, the longer comes first, and rules."""
        finder, has_parts = self._finder, self._finder.vocabulary.language.has_parts
        hits = distinct(finder.find(source), finder.find_inside(source, np.full(len(source), has_parts)))
        hits = hits[~self._termhood.are_apart(source, hits)]
        # Where the text is spelt like neither of two entries ("mw" for mW and MW), neither is asked for.
        places = hits[["first", "start", "last", "end"]]
        seconds = np.flatnonzero(places[1:] == places[:-1]) + 1
        pairs = zip(seconds.tolist(), hits["item"][seconds - 1].tolist(), hits["item"][seconds].tolist(), strict=True)
        unclear = [place - back for place, *rules in pairs if self._are_rivals(*rules) for back in (0, 1)]
        hits = np.delete(hits, unclear)
        ordered: Array = hits[np.lexsort((-self._lengths[hits["item"]], hits["first"]))]
        return ordered

    def _are_rivals(self, one: int, other: int) -> bool:
        return other in self._finder.twins.get(one, ()) and self.rules[one].accepted != self.rules[other].accepted

    def _usages(
        self, batch: Batch, source: Text, language: str, translations: Sequence[str], found: Compared
    ) -> Iterator[Usage]:
        hits, occurrences, met = found.sure, Counter[tuple[int, int]](), {}
        columns = hits["segment"], hits["item"], source.starts[hits["first"]], source.ends[hits["last"]], found.met
        for number, item, start, end, times in zip(*(column.tolist() for column in columns), strict=True):
            if not is_exempt(self.rules[item], self.source, source.segments[number], (start, end), ""):
                occurrences[number, item] += 1
                met[number, item] = times
        faults = {(fault.segment, fault.rule.term): bool(fault.forbidden) for fault in found.faults if fault.rule}
        target = self.targets[language].target
        for (number, item), count in occurrences.items():
            rule, accepted = self.rules[item], target.accepted[item]
            right, fault = min(met[number, item], count), faults.get((number, rule.term))
            if not accepted or (
                not right and any(target.rewordings.is_elided(t, translations[number]) for t in accepted)
            ):
                right = count
            wrong = 0 if fault is None else max(count - right, 1)
            right = min(right, count - wrong)
            counts = right, wrong * (not fault), wrong * bool(fault), count - right - wrong
            place, text = (batch.files[number], batch.lines[number], number), source.segments[number].encode()
            yield Usage(language, place, zlib.crc32(text), rule.term, rule.accepted.get(language, []), counts)

    def _findings(
        self, batch: Batch, texts: Mapping[str, Sequence[str]], faults: Iterable[tuple[Violation, str]]
    ) -> Iterator[Finding]:
        labels = texts_of(batch.labels)
        for (number, rule, span, wrong), language in faults:
            yield Finding(
                kind="forbidden" if wrong else "missing",
                file=batch.files[number],
                line=batch.lines[number],
                label=labels[number],
                source_language=self.source,
                target_language=language,
                term=rule.term if rule else "",
                expected=rule.accepted.get(language, []) if rule else [],
                forbidden=self.targets[language].target.texts[wrong.term] if wrong else "",
                source=texts[self.source][number],
                target=texts[language][number],
                source_span=span,
                target_span=wrong.span if wrong else None,
            )
