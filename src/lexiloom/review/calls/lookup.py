"""Calls of the Look up screen."""

from typing import TYPE_CHECKING

from lexiloom.review.calls.base import ProjectCalls

if TYPE_CHECKING:
    from lexiloom.project.browsing.looking_up import LookUp

_LINES = 40  # at a time


class LookUpCalls(ProjectCalls):
    _known: "LookUp | None" = None

    def prepare_phrases(self) -> object:
        """The screen calls this when it opens, so that the loading is done while a person types."""
        self._current().prepare()
        return None

    def phrases_to_try(self) -> object:
        return self._current().examples()

    def phrase(self, text: str, language: str = "", target: str = "") -> object:
        look_up = self._current()
        found = look_up.find(text, language, target)
        with self.browser.current():
            return look_up.answer(found)

    def concordance(self, text: str, language: str = "", target: str = "", only: str = "", first: int = 0) -> object:
        look_up = self._current()
        lines, total = look_up.lines(look_up.find(text, language, target), only, first, first + _LINES)
        return {"items": lines, "total": total}

    def _current(self) -> "LookUp":
        from lexiloom.project.browsing.looking_up import LookUp

        with self.browser.current() as edition:
            if not self._known or self._known.edition is not edition:
                self._known = LookUp(edition)
            return self._known
