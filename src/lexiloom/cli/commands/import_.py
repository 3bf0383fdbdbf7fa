from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import out
from lexiloom.cli.options import EncodingOption, LanguagesOption, ProjectArgument, split_languages
from lexiloom.core.errors import LexiloomError


def command(
    project: ProjectArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="TBX, JSONL, XLSX, CSV, TSV or an OmegaT glossary.")],
    languages: LanguagesOption = None,
    encoding: EncodingOption = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last import of this file.")] = False,
    mark: Annotated[
        list[str] | None,
        typer.Option("--mark", metavar="TEXT=STATUS", help="What a label in the file means. Repeatable."),
    ] = None,
    accept_all: Annotated[
        bool, typer.Option("--accept-all", help="Take a table that looks like the project's own candidates.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change, and save nothing.")] = False,
) -> None:
    """Take decisions from a glossary or an edited export."""
    from lexiloom.project.importing import import_glossary, undo_import

    if undo and dry_run:
        raise LexiloomError("--dry-run shows what an import would do: leave out it or --undo")
    if undo:
        out.print(f"Took back: {undo_import(project, file).description}")
        return
    marks = dict(map(_mark, mark or ()))
    imported = import_glossary(
        project, file, split_languages(languages), encoding, marks=marks, accept_all=accept_all, dry_run=dry_run
    )
    out.print(f"Entries read: {imported.entries:,}. With new decisions: {imported.changed:,}")
    out.print(f"Terms: {imported.counts}")
    if dry_run:
        out.print("Nothing was saved: leave out --dry-run to import")


def _mark(option: str) -> tuple[str, str]:
    text, _, status = option.rpartition("=")
    if not text:
        raise LexiloomError(f'--mark {option!r} needs a label and a status, as in --mark "{option}=forbidden"')
    return text, status
