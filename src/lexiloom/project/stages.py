"""Derived data: a folder for each stage of the work, named by a hash of all that went into it.

A stage appears under its name only when it is complete. So an interrupted build goes on where it stopped, a rebuild
reuses what did not change, and a reader never sees half of anything. One that was damaged later is made again.
"""

import hashlib
import json
import logging
import shutil
import tempfile
import zlib
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexiloom.corpus.memory import Memory

_PARTIAL = ".partial-"
_ABOUT = "stage.json"
_BLOCK_BYTES = 1 << 20
_log = logging.getLogger("lexiloom")


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


class Stages:
    """The stages of a project. Looking at sizes finds a file that was cut short; a `thorough` look reads every byte."""

    def __init__(self, project: Path, *, thorough: bool = False) -> None:
        self.folder, self._thorough = project / "derived", thorough
        self._whole: set[Path] = set()

    def path(self, name: str, needs: Sequence[str]) -> Path:
        return self.folder / f"{name}-{digest(needs)}"

    def get(self, name: str, needs: Sequence[str], make: Callable[[Path], object]) -> Path:
        """Return the folder of a stage, first filling it with `make` if it is not whole. `make` may return notes."""
        stage = self.path(name, needs)
        if self.is_whole(stage):
            return stage
        with self.scratch() as scratch:
            partial = Path(scratch, name)
            partial.mkdir()
            notes = make(partial)
            files = {
                file.relative_to(partial).as_posix(): [file.stat().st_size, _checksum(file)]
                for file in sorted(partial.rglob("*"))
                if file.is_file()
            }
            (partial / _ABOUT).write_text(json.dumps({"needs": needs, "notes": notes, "files": files}))
            try:
                partial.rename(stage)
            except OSError:
                if not stage.is_dir():
                    raise
                if not self.is_whole(stage):  # otherwise another command was quicker, with the same result
                    _log.warning("%s was damaged, and has been made again", stage)
                    stage.rename(Path(scratch, "damaged"))
                    partial.rename(stage)
        self._whole.add(stage)
        return stage

    def scratch(self) -> tempfile.TemporaryDirectory[str]:
        """Return a temporary folder. If it is left behind, the next build removes it."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryDirectory(prefix=_PARTIAL, dir=self.folder, ignore_cleanup_errors=True)

    def is_whole(self, stage: Path) -> bool:
        if stage in self._whole and stage.is_dir():
            return True
        try:
            files = json.loads((stage / _ABOUT).read_bytes()).get("files")
            if files is None:  # the stored text of a project of format 1, whose arrays know their own sizes
                Memory.load(stage)
            for name, (size, checksum) in (files or {}).items():
                if (stage / name).stat().st_size != size or (self._thorough and _checksum(stage / name) != checksum):
                    return False
        except (FileNotFoundError, EOFError, ValueError):
            return False
        self._whole.add(stage)
        return True

    def notes(self, stage: str) -> Any:
        return json.loads((self.folder / stage / _ABOUT).read_bytes())["notes"]

    def sweep(self, names: Collection[str], current: Collection[str]) -> None:
        """Keep the stages that are named or need only what is `current`. Remove the others, and any unfinished."""
        for about in list(self.folder.glob(f"[!.]*/{_ABOUT}")):
            stage = about.parent
            if stage.name not in names and not _needs_only(about, current):
                with suppress(OSError):  # Windows keeps files that another process has mapped
                    stage.rename(stage.with_name(_PARTIAL + stage.name))
        for partial in self.folder.glob(f"{_PARTIAL}*"):
            shutil.rmtree(partial, ignore_errors=True)


def _needs_only(about: Path, current: Collection[str]) -> bool:
    try:
        return set(json.loads(about.read_bytes())["needs"]).issubset(current)
    except ValueError:
        return False


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(_BLOCK_BYTES):
            checksum = zlib.crc32(block, checksum)
    return checksum
