"""The calls of the start screen: recent projects, what dropped files hold, and building."""

import os
import secrets
import shutil
import string
import sys
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files as package_files
from pathlib import Path

from platformdirs import user_documents_path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.outputs import MANIFEST
from lexiloom.formats.unpacking import on_disk
from lexiloom.project.browsing.intake.arranging import Choices, FileChoice, arrange
from lexiloom.project.browsing.intake.guessing import decodings, sample_table
from lexiloom.project.browsing.intake.making import Attempt
from lexiloom.project.browsing.intake.names import safe_name, unused
from lexiloom.project.browsing.intake.survey import Survey, Surveyor
from lexiloom.project.manifest import Manifest
from lexiloom.review import wire
from lexiloom.review.calls.base import Calls
from lexiloom.review.messages import for_the_page, trouble_of
from lexiloom.review.recent import project_id
from lexiloom.review.session import Session
from lexiloom.review.tasks import Task

_EXAMPLE = "Pumps (example)"
_FOLDERS = 2000


class StartCalls(Calls):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._surveyors: dict[tuple[str, str], Surveyor] = {}
        self._builds: dict[Path, str] = {}

    # Projects

    def projects(self) -> object:
        building = [
            {"name": path.name, "task": task}
            for path, task in list(self._builds.items())
            if self.session.tasks.is_running(task)
        ]
        recent = list(map(_describe, self.session.recent.paths()))
        return {"recent": recent, "building": building, "folder": str(_home())}

    def forget_project(self, id: str) -> object:
        self.session.recent.forget(id)
        return None

    def folders(self, path: str = "") -> object:
        """List a folder's folders, to choose a project or a place for one. A browser's own dialog tells no paths."""
        asked = Path(path.strip().strip('"') or _home()).expanduser().absolute()
        here = next((place for place in (asked, *asked.parents) if os.path.isdir(place)), _home().parent)  # noqa: PTH112
        try:
            inner = [e for e in os.scandir(here) if not e.name.startswith((".", "$")) and os.path.isdir(e)]  # noqa: PTH112
        except OSError as error:
            raise LexiloomError(f"{here} cannot be opened ({error.strerror}): choose another folder") from None
        listed = sorted((Path(entry) for entry in inner), key=lambda folder: folder.name.casefold())[:_FOLDERS]
        if sys.platform == "win32" and here == here.parent:
            drives = (Path(f"{letter}:\\") for letter in string.ascii_uppercase if not here.drive.startswith(letter))
            listed += filter(os.path.isdir, drives)
        return {
            **_folder(here),
            "is_missing": bool(path) and here != asked and asked.name != MANIFEST and asked != _home(),
            "parent": str(here.parent) if here != here.parent else None,
            "folders": list(map(_folder, listed)),
        }

    def open_project(self, path: str) -> object:
        Manifest.read(Path(path))
        self.session.recent.note(Path(path))
        return project_id(Path(path))

    def example(self) -> object:
        """Tell the id of the example's project if it is built, or else of the task that builds it."""
        if ((path := _home() / _EXAMPLE) / MANIFEST).is_file():
            return {"project": self.open_project(str(path))}
        if self.session.tasks.is_running(self._builds.get(path.resolve(), "")):
            return {"task": self._builds[path.resolve()]}
        upload = self.session.uploads.begin("", 1, 0)
        shutil.copyfile(str(package_files("lexiloom") / "data" / "example.tmx"), self._folder(upload) / "example.tmx")
        return {"task": self._start(Attempt(unused(path), is_new=True), upload, Choices(), [])}

    # Dropped files

    def survey(self, upload: str, choices: object, into: str = "") -> object:
        """Start reading an upload, for a new project or the one with the id `into`."""
        folder, chosen = self._folder(upload), wire.call(_choices, arguments=choices)
        if any(path.name == MANIFEST and len(path.relative_to(folder).parts) <= 2 for path in folder.rglob(MANIFEST)):
            raise LexiloomError("that folder is a project already: go back, and choose “Open a project”")
        if (upload, into) not in self._surveyors:
            parts = Manifest.read(self._project(into)).parts if into else []
            self._surveyors[upload, into] = Surveyor(folder, [source for part in parts for source in part.sources])
        surveyor, scratch = self._surveyors[upload, into], folder.with_name(f"{upload}.{secrets.randbelow(10**9)}")
        return self.session.tasks.start(lambda _: _for_the_page(surveyor.survey(chosen, scratch)))

    def settled_upload(self, upload: str, choices: object) -> object:
        """Tell the id of a copy that any screen can read without the choices."""
        folder, chosen = self._folder(upload), wire.call(_choices, arguments=choices)
        copy = self.session.uploads.begin("", 0, 0)
        arrange(folder, chosen, self._folder(copy), is_recoded=True)
        return copy

    def decodings(self, upload: str, name: str) -> object:
        return decodings(self._file(upload, name))

    def sample_table(self, upload: str, name: str, encoding: str = "") -> object:
        return sample_table(self._file(upload, name), encoding)

    # Building

    def free_name(self, name: str, folder: str = "") -> object:
        return unused(Path(folder or _home(), safe_name(name) or "Project")).name

    def build(self, upload: str, choices: object, languages: list[str], name: str, folder: str = "") -> object:
        chosen = wire.call(_choices, arguments=choices)
        self._folder(upload)
        if not safe_name(name).strip("."):
            raise LexiloomError("give the project a name")
        if os.path.lexists(path := Path(folder or _home(), safe_name(name).lstrip("."))):
            raise LexiloomError(f"there is a folder called “{path.name}” already: give the project another name")
        return self._start(Attempt(path, is_new=True), upload, chosen, languages)

    def add_files(self, into: str, upload: str, choices: object, languages: list[str]) -> object:
        return self._start(Attempt(self._project(into)), upload, wire.call(_choices, arguments=choices), languages)

    def rebuild(self, into: str, removed: str = "") -> object:
        return self._start(Attempt(self._project(into), removed=removed), "", Choices(), [])

    def _start(self, attempt: Attempt, upload: str, choices: Choices, languages: list[str]) -> str:
        path, source = attempt.project, self._folder(upload) if upload else None
        if self.session.tasks.is_running(self._builds.get(path, "")):
            raise LexiloomError(f"{path.name} is being built already: wait until that ends")

        def work(task: Task) -> object:
            try:
                task.apart(attempt.run, source, choices, languages)
            except Exception:
                if not attempt.has_succeeded:  # a cancel may come too late
                    raise
            finally:
                attempt.tidy()
                if not attempt.is_new:  # it may have been stopped between the exports and the manifest
                    self.session.refresh_exports(project_id(path))
            self.session.recent.note(path)
            self.session.uploads.discard(upload)
            return project_id(path)

        self._builds[path] = self.session.tasks.start(work)
        return self._builds[path]

    def _folder(self, upload: str) -> Path:
        return self.session.uploads.folder(upload)

    def _file(self, upload: str, name: str) -> Path:
        path = self._folder(upload).joinpath(*name.split("/"))
        if ".." in path.parts or on_disk(path) not in self.session.uploads.files(upload):
            raise LexiloomError(f"{name} is not among the files: drop it again")
        return path

    def _project(self, id: str) -> Path:
        if not (path := self.session.recent.find(id)):
            raise LexiloomError("that project is no longer among the recent ones: open its folder again")
        return path


def _home() -> Path:
    return user_documents_path() / "Lexiloom"


def _choices(files: dict[str, object], languages: list[str] | None = None, as_documents: bool = False) -> Choices:
    by_name = {name: wire.call(FileChoice, arguments=choice) for name, choice in files.items()}
    return Choices(by_name, languages or (), as_documents)


def _describe(path: Path) -> object:
    about = {"id": project_id(path), "name": path.name, "path": str(path)}
    with suppress(LexiloomError, OSError):
        changed = max(file.stat().st_mtime for file in (path / MANIFEST, *path.glob("decisions.sqlite*")))
        return about | {"languages": Manifest.read(path).languages, "changed": changed}
    return about


def _folder(path: Path) -> dict[str, object]:
    return {"name": path.name or str(path), "path": str(path), "is_project": os.path.isfile(path / MANIFEST)}  # noqa: PTH113


def _for_the_page(survey: Survey) -> object:
    found = [
        vars(replace(each, notes=[note._replace(reason=for_the_page(note.reason)) for note in each.notes]))
        | {"problem": each.problem and trouble_of(each.problem)}
        for each in survey.found
    ]
    loose = [each._asdict() | {"problem": each.problem and trouble_of(each.problem)} for each in survey.loose]
    passed_over = [text.replace("`", "") for text in survey.passed_over]
    return survey._asdict() | {"found": found, "loose": loose, "passed_over": passed_over}
