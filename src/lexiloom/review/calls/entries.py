"""The calls of the review screen.

Lists go by entry number and name their edition. Decisions go by an entry's key, so they may arrive after a rebuild or
a restart.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.editing import Question
from lexiloom.formats.entries import Status
from lexiloom.formats.writers.registry import FORMATS, choose_format
from lexiloom.formats.writers.table import write_table
from lexiloom.project.browsing import mending
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.browsing.catalogue import Filter
from lexiloom.review import wire
from lexiloom.review.calls.base import ProjectCalls, download

MAX_ROWS = 1000
_ACTIONS, _GROUPS, _FIRST_SEGMENTS, _MORE_SEGMENTS = 50, 20, 5, 50  # how many come at a time
_EDITS = (
    *("accept", "reject", "reset", "choose", "allow", "judge", "set_no_term", "set_untranslatable"),
    *("add", "split", "correct", "merge", "separate", "describe", "classify"),
)
_EXTENSIONS = {"tbx3": ".tbx", "omegat": ".txt", "pairs": ".tsv", "variants": ".tsv", "prompt": ".txt"}


class EntryCalls(ProjectCalls):
    def overview(self) -> object:
        return self.describe()

    def prepare(self) -> object:
        """The page calls this once it has drawn itself, so that nothing competes with the first screen."""
        self.browser.prepare()
        return None

    # Entries

    def select(self, wanted: object, keep: str = "") -> object:
        """Answer with entry numbers as 32-bit integers, since there may be a million."""
        with self.browser.current() as edition:
            numbers, catalogue = edition.select(wire.call(_filter, arguments=wanted), keep), edition.catalogue
            about = {"edition": edition.name, "layout": catalogue.numbering.layout, "revision": catalogue.revision}
            headers = {"Lexiloom-List": json.dumps(about | {"kept": edition.number(keep)})}
        return Response(numbers.astype("<i4").tobytes(), media_type="application/octet-stream", headers=headers)

    def rows(self, edition: str, numbers: list[int], language: str = "") -> object:
        if len(numbers) > MAX_ROWS:
            raise LexiloomError(f"ask for at most {MAX_ROWS} rows at a time")
        with self._edition(edition) as current:
            return current.rows(numbers, language)

    def keys(self, edition: str, numbers: list[int], language: str = "") -> object:
        """Tell the keys of a selection, a name for it, and how many of its entries are reviewed in a language shown."""
        with self._edition(edition) as current:
            keys, targets = [key for key in current.keys(numbers) if key], current.shown(language)[1:]
            summaries = filter(None, map(current.catalogue.summary, numbers))
            accepted = (summary for summary in summaries if summary.status is Status.ACCEPTED)
            reviewed = sum(not targets or not summary.reviewed.isdisjoint(targets) for summary in accepted)
            only = current.editor().summary(keys[0]) if len(keys) == 1 else None
            return {"keys": keys, "name": only.text if only else f"{len(keys):,} terms", "reviewed": reviewed}

    def entry(self, edition: str, number: int, language: str = "") -> object:
        with self._edition(edition) as current:
            return current.entry(current.keys([number])[0], language)

    def look_up(self, term: str) -> object:
        return self.browser.look_up(term)

    # Decisions

    def decide(self, project: str, edit: str, arguments: object, language: str = "", confirmed: bool = False) -> object:
        """Call a method of `Editor`. The answer is a question, or leaves only once the decision is on disk."""
        if edit not in _EDITS:
            raise LexiloomError(f"there is no edit called {edit!r}: choose one of {', '.join(_EDITS)}")
        with self.deciding(project) as edition:
            try:
                action = wire.call(getattr(edition.editor(language, not confirmed), edit), arguments=arguments)
            except Question as question:
                return {"question": {"text": str(question), "entry": next(iter(question.entries), None)}}
            return self.saved(edition, action)

    def undo(self, project: str, id: int, description: str) -> object:
        with self.deciding(project) as edition:
            return self.saved(edition, edition.decisions.undo(_known_action(edition, id, description)))

    def redo(self, project: str, id: int, description: str) -> object:
        with self.deciding(project) as edition:
            return self.saved(edition, edition.decisions.redo(_known_action(edition, id, description)))

    def history(self, before: int | None = None) -> object:
        with self.browser.current() as edition:
            actions = edition.decisions.log(_ACTIONS + 1, before)
        return {"actions": actions[:_ACTIONS], "has_more": len(actions) > _ACTIONS}

    def entry_of(self, id: int) -> object:
        """Tell the key of the entry that an action is about, if there is one now."""
        with self.browser.current() as edition:
            entries = edition.decisions.entries_of(id)[:MAX_ROWS]
            return next((entry for entry in entries if edition.number(entry) is not None), None)

    # Classes

    def seeds(self, name: str) -> object:
        with self.browser.current() as edition:
            return edition.seeds(name)

    def grow(self, project: str, name: str, seeds: list[str], size: int) -> object:
        with self.deciding(project):
            pass  # growing takes seconds, and must not hold up the other calls
        return {"grown": self.browser.grow(name, seeds, size), "overview": self.describe()}

    # Segments to mend

    def to_mend(self, language: str = "", first: int = 0) -> object:
        finder, faults = self.browser.to_mend(language)
        groups = [
            {name: getattr(fault, name) for name in ("text", "language", "shown", "entry", "head", "instead", "count")}
            | {"examples": finder.examples(fault, 0, _FIRST_SEGMENTS)}
            for fault in faults[first : first + _GROUPS]
        ]
        return {"groups": groups, "terms": len(faults), "segments": mending.count_segments(faults)}

    def segments_to_mend(self, place: int, first: int, language: str = "") -> object:
        finder, faults = self.browser.to_mend(language)
        return finder.examples(faults[place], first, first + _MORE_SEGMENTS) if 0 <= place < len(faults) else []

    # Files

    def export_to_mend(self, language: str = "") -> object:
        finder, faults = self.browser.to_mend(language)

        def write(path: Path) -> int:
            write_table(mending.TABLE, finder.rows(faults), path)
            return mending.count_segments(faults)

        return download("segments-to-mend.xlsx", write)

    def export(
        self,
        format: str,
        languages: list[str],
        accepted: bool = False,
        all: bool = False,
        new: bool = False,
        wanted: object = None,
        numbers: list[int] | None = None,
        edition: str = "",
        extension: str = "",
    ) -> object:
        """Export the entries that pass the filter `wanted`, or those with some `numbers`, or else all."""
        from lexiloom.project.exporting import export

        format, only = choose_format("", format), None
        with self.browser.current() if numbers is None else self._edition(edition) as current:
            if wanted is not None:
                numbers = current.select(wire.call(_filter, arguments=wanted)).tolist()
            if numbers is not None:
                only = [key for key in current.keys(numbers) if key]

        def write(path: Path) -> int:
            return export(current.project, path, format, languages, all=all, accepted=accepted, new=new, only=only)

        known, name = FORMATS[format], current.project.path.resolve().name
        if extension not in known.adapts_to:
            extension = _EXTENSIONS.get(format, (*known.extensions, ".tsv")[0])
        pair = f" {'-'.join(languages[:2])}" if known.bilingual or len(languages) == 2 < len(current.languages) else ""
        return download(name + pair + extension, write)

    @contextmanager
    def _edition(self, name: str) -> Iterator[Edition]:
        with self.browser.current() as edition:
            if edition.name != name:
                raise HTTPException(409, "the termbase was rebuilt or reopened meanwhile")
            yield edition


def _filter(
    search: str = "",
    status: str = "",
    language: str = "",
    class_name: str = "",
    least: float = 0,
    most: float = 1,
    inconsistent: bool = False,
    new: bool = False,
    by_cost: bool = False,
    synonyms: bool = False,
    names: bool = False,
) -> Filter:
    trusted, status = status == "trusted", status.removeprefix("trusted")
    if status not in ("", *Status):
        raise LexiloomError(f"there is no status {status!r}: choose one of {', '.join(Status)}")
    confidence = None if (least, most) == (0, 1) else (least, most)
    chosen = Status(status) if status else None
    marks = inconsistent, new, by_cost, synonyms, names, trusted
    return Filter(search, chosen, language or None, class_name or None, confidence, *marks)


def _known_action(edition: Edition, id: int, description: str) -> int:
    """A tab remembers its actions for long, and a project that was made anew gives their numbers to others."""
    if [(id, description)] != [(logged.id, logged.description) for logged in edition.decisions.log(1, id + 1)]:
        raise LexiloomError(f"the project's history no longer has “{description}”")
    return id
