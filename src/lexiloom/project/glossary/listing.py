"""Which terms of a job are listed, and what the project says about each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple, cast

from lexiloom.checker.rules import make_rules
from lexiloom.core.files import StrPath
from lexiloom.curation.curated import Curated, as_exported
from lexiloom.curation.editing import Editor
from lexiloom.formats.entries import NOTHING_FOUND, USABLE, Entry, Status, Term
from lexiloom.formats.inputs import Report
from lexiloom.formats.writers.registry import FORMATS, choose_format, write_entries
from lexiloom.lang.roles import Role
from lexiloom.project.deciding import ProjectDecisions
from lexiloom.project.glossary.job import Job, OwnTerm, Place
from lexiloom.project.glossary.reading import read_job
from lexiloom.project.project import Project, as_project
from lexiloom.project.selecting import CandidateFilter
from lexiloom.terms.extraction import VARIANTS, query_of
from lexiloom.terms.termbase import FOUND_BY_ROLE, Termbase
from lexiloom.terms.translations import translate_terms

APPROVED, MEMORY, NEW = "approved", "memory", "new"
_LEAST_SCORES = (0.25, 0.15, 0.01)
"""What a noun phrase needs to be listed if the job has it once, twice, or more often."""
_LEAST_OTHER_SCORES = (0.3, 0.15, 0.03)
"""The same for verbs, adjectives and the rest."""
_LEAST_CONFIDENCE = 0.2  # of a translation that only the corpus gives. With less, the term counts as new


class Glossary(NamedTuple):
    entries: list[Entry]
    """The approved ones first. Each has its `origin`, and its head the job's `count`, `forms` and an example."""
    languages: list[str]
    report: Report
    """What was read, and what was skipped."""
    added: int = 0
    """How many new terms went into the project for review."""
    withheld: int = 0
    """How many entries are not in the file, as they are neither decided nor trusted."""

    @property
    def origins(self) -> Counter[str]:
        return Counter(entry.origin for entry in self.entries)


def glossary(
    project: Project | StrPath,
    documents: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    languages: Sequence[str] | None = None,
    *,
    format: str | None = None,
    top: int | None = None,
    min_count: int = 1,
    all: bool = False,
    add: bool = False,
    encoding: str | None = None,
) -> Glossary:
    """List the terms of documents that are still to be translated, and write them to `output` if there is one.

    The documents are in the first of `languages`. Every decided term in them is listed. `top` and `min_count` limit
    the others, which are translated from the project's text. `add` puts the new ones into the project for review.
    A format that tools enforce gets only what is decided or trusted, unless `all` is set.
    """
    project, report = as_project(project), Report()
    format = choose_format(output, format) if output else None
    chosen = _choose_languages(project, languages, format)
    job = read_job(
        project, [documents] if isinstance(documents, str | PathLike) else documents, chosen[0], report, encoding
    )
    with ProjectDecisions(project.path) as decisions:
        editor = Editor(project.extracted(chosen, whole=True), decisions)
        entries = [entry for entry, _ in list_terms(project, job, editor, chosen, top, min_count)]
        kept = list(CandidateFilter(format, all).among(entries, chosen)) if format else entries
        if output:
            write_entries(kept, output, chosen, format, [*job.paths, *project.input_files])
        added = _propose([entry for entry in entries if not entry.id and entry.origin == NEW], editor) if add else 0
    return Glossary(entries, chosen, report, added, len(entries) - len(kept))


def list_terms(
    project: Project, job: Job, curated: Curated, languages: Sequence[str], top: int | None = None, min_count: int = 1
) -> list[tuple[Entry, list[Place]]]:
    """Return the entries of a job's glossary, each with the places at which the job has it."""
    decided = list(decided_terms(job, curated.entries(decided=True, rejected=True)))
    own = _own_terms(
        job, cast(Termbase, curated.termbase), {place for _, places in decided for place in places}, min_count
    )
    listed = [(as_exported(entry), places) for entry, places in decided if entry.head.status is not Status.REJECTED]
    listed += _with_entries(own, curated, {entry.id for entry, _ in decided})[:top]
    translated = _translated(project, [entry for entry, _ in listed], languages, curated)
    listed = [
        (_in_job(entry, job, places, languages), places) for entry, (_, places) in zip(translated, listed, strict=True)
    ]
    return sorted(listed, key=lambda item: item[0].origin != APPROVED)


def _choose_languages(project: Project, languages: Sequence[str] | None, format: str | None) -> list[str]:
    """One language alone is that of the documents, and the project's others are wanted for it."""
    chosen = project.choose(languages)
    chosen = chosen if len(chosen) > 1 else list(dict.fromkeys([*chosen, *project.languages]))
    return chosen[:2] if format and FORMATS[format].bilingual else chosen


def decided_terms(job: Job, entries: Iterable[Entry]) -> Iterator[tuple[Entry, list[Place]]]:
    """Yield the entries with a verdict that the job has under any of their names, the commonest first."""
    entries = [
        entry
        for entry in entries
        if any(term.status is not Status.CANDIDATE for terms in entry.terms.values() for term in terms)
    ]
    rules = [(number, rule) for number, entry in enumerate(entries) for rule in make_rules([entry], job.language)]
    found: dict[int, set[Place]] = {}
    for (number, _), places in zip(rules, job.find([rule for _, rule in rules]), strict=True):
        if places:
            found.setdefault(number, set()).update(places)
    for number, own in sorted(found.items(), key=lambda item: -len(item[1])):
        yield entries[number], sorted(own)


def _own_terms(job: Job, termbase: Termbase, decided: set[Place], min_count: int) -> list[OwnTerm]:
    """Return the candidates that are worth a row, best first. A term that is rare here may be well known there."""
    terms, unknown = [], set()
    for term in job.own_terms():
        if len(term.places) < min_count or decided.issuperset(term.places):
            continue
        if (rank := termbase.find(term.text)) is not None:
            term = term._replace(score=max(term.score, (term.score + 2 * float(termbase.scores[rank])) / 3))
        else:
            unknown.add(term.text)
        least = _LEAST_SCORES if term.role is Role.NOUN else _LEAST_OTHER_SCORES
        if term.score >= least[min(len(term.places), len(least)) - 1]:
            terms.append(term)
    fragments = _fragments(terms, decided) & unknown
    return sorted((term for term in terms if term.text not in fragments), key=lambda term: -term.score)


def _fragments(terms: Sequence[OwnTerm], decided: set[Place]) -> set[str]:
    """Return the terms that the job has only as a part of one better term: "damper" of "vibration damper"."""
    wholes: dict[int, list[tuple[int, int, str]]] = {}
    for segment, start, end in decided:
        wholes.setdefault(segment, []).append((start, end, ""))
    fragments = set()
    for term in sorted(terms, key=lambda term: -term.score):
        around = (
            {whole for first, stop, whole in wholes.get(segment, ()) if first <= start and end <= stop}
            for segment, start, end in term.places
        )
        if set.intersection(*around):
            fragments.add(term.text)
        for segment, start, end in term.places:
            wholes.setdefault(segment, []).append((start, end, term.text))
    return fragments


def _with_entries(terms: Sequence[OwnTerm], curated: Curated, taken: set[str]) -> list[tuple[Entry, list[Place]]]:
    listed = []
    for term in terms:
        entry = curated.entry(term.text)
        if not entry:
            head = Term(term.text, found=FOUND_BY_ROLE.get(term.role, NOTHING_FOUND))
            listed.append((Entry({curated.languages[0]: [head]}, term.score), term.places))
        elif entry.id not in taken and entry.head.status is not Status.REJECTED:
            taken.add(entry.id)
            listed.append((replace(as_exported(entry), score=term.score), term.places))
    return listed


def _translated(project: Project, entries: list[Entry], languages: Sequence[str], curated: Curated) -> list[Entry]:
    """Look up in the corpus what the termbase lacks, such as a term that occurs there only once."""
    source, *targets = languages
    for target in targets:
        lacking = [
            number
            for number, entry in enumerate(entries)
            if not entry.terms.get(target)
            and target not in entry.no_term
            and curated.termbase.find(entry.head.text) is None
        ]
        if not lacking:
            continue
        bitext, ruled_out = project.bitext(source, target), curated.decisions.ledger.ruled_out
        query, places = query_of(bitext.source, [entries[i].head.text for i in lacking], bitext.usable, project.workers)
        found = translate_terms(bitext, query, VARIANTS, project.workers)
        for number, place in zip(lacking, places, strict=True):
            terms = [term for term in found.terms(place) if not ruled_out(target, term.text)]
            if terms and terms[0].confidence >= _LEAST_CONFIDENCE:
                entries[number] = replace(entries[number], terms={**entries[number].terms, target: terms})
    return entries


def _in_job(entry: Entry, job: Job, places: Sequence[Place], languages: Sequence[str]) -> Entry:
    head, *synonyms = entry.terms[job.language]
    found = head.found._replace(context="", context_source="")  # the job's own sentence takes its place
    head = replace(head, count=len(places), forms=job.forms(places), examples=[job.example(places)], found=found)
    return replace(
        entry, terms={**entry.terms, job.language: [head, *synonyms]}, origin=origin_of(entry, languages[1:])
    )


def origin_of(entry: Entry, targets: Sequence[str]) -> str:
    """An entry is approved once it is in each language. In a project of one language, the memory is its termbase."""
    statuses = [terms[0].status for target in targets if (terms := entry.terms.get(target))]
    if entry.head.status is Status.ACCEPTED and statuses.count(Status.ACCEPTED) + len(entry.no_term) >= len(targets):
        return APPROVED
    is_known = not USABLE.isdisjoint(statuses) if targets else entry.head.count > 0
    return MEMORY if is_known else NEW


def _propose(entries: Sequence[Entry], editor: Editor) -> int:
    examples = {entry.head.text: entry.head.examples[0] for entry in entries}
    editor.propose({term: f"{Path(own.file).name}: {own.source.text}" for term, own in examples.items()})
    return len(examples)
