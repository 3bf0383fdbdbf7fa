"""Arguments and options that several commands share."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from lexiloom.core.errors import LexiloomError
from lexiloom.lang import codes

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
    typer.Option(
        "--encoding",
        metavar="[FILE=]NAME",
        help="The encoding of one file, as in old.csv=cp1252, or of all that do not state theirs. Can be repeated.",
    ),
]
AsDocumentsOption = Annotated[
    bool, typer.Option("--as-documents", help="Align the sentences of line-aligned files; do not trust the lines.")
]


def split_languages(option: str | None) -> list[str] | None:
    """Refuse the slips that would otherwise be read as one language: `-l en, de` and `-l en-de`."""
    if option and option.endswith(","):
        raise LexiloomError(f"-l {option} ends in a comma: write the languages without spaces, as in -l en,de")
    if option and (pair := re.fullmatch(r"([a-z]{2})[-_]([a-z]{2})|([A-Z]{2})[-_]([A-Z]{2})", option)):
        from lexiloom.lang.registry import known_codes

        first, second = (code.lower() for code in pair.groups() if code)
        if first != second and second in known_codes():
            raise LexiloomError(
                f"-l {option} is ambiguous: write -l {first},{second} for two languages, "
                f"or -l {first}-{second.upper()} for a regional variant of one"
            )
    return codes.split_languages(option) or None


def join_encodings(arguments: Sequence[str]) -> list[str]:
    """Give each `--encoding` the values of those before it too, since the last one counts."""
    joined, values = list(arguments), []
    for at, argument in enumerate(arguments):
        if argument.startswith("--encoding="):
            values.append(argument.partition("=")[2])
            joined[at] = f"--encoding={','.join(values)}"
        elif at and arguments[at - 1] == "--encoding":
            values.append(argument)
            joined[at] = ",".join(values)
    return joined


def class_and_file(option: str) -> tuple[str | None, Path]:
    """Split CLASS=FILE, or take a file alone."""
    name, equals, file = option.partition("=")
    if not equals or Path(option).is_file():
        return None, Path(option)
    if not name.strip() or not file.strip():
        raise LexiloomError(f"{option} lacks a class or a file: write it as material=materials.txt")
    return name.strip(), Path(file.strip()).expanduser()
