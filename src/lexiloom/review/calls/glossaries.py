"""The calls for glossaries that come in, and for joining two projects. Exports are among those of the review screen."""

import re
import secrets
import tempfile
from collections import Counter
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.changes import Change
from lexiloom.formats.glossaries.registry import TABLE_SUFFIXES
from lexiloom.formats.unpacking import plain_name, plain_suffix
from lexiloom.lang.codes import without_region
from lexiloom.project.browsing.browser import Browser, Edition
from lexiloom.project.browsing.import_preview import differences
from lexiloom.project.browsing.intake.arranging import FileChoice, head_columns
from lexiloom.project.importing import Imported, import_into
from lexiloom.project.manifest import Manifest
from lexiloom.review import wire
from lexiloom.review.calls.base import ProjectCalls, download
from lexiloom.review.messages import collecting_warnings, trouble_of
from lexiloom.review.recent import project_id
from lexiloom.review.session import Session
from lexiloom.review.tasks import Task

if TYPE_CHECKING:
    from lexiloom.project.pivoting.lexicon import PivotLexicon

_DIFFERENCES, _PIVOTED = 500, 40  # that are shown


class GlossaryCalls(ProjectCalls):
    def __init__(self, session: Session, browser: Browser) -> None:
        super().__init__(session, browser)
        self._lexicons: dict[str, PivotLexicon] = {}

    def preview_import(self, upload: str, choices: object) -> object:
        path, changes = self._file(upload), list[Change]()
        with self.browser.current() as edition:
            pass  # a large glossary must not hold up the other calls

        def plainly(message: str) -> str:
            return re.sub(re.escape(str(path.parent.parent)) + r"[/\\]\w+[/\\]", "", message)

        about = {"name": path.name, "is_table": plain_suffix(path) in TABLE_SUFFIXES}
        try:
            with collecting_warnings() as warnings:
                imported = wire.call(_import, edition, path, changes, arguments=choices)
        except LexiloomError as error:
            return about | {"problem": trouble_of(plainly(str(error)))}
        listed = differences(changes[0])
        return about | {
            "entries": imported.entries,
            "changed": imported.changed,
            "counts": Counter(each.after for each in listed),
            "overridden": sum(each.overrides for each in listed),
            "differences": listed[:_DIFFERENCES],
            "warnings": list(map(plainly, warnings)),
        }

    def import_glossary(self, project: str, upload: str, choices: object) -> object:
        with self.deciding(project) as edition:
            return self.saved(edition, wire.call(_import, edition, self._file(upload), None, arguments=choices).action)

    def bridges(self) -> object:
        """List the ways from a language of this project, through a shared one, to a new one of a recent project."""
        with self.browser.current() as edition:
            own, found = edition.project.languages, []
        plain = set(map(without_region, own))
        for path in self.session.recent.paths():
            try:
                other = Manifest.read(path).languages
            except (LexiloomError, OSError):
                continue
            found += [
                {"project": project_id(path), "name": path.name, "source": source, "via": via, "target": target}
                for via in own
                if without_region(via) in map(without_region, other)
                for source in own
                if source != via
                for target in other
                if without_region(target) not in plain
            ]
        return found

    def pivot(self, other: str, source: str, via: str, target: str) -> object:
        if not (second := self.session.recent.find(other)):
            raise LexiloomError("that project is no longer among the recent ones: open its folder again")

        def work(task: Task) -> object:
            task.step("Comparing the two memories")
            lexicon = task.apart(_pivot, self.browser.path, second, [source, target], via)
            self._lexicons = {(id := secrets.token_hex(8)): lexicon}  # the last one, since each is large
            best = [entry.pairs[0] for entry in lexicon.entries[:_PIVOTED] if entry.pairs]
            return {"lexicon": id, "languages": lexicon.languages, "entries": len(lexicon.entries), "best": best}

        return self.session.tasks.start(work)

    def export_pivot(self, lexicon: str, format: str) -> object:
        if format not in ("xlsx", "tbx") or not (made := self._lexicons.get(lexicon)):
            raise LexiloomError("that glossary is no longer here: join the projects again")

        def write(path: Path) -> int:
            made.write(path, format)
            return len(made.entries)

        return download(f"{made.languages.source}-{made.languages.target}.{format}", write)

    def _file(self, upload: str) -> Path:
        if len(paths := self.session.uploads.files(upload)) != 1:
            raise LexiloomError("drop one glossary at a time")
        return paths[0]


def _import(
    edition: Edition,
    path: Path,
    changes: list[Change] | None,
    columns: list[str] | None = None,
    has_header: bool = False,
    encoding: str = "",
    marks: dict[str, str] | None = None,
    accept_all: bool = False,
) -> Imported:
    """With a list for `changes`, nothing is saved. `columns` has the language of each column of terms, or else ""."""
    named = list(takewhile(bool, columns or ()))
    with tempfile.TemporaryDirectory(dir=path.parent.parent) as folder:
        # A bare table that begins with its terms is read as it is, since its last column may be a comment.
        if columns and (has_header or any(columns[len(named) :])):
            choice = FileChoice(encoding=encoding, columns=columns, has_header=has_header)
            head_columns(path, choice, headed := Path(folder, Path(plain_name(path)).with_suffix(".csv")))
            path, named, encoding = headed, [], ""
        return import_into(
            edition.project.extracted(),
            edition.decisions,
            path,
            named or None,
            f"{path}={encoding}" if encoding else None,
            marks=marks,
            accept_all=accept_all,
            dry_run=changes is not None,
            show=None if changes is None else changes.append,
        )


def _pivot(first: Path, second: Path, languages: list[str], via: str) -> "PivotLexicon":
    from lexiloom.project.pivoting.lexicon import pivot_lexicon

    return pivot_lexicon(first, second, languages=languages, via=via)
