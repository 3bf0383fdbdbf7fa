"""What one run of the server holds: its open projects, its uploads and its tasks."""

import gc
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.core.garbage import collector_paused
from lexiloom.project.browsing.browser import Browser
from lexiloom.review.access import Access
from lexiloom.review.recent import Recent, project_id
from lexiloom.review.tasks import Tasks
from lexiloom.review.uploads import Uploads


class Session:
    """`home` is the project of an address that names none. It is shown in `languages`, and the others in all theirs."""

    def __init__(self, access: Access, home: StrPath | None = None, languages: Sequence[str] | None = None) -> None:
        self.access, self.recent = access, Recent()
        self.uploads, self.tasks = Uploads(user_data_path("lexiloom", appauthor=False) / "uploads"), Tasks()
        self.stop: Callable[[], None] = lambda: None
        """Ends the server, once the calls under way are answered."""
        self._open: dict[str, Browser] = {}
        self._opening: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._closing = ExitStack()
        self._closing.callback(self.uploads.close)
        self._home = "" if home is None else project_id(Path(home))
        if home is not None:
            self._open[self._home] = self._begin(Path(home), languages)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._closing:
            self.tasks.close()

    def browser(self, id: str | None) -> Browser | None:
        """Return a recent project, or with None the home. An empty id stands for no project."""
        if not (id := self._home if id is None else id):
            return None
        with self._opening[id]:
            if id not in self._open:
                if not (path := self.recent.find(id)):
                    raise LexiloomError("it is no longer among the recent projects: open its folder again")
                self._open[id] = self._begin(path, None)
            return self._open[id]

    def refresh_exports(self, id: str) -> None:
        if browser := self._open.get(id):
            browser.refresh_exports()

    def _begin(self, path: Path, languages: Sequence[str] | None) -> Browser:
        browser = self._closing.enter_context(Browser(path, languages))
        self.recent.note(path)
        threading.Thread(target=_read_first_entry, args=[browser], daemon=True).start()  # while the page loads
        return browser


def _read_first_entry(browser: Browser) -> None:
    with collector_paused(), suppress(LexiloomError), browser.current() as edition:  # the page reports any error
        edition.entry(next(iter(edition.termbase.terms), ""))
        gc.freeze()
    browser.refresh_exports()
