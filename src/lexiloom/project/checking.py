"""Checking new translations against a project's decisions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import cast

import numpy as np

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats import report as reasons
from lexiloom.formats.entries import Entry, Status
from lexiloom.formats.inputs import ReadOptions, Report
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.segments import Segment
from lexiloom.project.converting import read_segments
from lexiloom.project.curated import Curated
from lexiloom.project.decisions import Decisions
from lexiloom.project.project import Project
from lexiloom.terms.checking.checker import Checked, Checker, Finding
from lexiloom.terms.checking.rules import make_rules
from lexiloom.terms.termbase import Termbase
from lexiloom.text.languages import answering

Inputs = StrPath | Iterable[StrPath] | Iterable[Segment | Mapping[str, str]]
BLOCK_SEGMENTS = 16_384
NO_SOURCE = "Not checked, no text in the source language"
NO_TARGET = "Not checked, no translation into a language with decisions"
_LOSSES = (reasons.UNREADABLE, reasons.BROKEN, reasons.TOO_LONG, reasons.UNPAIRED)


class Check:
    """The findings in some inputs. Iterating reads the inputs once, and fills in the counts.

    It ends with a `LexiloomError` if nothing could be checked, or if part of the input could not be read.
    """

    def __init__(self, project: Project, inputs: Inputs, options: ReadOptions) -> None:
        self.report = Report()
        """What was read, and what was skipped."""
        self.segments = Counter[str]()
        """By target language, how many segments were checked."""
        self.terms = 0
        """How often a decided term was looked for in a translation."""
        self._project, self._inputs, self._options = project, inputs, options
        self._named = project.choose(options.languages) if options.languages else None
        self._entries, self._banned = _decided(project)

    def __iter__(self) -> Iterator[Finding]:
        segments = self._read()
        opening = list(islice(segments, 1))
        source = self._source(opening)
        rules = make_rules(self._entries, source)
        decided = {code for rule in rules for code, terms in (*rule.accepted.items(), *rule.forbidden.items()) if terms}
        decided.update(language for language, terms in self._banned.items() if terms)
        targets = [language for language in self._named or self._project.languages if language != source]
        if undecided := [language for language in targets if language not in decided]:
            if self._named or undecided == targets:
                raise LexiloomError(
                    f"no translation from {source} into {' or '.join(undecided)} is accepted or forbidden: {self._remedy}"
                )
            targets = [language for language in targets if language in decided]
        checker = Checker(source, rules, self._banned)
        blocks = self._blocks(chain(opening, segments), checker, targets)
        for checked in self._project.workers.map(_check_block, checker, blocks):
            self.segments += checked.segments
            self.terms += checked.terms
            yield from checked.findings
        if not self.segments:
            raise LexiloomError(
                f"nothing was checked: no segment has {source} beside {' or '.join(targets)}, and the input has "
                f"{', '.join(self.report.languages) or 'no text'}. Name its languages with -l, or {self._remedy}"
            )
        for reason in _LOSSES:
            if reason in self.report.counts:
                cause = reason.removeprefix("Skipped, ")
                raise LexiloomError(f"not all was checked ({cause}): mend or leave out {self.report.places[reason][0]}")

    @property
    def _remedy(self) -> str:
        return _remedy(self._project)

    def _read(self) -> Iterator[Segment]:
        """Yield the segments, with the project's own codes for the languages that it has."""
        items = iter([self._inputs] if isinstance(self._inputs, str | PathLike) else self._inputs)
        first = list(islice(items, 1))
        if first and isinstance(first[0], str | PathLike):
            paths = cast(list[StrPath], [*first, *items])
            segments = read_segments(paths, self._options, self.report, self._project.workers)
        else:
            segments = self._cleaned(cast(Iterable[Segment | Mapping[str, str]], chain(first, items)))
        own = set(self._project.languages)
        named = dict(zip(self._options.languages or (), self._named or (), strict=True))
        for segment in segments:
            if own.issuperset(segment.texts):
                yield segment
            else:
                codes = (named.get(code) or answering(code, self._project.languages) or code for code in segment.texts)
                yield segment._replace(texts=dict(zip(codes, segment.texts.values(), strict=True)))

    def _cleaned(self, items: Iterable[Segment | Mapping[str, str]]) -> Iterator[Segment]:
        reading = Reading(Path("segments"), self._options, self.report)
        for number, item in enumerate(items, 1):
            given = item if isinstance(item, Segment) else Segment(item, line=number)
            if kept := reading.segment(tuple(given.texts), list(given.texts.values()), given.line, given.label):
                yield kept._replace(file=given.file)

    def _source(self, opening: Sequence[Segment]) -> str:
        """Take the language that was named first, or else the input's own source, if the project has it."""
        found = (language for segment in opening for language in segment.texts if language in self._project.languages)
        return self._named[0] if self._named else next(found, self._project.languages[0])

    def _blocks(
        self, segments: Iterator[Segment], checker: Checker, targets: Sequence[str]
    ) -> Iterator[tuple[list[Segment], list[str]]]:
        """Yield the segments that can be checked, and the target languages among them."""
        wanted = set(targets)
        while batch := list(islice(segments, BLOCK_SEGMENTS)):
            block = []
            for segment in batch:
                if checker.source not in segment.texts:
                    self.report.add(NO_SOURCE, segment.file, segment.line)
                elif wanted.isdisjoint(segment.texts):
                    self.report.add(NO_TARGET, segment.file, segment.line)
                else:
                    block.append(segment)
            present = [language for language in targets if any(language in segment.texts for segment in block)]
            for language in present:
                checker.add_target(language)
            yield block, present


def check(
    project: Project | StrPath,
    inputs: Inputs,
    languages: Sequence[str] | None = None,
    *,
    encoding: str | None = None,
    as_documents: bool = False,
) -> Check:
    """Find the segments that miss an accepted translation or use a forbidden one.

    `inputs` are files and folders, or segments such as `{"en": "...", "de": "..."}`. The first of `languages` is the
    source. Without them the source is that of the input, and the targets are all the languages with decisions.
    """
    opened = project if isinstance(project, Project) else Project(project)
    return Check(opened, inputs, ReadOptions(languages, encoding, as_documents))


def _check_block(checker: Checker, block: tuple[list[Segment], list[str]]) -> Checked:
    return checker.check(*block)


def _remedy(project: Project) -> str:
    return f"decide on terms with `lexiloom review {project.path}` or `lexiloom import {project.path} GLOSSARY`"


def _decided(project: Project) -> tuple[list[Entry], dict[str, list[str]]]:
    """Return the entries that matter to a check, and by language the terms that are forbidden everywhere."""
    with Decisions(project.path) as decisions:
        if not decisions.revision:
            raise LexiloomError(f"{project.path} has no decisions to check against: {_remedy(project)}")
        curated = Curated(termbase := project.termbase(), decisions)
        entries = list(curated.entries(decided=True))
        banned = {language: decisions.forbidden(language) for language in project.languages}
        heads = {entry.head.text for entry in entries}
        rivals = (termbase.terms[rank] for rank in _rivals(termbase, entries))
        others = (curated.entry(text) for text in rivals if text not in heads)
        return entries + [entry for entry in others if entry and entry.head.status is Status.CANDIDATE], banned


def _rivals(termbase: Termbase, entries: Sequence[Entry]) -> list[int]:
    """Return the extracted entries whose best translation is forbidden for some other term."""
    ranks: set[int] = set()
    for language, found in termbase.translations.items():
        terms = (term for entry in entries for term in entry.terms.get(language, ()))
        if forbidden := {term.text for term in terms if term.status is Status.FORBIDDEN}:
            firsts = found.offsets[termbase.rows]
            translated = np.flatnonzero(firsts < found.offsets[termbase.rows + 1])
            best = zip(translated.tolist(), firsts[translated].tolist(), strict=True)
            ranks.update(rank for rank, first in best if found.forms[first] in forbidden)
    return sorted(ranks)
