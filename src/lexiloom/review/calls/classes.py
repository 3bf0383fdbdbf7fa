"""Calls of the Classes screen."""

from typing import TYPE_CHECKING

from lexiloom.review.calls.base import ProjectCalls

if TYPE_CHECKING:
    from lexiloom.project.browsing.classes import Classes

_MEMBERS = 60  # at a time


class ClassCalls(ProjectCalls):
    _known: "Classes | None" = None

    def classes(self) -> object:
        return self._current().outlines()

    def class_shape(self, name: str) -> object:
        shape = self._current().shape(name)
        return shape._asdict() | {"members": len(shape.members)}

    def class_members(self, name: str, first: int = 0) -> object:
        rows, total = self._current().rows(name, first, first + _MEMBERS)
        return {"items": rows, "total": total}

    def terms_like(self, text: str) -> object:
        """Suggest terms of the first language while a seed is typed."""
        with self.browser.current():
            return self._current().terms_like(text)

    def explain_class(self, name: str) -> object:
        """Work out the members' evidence, and tell which seeds the memory lacks."""
        harvest = self._current().explain(name)
        return {"missing": harvest.missing if harvest else {}}

    def grow_class(self, name: str, seeds: list[str], size: int) -> object:
        """Tell what would change, and the seeds by which `save_class` finds what was grown."""
        classes = self._current()
        before, harvest = set(classes.shape(name).members), classes.grow(name, seeds, size)
        own = [member for member in harvest.members if member.language == harvest.language]
        grown, lost = [member.term for member in own if member.round], before - {member.term for member in own}
        gained = [term for term in grown if term not in before]
        return {"seeds": harvest.seeds, "members": len(grown), "gained": gained, "lost": len(lost)}

    def save_class(self, project: str, name: str, seeds: list[str]) -> object:
        with self.deciding(project) as edition:
            return self.saved(edition, self._current().save(name, seeds))

    def remove_class(self, project: str, name: str) -> object:
        with self.deciding(project) as edition:
            return self.saved(edition, edition.editor().remove_class(name))

    def discover_classes(self) -> object:
        return self._current().discover()

    def _current(self) -> "Classes":
        from lexiloom.project.browsing.classes import Classes

        with self.browser.current() as edition:
            if not self._known or self._known.edition is not edition:
                self._known = Classes(edition)
            return self._known
