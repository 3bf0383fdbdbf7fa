from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexiloom.bootstrap.settings import DEFAULT_SIZE, METHODS, MIN_SCORE, PAPER, Parameters
from lexiloom.cli.console import err, out
from lexiloom.cli.options import (
    EncodingOption,
    LanguagesOption,
    OutputOption,
    ProjectArgument,
    ThreadsOption,
    class_and_file,
    split_languages,
)

if TYPE_CHECKING:
    from lexiloom.bootstrap.classes import Member

_SHOWN = 8


def _number(help: str) -> Any:
    return typer.Option(min=1, metavar="N", help=help)


def command(
    project: ProjectArgument,
    output: OutputOption,
    seeds: Annotated[
        list[str] | None,
        typer.Option(metavar="CLASS=FILE", help="A class and its examples, one a line. Default: the stored classes."),
    ] = None,
    discover: Annotated[
        bool, typer.Option("--discover", help="Find the corpus's main classes, with no seeds.")
    ] = False,
    languages: LanguagesOption = None,
    seed_language: Annotated[str | None, typer.Option(metavar="L", help="Default: the first language.")] = None,
    size: Annotated[int, _number("The most terms to learn for each class and language.")] = DEFAULT_SIZE,
    method: Annotated[str, typer.Option(metavar="M", help="vote, or the paper's basilisk or consensus.")] = METHODS[0],
    min_score: Annotated[
        float, typer.Option(min=0, max=1, metavar="S", help="vote: the least chance listed.")
    ] = MIN_SCORE,
    term_language: Annotated[
        str | None, typer.Option(metavar="L", help="Paper: the language that defines terms. Default: German.")
    ] = None,
    tag_filter: Annotated[bool, typer.Option(help="Paper: trim aligned terms to noun phrases.")] = True,
    patterns: Annotated[int, _number("Paper: patterns in the first round.")] = PAPER.patterns,
    terms_per_round: Annotated[int | None, _number("Paper: t. Default: 5, and 25 for consensus.")] = None,
    rounds_per_check: Annotated[
        int, _number("Paper: m, the rounds between consensus checks.")
    ] = PAPER.rounds_per_check,
    patience: Annotated[int, _number("Paper: consensus checks without a new term before giving up.")] = PAPER.patience,
    max_checks: Annotated[int, _number("Paper: the most consensus checks.")] = PAPER.max_checks,
    store: Annotated[bool, typer.Option(help="Keep the classes in the project, for its exports.")] = True,
    encoding: EncodingOption = None,
    threads: ThreadsOption = None,
) -> None:
    """Grow a few examples of a class into hundreds of its terms, in every language."""
    from lexiloom.core.workers import Threads
    from lexiloom.formats.term_lists import read_terms
    from lexiloom.project.growing import grow
    from lexiloom.project.project import Project

    opened, chosen = Project(project, Threads(threads)), split_languages(languages)
    language = opened.choose([seed_language] if seed_language else chosen)[0]
    files = [class_and_file(option) for option in seeds or ()]
    examples: dict[str, list[str]] = {}
    for name, file in files:
        examples.setdefault(name or file.stem, []).extend(read_terms(file, language, encoding))
    growth = grow(
        opened,
        examples,
        chosen,
        discover=discover,
        size=size,
        method=method.lower(),
        seed_language=language,
        min_score=min_score,
        parameters=Parameters(
            term_language, tag_filter, patterns, terms_per_round, rounds_per_check, patience, max_checks
        ),
        store=store,
        output=output,
        inputs=[file for _, file in files],
    )
    _print_summary(growth.members, with_seeds=discover)
    err.print(f"Wrote {output}")


def _print_summary(members: Sequence["Member"], with_seeds: bool) -> None:
    learned: dict[tuple[str, str], list[str]] = {}
    for member in members:
        learned.setdefault((member.class_, member.language), []).extend(
            [member.term] * (with_seeds or member.round > 0)
        )
    for (name, language), terms in learned.items():
        out.print(f"{name} {language} ({len(terms):,}): ", style="bold", end="")
        out.print(", ".join(terms[:_SHOWN]) + ", …" * (len(terms) > _SHOWN))
