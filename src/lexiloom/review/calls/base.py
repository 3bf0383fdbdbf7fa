"""What the calls of every screen build on.

A call runs in a thread. It returns dataclasses, named tuples and plain values, or a `Response`. To refuse, it raises
a `LexiloomError`, which the page shows.
"""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response

from lexiloom.curation.decisions import Action
from lexiloom.formats.entries import GENDERS, PARTS_OF_SPEECH
from lexiloom.formats.writers.registry import FORMATS
from lexiloom.project.browsing.browser import Browser, Edition
from lexiloom.project.stages import digest
from lexiloom.review.messages import collecting_warnings
from lexiloom.review.recent import project_id
from lexiloom.review.session import Session

_WARNINGS = 3


class Calls:
    """Calls that need no project. The server makes one object of each class."""

    def __init__(self, session: Session) -> None:
        self.session = session


class ProjectCalls(Calls):
    """Calls about the project that the tab shows. The server makes one object for each project, and keeps it."""

    def __init__(self, session: Session, browser: Browser) -> None:
        super().__init__(session)
        self.browser = browser

    @contextmanager
    def deciding(self, project: str) -> Iterator[Edition]:
        """Lend the edition to a call that changes it. A tab may outlive its server, and the next one may differ."""
        with self.browser.current() as edition:
            if _identity(edition) != project:
                raise HTTPException(409, "the server now has another project, or other languages")
            yield edition

    def saved(self, edition: Edition, action: Action | None) -> dict[str, object]:
        """Return the answer to a decision."""
        entry = action and next((logged.entry for logged in edition.decisions.log(1, action.id + 1)), None)
        return {"action": action, "entry": entry or None, "overview": self.describe()}

    def describe(self) -> object:
        """Return what the page keeps as `state.overview`."""
        with self.browser.current() as edition:
            formats = [name for name, known in FORMATS.items() if len(edition.languages) > 1 or not known.bilingual]
            return {
                "id": project_id(edition.project.path),
                "project": _identity(edition),
                "name": edition.project.path.resolve().name,
                "edition": edition.name,
                "termbase": edition.overview(),
                "last_action": next(iter(edition.decisions.history(1)), None),
                "choices": {"formats": formats, "part_of_speech": PARTS_OF_SPEECH, "gender": GENDERS},
            }


def download(name: str, write: Callable[[Path], int]) -> Response:
    """Answer with a file that the browser saves as `name`. `write` returns how many things it holds."""
    folder = tempfile.TemporaryDirectory(prefix="lexiloom-")  # if writing fails, this removes itself
    path = Path(folder.name, "download" + Path(name).suffix)
    with collecting_warnings() as warnings:
        headers = {"Lexiloom-Name": quote(name), "Lexiloom-Count": str(write(path))}
    more = [f"And {len(warnings) - _WARNINGS:,} more"] * (len(warnings) > _WARNINGS)
    headers["Lexiloom-Warnings"] = quote("\n".join([warning[:300] for warning in warnings[:_WARNINGS]] + more))
    return FileResponse(path, headers=headers, filename=name, background=BackgroundTask(folder.cleanup))


def _identity(edition: Edition) -> str:
    """With other languages, a decision that was under way would reach some that the person did not see."""
    return digest([str(edition.project.path.resolve()), edition.languages])
