"""Growing semantic classes in a project."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from lexiloom.align.phrases.extraction import LONGEST_PHRASE
from lexiloom.bootstrap.baselines import Baselines
from lexiloom.bootstrap.classes import ClassList, Member
from lexiloom.bootstrap.inventory import take_inventory
from lexiloom.bootstrap.listing import grow_by_vote
from lexiloom.bootstrap.settings import DEFAULT_SIZE, METHODS, MIN_SCORE, PAPER, Parameters
from lexiloom.bootstrap.sheets import write_members
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.formats.entries import Entry, Term
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.registry import FORMATS, write_entries
from lexiloom.lang.registry import language_of
from lexiloom.project.deciding import ProjectDecisions
from lexiloom.project.growing_evidence import membership_of, with_rare_terms
from lexiloom.project.growing_examples import Judgements, Terms, gather_examples, tidy_seeds, with_discovered
from lexiloom.project.project import Project, as_project

_TABLES = ("tsv", "csv", "xlsx")
_log = logging.getLogger("lexiloom")


class Growth(NamedTuple):
    members: list[Member]
    """By class and language: the seeds, and then the learned terms in the order of learning."""
    missing: dict[str, list[str]]
    """Each seed that the corpus lacks, with the terms that are nearest to it."""
    stopped: dict[tuple[str, str], str]
    """Why a class has fewer terms in a language than were asked for."""


def grow(
    project: Project | StrPath,
    seeds: Mapping[str, Sequence[str]] | None = None,
    languages: Sequence[str] | None = None,
    *,
    discover: bool = False,
    size: int = DEFAULT_SIZE,
    method: str = "vote",
    seed_language: str | None = None,
    min_score: float = MIN_SCORE,
    parameters: Parameters = PAPER,
    store: bool = True,
    output: StrPath | None = None,
    inputs: Iterable[StrPath] = (),
) -> Growth:
    """Learn up to `size` terms of each class in each language, and store the classes in the project's decisions.

    `seeds` has each class's examples, by default in the first of `languages`. Without it, the stored classes are grown
    again or, with `discover`, the corpus's main classes. `min_score` is for the method "vote", and `parameters` for the
    paper's two. `output`, which must not be one of `inputs`, gets the table of terms or, by an extension such as
    `.tbx`, their entries.
    """
    project = as_project(project)
    chosen = project.choose(languages)
    if discover and seeds:
        raise LexiloomError("--discover finds its own seeds: leave out --seeds, or --discover")
    if method not in METHODS:
        raise LexiloomError(f"there is no method called {method!r}: choose one of {', '.join(METHODS)}")
    if method != "vote" and len(project.languages) < 2:
        raise LexiloomError(f"{method} needs translations, and {project.path} has one language: leave out --method")
    if method == "consensus" and len(chosen) < 2:
        raise LexiloomError(f"consensus takes two languages or more: name them, as in -l {','.join(project.languages)}")
    if size < 1:
        raise LexiloomError(f"a class cannot have {size} terms: ask for 1 or more")
    with ProjectDecisions(project.path) as decisions:
        language = project.choose([seed_language])[0] if seed_language else chosen[0]
        given = tidy_seeds(seeds, language) if seeds else decisions.seeds()
        if not given and not discover:
            raise LexiloomError(
                f"{project.path} has no classes yet: give examples with --seeds CLASS=FILE, or --discover"
            )
        inclusive = with_rare_terms(project)
        judgements = Judgements(project, inclusive.extracted(), decisions)
        membership = cache(lambda: membership_of(inclusive, judgements))
        if discover:
            with threadpool_limits(1):
                given = with_discovered(given, membership(), judgements)
        classes, missing = gather_examples(given, judgements)
        if method == "vote":
            words = {language: project.side(language).lexicon.spellings for language in chosen}
            with threadpool_limits(1):  # more BLAS threads only wait for each other, and may round differently
                grown = grow_by_vote(membership(), words, classes, size, min_score)
        else:
            spoken = [language for examples in classes.values() for language in examples.seeds]
            grown = _baselines(project, [*chosen, *spoken], parameters).grow(method, classes, chosen, size)
        grown = {(name, language): grown[name, language] for name in classes for language in chosen}
        members = [member for each in grown.values() for member in each.members]
        if output:
            _write(inclusive, members, decisions, Path(output), inputs)
        if store:
            decisions.save_classes(given, _to_store(given, members, chosen, decisions))
    return Growth(members, missing, _stopped(grown, size, warn=not discover))


def _write(
    project: Project, members: Sequence[Member], decisions: Decisions, path: Path, inputs: Iterable[StrPath]
) -> None:
    inputs = [*inputs, *project.input_files, decisions.path]
    if not any(plain_suffix(path) in format.extensions for name, format in FORMATS.items() if name not in _TABLES):
        write_members(members, path, inputs)
        return
    languages = list(dict.fromkeys(member.language for member in members))
    curated = Curated(project.extracted(languages), decisions)
    classes: dict[str, list[str]] = {}
    for member in members:
        if member.language == languages[0]:
            classes.setdefault(member.term, []).append(member.class_)
    entries = (
        replace(curated.entry(term) or Entry({languages[0]: [Term(term)]}), classes=names)
        for term, names in classes.items()
    )
    write_entries(entries, path, languages, inputs=inputs)


def _baselines(project: Project, languages: Sequence[str], parameters: Parameters) -> Baselines:
    if parameters.term_language:
        [defining] = project.choose([parameters.term_language])
    else:
        defining = next(
            (language for language in project.languages if language_of(language).capitalises_nouns), languages[0]
        )
    others = [language for language in project.languages if language != defining]
    others = [language for language in others if language in languages] or others[:1]

    def make(folder: Path) -> None:
        bitexts = [project.bitext(defining, other) for other in others]
        take_inventory(bitexts, parameters.tag_filter, LONGEST_PHRASE, project.workers, folder)

    kind = "patterns" if parameters.tag_filter else "unfiltered-patterns"
    folder = project.derive(kind, [defining, *others], make, list(project.memory.digests.values()))
    sides = {language: project.side(language) for language in (defining, *others)}
    return Baselines(folder, sides, parameters, project.workers)


def _to_store(
    given: Mapping[str, Terms], members: Sequence[Member], languages: Sequence[str], decisions: Decisions
) -> dict[str, Terms]:
    """The members in languages that were not grown now stay as they are."""
    stored = decisions.members()
    classes = {name: [term for term in stored.get(name, ()) if term[0] not in languages] for name in given}
    for member in members:
        classes[member.class_].append((member.language, member.term))
    return classes


def _stopped(grown: Mapping[tuple[str, str], ClassList], size: int, warn: bool) -> dict[tuple[str, str], str]:
    stopped = {}
    by_reason: dict[tuple[str, str], list[str]] = {}
    for (name, language), (members, why) in grown.items():
        if (count := sum(member.round > 0 for member in members)) < size:
            stopped[name, language] = why
            by_reason.setdefault((name, why), []).append(f"{count:,} in {language}")
    for (name, why), counts in by_reason.items() if warn else ():
        _log.warning(f"{name} stopped short of {size:,} terms, at {', '.join(counts)}: {why}")
    return stopped
