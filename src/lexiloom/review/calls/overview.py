"""The calls of the overview."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexiloom.project.auditing import audit
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.browsing.summary import ProjectSummary
from lexiloom.review.calls.base import ProjectCalls, download
from lexiloom.review.messages import for_the_page

_SUSPECTS = 50  # at a time


class OverviewCalls(ProjectCalls):
    _summary: ProjectSummary | None = None

    def summary(self) -> object:
        with self._current() as summary:
            notes = [note._replace(reason=for_the_page(note.reason)) for note in summary.holdings.notes]
            return {"memory": summary.holdings._replace(notes=notes), "reviews": summary.reviews()}

    def distrusted(self, first: int = 0) -> object:
        with self._current() as summary:
            some = summary.suspects[first : first + _SUSPECTS]
            return {"total": len(summary.suspects), "some": [s._replace(file=summary.shortened(s.file)) for s in some]}

    def export_distrusted(self, is_clean: bool = False) -> object:
        """Download the segments that were not trusted or, with `is_clean`, the memory without them."""
        with self.browser.current() as edition:
            project, languages = edition.project, edition.languages

        def write(path: Path) -> int:
            return len(audit(project, None if is_clean else path, languages, clean=path if is_clean else None))

        return download(project.path.resolve().name + (" clean.tmx" if is_clean else " not trusted.xlsx"), write)

    def spot_check(self, language: str, seed: int = 0) -> object:
        with self._current() as summary:
            return {"trusted": len(summary.trusted(language)), "sample": summary.sample(language, seed)}

    def accept_trusted(self, project: str, language: str, but: list[str]) -> object:
        with self.deciding(project) as edition:
            return self.saved(edition, self._of(edition).accept_trusted(language, but))

    @contextmanager
    def _current(self) -> Iterator[ProjectSummary]:
        with self.browser.current() as edition:
            yield self._of(edition)

    def _of(self, edition: Edition) -> ProjectSummary:
        if not self._summary or self._summary.edition is not edition:
            self._summary = ProjectSummary(edition)
        return self._summary
