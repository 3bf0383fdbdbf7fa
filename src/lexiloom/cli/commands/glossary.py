from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, named, quoted
from lexiloom.cli.options import (
    EncodingOption,
    LanguagesOption,
    OutputOption,
    ProjectArgument,
    ThreadsOption,
    split_languages,
)
from lexiloom.formats.writers.registry import FORMATS


def command(
    project: ProjectArgument,
    documents: Annotated[list[Path], typer.Argument(metavar="DOCUMENT...", help="Files or folders to be translated.")],
    output: OutputOption,
    languages: LanguagesOption = None,
    format: Annotated[
        str | None, typer.Option("--format", metavar="NAME", help=f"{', '.join(FORMATS)}. Default: by the extension.")
    ] = None,
    top: Annotated[
        int | None, typer.Option("--top", min=0, metavar="N", help="Only the best N beside the decided terms.")
    ] = None,
    min_count: Annotated[
        int, typer.Option(min=1, metavar="N", help="How often the documents must have a term that is not decided.")
    ] = 1,
    all: Annotated[
        bool, typer.Option("--all", help="Every term, also in formats for tools, which get the trusted ones.")
    ] = False,
    add: Annotated[bool, typer.Option("--add", help="Put the new terms into the project for review.")] = False,
    encoding: EncodingOption = None,
    threads: ThreadsOption = None,
) -> None:
    """List the terms of a document that is still to be translated: approved, known from the memory, or new."""
    from lexiloom.core.workers import Threads
    from lexiloom.project.glossary.listing import APPROVED, MEMORY, NEW, glossary
    from lexiloom.project.project import Project

    found = glossary(
        Project(project, Threads(threads)),
        documents,
        output,
        split_languages(languages),
        format=format,
        top=top,
        min_count=min_count,
        all=all,
        add=add,
        encoding=encoding,
    )
    for line in found.report.summary():
        err.print(line, style="yellow")
    origins, count = found.origins, len(found.entries)
    err.print(
        f"{count:,} {'term' if count == 1 else 'terms'} in {found.report.segments:,} segments: {origins[APPROVED]:,} "
        f"approved, {origins[MEMORY]:,} from the memory, {origins[NEW]:,} new. Wrote {named(output)}"
    )
    if found.withheld:
        err.print(f"Tools enforce this format, so untrusted terms were left out: {found.withheld:,}. --all adds them")
    if add:
        err.print(f"Added {found.added:,} for review. Next: lexiloom review {quoted(project)}", style="bold")
