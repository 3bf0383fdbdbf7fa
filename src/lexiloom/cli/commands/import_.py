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
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change, and save nothing.")] = False,
) -> None:
    """Take decisions from a glossary or an edited export."""
    from lexiloom.project.importing import import_glossary, undo_import

    if undo and dry_run:
        raise LexiloomError("--dry-run shows what an import would do: leave out it or --undo")
    if undo:
        out.print(f"Took back: {undo_import(project, file).description}")
        return
    imported = import_glossary(project, file, split_languages(languages), encoding, dry_run=dry_run)
    out.print(f"Entries read: {imported.entries:,}. With new decisions: {imported.changed:,}")
    out.print(f"Terms: {imported.counts}")
    if dry_run:
        out.print("Nothing was saved: leave out --dry-run to import")
