"""A project at a glance: what its memory holds, what was not used, and how far the review is."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexiloom.curation.decisions import Action
from lexiloom.formats.entries import Example, Status
from lexiloom.project.auditing import Suspect, audit
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.browsing.catalogue import Filter
from lexiloom.project.browsing.intake.making import INPUTS, KEPT_IN, removable
from lexiloom.project.browsing.intake.survey import ReadingNote, notes_of

SAMPLE = 20
_FILES = 200


class HeldFile(NamedTuple):
    name: str
    segments: int


class Addition(NamedTuple):
    """Files that were added together, and can be taken out again."""

    folder: str
    names: list[str]


class Holdings(NamedTuple):
    folder: str
    segments: int
    coverage: dict[str, int]
    file_count: int
    files: list[HeldFile]
    """The largest."""
    removable: list[Addition]
    notes: list[ReadingNote]
    distrusted: dict[str, int]
    """Segments, by what is wrong with them."""


class LanguageReview(NamedTuple):
    """How far the review of one language is. With one language in all, it is that of the terms themselves."""

    language: str
    counts: dict[Status, int]
    trusted: int
    inconsistent: int


class Sampled(NamedTuple):
    key: str
    term: str
    translation: str
    example: Example | None


class ProjectSummary:
    """Of one edition, which the caller holds."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition

    @cached_property
    def suspects(self) -> list[Suspect]:
        return audit(self.edition.project, languages=self.edition.languages)

    @cached_property
    def holdings(self) -> Holdings:
        project, memory = self.edition.project, self.edition.project.memory
        sizes = np.bincount(memory.file_ids, minlength=len(memory.files))
        largest = np.argsort(-sizes, kind="stable")[:_FILES].tolist()
        batches = [
            Addition(name, sorted(path.name for path in (project.path / INPUTS / name).rglob("*") if path.is_file()))
            for name in removable(project.path)
        ]
        return Holdings(
            str(project.path.resolve()),
            len(memory),
            {language: memory.coverage[language] for language in self.edition.languages},
            len(memory.files),
            [HeldFile(self.shortened(memory.files[i]), int(sizes[i])) for i in largest],
            batches,
            [note._replace(places=list(map(self.shortened, note.places))) for note in notes_of(project.report)],
            Counter(suspect.kind for suspect in self.suspects),
        )

    def shortened(self, path: str) -> str:
        """Leave out the folder in which the project keeps a dropped file, or else the one that all the files are in."""
        return path[kept.end() :] if (kept := KEPT_IN.match(path)) else path.removeprefix(self.edition.folder)

    def reviews(self) -> list[LanguageReview]:
        catalogue, (source, *targets) = self.edition.catalogue, self.edition.languages
        return [
            LanguageReview(
                language,
                catalogue.counts([language]),
                int(catalogue.trusted(language).sum()),
                len(catalogue.select(Filter(language=language, inconsistent=True))),
            )
            for language in targets
        ] or [LanguageReview(source, catalogue.counts([]), 0, 0)]

    def trusted(self, language: str) -> list[int]:
        return list(np.flatnonzero(self.edition.catalogue.trusted(self.edition.shown(language)[1])).tolist())

    def sample(self, language: str, seed: int = 0) -> list[Sampled]:
        """Draw trusted entries at random. An entry keeps its lot, so a decision on another does not change the draw."""
        catalogue, numbers = self.edition.catalogue, np.array(self.trusted(language), np.int64)
        lots = np.random.default_rng(abs(seed)).random(len(catalogue))[numbers]
        drawn = []
        for number in numbers[np.argsort(lots)[:SAMPLE]].tolist():
            if entry := catalogue.entry(number, examples=1):
                best = entry.terms[language][0]
                drawn.append(
                    Sampled(catalogue.key(number), entry.head.text, best.text, next(iter(best.examples), None))
                )
        return drawn

    def accept_trusted(self, language: str, but: list[str]) -> Action | None:
        """Accept a language's trusted translations in one action, but for those of some entries."""
        spared = set(map(self.edition.number, but))
        keys = self.edition.keys([number for number in self.trusted(language) if number not in spared])
        return self.edition.editor(language).accept(keys) if keys else None
