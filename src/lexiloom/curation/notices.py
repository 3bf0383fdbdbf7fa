"""Saying what an action saves. The words come from comparing the entries, so they cannot differ from the facts."""

from collections import Counter
from collections.abc import Sequence

from lexiloom.curation.changes import Change, Effect, Role
from lexiloom.curation.concepts import FORBIDDEN, REJECTED
from lexiloom.curation.index import Subject

_MOST_NAMED = 8


def name_of(subjects: Sequence[Subject]) -> str:
    return subjects[0].head if len(subjects) == 1 else f"{len(subjects):,} terms"


def notice(title: str, change: Change, only: str = "") -> str:
    """Return the title with what became of each term, as in "Accept file: Datei (de), fichier (fr) preferred"."""
    ids = [only] if only else list(change.after)
    effects = [effect for id in ids for effect in change.effects(id)]
    parts = [
        f"{_listed(having, len(effects) <= _MOST_NAMED)} {role}"
        for role in Role
        if (having := [effect for effect in effects if effect.after is role])
    ]
    for status in REJECTED, FORBIDDEN:
        back = [id for id in ids if change.before[id].marked is status is not change.after[id].marked]
        if back:
            parts.append(f"{change.after[back[0]].head if len(back) == 1 else f'{len(back):,}'} no longer {status}")
    return f"{title}: {'; '.join(parts)}" if parts else title


def _listed(effects: Sequence[Effect], by_name: bool) -> str:
    if by_name:
        return ", ".join(f"{effect.text} ({effect.language})" for effect in effects)
    counts = Counter(effect.language for effect in effects)
    return ", ".join(f"{count:,} in {language}" for language, count in counts.items())
