from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, named
from lexiloom.cli.options import EncodingOption, LanguagesOption, OutputOption, ThreadsOption, split_languages


def command(
    source: Annotated[Path, typer.Argument(metavar="A", help="A document: Word, PDF, HTML, text or the like.")],
    target: Annotated[Path, typer.Argument(metavar="B", help="Its translation.")],
    output: OutputOption,
    languages: LanguagesOption = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="tmx|tsv|csv|xlsx|beads",
            help="Default: by the output's suffix. `beads` takes a sentence a line, and writes line numbers from 0.",
        ),
    ] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Leave out the pairs that are less likely to be right.")
    ] = 0.0,
    encoding: EncodingOption = None,
    threads: ThreadsOption = None,
) -> None:
    """Pair the sentences of a document and its translation."""
    from lexiloom.align.sentences.files import align_files
    from lexiloom.core.workers import Threads

    pairs = align_files(
        source,
        target,
        output,
        split_languages(languages),
        format=format,
        min_confidence=min_confidence,
        encoding=encoding,
        workers=Threads(threads),
    )
    err.print(f"Wrote {pairs:,} pairs to {named(output)}")
