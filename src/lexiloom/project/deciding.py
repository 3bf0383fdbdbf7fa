"""A project's decisions, with the exports in its folder following them."""

import logging
import os
import subprocess
import sys
import threading
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.curation import decisions
from lexiloom.formats.outputs import MANIFEST

QUIET_SECONDS = 1.0
"""Exporting takes far longer than deciding, so it waits for a pause."""
_LARGE = 500_000  # bytes of a table, at which writing it in a thread would be felt in the others


class ProjectDecisions(decisions.Decisions):
    """Rewrites `termbase.tbx` and `termbase.tsv` soon after a change, and at the latest when it is closed."""

    def __init__(self, project: StrPath) -> None:
        super().__init__(project)
        self._timer: threading.Timer | None = None
        self._is_due = False
        self._exporting = threading.Lock()

    def close(self) -> None:
        """Return once the exports hold every change made through this object."""
        if self._timer:
            self._timer.cancel()
        super().close()
        self._refresh(in_background=False)

    def refresh_soon(self) -> None:
        """Have the exports written after the next pause, if they are out of date."""
        with self.lock:
            self._is_due = True
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(QUIET_SECONDS, self._refresh, [True])
            self._timer.daemon = False  # a program that ends without closing this still waits for it
            self._timer.start()

    def _changed(self) -> None:
        self.refresh_soon()

    def _refresh(self, in_background: bool) -> None:
        with self._exporting:
            is_due, self._is_due = self._is_due, False
            folder = self.path.parent
            refresh = _refresh_apart if in_background and _is_large(folder) else _refresh_here
            if is_due and (folder / MANIFEST).exists() and not refresh(folder):
                self._is_due = True


Decisions = ProjectDecisions
"""Its name in `lexiloom`."""


def _is_large(folder: Path) -> bool:
    return not (table := folder / "termbase.tsv").exists() or table.stat().st_size > _LARGE


def _refresh_here(folder: Path) -> bool:
    """Tell whether both files are current now. A failure is only a warning, since no decision is lost by it."""
    from lexiloom.project.default_exports import refresh_default_exports
    from lexiloom.project.project import Project

    try:
        return not refresh_default_exports(Project(folder))
    except (LexiloomError, OSError) as error:
        message = "The decisions are saved, but termbase.tbx and termbase.tsv are out of date: %s"
        logging.getLogger("lexiloom").warning(message, error)
        return False


def _refresh_apart(folder: Path) -> bool:
    """Use a process that, unlike a helper, finishes its work even if this one is ended."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    command = [sys.executable, "-P", "-m", __name__, str(folder.absolute())]
    flags = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    ended = subprocess.run(
        command, stdin=subprocess.DEVNULL, env=environment, start_new_session=True, creationflags=flags
    )
    return not ended.returncode


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    sys.exit(not _refresh_here(Path(sys.argv[1])))
