"""What the page can ask for. Each public method of `Api` answers `POST /api/NAME`, its arguments in a JSON object.

Lists go by entry number and name their edition. Decisions go by the text that the person saw, so they may arrive
after a rebuild or a restart.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.background import BackgroundTask
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.decisions import Action
from lexiloom.formats.entries import GENDERS, PARTS_OF_SPEECH, Status
from lexiloom.formats.writers.registry import FORMATS, choose_format
from lexiloom.project.browsing.browser import Browser, Edition
from lexiloom.project.browsing.catalogue import Filter
from lexiloom.project.stages import digest
from lexiloom.review import wire

MAX_ROWS = 1000
_EDITS = (
    *("accept", "reject", "reset", "judge", "choose", "add", "correct", "merge", "separate"),
    *("set_untranslatable", "describe", "classify"),
)
_EXTENSIONS = {"tbx3": ".tbx", "deepl": ".tsv", "omegat": ".txt", "pairs": ".tsv"}


class Api:
    def __init__(self, browser: Browser, key: str) -> None:
        self._browser, self._key = browser, key

    def sign_in(self) -> object:
        return {"key": self._key}

    def overview(self) -> object:
        with self._browser.current() as edition:
            return {
                "project": _identity(edition),
                "name": edition.project.path.resolve().name,
                "edition": edition.name,
                "termbase": edition.overview(),
                "last_action": next(iter(edition.decisions.history(1)), None),
                "choices": {"formats": FORMATS, "part_of_speech": PARTS_OF_SPEECH, "gender": GENDERS},
            }

    def select(
        self,
        search: str = "",
        status: str = "",
        language: str = "",
        class_name: str = "",
        least: float = 0,
        most: float = 1,
        inconsistent: bool = False,
        new: bool = False,
        by_cost: bool = False,
        keep: str = "",
    ) -> object:
        """Answer with entry numbers as 32-bit integers, since there may be a million."""
        if status not in ("", *Status):
            raise LexiloomError(f"there is no status {status!r}: choose one of {', '.join(Status)}")
        confidence = None if (least, most) == (0, 1) else (least, most)
        chosen = Status(status) if status else None
        wanted = Filter(search, chosen, language or None, class_name or None, confidence, inconsistent, new, by_cost)
        with self._browser.current() as edition:
            numbers, kept = edition.select(wanted, keep), edition.number(keep)
        headers = {"Lexiloom-Edition": edition.name, "Lexiloom-Kept": str(-1 if kept is None else kept)}
        return Response(numbers.astype("<i4").tobytes(), media_type="application/octet-stream", headers=headers)

    def rows(self, edition: str, numbers: list[int], language: str = "") -> object:
        if len(numbers) > MAX_ROWS:
            raise LexiloomError(f"ask for at most {MAX_ROWS} rows at a time")
        with self._edition(edition) as current:
            return current.rows(numbers, language)

    def terms(self, edition: str, numbers: list[int]) -> object:
        with self._edition(edition) as current:
            return current.terms(numbers)

    def entry(self, edition: str, number: int, language: str = "") -> object:
        with self._edition(edition) as current:
            return current.entry(current.terms([number])[0], language)

    def prepare(self) -> object:
        """The page calls this once it has drawn itself, so that nothing competes with the first screen."""
        self._browser.prepare()
        return None

    def decide(self, project: str, edit: str, arguments: object, language: str = "") -> object:
        """Call a method of `Editor`. The answer leaves only once the decision is on disk."""
        if edit not in _EDITS:
            raise LexiloomError(f"there is no edit called {edit!r}: choose one of {', '.join(_EDITS)}")
        with self._project(project) as edition:
            return self._saved(wire.call(getattr(edition.editor(language), edit), arguments=arguments))

    def undo(self, project: str, action: int) -> object:
        with self._project(project) as edition:
            return self._saved(edition.decisions.undo(action))

    def redo(self, project: str, action: int) -> object:
        with self._project(project) as edition:
            return self._saved(edition.decisions.redo(action))

    def look_up(self, term: str) -> object:
        return self._browser.look_up(term)

    def grow(self, project: str, name: str, terms: list[str], size: int) -> object:
        with self._project(project):
            pass  # growing takes seconds, and must not hold up the other calls
        return {"grown": self._browser.grow(name, terms, size), "overview": self.overview()}

    def export(self, format: str, languages: list[str], accepted: bool = False, new: bool = False) -> object:
        """Answer with the file. It is written to a folder of the server's own, and the browser saves it."""
        from lexiloom.project.exporting import export

        format = choose_format("", format)
        name = "termbase" + (_EXTENSIONS.get(format) or FORMATS[format].extensions[0])
        with self._browser.current() as edition:
            opened = edition.project
        folder = tempfile.TemporaryDirectory(prefix="lexiloom-")  # if the export fails, this removes itself
        path = Path(folder.name, name)
        count = export(opened, path, format, languages, accepted=accepted, new=new)
        headers = {"Lexiloom-Name": name, "Lexiloom-Count": str(count)}
        return FileResponse(path, headers=headers, filename=name, background=BackgroundTask(folder.cleanup))

    def _saved(self, action: Action | None) -> object:
        return {"action": action, "overview": self.overview()}

    @contextmanager
    def _edition(self, name: str) -> Iterator[Edition]:
        with self._browser.current() as edition:
            if edition.name != name:
                raise HTTPException(409, "the termbase was rebuilt or reopened meanwhile")
            yield edition

    @contextmanager
    def _project(self, identity: str) -> Iterator[Edition]:
        """A tab may outlive its server, and the next one on that port may have another project."""
        with self._browser.current() as edition:
            if _identity(edition) != identity:
                raise HTTPException(409, "the server now has another project, or another first language")
            yield edition


def _identity(edition: Edition) -> str:
    return digest([str(edition.project.path.resolve()), edition.languages[0]])
