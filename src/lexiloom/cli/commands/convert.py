from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, named
from lexiloom.cli.options import (
    AsDocumentsOption,
    EncodingOption,
    LanguagesOption,
    OutputOption,
    ThreadsOption,
    split_languages,
)


def command(
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Files and folders of translations.")],
    output: OutputOption,
    languages: LanguagesOption = None,
    format: Annotated[
        str | None, typer.Option(metavar="tmx|tsv|csv|xlsx", help="Default: by the output's suffix.")
    ] = None,
    encoding: EncodingOption = None,
    as_documents: AsDocumentsOption = False,
    threads: ThreadsOption = None,
) -> None:
    """Write what is read from the inputs as TMX or a table."""
    from lexiloom.core.workers import Threads
    from lexiloom.project.converting import convert

    report = convert(
        inputs,
        output,
        split_languages(languages),
        format=format,
        encoding=encoding,
        as_documents=as_documents,
        workers=Threads(threads),
    )
    for line in report.summary():
        err.print(line, style="yellow")
    if report.segments:
        err.print(f"Wrote {report.segments:,} segments in {', '.join(report.kept_languages)} to {named(output)}")
    else:
        err.print(f"Nothing is translated in the input, so {named(output)} has no segments", style="yellow")
