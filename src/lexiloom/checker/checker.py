"""Checking the translations of segments against rules."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np

from lexiloom.checker.comparison import Comparison, Fault
from lexiloom.checker.finder import Finder, Sought, read
from lexiloom.checker.hits import distinct
from lexiloom.checker.lexical_table import Knowledge
from lexiloom.checker.rules import Rule
from lexiloom.checker.target import Span, Target
from lexiloom.checker.usage import Usage
from lexiloom.core.arrays import Array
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


class Checked(NamedTuple):
    findings: list[Finding]
    segments: Counter[str]
    """By target language, how many segments were compared."""
    unchecked: int
    """How many lack the source, or all of the targets."""
    terms: int
    """How many occurrences of source terms were looked for in translations."""


class Checker:
    """Checks translations from one language. `banned` lists by language the terms that are forbidden everywhere."""

    def __init__(self, source: str, rules: Sequence[Rule], banned: Mapping[str, Sequence[str]]) -> None:
        self.source, self._rules, self._banned = source, rules, banned
        self.targets: dict[str, Comparison] = {}
        self._finder = Finder(source, [Sought(rule.term, rule.is_verb) for rule in rules], lenient=False)
        self._usage = Usage(rules, source)
        self._lengths = np.array([len(rule.term) for rule in rules], np.int64)

    def add_target(self, language: str, knowledge: Knowledge) -> None:
        """Get ready for a language. Its dictionary is not loaded before."""
        target = Target(language, self._rules, self._banned.get(language, ()))
        self.targets[language] = Comparison(self._rules, self._usage, target, knowledge)

    def check(self, batch: Batch, languages: Sequence[str]) -> Checked:
        """Check the translations into some of the targets. Findings come in the order of the segments."""
        texts = {language: texts_of(batch.column(language)) for language in (self.source, *languages)}
        source = read(texts[self.source], self.source, tagged=True)
        hits = self._terms_in(source)

        has = {language: np.fromiter(map(bool, column), np.bool_) for language, column in texts.items()}
        faults: list[tuple[Fault, str]] = []
        compared, are_checked, terms = Counter[str](), np.zeros(len(batch), np.bool_), 0
        for language in languages:
            found, count = self.targets[language].compare(source, hits[has[language][hits["segment"]]], texts[language])
            faults += [(fault, language) for fault in found]
            compared[language] = int((has[self.source] & has[language]).sum())
            are_checked |= has[self.source] & has[language]
            terms += count
        faults.sort(key=lambda pair: pair[0].segment)
        return Checked(list(self._findings(batch, texts, faults)), compared, int((~are_checked).sum()), terms)

    def _terms_in(self, source: Text) -> Array:
        """Return the hits of rules in text order. Of two in one place, the longer comes first, and rules."""
        finder, has_parts = self._finder, self._finder.vocabulary.language.has_parts
        hits = distinct(finder.find(source), finder.find_inside(source, np.full(len(source), has_parts)))
        hits = hits[~self._usage.are_apart(source, hits)]
        # Where the text is spelt like neither of two entries ("mw" for mW and MW), neither is asked for.
        places = hits[["first", "start", "last", "end"]]
        seconds = np.flatnonzero(places[1:] == places[:-1]) + 1
        pairs = zip(seconds.tolist(), hits["item"][seconds - 1].tolist(), hits["item"][seconds].tolist(), strict=True)
        unclear = [place - back for place, *rules in pairs if self._are_rivals(*rules) for back in (0, 1)]
        hits = np.delete(hits, unclear)
        ordered: Array = hits[np.lexsort((-self._lengths[hits["item"]], hits["first"]))]
        return ordered

    def _are_rivals(self, one: int, other: int) -> bool:
        return other in self._finder.twins.get(one, ()) and self._rules[one].accepted != self._rules[other].accepted

    def _findings(
        self, batch: Batch, texts: Mapping[str, Sequence[str]], faults: Iterable[tuple[Fault, str]]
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
