"""A project as a reviewer goes through it, while other programs decide and rebuild."""

import itertools
import os
import re
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from lexiloom.core.arrays import Ids
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.curation.decisions import Action, Decisions
from lexiloom.curation.editing import Editor
from lexiloom.formats.entries import Entry
from lexiloom.formats.outputs import MANIFEST
from lexiloom.project.browsing.catalogue import Catalogue, Filter
from lexiloom.project.browsing.mending import Fault, Finder, ForbiddenTerms
from lexiloom.project.browsing.views import EntryView, Overview, views_of
from lexiloom.project.deciding import ProjectDecisions
from lexiloom.project.project import Project
from lexiloom.terms.trust import trusted_translation

_MOST_MEANWHILE = 1000  # actions while a class grows


class Grown(NamedTuple):
    action: Action | None
    """What takes it back."""
    name: str
    found: int
    missing: list[str]
    """The seeds that the corpus lacks."""


class Edition:
    """One build of a project, with its decisions. Entry numbers mean nothing in another edition."""

    def __init__(self, project: Project, languages: Sequence[str] | None, decisions: Decisions) -> None:
        self.project, self.decisions, self.name = project, decisions, secrets.token_hex(8)
        self.languages = project.choose(languages)
        # With every language, so that entries are listed even if those chosen have no translation for them yet.
        is_usual = self.languages[0] == project.languages[0]
        self.termbase = project.extracted(None if is_usual else self.languages, whole=True)
        self.catalogue = Catalogue(self.termbase, Editor(self.termbase, decisions), self.languages)
        self.forbidden, self.finder = ForbiddenTerms(self.catalogue), Finder(project, self.languages[0])

    def overview(self) -> Overview:
        catalogue, targets = self.catalogue, self.languages[1:]
        counts = {language: catalogue.counts([language]) for language in targets}
        return Overview(
            self.languages,
            self.project.languages,
            {"": catalogue.counts(targets), **counts},
            catalogue.classes(),
            catalogue.has_glossary(),
            len(self.project.memory.files),
            self.folder,
            catalogue.revision,
            catalogue.numbering.layout,
        )

    def select(self, wanted: Filter, keep: str = "") -> Ids:
        """Return the numbers of the entries that pass a filter. The entry `keep` is listed in any case."""
        self.shown(wanted.language)
        return self.catalogue.select(wanted, self.number(keep))

    def number(self, term: str) -> int | None:
        """Return the number of the entry that has an id or a name."""
        self.catalogue.catch_up()
        return self.catalogue.number(term)

    def keys(self, numbers: Sequence[int]) -> list[str]:
        """Return the ids or texts by which an editor finds some entries."""
        if not all(0 <= number < len(self.catalogue) for number in numbers):
            raise LexiloomError(f"entries are numbered from 0 to {len(self.catalogue) - 1}")
        return [self.catalogue.key(number) for number in numbers]

    def rows(self, numbers: Sequence[int], language: str | None = None) -> list[EntryView | None]:
        """Return entries without their evidence. None stands for one that was merged away or taken back."""
        self.keys(numbers)
        listed = (number for number in numbers if self.catalogue.numbering.listed[number])
        entries = {number: entry for number in listed if (entry := self.catalogue.entry(number))}
        views = dict(zip(entries, views_of(self.catalogue, entries, self.shown(language)), strict=True))
        return [views.get(number) for number in numbers]

    def entry(self, term: str, language: str | None = None, examples: int = 3) -> EntryView | None:
        """Return an entry with each translation's example segments, files and labels."""
        if (number := self.number(term)) is None or not (entry := self.catalogue.entry(number, examples)):
            return None
        (view,) = views_of(self.catalogue, {number: entry}, self.shown(language))
        evidence, ranks = self.catalogue.evidence, self.catalogue.numbering.ranks(number)
        for target in self.shown(language)[1:]:
            trusted = target not in view.reviewed and trusted_translation(entry, target)
            for variant in (variant for variant in view.variants[target] if variant.term.count):
                variant.is_trusted = variant.term is trusted
                occurrences = evidence.occurrences(ranks, target, variant.term.text)
                variant.files, variant.labels = evidence.files(occurrences), evidence.labels(occurrences)
        return view

    def editor(self, language: str | None = None, asks: bool = False) -> Editor:
        """Return an editor for a person who sees one of the other languages, or all that were chosen."""
        return self.catalogue.editor.showing(self.shown(language)[1:], asks)

    def seeds(self, name: str) -> list[str]:
        """Return the terms of the first language from which a class was grown."""
        seeds = self.decisions.seeds().get(self.catalogue.editor.class_named(name), ())
        return [text for language, text in seeds if language == self.languages[0]]

    def shown(self, language: str | None) -> list[str]:
        if language and language not in self.languages[1:]:
            targets = ", ".join(self.languages[1:])
            raise LexiloomError(f"there are no translations into {language}: use one of {targets}")
        return [self.languages[0], language] if language else self.languages

    @cached_property
    def folder(self) -> str:
        """What the paths of all the files begin with."""
        shared = os.path.commonprefix(self.project.memory.files)  # noqa: RUF071, names need not be paths
        return re.sub(r"[^/\\]*$", "", shared)


class Browser:
    """Follows a project from build to build. Any number of threads may share it."""

    def __init__(self, path: StrPath, languages: Sequence[str] | None = None) -> None:
        self.path, self.languages = Path(path), languages
        self._lock, self._preparing, self._computing = threading.RLock(), threading.Lock(), threading.Lock()
        self._stamp = self._read_stamp()
        project = Project(path)
        self._decisions = ProjectDecisions(path)
        self._edition = Edition(project, languages, self._decisions)
        self._faults: tuple[object, list[Fault]] = None, []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._decisions.close()

    @contextmanager
    def current(self) -> Iterator[Edition]:
        """Lend the newest edition, with every decision made so far, to one thread at a time."""
        with self._lock:
            if (stamp := self._read_stamp()) != self._stamp:
                # The folder may have been made anew, and the store with it.
                edition = Edition(Project(self.path), self.languages, decisions := ProjectDecisions(self.path))
                threading.Thread(target=self._decisions.close).start()  # it may be writing the exports
                self._edition, self._decisions, self._stamp = edition, decisions, stamp
            self._edition.catalogue.catch_up()
            yield self._edition

    def prepare(self) -> None:
        """Do now what the first search and the first filters would wait for. Other threads go on meanwhile."""
        with self._preparing:
            self._edition.catalogue.searcher.extracted.prepare()
            while self._advance():
                time.sleep(0.001)  # a lock is not fair, and a decision may be waiting for it

    def refresh_exports(self) -> None:
        """Have the exports in the project's folder rewritten soon, if a program was killed before it could."""
        self._decisions.refresh_soon()

    def look_up(self, term: str) -> Entry:
        """Return what the termbase or else the corpus has for a term. The first call takes some seconds."""
        from lexiloom.project.translating import find_entry

        with self.current() as edition:
            project = edition.project
        with self._computing:
            return find_entry(project, term, self.languages, examples=0)

    def grow(self, name: str, seeds: Sequence[str], size: int) -> Grown:
        """Grow a class from these seeds, which replace those that it had."""
        from lexiloom.project.growing import grow

        with self.current() as edition:
            project, language = edition.project, edition.languages[0]
            name = edition.catalogue.editor.class_named(name)
        with self._computing:
            last = next((action.id for action in edition.decisions.log(1)), 0)
            growth = grow(project, {name: list(seeds)}, size=size, seed_language=language)
            since = itertools.takewhile(lambda action: action.id > last, edition.decisions.history(_MOST_MEANWHILE))
            action = next((action for action in since if action.description == f"Grow {name}"), None)
        found = sum(member.language == language and member.round > 0 for member in growth.members)
        return Grown(action, name, found, list(growth.missing))

    def to_mend(self, language: str | None = None) -> tuple[Finder, list[Fault]]:
        """Return the forbidden terms that occur in the memory, and what quotes them.

        The first term that has to be looked for in the text takes some seconds.
        """
        with self.current() as edition:
            version = edition.name, edition.catalogue.revision, language
            if self._faults[0] == version:
                return edition.finder, self._faults[1]
            faults = edition.forbidden.of(edition.shown(language))
        with self._computing if any(fault.occurrences is None for fault in faults) else nullcontext():
            faults = edition.finder.complete(faults)
        self._faults = version, faults
        return edition.finder, faults

    def _read_stamp(self) -> tuple[int, int] | None:
        """Every build replaces the manifest, which may list too many files to read it for each call."""
        try:
            found = (self.path / MANIFEST).stat()
        except OSError:  # opening the project says what is wrong
            return None
        return found.st_ino, found.st_mtime_ns

    def _advance(self) -> bool:
        with self.current() as edition:
            return edition.catalogue.searcher.advance() or edition.catalogue.figures.advance()
