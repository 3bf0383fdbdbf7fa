import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from lexiloom.cli.options import EncodingOption, ThreadsOption
from lexiloom.core.errors import LexiloomError
from lexiloom.formats.outputs import replacing


def _file_option(*names: str, help: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=help)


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
    forward: Annotated[
        Path | None, _file_option("--forward-links", "-f", help="Write the links here, not to standard output.")
    ] = None,
    reverse: Annotated[
        bool,
        typer.Option(
            "-r",
            "--reverse",
            "--reverse-links",
            help="As in fast_align, or with a file as in eflomal. The links are symmetric, so they are the same.",
        ),
    ] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let -f and -r replace existing files.")] = False,
    model: Annotated[Path | None, _file_option("--model", help="Align with a saved model, without training.")] = None,
    save_model: Annotated[Path | None, _file_option("--save-model", help="Keep the model for new text.")] = None,
    threads: ThreadsOption = None,
    encoding: EncodingOption = None,
    _fast_align_switches: Annotated[int, typer.Option("-d", "-o", "-v", count=True, hidden=True)] = 0,
    _eflomal_model: Annotated[int, typer.Option("-m", hidden=True)] = 0,
) -> None:
    """Link the words of tokenised sentence pairs.

    Prints a line of symmetric `i-j` links for each pair.
    Takes the input and the usual options of fast_align and eflomal.
    """
    files, outputs = list(files or []), [forward] if forward else []
    if bool(source) != bool(target):
        raise LexiloomError("-s and -t go together: give both, or one file of `source ||| target` lines")
    named = [path for path in (bitext, source, target) if path]
    if reverse and named and len(files) == 1:  # eflomal's `-r FILE`
        outputs.append(files.pop())
    inputs = named + files
    if len(inputs) > 2 or (named and files):
        raise LexiloomError("too many files: give one of `source ||| target` lines, or one for each language")
    if existing := next((path for path in outputs if path.is_file() and not overwrite), None):
        raise LexiloomError(f"{existing} exists: add --overwrite to replace it")
    if save_model and save_model.resolve() in [path.resolve() for path in outputs]:
        raise LexiloomError(f"{save_model} is named for both the links and the model: give each its own file")

    from lexiloom.align.words.bitext import format_links, read_bitext, read_sides
    from lexiloom.align.words.model import Model
    from lexiloom.align.words.pairs import sure_links, train_on_evidence
    from lexiloom.core.workers import Threads

    workers = Threads(threads)
    with ExitStack() as stack:
        read = [*inputs, model] if model else inputs
        paths = [stack.enter_context(replacing(path, read)) for path in outputs]
        streams: list[BinaryIO] = [stack.enter_context(path.open("wb")) for path in paths] or [sys.stdout.buffer]
        model_path = save_model and stack.enter_context(replacing(save_model, inputs))
        saved = model and Model.load(model)
        if len(inputs) == 2:
            texts = read_sides(inputs[0], inputs[1], workers, encoding)
        else:
            texts = read_bitext(_bitext_path(inputs), workers, encoding)
        learnt = saved or train_on_evidence(*texts, workers)
        if model_path:
            learnt.save(model_path)
        for text in map(format_links, sure_links(learnt, *texts, workers)):
            for stream in streams:
                stream.write(text)
                stream.flush()


def _bitext_path(inputs: list[Path]) -> Path | None:
    if not inputs and sys.stdin.isatty():
        raise LexiloomError("nothing to align: give a file of `source ||| target` lines, or one for each language")
    return inputs[0] if inputs and inputs[0] != Path("-") else None
