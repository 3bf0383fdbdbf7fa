from pathlib import Path
from typing import Annotated

import typer

from lexiloom.cli.console import err, named
from lexiloom.cli.options import EncodingOption, LanguagesOption, OutputOption, ThreadsOption, split_languages
from lexiloom.formats.writers.registry import FORMATS

_NAMED = 10


def command(
    first: Annotated[Path, typer.Argument(metavar="PROJECT_A", help="Has the source language and the pivot.")],
    second: Annotated[Path, typer.Argument(metavar="PROJECT_B", help="Has the target language and the pivot.")],
    output: OutputOption,
    terms: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Translate these, one a line. Default: the whole lexicon.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="K", help="Translations for each term.")] = 5,
    languages: LanguagesOption = None,
    via: Annotated[
        str | None, typer.Option(metavar="LANGUAGE", help="The pivot, if the projects share several.")
    ] = None,
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"{', '.join(FORMATS)}. Default: by the extension, and pairs for .tsv."),
    ] = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="combined, or context or phrase as in Seo and Kim (2014).")
    ] = "combined",
    candidates: Annotated[
        str, typer.Option(metavar="NAME", help="wide, or paper for frequent 2- and 3-grams with the paper's tags.")
    ] = "wide",
    components: Annotated[
        bool, typer.Option("--components", help="Let the context method also score the words of a term.")
    ] = False,
    encoding: EncodingOption = None,
    threads: ThreadsOption = None,
) -> None:
    """Make a lexicon between two projects, through the language they share."""
    from lexiloom.core.workers import Threads
    from lexiloom.formats.term_lists import read_terms
    from lexiloom.project.pivoting.languages import choose_languages
    from lexiloom.project.pivoting.lexicon import output_format, pivot_lexicon
    from lexiloom.project.project import Project

    format, workers, pair = output_format(output, format), Threads(threads), split_languages(languages)
    projects = Project(first, workers), Project(second, workers)
    source, shared, _, target = choose_languages(*projects, pair, via)
    wanted = read_terms(terms, source, encoding) if terms else None
    lexicon = pivot_lexicon(
        *projects, wanted, pair, via=via, top=top, method=method, candidates=candidates, components=components
    )
    lexicon.write(output, format, [terms] if terms else [])

    missing, total = [entry.source for entry in lexicon.entries if not entry.pairs], len(lexicon.entries)
    amount = f"{total - len(missing):,} of {total:,}" if terms else f"{total:,}"
    err.print(f"Translated {amount} terms from {source} through {shared} to {target}: {named(output)}")
    if missing:
        more = f" and {len(missing) - _NAMED:,} more" if len(missing) > _NAMED else ""
        err.print(f"No translation found: {', '.join(missing[:_NAMED])}{more}", style="yellow")
