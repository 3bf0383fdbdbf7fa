import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from lexiloom.cli.aligner_flags import with_long_names
from lexiloom.cli.options import EncodingOption, ThreadsOption
from lexiloom.core.errors import LexiloomError

if TYPE_CHECKING:
    from lexiloom.align.words.aligner import Training

_MOST_PASSES = 1000


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, with_long_names(args))


def _file_option(*names: str, help: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=help)


def _passes_option(*names: str, help: str) -> Any:
    return typer.Option(*names, metavar="N", min=0, max=_MOST_PASSES, help=help)


def command(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[BITEXT | SOURCE TARGET]",
            help="Tokenised lines of `source ||| target`, or a file for each language. Default: standard input.",
        ),
    ] = None,
    bitext: Annotated[Path | None, _file_option("--input", "-i", help="The same as BITEXT.")] = None,
    source: Annotated[Path | None, _file_option("--source", "-s", help="The same as SOURCE.")] = None,
    target: Annotated[Path | None, _file_option("--target", "-t", help="The same as TARGET.")] = None,
    model: Annotated[Path | None, _file_option("--model", help="Align with a saved model, without training.")] = None,
    save_model: Annotated[Path | None, _file_option("--save-model", help="Keep the model for new text.")] = None,
    threads: ThreadsOption = None,
    encoding: EncodingOption = None,
    table: Annotated[
        Path | None,
        _file_option(
            "--conditional_probabilities", "-p", "-c", help="fast_align: write the table here, and FILE.model for -f."
        ),
    ] = None,
    beam: Annotated[
        float, typer.Option("--beam_threshold", metavar="X", max=-1, help="fast_align's -t: lower keeps more of it.")
    ] = -4,
    forced: Annotated[
        Path | None, _file_option("--force_align", help="fast_align's -f: as --model, printing pairs and scores too.")
    ] = None,
    prints_scores: Annotated[
        bool, typer.Option("--print-scores", help="fast_align's -s: add a log probability to each line.")
    ] = False,
    reverse: Annotated[
        bool, typer.Option("--reverse", "-r", help="fast_align: turn the table and the scores round.")
    ] = False,
    passes: Annotated[int | None, _passes_option("--iterations", "-I", help="fast_align: passes. Default: 7.")] = None,
    forward_links: Annotated[
        Path | None, _file_option("--forward-links", "-f", help="eflomal: write the links here.")
    ] = None,
    reverse_links: Annotated[
        Path | None, _file_option("--reverse-links", help="eflomal's -r: write the same links here.")
    ] = None,
    forward_scores: Annotated[
        Path | None, _file_option("--forward-scores", "-F", help="eflomal: write each target's cost per token here.")
    ] = None,
    reverse_scores: Annotated[
        Path | None, _file_option("--reverse-scores", "-R", help="eflomal: write each source's cost per token here.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="eflomal: replace files of links or scores.")] = False,
    score_model: Annotated[
        int,
        typer.Option("--score-model", "-M", metavar="N", min=0, max=3, help="eflomal: 1 scores without word order."),
    ] = 0,
    priors: Annotated[
        Path | None, _file_option("--priors", help="eflomal's -p: start from these counts of links.")
    ] = None,
    length: Annotated[
        float | None,
        typer.Option("--length", "-l", metavar="X", min=0, max=100, help="eflomal: X times as many passes."),
    ] = None,
    unordered: Annotated[
        int | None, _passes_option("--ibm1-iters", "-1", help="eflomal: passes without word order.")
    ] = None,
    ordered: Annotated[int | None, _passes_option("--hmm-iters", "-2", help="eflomal: passes with word order.")] = None,
    more_ordered: Annotated[int | None, _passes_option("--fert-iters", "-3", help="eflomal: more of those.")] = None,
) -> None:
    """Link the words of tokenised sentence pairs.

    Prints a line of symmetric `i-j` links for each pair.
    Takes the flags of fast_align and eflomal-align, and names those that have no counterpart.
    """
    if bool(source) != bool(target):
        raise LexiloomError("-s and -t go together: give both, or one file of `source ||| target` lines")
    inputs = _inputs(files or [], [path for path in (bitext, source, target) if path])
    schedule = passes, length, unordered, ordered, more_ordered
    if model and forced:
        raise LexiloomError("--model and --force_align both name a model: give one")
    if (model or forced) and (priors or table or any(number is not None for number in schedule)):
        raise LexiloomError("a saved model is not trained again: leave out the priors, the iterations and -p")

    from lexiloom.align.words.files import Outputs, align_files
    from lexiloom.core.workers import Threads

    outputs = Outputs(
        links=[path for path in (forward_links, reverse_links) if path],
        scores=(forward_scores, reverse_scores),
        overwrite=overwrite,
        model=save_model,
        table=table,
        beam=beam,
        reverse=reverse,
        prints_scores=prints_scores,
        prints_pairs=bool(forced),
        scores_order=score_model != 1,
    )
    workers, training = Threads(threads), _training(*schedule)
    align_files(inputs, outputs, workers, model=model or forced, priors=priors, training=training, encoding=encoding)


def _inputs(files: list[Path], named: list[Path]) -> list[Path]:
    """Return no file for standard input."""
    inputs = named + files
    if len(inputs) > 2 or (named and files):
        raise LexiloomError("too many files: give one of `source ||| target` lines, or one for each language")
    if not inputs and sys.stdin.isatty():
        raise LexiloomError("nothing to align: give a file of `source ||| target` lines, or one for each language")
    return [] if inputs == [Path("-")] else inputs


def _training(passes: int | None, length: float | None, unordered: int | None, *ordered: int | None) -> "Training":
    from lexiloom.align.words.aligner import USUAL_TRAINING

    training = USUAL_TRAINING
    if passes is not None:
        training = training.lasting(passes)
    elif length is not None and not math.isnan(length):
        training = training.lasting(math.ceil(length * training.passes))
    if unordered is not None:
        training = training._replace(unordered_passes=unordered)
    if given := [number for number in ordered if number is not None]:
        training = training._replace(ordered_passes=sum(given))
    if not training.passes:
        raise LexiloomError("training takes at least one iteration: to align without any, use --model")
    return training
