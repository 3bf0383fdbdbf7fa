from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import out
from lexiloom.cli.options import EncodingOption, LanguagesOption, ProjectArgument, split_languages


def command(
    project: ProjectArgument,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="TBX, XLSX, CSV, TSV or an OmegaT glossary.")],
    languages: LanguagesOption = None,
    encoding: EncodingOption = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last import of this file.")] = False,
) -> None:
    """Take decisions from a glossary or an edited export."""
    from lexiloom.project.importing import import_glossary, undo_import
    from lexiloom.project.project import Project

    if undo:
        undo_import(Project(project), file)
        out.print(f"Took back the import of {file.name}")
    else:
        entries, changed, _ = import_glossary(Project(project), file, split_languages(languages), encoding)
        out.print(f"Entries read: {entries:,}. With new decisions: {changed:,}")
