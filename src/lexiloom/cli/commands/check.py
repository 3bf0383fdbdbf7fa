"""`lexiloom check`."""

import json
import sys
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexiloom.cli.console import err, out
from lexiloom.cli.options import (
    AsDocumentsOption,
    EncodingOption,
    LanguagesOption,
    ProjectArgument,
    ThreadsOption,
    split_languages,
)

if TYPE_CHECKING:
    from lexiloom.checker.checker import Finding
    from lexiloom.checker.target import Span
    from lexiloom.evaluate.adherence import Score
    from lexiloom.project.checking import Check

_SHOWN_TERMS, _TEXT_COLUMNS = 20, 2


class FindingFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def command(
    project: ProjectArgument,
    inputs: Annotated[list[Path], typer.Argument(metavar="INPUT...", help="Files and folders of translations.")],
    languages: LanguagesOption = None,
    format: Annotated[
        FindingFormat, typer.Option(help="Text for people, or a JSON array of findings.")
    ] = FindingFormat.TEXT,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
    score: Annotated[
        bool, typer.Option("--score", help="Give the share of terms translated as decided, for each input and term.")
    ] = False,
    trusted: Annotated[
        bool, typer.Option("--trusted", help="With --score: count trusted candidates as accepted, too.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="PAGE", help="With --score: write the scores as HTML.")
    ] = None,
    encoding: EncodingOption = None,
    as_documents: AsDocumentsOption = False,
    threads: ThreadsOption = None,
) -> None:
    """List the segments that miss an accepted translation or use a forbidden one.

    The exit status is 0 if there are none, 1 if there are some, and 2 if not all could be checked. With --score,
    name a source file and several translations of it to compare them. The status is then 0 or 2.
    """
    from lexiloom.core.errors import LexiloomError
    from lexiloom.core.workers import Threads
    from lexiloom.project.checking import check
    from lexiloom.project.project import Project

    opened = Project(project, Threads(threads))
    as_json |= format is FindingFormat.JSON
    if score:
        from lexiloom.project.scoring import score_translations

        named = split_languages(languages)
        scores = score_translations(
            opened, inputs, named, output, trusted=trusted, encoding=encoding, as_documents=as_documents
        )
        _print_scores(scores, as_json, output)
        return
    if trusted or output:
        raise LexiloomError(f"{'--trusted' if trusted else '-o'} is for scores: add --score")
    _print_findings(
        check(opened, inputs, split_languages(languages), encoding=encoding, as_documents=as_documents), as_json
    )


def _print_scores(scores: list["Score"], as_json: bool, page: Path | None) -> None:
    from lexiloom.evaluate.adherence import overall_table, term_tables, verdicts

    if as_json:
        sys.stdout.write("[\n" + ",\n".join(json.dumps(score.to_json()) for score in scores) + "\n]\n")
    else:
        _print_table(*overall_table(scores))
        if lines := verdicts(scores):
            out.print("\n".join(lines), end="\n\n")
        for header, rows in term_tables(scores).values():
            _print_table(header, rows[:_SHOWN_TERMS])
            if len(rows) > _SHOWN_TERMS and not page:
                err.print(f"These are {_SHOWN_TERMS} of {len(rows):,} terms. For all, add -o scores.html or --json")
    if unreviewed := sorted({score.target_language for score in scores if score.is_unreviewed}):
        err.print(
            f"In {', '.join(unreviewed)}, trusted candidates count as accepted. Nobody has reviewed them",
            style="yellow",
        )
    if page:
        err.print(f"Wrote {page}")


def _print_table(header: list[str], rows: list[list[object]]) -> None:
    from rich.cells import cell_len

    cells = [
        [f"{c:.1f}" if isinstance(c, float) else f"{c:,}" if isinstance(c, int) else str(c) for c in row]
        for row in rows
    ]
    widths = [max(map(cell_len, column)) for column in zip(header, *cells, strict=True)]
    for row in header, *cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = [
            cell + gap if n < _TEXT_COLUMNS else gap + cell for n, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ]
        out.print("  ".join(padded), style="dim" if row is header else None)
    out.print()


def _print_findings(findings: "Check", as_json: bool) -> None:
    from lexiloom.project.checking import describe_problem

    kinds, colour = Counter[str](), out.is_terminal and not out.no_color and not out.legacy_windows
    try:
        for finding in findings:
            if as_json:
                sys.stdout.write((",\n" if kinds else "[\n") + json.dumps(finding._asdict()))
            else:
                sys.stdout.write(_describe(finding, describe_problem(finding), colour))
            kinds[finding.kind] += 1
    finally:
        if as_json and (kinds or findings.segments):
            sys.stdout.write("\n]\n" if kinds else "[]\n")
        sys.stdout.flush()
        for line in findings.report.summary():
            err.print(line, style="yellow")
    found = ", ".join(f"{count:,} {kind}" for kind, count in sorted(kinds.items())) or "no findings"
    segments = ", ".join(f"{count:,} into {language}" for language, count in findings.segments.items())
    if findings.unchecked:
        reason = f"no text in {findings.source} or in a language with decisions"
        err.print(f"Not checked, {reason}: {findings.unchecked:,}", style="yellow")
    err.print(f"Segments checked from {findings.source}: {segments}. Terms: {findings.terms:,}. Result: {found}")
    if not findings.terms and not kinds:
        err.print("None of the decided terms is in the source text", style="yellow")
    raise typer.Exit(1 if kinds else 0)


def _describe(finding: "Finding", problem: str, colour: bool) -> str:
    """Write a finding without rich, which takes longer to print one than it takes to check a hundred segments."""
    place = f"{finding.file}:{finding.line}" if finding.line else finding.file
    return (
        f"{place}: {finding.kind}: {problem}{f' ({finding.label})' if finding.label else ''}\n"
        f"  {finding.source_language}  {_marked(finding.source, finding.source_span, colour)}\n"
        f"  {finding.target_language}  {_marked(finding.target, finding.target_span, colour)}\n\n"
    )


def _marked(text: str, span: "Span | None", colour: bool) -> str:
    if not span:
        return text
    start, end = span
    term = typer.style(text[start:end], fg="cyan", bold=True) if colour else f"[{text[start:end]}]"
    return text[:start] + term + text[end:]
