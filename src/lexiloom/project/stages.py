"""Derived data: a folder for each stage of the work, named by a hash of all that went into it.

A stage appears under its name only when it is complete. So an interrupted build goes on where it stopped, a rebuild
reuses what did not change, and a reader never sees half of anything.
"""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lexiloom import __version__

_PARTIAL = ".partial-"
_ABOUT = "stage.json"


def _hash_of_code() -> str:
    folders = os.walk(Path(__file__).parents[1])
    files = sorted((folder, name) for folder, _, names in folders for name in names if name.endswith((".py", ".npz")))
    return hashlib.sha256(b"".join(Path(*file).read_bytes() for file in files)).hexdigest()[:16]


METHODS = f"lexiloom {__version__} {_hash_of_code()}"
"""Every stage but the stored text needs this, so other code derives its own, whatever its version number says."""


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


class Stages:
    def __init__(self, project: Path) -> None:
        self.folder = project / "derived"

    def path(self, name: str, needs: Sequence[str]) -> Path:
        return self.folder / f"{name}-{digest(needs)}"

    def get(self, name: str, needs: Sequence[str], make: Callable[[Path], object]) -> Path:
        """Return the folder of a stage, first filling it with `make` if it is not there. `make` may return notes."""
        stage = self.path(name, needs)
        if stage.is_dir():
            return stage
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=_PARTIAL, dir=self.folder, ignore_cleanup_errors=True) as scratch:
            partial = Path(scratch, name)
            partial.mkdir()
            notes = make(partial)
            (partial / _ABOUT).write_text(json.dumps({"needs": needs, "notes": notes}))
            try:
                partial.rename(stage)
            except OSError:
                if not stage.is_dir():  # otherwise another command was quicker, with the same result
                    raise
        return stage

    def notes(self, stage: str) -> Any:
        return json.loads((self.folder / stage / _ABOUT).read_bytes())["notes"]

    def sweep(self, names: Collection[str], current: Collection[str]) -> None:
        """Keep the stages that are named or need only what is `current`. Remove the others, and any unfinished."""
        for about in list(self.folder.glob(f"[!.]*/{_ABOUT}")):
            stage = about.parent
            if stage.name not in names and not set(json.loads(about.read_bytes())["needs"]).issubset(current):
                with suppress(OSError):  # Windows keeps files that another process has mapped
                    stage.rename(stage.with_name(_PARTIAL + stage.name))
        for partial in self.folder.glob(f"{_PARTIAL}*"):
            shutil.rmtree(partial, ignore_errors=True)
