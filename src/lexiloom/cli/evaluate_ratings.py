"""The sub-commands of `lexiloom evaluate` for semantic lexicons."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexiloom.cli.console import err, out
from lexiloom.cli.options import EncodingOption, OutputOption, class_and_file

if TYPE_CHECKING:
    from lexiloom.bootstrap.classes import Member

app = typer.Typer()
_SIGNIFICANCE = 0.05

LexiconsArgument = Annotated[list[Path], typer.Argument(metavar="LEXICON...", help="Tables from `lexiloom grow`.")]


@app.command()
def sample(
    lexicons: LexiconsArgument,
    output: OutputOption,
    size: Annotated[int, typer.Option(min=1, metavar="N", help="Terms of each lexicon, class and language.")] = 200,
    seed: Annotated[int, typer.Option(metavar="N", help="The same number draws the same sample.")] = 0,
    encoding: EncodingOption = None,
) -> None:
    """Draw a shuffled sample of grown terms, to rate in a spreadsheet."""
    from lexiloom.evaluate.ratings import draw_sample, write_sample

    drawn = draw_sample(_read(lexicons, encoding), size, seed)
    write_sample(drawn, output, lexicons)
    err.print(f"Wrote {len(drawn):,} terms to {output}. Give each rater a copy, to put yes or no under `correct`.")
    err.print("Next: lexiloom evaluate ratings SHEET...")


@app.command()
def ratings(
    sheets: Annotated[list[Path], typer.Argument(metavar="SHEET...", help="Rated samples, the main rater's first.")],
    encoding: EncodingOption = None,
) -> None:
    """Give accuracy, the raters' agreement and the significance of differences, from rated samples."""
    from lexiloom.evaluate.ratings import assess, wilson_interval

    found = assess(sheets, encoding)
    intervals = (" to ".join(f"{100 * end:.1f}" for end in wilson_interval(*a[3:])) for a in found.accuracies)
    _print_table(
        ["class", "language", "lexicon", "rated", "accuracy", "95% interval"],
        [
            (a.class_, a.language, a.lexicon, a.rated, 100 * a.share, interval)
            for a, interval in zip(found.accuracies, intervals, strict=True)
        ],
    )
    _print_table(
        ["rater", "other rater", "both rated", "agreed", "Cohen's kappa"],
        [(*a[:4], "undefined" if math.isnan(a.kappa) else f"{a.kappa:.3f}") for a in found.agreements],
    )
    _print_table(
        ["class", "language", "lexicon", "against", "z", "p", "significant"],
        [
            (a.class_, a.language, a.lexicon, b.lexicon, f"{z:.2f}", f"{p:.2g}", "yes" if p < _SIGNIFICANCE else "no")
            for a, b, z, p in found.comparisons
        ],
    )
    if found.unrated:
        err.print(f"Not rated, and left out: {found.unrated:,} terms", style="yellow")


@app.command()
def drift(
    lexicons: LexiconsArgument,
    gold: Annotated[
        list[str],
        typer.Option(metavar="[CLASS=]FILE", help="A class's terms, or a table with `term` or `head`, and `class`."),
    ],
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="A page with plots.")] = None,
    language: Annotated[
        str | None, typer.Option("--language", "-l", metavar="L", help="That of the gold. Default: by its words.")
    ] = None,
    encoding: EncodingOption = None,
) -> None:
    """Plot the precision of grown lexicons against their size, by a gold list."""
    from lexiloom.evaluate.drift import drift_page, precision_curves, precision_table, read_gold
    from lexiloom.formats.outputs import replacing

    members = _read(lexicons, encoding)
    files = [class_and_file(option) for option in gold]
    known = read_gold(files, [member for own in members.values() for member in own], language, encoding)
    curves = precision_curves(members, known)
    _print_table(*precision_table(curves))
    if output:
        with replacing(output, [*lexicons, *(file for _, file in files)]) as temporary:
            temporary.write_text(drift_page(curves), encoding="utf-8")
        err.print(f"Wrote {output}")


def _read(paths: Sequence[Path], encoding: str | None) -> dict[str, list["Member"]]:
    from lexiloom.bootstrap.sheets import read_members

    return {str(path): read_members(path, encoding) for path in paths}


def _print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [[f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    if cells:
        widths = [max(map(len, column)) for column in zip(header, *cells, strict=True)]
        for row in header, *cells:
            out.print("  ".join(map(str.ljust, row, widths)).rstrip(), style="dim" if row is header else None)
        out.print()
