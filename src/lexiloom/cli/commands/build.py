from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, quoted
from lexiloom.cli.options import AsDocumentsOption, EncodingOption, LanguagesOption, ThreadsOption, split_languages
from lexiloom.core.errors import LexiloomError
from lexiloom.formats.writers.registry import named_format

_SHOWN = 15


def command(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PROJECT", help="The project's folder.")],
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[INPUT...]", help="Files or folders. Without any, the project's own are read again."),
    ] = None,
    languages: LanguagesOption = None,
    add: Annotated[bool, typer.Option("--add", help="Join the inputs to the project's text.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete stored text even if the file that it came from is gone.")
    ] = False,
    min_count: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How often a term must occur. Default: 2, or 3 from 50,000 segments."),
    ] = None,
    encoder: Annotated[
        str | None,
        typer.Option(
            metavar="MODEL", help="A sentence encoder, for better terms and classes: a folder, a hub name or none."
        ),
    ] = None,
    as_documents: AsDocumentsOption = False,
    encoding: EncodingOption = None,
    threads: ThreadsOption = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Spread the work over the workers of a Dask scheduler.")
    ] = None,
) -> None:
    """Turn translation memories or parallel documents into a termbase."""
    from lexiloom.cli.entries import print_overview
    from lexiloom.core.cluster import Cluster
    from lexiloom.core.workers import Threads
    from lexiloom.curation.curated import Curated
    from lexiloom.curation.decisions import Decisions
    from lexiloom.project.auditing import summarise_audit
    from lexiloom.project.building import build

    if named_format(output) and not output.is_dir():
        raise LexiloomError(
            f"-o names the project's folder, and {output} looks like a file: "
            f"build with -o project, and then run `lexiloom export project -o {quoted(output)}`"
        )
    with Cluster(scheduler) if scheduler else nullcontext(Threads(threads)) as workers:
        project = build(
            inputs or None,
            output,
            split_languages(languages),
            add=add,
            replace=replace,
            encoding=encoding,
            as_documents=as_documents,
            min_count=min_count,
            encoder=encoder,
            workers=workers,
        )
    termbase = project.extracted()
    with Decisions(output) as decisions:
        print_overview(islice(Curated(termbase, decisions).entries(), _SHOWN), project.languages)
    err.print()
    for line in (*project.report.summary(), *summarise_audit(project)):
        err.print(line, style="yellow")
    err.print(f"{len(termbase):,} entries from {len(project.memory):,} segments: {output / 'termbase.tbx'} and .tsv")
    err.print(f"Next: lexiloom review {quoted(output)}", style="bold")
