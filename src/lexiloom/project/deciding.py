"""A project's decisions, with the exports in its folder following them."""

import logging
import threading

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.curation import decisions
from lexiloom.formats.outputs import MANIFEST

QUIET_SECONDS = 1.0
"""Exporting takes far longer than deciding, so it waits for a pause."""


class ProjectDecisions(decisions.Decisions):
    """Rewrites `termbase.tbx` and `termbase.tsv` soon after a change, and at the latest when it is closed."""

    def __init__(self, project: StrPath) -> None:
        super().__init__(project)
        self._timer: threading.Timer | None = None
        self._is_due = False
        self._exporting = threading.Lock()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        super().close()
        self.refresh_exports()

    def refresh_exports(self) -> None:
        """Return once the exports hold every change made through this object. A failure loses no decision."""
        with self._exporting:
            is_due, self._is_due = self._is_due, False
            if is_due and self.path.with_name(MANIFEST).exists():
                from lexiloom.project.default_exports import refresh_default_exports
                from lexiloom.project.project import Project

                try:
                    if refresh_default_exports(Project(self.path.parent)):
                        self._is_due = True
                except (LexiloomError, OSError) as error:
                    self._is_due = True
                    message = "The decisions are saved, but termbase.tbx and termbase.tsv are out of date: %s"
                    logging.getLogger("lexiloom").warning(message, error)

    def _changed(self) -> None:
        with self.lock:
            self._is_due = True
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(QUIET_SECONDS, self.refresh_exports)
            self._timer.daemon = False  # a program that ends without closing this still waits for it
            self._timer.start()


Decisions = ProjectDecisions
"""Its name in `lexiloom`."""
