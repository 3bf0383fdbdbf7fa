from typing import Annotated

import typer

from lexiloom.cli.console import out
from lexiloom.cli.options import LanguagesOption, ProjectArgument, split_languages


def command(
    project: ProjectArgument,
    term: Annotated[list[str], typer.Argument(metavar="TERM", help="A term, in any of the project's languages.")],
    languages: LanguagesOption = None,
    examples: Annotated[int, typer.Option(min=0, metavar="N", help="Example segments for each translation.")] = 2,
) -> None:
    """Show an entry with its variants, counts and example sentences."""
    from lexiloom.cli.entries import print_entry
    from lexiloom.project.project import Project
    from lexiloom.project.translating import find_senses

    entries = find_senses(Project(project), " ".join(term), split_languages(languages), examples)
    for number, entry in enumerate(entries, 1):
        if len(entries) > 1:
            out.print(f"Entry {number} of {len(entries)}", style="dim")
        print_entry(entry)
