from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, named
from lexiloom.cli.options import (
    EncodingOption,
    LanguagesOption,
    OutputOption,
    ProjectArgument,
    ThreadsOption,
    split_languages,
)
from lexiloom.formats.writers.registry import FORMATS, translations_format, write_translations

_NAMED = 10


def command(
    project: ProjectArgument,
    terms: Annotated[Path, typer.Argument(metavar="TERMS", help="A file with one term a line, or a table.")],
    output: OutputOption,
    languages: LanguagesOption = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="Translations for each term.")] = 5,
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"{', '.join(FORMATS)}. Default: by the extension, and pairs for a table."),
    ] = None,
    encoding: EncodingOption = None,
    threads: ThreadsOption = None,
) -> None:
    """Fill in a list of terms from the corpus, whether or not the termbase lists them."""
    from lexiloom.core.workers import Threads
    from lexiloom.formats.term_lists import read_terms
    from lexiloom.project.project import Project
    from lexiloom.project.translating import translate

    format = translations_format(output, format)
    opened = Project(project, Threads(threads))
    pair = opened.choose_pair(split_languages(languages))
    found = translate(opened, read_terms(terms, pair[0], encoding), pair, top)
    write_translations(found, output, pair, format, [terms, *opened.input_files])
    missing = [term for term, pairs in found.items() if not pairs]
    err.print(f"Translated {len(found) - len(missing):,} of {len(found):,} terms into {named(output)}")
    if missing:
        more = f" and {len(missing) - _NAMED:,} more" if len(missing) > _NAMED else ""
        err.print(f"No translation found: {', '.join(missing[:_NAMED])}{more}", style="yellow")
