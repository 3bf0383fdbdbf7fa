"""Uploads that a screen has read, and works on from call to call."""

import logging
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from lexiloom.core.errors import LexiloomError
from lexiloom.project.browsing.browser import Browser, Edition
from lexiloom.project.stages import digest
from lexiloom.review.messages import collecting_warnings
from lexiloom.review.session import Session

Held = TypeVar("Held")
_KEPT = 4


class Shelf(Generic[Held]):
    """Holds the last few. One that is asked for again, as after a reload, is not read again."""

    def __init__(self, session: Session, browser: Browser) -> None:
        self._session, self._browser, self._lock = session, browser, threading.Lock()
        self._held: dict[str, Held] = {}
        self._tasks: dict[str, str] = {}
        self.warnings: dict[str, list[str]] = {}
        """What reading warned of or left out, by id."""

    def open(self, upload: str, settings: list[str], read: Callable[[Edition, Path], Held]) -> dict[str, object]:
        """Tell the `id` under which an upload is held, and the `task` to wait for if it is not yet."""
        folder, files = self._session.uploads.folder(upload), self._session.uploads.listing(upload)
        with self._browser.current() as edition:
            id = digest([edition.name, upload, files, settings])

        def work(_: object) -> None:
            try:
                with collecting_warnings(logging.INFO) as self.warnings[id]:
                    held = read(edition, folder)
            except LexiloomError as error:
                raise LexiloomError(without_folder(str(error), folder)) from error
            with self._lock:
                self._held = dict([*self._held.items(), (id, held)][-_KEPT:])

        with self._lock:
            if id not in self._held and not self._is_running(id):
                self._tasks[id] = self._session.tasks.start(work)
            return {"id": id, "task": "" if id in self._held else self._tasks[id], "files": files}

    def __getitem__(self, id: str) -> Held:
        if (held := self._held.get(id)) is None:
            raise LexiloomError("these files are no longer open: reload the page")
        return held

    def _is_running(self, id: str) -> bool:
        with suppress(LexiloomError):
            return self._session.tasks.get(self._tasks.get(id, "")).is_running
        return False


def without_folder(text: str, folder: Path) -> str:
    """Name uploaded files as the person knows them."""
    text = re.sub(re.escape(str(folder)) + r"[/\\]", "", text)
    return text.replace(str(folder), "what you dropped")
