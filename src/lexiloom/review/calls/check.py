"""Calls of the Check screen. A translation into one language goes by its place among the `sheets`."""

from pathlib import Path
from typing import TYPE_CHECKING

from lexiloom.core.errors import LexiloomError
from lexiloom.project.browsing.browser import Browser, Edition
from lexiloom.review.calls.base import ProjectCalls, download
from lexiloom.review.calls.opened import Shelf, without_folder
from lexiloom.review.messages import for_the_page
from lexiloom.review.session import Session

if TYPE_CHECKING:
    from lexiloom.project.browsing.findings import OpenCheck

_FINDINGS = 40  # at a time


class CheckCalls(ProjectCalls):
    def __init__(self, session: Session, browser: Browser) -> None:
        super().__init__(session, browser)
        self._checks: Shelf[OpenCheck] = Shelf(session, browser)

    def open_check(self, upload: str, as_documents: bool = False) -> object:
        from lexiloom.project.browsing.findings import OpenCheck

        def read(edition: Edition, folder: Path) -> OpenCheck:
            check = OpenCheck(edition, folder, as_documents)
            check.outcome(trusted=False)
            return check

        return self._checks.open(upload, [str(as_documents)], read)

    def check(self, id: str, trusted: bool = False) -> object:
        """Check again if anything was decided since the last time, which takes a moment."""
        check = self._checks[id]
        outcome = check.outcome(trusted)
        sheets = [
            {name: getattr(score, name) for name in ("name", "source_language", "target_language", "segments")}
            | {"is_unreviewed": score.is_unreviewed, "total": score.total.to_json(), "difference": score.difference}
            | {"issues": sheet.issues}
            for sheet in outcome.sheets
            for score in [sheet.score]
        ]
        said = dict.fromkeys([*self._checks.warnings[id], *outcome.notes])
        notes = [for_the_page(without_folder(note, check.folder)) for note in said]
        return {"sheets": sheets, "notes": notes, "is_whole": outcome.is_whole, "version": outcome.version}

    def findings(self, id: str, sheet: int, term: str, forbidden: str, first: int = 0) -> object:
        check = self._checks[id]
        findings = check.findings(sheet, term, forbidden)
        comparisons, rivals = check.compare(findings, first, first + _FINDINGS)
        return {"items": comparisons, "total": len(findings), "rivals": rivals}

    def dictionary_form(self, id: str, text: str, language: str) -> object:
        return self._checks[id].dictionary_form(text, language)

    def allow_variant(self, project: str, id: str, source: str, target: str, term: str, text: str) -> object:
        with self.deciding(project) as edition:
            source, target = edition.project.choose_pair([source, target])
            return self.saved(edition, self._checks[id].editor(source, target).allow(term, target, text))

    def check_report(self, id: str, format: str, trusted: bool = False) -> object:
        if format not in ("html", "xlsx"):
            raise LexiloomError(f"there is no report as {format!r}: choose html or xlsx")
        return download(f"terminology-report.{format}", lambda path: self._checks[id].write_report(path, trusted))
