"""The projects that this account has opened, the latest first. The page names a project by its id, never by a path."""

import json
import logging
import threading
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import atomically
from lexiloom.project.stages import digest
from lexiloom.review.access import settings_folder

_KEPT = 200


def project_id(path: Path) -> str:
    return digest(str(path.resolve()))


class Recent:
    def __init__(self) -> None:
        self._file, self._lock = settings_folder() / "recent.json", threading.Lock()
        self._unsaved: list[Path] = []

    def paths(self) -> list[Path]:
        """The file is read each time, since several servers may share it."""
        try:
            stored = [Path(path) for path in json.loads(self._file.read_bytes())]
        except (OSError, ValueError, TypeError):
            stored = []
        return list(dict.fromkeys([*self._unsaved, *stored]))

    def find(self, id: str) -> Path | None:
        return next((path for path in self.paths() if digest(str(path)) == id), None)

    def note(self, path: Path) -> None:
        with self._lock:
            self._write(list(dict.fromkeys([path.resolve(), *self.paths()]))[:_KEPT])

    def forget(self, id: str) -> None:
        with self._lock:
            self._write([path for path in self.paths() if digest(str(path)) != id])

    def _write(self, paths: list[Path]) -> None:
        try:
            with atomically(self._file) as temporary:
                temporary.write_text(json.dumps(list(map(str, paths)), indent=2))
            self._unsaved = []
        except (OSError, LexiloomError) as error:
            self._unsaved = paths
            logging.getLogger("lexiloom").warning("The list of recent projects cannot be kept: %s", error)
