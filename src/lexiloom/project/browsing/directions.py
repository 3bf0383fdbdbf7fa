"""Deciding on a text that is translated from any of a project's languages."""

from lexiloom.curation.editing import Editor
from lexiloom.project.browsing.browser import Edition


def editor_for(edition: Edition, source: str, target: str) -> Editor:
    """Return an editor for a person who sees two languages. For a new direction, its termbase is extracted first."""
    if source == edition.languages[0] and target in ("", *edition.languages):
        return edition.editor(target)
    return Editor(edition.project.extracted([source, target], whole=True), edition.decisions)
