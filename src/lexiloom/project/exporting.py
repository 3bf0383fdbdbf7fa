"""Writing a project's termbase, with its decisions, for other tools."""

import itertools
import logging
from collections.abc import Iterable, Sequence

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.progress import track
from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.formats.writers.pairs import usable_translations
from lexiloom.formats.writers.registry import FORMATS, choose_format, write_entries
from lexiloom.project.project import Project, as_project
from lexiloom.project.selecting import CandidateFilter
from lexiloom.terms.findings.whole import WholeTermbase

_WITH_REJECTED = ("xlsx", "csv", "tsv", "jsonl")


def export(
    project: Project | StrPath,
    path: StrPath,
    format: str | None = None,
    languages: Sequence[str] | None = None,
    *,
    top: int | None = None,
    all: bool = False,
    min_confidence: float | None = None,
    min_count: int | None = None,
    accepted: bool = False,
    new: bool = False,
    rejected: bool = False,
    names: bool = False,
    class_name: str | None = None,
    only: Iterable[str] | None = None,
) -> int:
    """Write the termbase, accepted entries first and without what was rejected. Return the number of entries.

    Formats that tools enforce hold only the trusted candidates, unless `all` is set. `min_confidence` and `min_count`
    set what a candidate needs.

    `accepted` leaves out candidates, and `new` the terms that an imported glossary has. `rejected` keeps what was
    rejected, marked so, to hand a review over whole. `names` keeps the names and what is not translated, `class_name`
    one class, and `only` some entries, by id or name and in that order. Formats that hold two languages take the
    first two.
    """
    project = as_project(project)
    format = choose_format(path, format)
    candidates = CandidateFilter(format, all or accepted, min_confidence, min_count)
    if rejected and format not in _WITH_REJECTED:
        raise LexiloomError(f"{format} cannot mark terms as rejected: choose one of {', '.join(_WITH_REJECTED)}")
    if FORMATS[format].bilingual:
        languages = project.choose(languages)[:2]
    with Decisions(project.path) as decisions:
        termbase = project.extracted(languages, whole=True)
        curated = Curated(termbase.with_forms() if format == "terms" else termbase, decisions)
        entries = curated.entries(accepted=accepted, new=new, rejected=rejected, only=only)
        if format == "variants" and isinstance(termbase, WholeTermbase) and not accepted and only is None:
            entries = itertools.chain(entries, (e for e in termbase.unlisted() if not curated.summary(e.head.text)))
        if names:
            entries = (entry for entry in entries if entry.head.found.is_name or entry.untranslatable)
        if class_name:
            if (name := curated.class_named(class_name)) not in (known := curated.class_names()):
                remedy = f"choose one of {', '.join(known)}" if known else "grow one, or put terms into one"
                raise LexiloomError(f"{project.path} has no class called {class_name!r}: {remedy}")
            entries = (entry for entry in entries if name in entry.classes)
        entries = candidates.among(entries, curated.languages)
        if FORMATS[format].bilingual and len(curated.languages) > 1:
            entries = (entry for entry in entries if any(usable_translations(entry, curated.languages)))
        entries = itertools.islice(entries, top)
        if (first := next(entries, None)) is None:
            is_narrowed = names or class_name or min_confidence or min_count or only is not None
            why = "none of the chosen terms qualifies" if is_narrowed else _why_nothing(accepted, new)
            if candidates.only_trusted:
                why = "nothing here is accepted or trusted yet: review some terms, or export all the candidates"
            raise LexiloomError(f"{project.path}: nothing to export: {why}")
        counted = candidates.counted(itertools.chain([first], entries))
        write_entries(track(counted, "Exporting", top), path, curated.languages, format, project.input_files)
    if candidates.only_trusted:
        logging.getLogger("lexiloom").info("Entries: %s. --all adds the other candidates", candidates.summary())
    return candidates.written


def _why_nothing(accepted: bool, new: bool) -> str:
    if accepted:
        unless = " that the glossary lacks" if new else ""
        return f"no term{unless} is accepted yet: accept or import some, or export the candidates too"
    return "the glossary has every term" if new else "every term is rejected, or none was found"
