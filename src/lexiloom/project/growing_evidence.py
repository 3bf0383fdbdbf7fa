"""What classes are grown from, whatever their seeds. The project keeps it."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from lexiloom.bootstrap.graph import Layer, TermGraph, build_graph
from lexiloom.bootstrap.likeness import Likeness
from lexiloom.bootstrap.membership import Membership
from lexiloom.project.growing_examples import Judgements
from lexiloom.project.project import Project

_SMALL_CORPUS = 250_000  # tokens


def with_rare_terms(project: Project) -> Project:
    """In a small corpus much of a class occurs once, so there classes draw on a termbase that has such terms too."""
    if project.manifest.min_count or len(project.text(project.languages[0]).ids) >= _SMALL_CORPUS:
        return project
    return Project(project.path, project.workers, replace(project.manifest, min_count=1))


def membership_of(project: Project, judgements: Judgements | None = None) -> Membership:
    """All of the project's languages vote, whichever are asked for."""
    termbase, (first, *others) = judgements.termbase if judgements else project.extracted(), project.languages

    def make(folder: Path) -> None:
        translated = [project.evidence(first, other)[1] for other in others]
        usable = np.logical_or.reduce([project.untranslated(first), *translated])
        sides = {language: project.side(language) for language in project.languages}
        build_graph(termbase, sides, usable, project.workers, folder)

    folder = project.derive("graph", project.languages, make, project.settings)
    graph = TermGraph({language: Layer.load(folder / language) for language in project.languages}, termbase.scores)
    if judgements:
        for other in others:
            graph.cut(other, *judgements.wrong_translations(first, other))
    encode = project.encode
    return Membership(graph, encode and Likeness(graph, encode))
