"""Checking new translations against a project's decisions."""

import copy
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Self

import numpy as np

from lexiloom.checker.checker import Checked, Checker, Finding, Usage
from lexiloom.checker.lexical_table import Knowledge, learn
from lexiloom.checker.rules import Rule, make_rules
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.garbage import collector_paused
from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch
from lexiloom.formats.entries import Entry, Status
from lexiloom.formats.inputs import ReadOptions, Report, find_sources
from lexiloom.formats.segments import Segment
from lexiloom.formats.sources import SourceKind
from lexiloom.lang.codes import answering
from lexiloom.lang.inflection import morphology_of
from lexiloom.project.converting import Inputs, clean_batches, read_batches, split_inputs
from lexiloom.project.project import Project, as_project
from lexiloom.terms.termbase import Termbase
from lexiloom.terms.trust import trusted_translation

BLOCK_SEGMENTS = 16_384
NO_DECISIONS = "Not checked, language without decisions"


class Rulebook:
    """What a project asks of translations. If it `trusts`, it asks for trusted candidates where nothing is accepted."""

    def __init__(self, project: Project, *, trusts: bool = False, trusts_everywhere: bool = False) -> None:
        self.project, self._checkers = project, dict[str, Checker]()
        self._trusts, self._trusts_everywhere = trusts, trusts_everywhere
        self.unreviewed: list[str] = []
        """The languages in which trusted candidates count as accepted."""
        self.banned: dict[str, list[str]] = {}
        """By language, the terms that are forbidden everywhere."""
        self._entries = self._read()

    @collector_paused()
    def checker(self, source: str) -> Checker:
        if source not in self._checkers:
            # Entries take much memory, and a second source language is rare.
            rules, self._entries = make_rules(self._entries or self._read(), source), []
            self._checkers[source] = Checker(source, rules, self.banned)
        return self._checkers[source]

    @collector_paused()
    def _read(self) -> list[Entry]:
        project = self.project
        project.require_translations()
        with Decisions(project.path) as decisions:
            if not decisions.revision and not self._trusts:
                raise LexiloomError(f"{project.path} has no decisions to check against: {_remedy(project)}")
            curated = Curated(termbase := project.extracted(), decisions)
            entries = list(curated.entries(decided=True))
            self.banned = {language: decisions.forbidden(language) for language in project.languages}
            self.unreviewed = [
                language
                for language in (project.languages[1:] if self._trusts else ())
                if self._trusts_everywhere or not _accept_any(entries, language)
            ]
            if self.unreviewed:
                named = {entry.head.text for entry in entries}
                candidates = ((entry, _trusting(entry, self.unreviewed)) for entry in curated.entries())
                entries = [new for old, new in candidates if new is not old or old.head.text in named]
            heads = {entry.head.text for entry in entries}
            rivals = (termbase.terms[rank] for rank in _rivals(termbase, entries))
            others = (curated.entry(text) for text in rivals if text not in heads)
            return entries + [entry for entry in others if entry and entry.head.status is Status.CANDIDATE]


class Check:
    """The findings in some inputs. Iterating reads the inputs once, and fills in the counts.

    It ends with a `LexiloomError` if nothing could be checked, or if part of the input could not be read.
    """

    def __init__(self, rulebook: Rulebook, inputs: Inputs, options: ReadOptions) -> None:
        self.report = Report()
        """What was read, and what was skipped."""
        self.source = ""
        self.segments = Counter[str]()
        """By target language, how many segments were checked."""
        self.unchecked = 0
        """How many lack the source, or have no translation into a language with decisions."""
        self.terms = 0
        """How often a decided term was looked for in a translation."""
        self._rulebook, self._project, self._inputs, self._options = rulebook, rulebook.project, inputs, options
        self._named = self._project.choose(options.languages) if options.languages else []
        self._kept: tuple[Iterable[Batch], bool] | None = None

    def __iter__(self) -> Iterator[Finding]:
        return (finding for checked in self.run(with_usages=False) for finding in checked.findings)

    def usages(self) -> Iterator[Usage]:
        """Read the inputs, and yield what became of each term in each segment."""
        return (usage for checked in self.run(with_usages=True) for usage in checked.usages)

    def keep_segments(self, most: int) -> None:
        """Read the inputs now and hold up to `most` segments, so that they can be checked again by other rules."""
        (batches, have_direction), kept, count = self._read(), [], 0
        for batch in batches:
            kept.append(batch)
            if (count := count + len(batch)) > most:
                raise LexiloomError(f"at most {most:,} segments are checked at a time here: take a part of them")
        self._kept = kept, have_direction

    def by(self, rulebook: Rulebook) -> Self:
        """Return a check of the segments that are kept, by another rulebook."""
        other = copy.copy(self)
        other._rulebook, other.report = rulebook, copy.deepcopy(self.report)
        other.segments, other.unchecked, other.terms = Counter(), 0, 0
        return other

    def run(self, with_usages: bool) -> Iterator[Checked]:
        """Yield what is found in each block of segments."""
        batches, have_direction = self._kept or self._read()
        blocks = map(self._renamed, _blocks(batches))
        opening = list(islice(blocks, 1))
        self.source = source = self._choose_source([segment for block in opening for segment in block], have_direction)
        checker = self._rulebook.checker(source)
        targets = self._choose_targets(checker.rules)
        tasks = ((*self._task(block, checker, targets), with_usages) for block in chain(opening, blocks))
        for checked in self._project.workers.map(_check_block, checker, tasks):
            self.segments += checked.segments
            self.unchecked += checked.unchecked
            self.terms += checked.terms
            yield checked
        self._account(targets)

    def _choose_source(self, opening: Sequence[Segment], have_direction: bool) -> str:
        """Take the language that was named first, or else the input's own source, or else the project's."""
        own = self._project.languages
        firsts = Counter(next((code for code in segment.texts if code in own), own[0]) for segment in opening)
        if self._named or not firsts or (not have_direction and any(own[0] in segment.texts for segment in opening)):
            return (self._named or own)[0]
        return firsts.most_common(1)[0][0]

    def _choose_targets(self, rules: Sequence[Rule]) -> list[str]:
        decided = {code for rule in rules for code, terms in (*rule.accepted.items(), *rule.forbidden.items()) if terms}
        decided.update(language for language, terms in self._rulebook.banned.items() if terms)
        targets = [language for language in self._named or self._project.languages if language != self.source]
        undecided = [language for language in targets if language not in decided]
        if undecided == targets or (undecided and self._named):
            raise LexiloomError(
                f"no translation from {self.source} into {' or '.join(undecided)} is accepted or forbidden: "
                + _remedy(self._project)
            )
        return [language for language in targets if language in decided]

    def _account(self, targets: Sequence[str]) -> None:
        """Let no run pass that has checked nothing, or has lost part of its input."""
        if not self.segments:
            raise LexiloomError(
                f"nothing was checked: no segment has {self.source} beside {' or '.join(targets)}, and the input has "
                f"{', '.join(self.report.languages) or 'no text'}. Name its languages with -l, or "
                + _remedy(self._project)
            )
        for code in self.report.kept_languages:
            if self._own_code(code) not in (self.source, *targets):
                self.report.add(NO_DECISIONS, code)
        for reason in self.report.counts:
            if reason in reasons.LOSSES:
                cause = reason.removeprefix("Skipped, ")
                raise LexiloomError(f"not all was checked ({cause}): mend or leave out {self.report.places[reason][0]}")

    def _read(self) -> tuple[Iterator[Batch], bool]:
        """Return the segments, and whether the first of their languages is the source. Paired files do not say."""
        paths, given = split_inputs(self._inputs)
        if not paths:
            return clean_batches(given, self._options, self.report), True
        sources = find_sources(paths, self._options, self.report)
        have_direction = all(source.kind in (SourceKind.MULTILINGUAL, SourceKind.CATALOGUES) for source in sources)
        return read_batches(sources, self._options, self.report, self._project.workers), have_direction

    def _renamed(self, batch: Batch) -> Batch:
        """Give languages the project's own codes, such as pt-BR for pt."""
        codes = {code: self._own_code(code) for code in batch.texts}
        if all(code == own for code, own in codes.items()):
            return batch
        return Batch.of([item._replace(texts={codes[c]: text for c, text in item.texts.items()}) for item in batch])

    def _own_code(self, code: str) -> str:
        if self._named and code in (spelt := self._options.languages or ()):
            return self._named[spelt.index(code)]
        return answering(code, self._project.languages) or code

    def _task(self, block: Batch, checker: Checker, targets: Sequence[str]) -> tuple[Batch, list[str]]:
        """Return a block with the target languages that it has, and make the checker ready for them."""
        present = [language for language in targets if language in block.texts]
        for language in present:
            if language not in checker.targets:
                checker.add_target(
                    language, _knowledge(self._project, checker.source, language), _bases(self._project, language)
                )
        return block, present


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
    opened = as_project(project)
    return Check(Rulebook(opened), inputs, ReadOptions(languages, encoding, as_documents))


def describe_problem(finding: Finding) -> str:
    expected = " or ".join(f'"{text}"' for text in finding.expected)
    if not finding.forbidden:
        return f'"{finding.term}" should be {expected}'
    problem = f'"{finding.forbidden}" is forbidden' + (f' for "{finding.term}"' if finding.term else "")
    return f"{problem}: use {expected}" if expected else problem


def _blocks(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Join batches, since each block costs a pass over its vocabulary."""
    waiting: list[Batch] = []
    size = 0
    for batch in batches:
        waiting.append(batch)
        if (size := size + len(batch)) >= BLOCK_SEGMENTS:
            yield Batch.joining(waiting)
            waiting, size = [], 0
    if waiting:
        yield Batch.joining(waiting)


def _check_block(checker: Checker, task: tuple[Batch, list[str], bool]) -> Checked:
    return checker.check(*task)


def _knowledge(project: Project, source: str, target: str) -> Knowledge:
    def learnt() -> Knowledge:
        return learn(project.text(source), project.text(target), *project.evidence(source, target))

    try:
        return Knowledge.load(project.derive("knowledge", [source, target], lambda folder: learnt().save(folder)))
    except OSError:  # in CI, a project may well be read-only
        return learnt()


def _bases(project: Project, language: str) -> dict[str, str]:
    """Where no rules list a word's forms, those that extraction grouped are known best."""
    if not morphology_of(language).needs_lemmas:
        return {}
    lexicon = project.lexicon(language)
    words = zip(map(lexicon.grammar.lower, lexicon.spellings), lexicon.bases, strict=True)
    return {word: base for word, base in words if word != base}


def _remedy(project: Project) -> str:
    return f"decide on terms with `lexiloom review {project.path}` or `lexiloom import {project.path} GLOSSARY`"


def _accept_any(entries: Iterable[Entry], language: str) -> bool:
    return any(term.status is Status.ACCEPTED for entry in entries for term in entry.terms.get(language, ()))


def _trusting(entry: Entry, languages: Sequence[str]) -> Entry:
    """Accept an entry's trusted translations. Without any, return the entry itself."""
    terms = dict(entry.terms)
    for language in languages:
        if best := trusted_translation(entry, language):
            terms[language] = [replace(best, status=Status.ACCEPTED), *entry.terms[language][1:]]
    return entry if terms == entry.terms else replace(entry, terms=terms)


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
