"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from lexiloom.core.errors import LexiloomError

ProjectArgument = Annotated[Path, typer.Argument(metavar="PROJECT", help="A folder made by `lexiloom build`.")]
OutputOption = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
LanguagesOption = Annotated[
    str | None, typer.Option("--languages", "-l", metavar="en,de,...", help="Languages, the source first.")
]
ThreadsOption = Annotated[
    int | None, typer.Option("--threads", min=1, metavar="N", help="How many cores to use. Default: all.")
]
EncodingOption = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="Read the files in this encoding, such as cp1252."),
]
AsDocumentsOption = Annotated[
    bool, typer.Option("--as-documents", help="Align the sentences of line-aligned files; do not trust the lines.")
]


def split_languages(option: str | None) -> list[str] | None:
    return [name.strip() for name in option.split(",") if name.strip()] if option else None


def class_and_file(option: str) -> tuple[str | None, Path]:
    """Split CLASS=FILE, or take a file alone."""
    name, equals, file = option.partition("=")
    if not equals or Path(option).is_file():
        return None, Path(option)
    if not name.strip() or not file.strip():
        raise LexiloomError(f"{option} lacks a class or a file: write it as material=materials.txt")
    return name.strip(), Path(file.strip()).expanduser()
