from typing import Annotated

import typer

from lexiloom.cli.console import err, named
from lexiloom.cli.options import LanguagesOption, OutputOption, ProjectArgument, split_languages
from lexiloom.formats.writers.registry import FORMATS, choose_format


def command(
    project: ProjectArgument,
    output: OutputOption,
    format: Annotated[
        str | None, typer.Option("--format", metavar="NAME", help=f"{', '.join(FORMATS)}. Default: by the extension.")
    ] = None,
    languages: LanguagesOption = None,
    top: Annotated[int | None, typer.Option("--top", min=1, metavar="N", help="Only the first N entries.")] = None,
    all: Annotated[
        bool, typer.Option("--all", help="Every candidate, also in formats for tools, which get the trusted ones.")
    ] = False,
    min_confidence: Annotated[
        float | None, typer.Option(metavar="P", help="Only candidates that are right with this probability.")
    ] = None,
    min_count: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only candidates that were seen so often.")
    ] = None,
    accepted: Annotated[bool, typer.Option("--accepted", help="Leave out candidates.")] = False,
    new: Annotated[bool, typer.Option("--new", help="Only terms that the imported glossaries lack.")] = False,
    rejected: Annotated[bool, typer.Option("--rejected", help="Keep what was rejected, marked so.")] = False,
    names: Annotated[bool, typer.Option("--names", help="Only names, and what is not translated.")] = False,
    class_name: Annotated[str | None, typer.Option("--class", metavar="NAME", help="Only this class.")] = None,
) -> None:
    """Write the termbase for a CAT tool, a spreadsheet or DeepL."""
    from lexiloom.project.exporting import export

    count = export(
        project,
        output,
        format,
        split_languages(languages),
        top=top,
        all=all,
        min_confidence=min_confidence,
        min_count=min_count,
        accepted=accepted,
        new=new,
        rejected=rejected,
        names=names,
        class_name=class_name,
    )
    what = "the variants of " if choose_format(output, format) == "variants" else ""
    err.print(f"Wrote {what}{count:,} {'entry' if count == 1 else 'entries'} to {named(output)}")
