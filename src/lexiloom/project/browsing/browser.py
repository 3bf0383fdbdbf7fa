"""A project as a reviewer goes through it, while other programs decide and rebuild."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from lexiloom.core.arrays import Ids
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.entries import Entry, Status
from lexiloom.project.browsing.catalogue import Catalogue, Filter
from lexiloom.project.browsing.mirror import Mirror
from lexiloom.project.browsing.views import EntryView, Overview, views_of
from lexiloom.project.curated_editing import Editor
from lexiloom.project.manifest import Manifest
from lexiloom.project.project import Project


class Edition:
    """One build of a project, with its decisions. Entry numbers mean nothing in another edition."""

    def __init__(self, project: Project, languages: Sequence[str] | None) -> None:
        self.project, self.name = project, secrets.token_hex(8)
        self.termbase, self.decisions = project.termbase(languages), Mirror(project.path)
        self.languages = self.termbase.languages
        self.catalogue = Catalogue(self.termbase, self.decisions)

    def overview(self) -> Overview:
        catalogue = self.catalogue
        counts = {status: catalogue.count(status) for status in Status}
        files = len(self.project.memory.files)
        return Overview(
            self.languages, counts, catalogue.classes(), catalogue.has_glossary(), files, self.decisions.revision
        )

    def select(self, wanted: Filter, keep: str = "") -> Ids:
        """Return the numbers of the entries that pass a filter. The entry of the term `keep` is listed in any case."""
        self._shown(wanted.language)
        return self.catalogue.select(wanted, self.number(keep))

    def number(self, term: str) -> int | None:
        """Return the number of the entry that a term heads or was merged into."""
        entry = self.catalogue.editor.entry(term) if term else None
        return self.catalogue.number(entry.head.text) if entry else None

    def terms(self, numbers: Sequence[int]) -> list[str]:
        """Return the texts by which an editor knows some entries."""
        if not all(0 <= number < len(self.catalogue) for number in numbers):
            raise LexiloomError(f"entries are numbered from 0 to {len(self.catalogue) - 1}")
        return [self.catalogue.term(number) for number in numbers]

    def rows(self, numbers: Sequence[int], language: str | None = None) -> list[EntryView | None]:
        """Return entries without their evidence. None stands for an added term that was taken back."""
        entries = [self.catalogue.editor.entry(term) for term in self.terms(numbers)]
        views = iter(self._views([entry for entry in entries if entry], language))
        return [next(views) if entry else None for entry in entries]

    def entry(self, term: str, language: str | None = None, examples: int = 3) -> EntryView | None:
        """Return an entry with each translation's example segments, files and labels."""
        if not (entry := self.catalogue.editor.entry(term, examples)):
            return None
        (view,), ranks = self._views([entry], language), self.catalogue.ranks(entry.head.text)
        evidence = self.catalogue.evidence
        for target in self._shown(language)[1:]:
            for variant in view.variants[target]:
                occurrences = evidence.occurrences(ranks, target, variant.term.text)
                variant.files, variant.labels = evidence.files(occurrences), evidence.labels(occurrences)
        return view

    def editor(self, language: str | None = None) -> Editor:
        """Return an editor. With a language, accepting or resetting an entry leaves the other languages alone."""
        editor = Editor(self.termbase, self.decisions)
        editor.languages = self._shown(language)
        return editor

    def _views(self, entries: Sequence[Entry], language: str | None) -> list[EntryView]:
        return views_of(entries, self.catalogue.variants(entries, self._shown(language)))

    def _shown(self, language: str | None) -> list[str]:
        if language and language not in self.languages[1:]:
            raise LexiloomError(
                f"there are no translations into {language}: use one of {', '.join(self.languages[1:])}"
            )
        return [self.languages[0], language] if language else self.languages


class Browser:
    """Follows a project from build to build. Any number of threads may share it."""

    def __init__(self, path: StrPath, languages: Sequence[str] | None = None) -> None:
        self.path, self.languages = Path(path), languages
        self._lock = threading.RLock()
        self._edition = Edition(Project(path), languages)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._edition.decisions.close()

    @contextmanager
    def current(self) -> Iterator[Edition]:
        """Lend the newest edition, with every decision made so far, to one thread at a time."""
        with self._lock:
            if (manifest := Manifest.read(self.path)) != self._edition.project.manifest:
                old, self._edition = self._edition, Edition(Project(self.path, manifest=manifest), self.languages)
                old.decisions.close()
            self._edition.catalogue.catch_up()
            yield self._edition

    def prepare(self) -> None:
        """Do now what the first search and the first filters would wait for. Other threads go on meanwhile."""
        edition = self._edition
        for column in edition.catalogue.extracted.columns.values():
            column.prepare()
        edition.catalogue.extracted.costs(edition.languages[1:])
        while True:
            with self.current() as edition:
                if not edition.catalogue.add_layer():
                    return

    def look_up(self, term: str) -> Entry:
        """Return what the termbase or else the corpus has for a term. The first call takes some seconds."""
        from lexiloom.project.translating import find_entry

        with self.current() as edition:
            project = edition.project
        return find_entry(project, term, self.languages, examples=0)
