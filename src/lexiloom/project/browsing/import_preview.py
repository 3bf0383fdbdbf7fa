"""What an import would change, term by term."""

from collections.abc import Iterator
from typing import NamedTuple

from lexiloom.curation.changes import Change, Standing
from lexiloom.curation.concepts import CANDIDATE


class Difference(NamedTuple):
    head: str
    head_language: str
    text: str
    """A translation or a synonym. It is empty where the entry itself changes."""
    language: str
    before: str
    after: str
    overrides: bool
    """An earlier decision gives way."""


def differences(change: Change) -> list[Difference]:
    """Return them in the file's order, except that those which override a decision come first."""
    return sorted((each for id in change.after for each in _of_entry(change, id)), key=lambda each: not each.overrides)


def _of_entry(change: Change, id: str) -> Iterator[Difference]:
    before, after, effects = change.before[id], change.after[id], list(change.effects(id))
    head = after.preferred(after.language) or after.head, after.language
    for language, text, was, now in effects:
        is_promotion = (was, now) == (Standing.ALLOWED, Standing.PREFERRED)
        yield Difference(*head, text, language, was, now, was is not Standing.UNDECIDED and not is_promotion)
    if after.untranslatable != before.untranslatable:
        old, new = ("do not translate" if concept.untranslatable else "translated" for concept in (before, after))
        yield Difference(*head, "", "", old, new, before.untranslatable)
    elif after.status is not before.status and (not effects or before.marked is not CANDIDATE):
        old, new = (Standing.UNDECIDED if each.status is CANDIDATE else each.status for each in (before, after))
        yield Difference(*head, "", "", old, new, before.status is not CANDIDATE)
