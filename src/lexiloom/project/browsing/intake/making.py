"""Building a project from dropped files. It keeps them in `inputs`, so that a rebuild finds them, also after a move."""

import os
import re
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.locks import locked
from lexiloom.core.progress import track
from lexiloom.corpus.memory import Memory
from lexiloom.formats.outputs import MANIFEST
from lexiloom.lang.codes import without_region
from lexiloom.project.browsing.intake.arranging import Choices, arrange
from lexiloom.project.browsing.intake.names import unused
from lexiloom.project.building import build
from lexiloom.project.manifest import Manifest
from lexiloom.project.stages import Stages
from lexiloom.project.whereabouts import plain, relocated

INPUTS = "inputs"
KEPT_IN = re.compile(rf"{INPUTS}[/\\]\d{{4}}-[\d -]+[/\\](set \d+[/\\])?")
_TRIES = 20


class Attempt:
    """One build. `run` may be in a process that is killed at any moment, and `tidy` then clears up after it."""

    def __init__(self, project: Path, *, is_new: bool = False, removed: str = "") -> None:
        self.project, self.is_new, self._removed = project.resolve(), is_new, removed
        if removed and removed not in removable(project):
            raise LexiloomError(f"{removed} cannot be taken out of this project")
        if is_new:
            try:
                project.mkdir(parents=True)
            except FileExistsError:
                raise LexiloomError(f"{project} exists already: choose another name") from None
        self._inputs = unused(self.project / INPUTS / date.today().isoformat())
        self._stamp = self._read_stamp()
        self._stages = [stage.name for stage in Stages(self.project).folder.glob("*")]

    def run(self, source: Path | None, choices: Choices, languages: Sequence[str]) -> None:
        """Add the files in `source` or, without any, read the project's own again, but for a `removed` folder."""
        os.chdir(self.project)  # so that segments cite files from there
        if source is None:
            left = self._languages_left() if self._removed else None
            if self._removed:
                self._inputs.with_name(self._removed).rename(self._aside)
            build(None, self.project, left, replace=bool(self._removed))
            return
        for _ in track([source], "Copying the files"):
            laid = arrange(source, choices, self._inputs)
        inputs, add = self._inputs.relative_to(self.project), not self.is_new
        try:
            build(inputs, self.project, languages, add=add, encoding=laid.encoding, as_documents=choices.as_documents)
        except LexiloomError as error:
            message = str(error).replace(f"{inputs}{os.sep}", "").replace(str(inputs), "these files")
            raise LexiloomError(message) from None

    @property
    def has_succeeded(self) -> bool:
        return self._read_stamp() != self._stamp

    def tidy(self) -> None:
        """Leave the project as it was, unless the build has taken effect."""
        if self.has_succeeded:
            _remove(self._aside)
        elif self.is_new:
            _remove(self.project)
        else:
            if self._removed and self._aside.exists():
                self._aside.rename(self._inputs.with_name(self._removed))
            _remove(self._inputs)
            with suppress(OSError):
                self._inputs.parent.rmdir()
            with suppress(LexiloomError), locked(self.project / ".lock", "another build has it"):
                Stages(self.project).sweep(self._stages, ())

    def _languages_left(self) -> list[str] | None:
        """Name the project's languages if one of them goes with the removed files."""
        manifest, removed, held = Manifest.read(self.project), self._inputs.with_name(self._removed), set[str]()
        for part in manifest.parts:
            if [plain(Path(path)) for path in relocated(part, self.project).inputs] != [removed]:
                held.update(map(without_region, Memory.load(Stages(self.project).folder / part.stage).coverage))
        left = [language for language in manifest.languages if without_region(language) in held]
        return left if left != manifest.languages else None

    @property
    def _aside(self) -> Path:
        return self._inputs.with_name(f".{self._inputs.name}")

    def _read_stamp(self) -> tuple[int, int] | None:
        with suppress(FileNotFoundError):
            found = (self.project / MANIFEST).stat()
            return found.st_ino, found.st_mtime_ns
        return None


def removable(project: Path) -> list[str]:
    """Name the folders in `inputs` that can be taken out. None can while another input is gone."""
    parts = [relocated(part, project) for part in Manifest.read(project).parts]
    inputs = [plain(Path(path)) for part in parts for path in part.inputs]
    if len(inputs) < 2 or not all(path.is_file() or (path.is_dir() and any(path.iterdir())) for path in inputs):
        return []
    return [path.name for path in inputs if path.parent == project.resolve() / INPUTS]


def _remove(folder: Path) -> None:
    """The helpers of a build that was killed outlive it by a moment."""
    for _ in range(_TRIES):
        shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
        time.sleep(0.1)
