from typing import Annotated

import typer

from lexiloom.cli.console import err, named
from lexiloom.cli.options import LanguagesOption, OutputOption, ProjectArgument, ThreadsOption, split_languages


def command(
    project: ProjectArgument,
    output: OutputOption,
    languages: LanguagesOption = None,
    max_length: Annotated[int, typer.Option(metavar="N", help="The most words on each side of a pair.")] = 7,
    min_count: Annotated[int, typer.Option(min=1, metavar="N", help="Leave out pairs seen less often.")] = 1,
    lowercase: Annotated[bool, typer.Option("--lowercase", help="Put all words in lower case.")] = False,
    threads: ThreadsOption = None,
) -> None:
    """Write a Moses phrase table."""
    from lexiloom.core.workers import Threads
    from lexiloom.project.phrasing import write_phrases
    from lexiloom.project.project import Project

    opened, chosen = Project(project, Threads(threads)), split_languages(languages)
    count = write_phrases(opened, output, chosen, longest=max_length, min_count=min_count, lowercase=lowercase)
    err.print(f"Wrote {count:,} phrase {'pair' if count == 1 else 'pairs'} to {named(output)}")
