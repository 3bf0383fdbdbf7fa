"""A project as a reviewer goes through it, while other programs decide and rebuild."""

import os
import re
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from lexiloom.core.arrays import Ids
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.curation.decisions import Action, Decisions
from lexiloom.curation.editing import Editor
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import Entry, Status
from lexiloom.project.browsing.catalogue import Catalogue, Filter
from lexiloom.project.browsing.mirror import Mirror
from lexiloom.project.browsing.views import EntryView, Overview, views_of
from lexiloom.project.manifest import MANIFEST
from lexiloom.project.project import Project


class Grown(NamedTuple):
    action: Action | None
    """What takes it back."""
    name: str
    found: int
    missing: list[str]
    """The seeds that the corpus lacks."""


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
        files = self.project.memory.files
        folder = re.sub(r"[^/\\]*$", "", os.path.commonprefix(files))  # noqa: RUF071, names need not be paths
        return Overview(
            self.languages,
            counts,
            catalogue.classes(),
            catalogue.has_glossary(),
            len(files),
            folder,
            self.decisions.revision,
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
        """Return an editor. With a language, accepting an entry leaves the other languages alone."""
        editor = Editor(self.termbase, self.decisions)
        editor.languages = self._shown(language)
        return editor

    def _views(self, entries: Sequence[Entry], language: str | None) -> list[EntryView]:
        return views_of(entries, self.catalogue.variants(entries, self._shown(language)))

    def _shown(self, language: str | None) -> list[str]:
        if language and language not in self.languages[1:]:
            targets = ", ".join(self.languages[1:])
            raise LexiloomError(f"there are no translations into {language}: use one of {targets}")
        return [self.languages[0], language] if language else self.languages


class Browser:
    """Follows a project from build to build. Any number of threads may share it."""

    def __init__(self, path: StrPath, languages: Sequence[str] | None = None) -> None:
        self.path, self.languages = Path(path), languages
        self._lock, self._preparing, self._computing = threading.RLock(), threading.Lock(), threading.Lock()
        self._stamp = self._read_stamp()
        self._edition = Edition(Project(path), languages)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._edition.decisions.close()

    @contextmanager
    def current(self) -> Iterator[Edition]:
        """Lend the newest edition, with every decision made so far, to one thread at a time."""
        with self._lock:
            if (stamp := self._read_stamp()) != self._stamp:
                edition = Edition(Project(self.path), self.languages)
                self._edition.decisions.close()
                self._edition, self._stamp = edition, stamp
            self._edition.catalogue.catch_up()
            yield self._edition

    def prepare(self) -> None:
        """Do now what the first search and the first filters would wait for. Other threads go on meanwhile."""
        with self._preparing:
            edition = self._edition
            for column in edition.catalogue.extracted.columns.values():
                column.prepare()
            edition.catalogue.extracted.costs(edition.languages[1:])
            while self._add_layer():
                time.sleep(0.001)  # a lock is not fair, and a decision may be waiting for it

    def look_up(self, term: str) -> Entry:
        """Return what the termbase or else the corpus has for a term. The first call takes some seconds."""
        from lexiloom.project.translating import find_entry

        with self.current() as edition:
            project = edition.project
        with self._computing:
            return find_entry(project, term, self.languages, examples=0)

    def grow(self, name: str, terms: Sequence[str], size: int) -> Grown:
        """Grow a class from these terms, and from the seeds that it has in their language."""
        from lexiloom.project.growing import grow

        with self.current() as edition:
            project, language = edition.project, edition.languages[0]
        with self._computing, Decisions(self.path) as decisions:
            earlier = [text for other, text in decisions.seeds().get(clean(name), ()) if other == language]
            before = set(decisions.history())
            growth = grow(project, {name: [*dict.fromkeys([*earlier, *terms])]}, size=size, seed_language=language)
            actions = (action for action in decisions.history() if action not in before)
            action = next((action for action in actions if action.description == f"Grow {clean(name)}"), None)
        found = sum(member.language == language and member.round > 0 for member in growth.members)
        return Grown(action, clean(name), found, list(growth.missing))

    def _read_stamp(self) -> tuple[int, int] | None:
        """Every build replaces the manifest, which may list too many files to read it for each call."""
        try:
            found = (self.path / MANIFEST).stat()
        except OSError:  # opening the project says what is wrong
            return None
        return found.st_ino, found.st_mtime_ns

    def _add_layer(self) -> bool:
        with self.current() as edition:
            return edition.catalogue.add_layer()
