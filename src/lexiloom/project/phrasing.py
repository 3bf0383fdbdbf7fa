"""A project's phrase table."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from lexiloom.align.phrases.extraction import LONGEST_PHRASE
from lexiloom.align.phrases.scoring import LONGEST_SCORED
from lexiloom.align.phrases.table import Options, phrase_table
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.corpus.tokens import Tokens
from lexiloom.formats.outputs import check_output, replacing
from lexiloom.project.project import Project, as_project


def write_phrases(
    project: Project | StrPath,
    path: StrPath,
    languages: Sequence[str] | None = None,
    *,
    longest: int = LONGEST_PHRASE,
    min_count: int = 1,
    lowercase: bool = False,
) -> int:
    """Write the Moses table of phrases of up to `longest` words, and return the number of its lines.

    Pairs seen fewer than `min_count` times are left out, but count towards the probabilities of the others.
    """
    if not 1 <= longest <= LONGEST_SCORED:
        raise LexiloomError(f"a phrase cannot have up to {longest} words: choose from 1 to {LONGEST_SCORED}")
    project = as_project(project)
    pair = project.choose_pair(languages)
    check_output(path, project.input_files)
    source, target = (
        Tokens([word.lower() for word in text.words], text.ids, text.offsets) if lowercase else text
        for text in map(project.text, pair)
    )
    links, usable = project.evidence(*pair)
    if not usable.any():
        raise LexiloomError(f"{project.path}: nothing is translated from {pair[0]} into {pair[1]}: name another pair")
    options, lines = Options(longest, min_count, compressed=Path(path).suffix.lower() == ".gz"), 0
    with (
        replacing(Path(path), project.input_files) as temporary,
        temporary.open("wb") as file,
        tempfile.TemporaryDirectory(prefix="lexiloom-") as scratch,
    ):
        for piece in phrase_table((source, target, links, usable), options, project.workers, Path(scratch)):
            file.write(piece.data.data)
            lines += piece.lines
        if not lines:
            raise LexiloomError(f"{project.path}: no phrase pair occurs {min_count} times: lower --min-count")
    return lines
