"""Writing a project's termbase, with its decisions, for other tools."""

import itertools
from collections.abc import Sequence

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.progress import track
from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Decisions
from lexiloom.formats.writers.pairs import usable_translations
from lexiloom.formats.writers.registry import FORMATS, choose_format, write_entries
from lexiloom.project.project import Project


def export(
    project: Project,
    path: StrPath,
    format: str | None = None,
    languages: Sequence[str] | None = None,
    *,
    top: int | None = None,
    accepted: bool = False,
    new: bool = False,
) -> int:
    """Write the termbase, accepted entries first and without what was rejected. Return the number of entries.

    `accepted` leaves out candidates, and `new` the terms that an imported glossary has. Formats that hold two
    languages take the first two.
    """
    format = choose_format(path, format)
    if FORMATS[format].bilingual:
        languages = (languages or project.languages)[:2]
    with Decisions(project.path) as decisions:
        curated = Curated(project.termbase(languages), decisions)
        entries = curated.entries(accepted=accepted, new=new)
        if FORMATS[format].bilingual and len(curated.languages) > 1:
            entries = (entry for entry in entries if any(usable_translations(entry, curated.languages)))
        entries = itertools.islice(entries, top)
        if (first := next(entries, None)) is None:
            raise LexiloomError(f"{project.path}: nothing to export: {_why_nothing(accepted, new)}")
        counter = itertools.count()
        counted = (entry for entry, _ in zip(itertools.chain([first], entries), counter, strict=False))
        write_entries(track(counted, "Exporting", top), path, curated.languages, format, project.input_files)
    return next(counter)


def _why_nothing(accepted: bool, new: bool) -> str:
    if accepted:
        unless = " that the glossary lacks" if new else ""
        return f"no term{unless} is accepted yet: use `lexiloom review` or `lexiloom import`, or leave out --accepted"
    return "the glossary has every term" if new else "every term is rejected, or none was found"
