"""Scoring lexicons against a gold list."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.evaluate.errors import Evaluation
from lexiloom.evaluate.lists import GoldTerm, read_gold, read_ranking
from lexiloom.evaluate.report import report
from lexiloom.formats.outputs import replacing

if TYPE_CHECKING:
    from lexiloom.project.project import Project


def evaluate_translations(
    gold: StrPath,
    lexicons: Sequence[StrPath],
    page: StrPath | None = None,
    *,
    project: "Project | StrPath | None" = None,
    language: str | None = None,
    encoding: str | None = None,
) -> dict[str, Evaluation]:
    """Score each lexicon, by its name, and write the error analysis to `page` as HTML.

    The sources' frequencies come from `project`, in `language` or else its first, and otherwise from the gold list.
    """
    if not lexicons:
        raise LexiloomError("there is nothing to score: give a lexicon")
    terms, paths = read_gold(Path(gold), encoding), list(map(Path, lexicons))
    inputs = [gold, *paths]
    if project:
        from lexiloom.project.project import as_project

        project = as_project(project)
        terms = _counted(terms, project, project.choose([language] if language else None)[0])
        inputs += project.input_files
    has_namesakes = len({path.name for path in paths}) < len(paths)
    evaluations = {}
    for path in paths:
        evaluation = Evaluation.of(terms, read_ranking(path, encoding))
        evaluations[str(path) if has_namesakes else path.name] = evaluation
        if not evaluation.accuracy.answered:
            logging.getLogger("lexiloom").warning("%s has no source of %s: are their languages swapped?", path, gold)
    if page:
        with replacing(Path(page), inputs) as temporary:
            temporary.write_text(report(Path(gold).name, evaluations), encoding="utf-8")
    return evaluations


def _counted(terms: list[GoldTerm], project: "Project", language: str) -> list[GoldTerm]:
    import numpy as np

    from lexiloom.terms.extraction import LONGEST_QUERY
    from lexiloom.terms.spans import KeyIndex, count_keys

    side = project.side(language)
    keys, _ = side.read([term.source for term in terms])
    counts = count_keys(side, KeyIndex.of(keys, LONGEST_QUERY), np.ones(len(side.text), np.bool_), project.workers)
    if not counts.any():
        raise LexiloomError(f"the {language} text of {project.path} has no gold term: name their language with -l")
    return [term._replace(frequency=count) for term, count in zip(terms, counts.tolist(), strict=True)]
