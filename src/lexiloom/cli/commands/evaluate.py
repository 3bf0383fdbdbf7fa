from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from lexiloom.cli import evaluate_ratings
from lexiloom.cli.console import err, out
from lexiloom.cli.options import EncodingOption

command = typer.Typer(
    help="Score a lexicon against a gold list or by ratings.", no_args_is_help=True, rich_markup_mode=None
)
command.add_typer(evaluate_ratings.app)


@command.command()
def translations(
    gold: Annotated[Path, typer.Argument(metavar="GOLD", help="Sources and targets, with | between synonyms.")],
    lexicons: Annotated[
        list[Path], typer.Argument(metavar="LEXICON...", help="From `pivot`, `translate` or `export`.")
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="PAGE", help="Write the plot and the error analysis as HTML."),
    ] = None,
    project: Annotated[
        Path | None, typer.Option("--project", metavar="PROJECT", help="Count the sources' frequencies here.")
    ] = None,
    language: Annotated[
        str | None,
        typer.Option("--language", "-l", metavar="CODE", help="Of the sources. Default: the project's first."),
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Score translations against a gold list: accuracy at 1 to 20, mean reciprocal rank and kinds of error."""
    from lexiloom.evaluate.report import SUMMARY, summary
    from lexiloom.project.evaluating import evaluate_translations
    from lexiloom.project.project import Project

    opened = Project(project) if project else None
    evaluations = evaluate_translations(gold, lexicons, output, project=opened, language=language, encoding=encoding)
    table = Table(box=None, header_style="dim", pad_edge=False)
    for heading in SUMMARY:
        table.add_column(heading, justify="left" if heading == SUMMARY[0] else "right", overflow="fold")
    for name, *figures in summary(evaluations):
        table.add_row(Text(str(name)), *(f"{figure:.1f}" for figure in figures))
    out.print(table, soft_wrap=False)
    err.print(f"Error analysis: {output}" if output else "For the plot and the error analysis, add -o errors.html")
