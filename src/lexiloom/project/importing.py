"""Taking decisions from a glossary, a termbase or an edited export."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath, hash_file
from lexiloom.core.garbage import collector_paused
from lexiloom.curation.adopting import Adoption, ImportCounts, LineError
from lexiloom.curation.changes import Change
from lexiloom.curation.curated import Curated, Extracted
from lexiloom.curation.decisions import Action, Decisions
from lexiloom.formats.glossaries.fields import Item
from lexiloom.formats.glossaries.registry import read_glossary
from lexiloom.lang.codes import answering, missing_language, require, split_languages
from lexiloom.lang.folding import spelling_key
from lexiloom.project.deciding import ProjectDecisions
from lexiloom.project.own_candidates import refuse_own_candidates
from lexiloom.project.project import Project, as_project


class Imported(NamedTuple):
    entries: int
    """How many the file has."""
    changed: int
    """How many of them brought a new decision."""
    action: Action | None
    """What takes it back. None if nothing was saved."""
    counts: ImportCounts


def import_glossary(
    project: Project | StrPath,
    path: StrPath,
    languages: Sequence[str] | None = None,
    encoding: str | None = None,
    *,
    marks: Mapping[str, str] | None = None,
    accept_all: bool = False,
    dry_run: bool = False,
) -> Imported:
    """Import all of a file, as one action, or nothing.

    `languages` names the columns of a table that does not. `marks` gives statuses for labels that would not be
    understood. `accept_all` takes a table that looks like the project's own candidates. A `dry_run` tells what would
    change, and saves nothing.
    """
    project = as_project(project)
    with ProjectDecisions(project.path) as decisions:
        return import_into(
            project.extracted(),
            decisions,
            path,
            languages,
            encoding,
            marks=marks,
            accept_all=accept_all,
            dry_run=dry_run,
        )


@collector_paused()
def import_into(
    termbase: Extracted,
    decisions: Decisions,
    path: StrPath,
    languages: Sequence[str] | None = None,
    encoding: str | None = None,
    *,
    marks: Mapping[str, str] | None = None,
    accept_all: bool = False,
    dry_run: bool = False,
    show: Callable[[Change], object] | None = None,
) -> Imported:
    """Like `import_glossary`, for a termbase and decisions that are open already. `show` is given the change."""
    path, wanted = Path(path), list(termbase.languages)
    named = [answering(tag, wanted) or tag for tag in map(require, split_languages(languages))]
    read = read_glossary(
        path, wanted, lambda rows: named or _detect(termbase, path, rows), encoding, named=named, marks=marks
    )
    items = _with_words(path, read)
    _check_languages(path, items, wanted)
    curated, action = Curated(termbase, decisions), None
    with nullcontext() if dry_run else decisions.transaction(), curated.current() as index:
        try:
            adoption = Adoption(termbase, index, items)
        except LineError as error:
            raise LexiloomError(f"{path}, {error}") from None
        if not accept_all:
            refuse_own_candidates(path, adoption.changed, termbase)
        counts = adoption.counts()
        if show:
            show(adoption.change)
        if not dry_run:
            action = decisions.record(f"Import {path.name}: {counts}", adoption.change.decisions)
            decisions.record_import(action, path, hash_file(path))
    return Imported(len(items), len(adoption.changed), action, counts)


def undo_import(project: Project | StrPath, path: StrPath) -> Action:
    """Take back the last import of a file. What was decided since stays."""
    project = as_project(project)
    with ProjectDecisions(project.path) as decisions:
        if (last := decisions.last_import(Path(path))) and (action := decisions.undo(last)):
            return action
        files = decisions.imported_files(standing=True)
    alike = dict.fromkeys(str(file.path) for file in files if file.path.name == Path(path).name)
    alike.pop(str(Path(path).resolve()), None)
    remedy = f"did you mean {' or '.join(alike)}?" if alike else "give the path of a file that was"
    raise LexiloomError(f"nothing was imported from {path}: {remedy}")


def _with_words(path: Path, items: Iterator[Item]) -> list[Item]:
    """Leave out the dashes that stand for "no term" in a glossary."""
    kept = []
    for item in items:
        terms = {code: [term for term in terms if _is_word(term.text)] for code, terms in item.entry.terms.items()}
        if next(iter(terms.values())):
            kept.append(item if terms == item.entry.terms else item._replace(entry=replace(item.entry, terms=terms)))
    if not kept:
        raise LexiloomError(f"{path} has no terms: give TBX, or a table with a column for each language")
    return kept


def _is_word(text: str) -> bool:
    return text[:1].isalnum() or bool(spelling_key(text))


def _check_languages(path: Path, items: Sequence[Item], wanted: Sequence[str]) -> None:
    found = list(dict.fromkeys(code for item in items for code, terms in item.entry.terms.items() if terms))
    if not any(language in wanted for language in found):
        raise LexiloomError(f"{path}: {missing_language(' or '.join(wanted), found)}")
    if others := [language for language in found if language not in wanted]:
        logging.getLogger("lexiloom").warning(
            "%s: terms in languages that the project lacks (%s) are kept for later", path, ", ".join(others)
        )


def _detect(termbase: Extracted, path: Path, rows: Sequence[Sequence[str]]) -> Sequence[str]:
    """Name the languages of a table's two columns from the pairs that the termbase knows."""
    source, *targets = termbase.languages
    votes: Counter[tuple[str, str]] = Counter()
    for first, second in (row for row in rows if len(row) == 2):
        for term, translation, step in (first, second, 1), (second, first, -1):
            if (rank := termbase.find(term)) is not None and spelling_key(term) != spelling_key(translation):
                terms = termbase.entry(rank).terms
                for target in targets:
                    if spelling_key(translation) in (spelling_key(known.text) for known in terms.get(target, ())):
                        votes[(source, target) if step == 1 else (target, source)] += 1
    if votes and 2 * max(votes.values()) > votes.total():
        return votes.most_common(1)[0][0]
    if all(len(row) < 2 for row in rows):
        return [source]
    if len(targets) == 1:
        return termbase.languages
    raise LexiloomError(f"{path} does not name its languages: give them in order, as in -l {source},{targets[0]}")
