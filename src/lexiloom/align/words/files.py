"""From files of tokenised pairs to files of links, scores and models."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from lexiloom.align.words.aligner import USUAL_TRAINING, Training
from lexiloom.align.words.bitext import format_links, read_bitext, read_requests, read_sides, sentences_of
from lexiloom.align.words.file_kinds import FileKind, kind_of
from lexiloom.align.words.likelihood import Likelihood, likelihoods
from lexiloom.align.words.model import Model
from lexiloom.align.words.pairs import sure_links, train_on_evidence
from lexiloom.align.words.priors import Priors
from lexiloom.align.words.probability_table import has_model, load_model, model_beside, save_table
from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens
from lexiloom.formats.outputs import check_output, writing

Texts = tuple[Tokens, Tokens]
_LEARNT = FileKind.MODEL, FileKind.TABLE, FileKind.PRIORS


@dataclass(frozen=True)
class Outputs:
    links: Sequence[Path] = ()
    """Standard output gets the links, unless they or the scores go to a file."""
    scores: tuple[Path | None, Path | None] = None, None
    """eflomal's: of the target given the source, and the reverse."""
    overwrite: bool = False
    model: Path | None = None
    table: Path | None = None
    beam: float = -4
    reverse: bool = False
    """The direction of the table and of the printed scores."""
    prints_scores: bool = False
    prints_pairs: bool = False
    """With their links and scores, as fast_align does when it reuses a model."""
    scores_order: bool = True

    @property
    def results(self) -> list[Path]:
        return [*self.links, *filter(None, self.scores)]


def align_files(
    inputs: Sequence[Path],
    outputs: Outputs,
    workers: Workers,
    *,
    model: Path | None = None,
    priors: Path | None = None,
    training: Training = USUAL_TRAINING,
    encoding: str | None = None,
) -> None:
    """Align a file of `source ||| target` lines, a file for each language, or standard input if there is none."""
    _check(outputs, [*inputs, *filter(None, [priors])], model)
    saved = model and load_model(model)
    if priors:
        training = training._replace(priors=Priors.read(priors, encoding))
    if len(inputs) == 2:
        batches: Iterable[Texts] = [read_sides(inputs[0], inputs[1], workers, encoding)]
    elif inputs or not outputs.prints_pairs:
        batches = [read_bitext(inputs[0] if inputs else None, workers, encoding)]
    else:
        batches = read_requests(encoding)
    with ExitStack() as stack:
        links = [stack.enter_context(writing(path)) for path in outputs.links] if outputs.results else [sys.stdout]
        scores = [stack.enter_context(writing(path)) if path else None for path in outputs.scores]
        for texts in batches:
            learnt = saved or train_on_evidence(*texts, workers, training)
            if outputs.model:
                learnt.save(outputs.model)
            if outputs.table:
                save_table(outputs.table, learnt, texts, outputs.reverse, outputs.beam)
            _write(learnt, texts, outputs, links, scores, workers)


def _check(outputs: Outputs, inputs: list[Path], model: Path | None) -> None:
    tables = [outputs.table, model_beside(outputs.table)] if outputs.table else []
    roles: dict[Path, str] = {}
    for role, paths in {"links": outputs.links, "scores": outputs.scores, "model": [outputs.model, *tables]}.items():
        for path in filter(None, paths):
            check_output(path, [*inputs, model] if model and role != "model" else inputs)
            if path.resolve() in roles and role != "links" and not path.is_char_device():
                both = f"the {roles[path.resolve()]} and the {role}"
                raise LexiloomError(f"{path} is named for both {both}: give each its own file")
            roles[path.resolve()] = role

    for path in outputs.results:
        _keep(path, _LEARNT)
        if path.is_file() and not outputs.overwrite:
            raise LexiloomError(f"{path} exists: add --overwrite to replace it")
    if outputs.model:
        _keep(outputs.model, (FileKind.TABLE, FileKind.PRIORS))
    if tables and kind_of(tables[0]) is not FileKind.NOTHING and not has_model(tables[0]):
        raise LexiloomError(f"{tables[0]} exists, and is not a table that Lexiloom wrote: write to another file")


def _keep(path: Path, kinds: Sequence[FileKind]) -> None:
    if (kind := kind_of(path)) in kinds:
        raise LexiloomError(f"{path} holds {kind.value}, which would be lost: write to another file")


def _write(
    model: Model, texts: Texts, outputs: Outputs, links: list[TextIO], scores: list[TextIO | None], workers: Workers
) -> None:
    blocks: Iterable[bytes] = map(format_links, sure_links(model, *texts, workers))
    if outputs.prints_scores or outputs.prints_pairs or any(scores):
        scored = likelihoods(model, *texts, workers, outputs.scores_order)
        for file, likelihood in zip(scores, scored, strict=True):
            if file:
                file.writelines(f"{cost:zg}\n" for cost in likelihood.cost_per_token().tolist())
        if outputs.prints_scores or outputs.prints_pairs:
            blocks = _with_scores(blocks, scored[outputs.reverse], texts if outputs.prints_pairs else ())
    for block in blocks:
        for file in links:
            file.buffer.write(block)
            file.buffer.flush()


def _with_scores(blocks: Iterable[bytes], likelihood: Likelihood, texts: Sequence[Tokens]) -> Iterator[bytes]:
    others = zip(*map(sentences_of, texts), likelihood.with_length().tolist(), strict=True)
    for block in blocks:
        rows = zip(block.decode().splitlines(), others, strict=False)
        yield "".join(" ||| ".join([*pair, links, f"{score:g}\n"]) for links, (*pair, score) in rows).encode()
