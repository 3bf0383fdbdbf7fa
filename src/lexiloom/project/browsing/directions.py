"""Working on a text that is translated from any of a project's languages."""

from weakref import WeakKeyDictionary

from lexiloom.curation.editing import Editor
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.concordance import Concordancer

_concordancers: WeakKeyDictionary[Edition, Concordancer] = WeakKeyDictionary()


def concordancer_of(edition: Edition) -> Concordancer:
    """Return the one that every screen shares, for as long as the edition lives."""
    return _concordancers.setdefault(edition, Concordancer(edition.project))


def editor_for(edition: Edition, source: str, target: str) -> Editor:
    """Return an editor for a person who sees two languages. For a new direction, its termbase is extracted first."""
    if source == edition.languages[0] and target in ("", *edition.languages):
        return edition.editor(target)
    return Editor(edition.project.extracted([source, target], whole=True), edition.decisions)
