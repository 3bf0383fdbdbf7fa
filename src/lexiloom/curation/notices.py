"""Saying what an action saves. The words come from comparing the entries, so they cannot differ from the facts."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from lexiloom.curation.changes import Change, Effect, Standing
from lexiloom.curation.concepts import ACCEPTED, FORBIDDEN, REJECTED
from lexiloom.curation.index import Subject

_MOST_NAMED = 8


def name_of(subjects: Sequence[Subject]) -> str:
    return subjects[0].head if len(subjects) == 1 else f"{len(subjects):,} terms"


def notice(title: str, change: Change, only: str = "", but: str = "") -> str:
    """Return the title with what became of each term, as in "Accept file: Datei (de), fichier (fr) preferred".

    What the title says already is left out: all entries but `only`, and the language `but`.
    """
    if not change.decisions:
        return title
    ids = [only] if only else list(change.after)
    effects = {id: [effect for effect in change.effects(id) if effect.language != but] for id in ids}
    if sum(map(len, effects.values())) > _MOST_NAMED:
        parts = list(_by_role([effect for listed in effects.values() for effect in listed], _counted))
    else:
        parts = [part + _owner(change, id, ids) for id in ids for part in _by_role(effects[id], _named)]
    for status in REJECTED, FORBIDDEN:
        back = [id for id in ids if change.before[id].marked is status is not change.after[id].marked]
        if back:
            parts.append(f"{change.after[back[0]].head if len(back) == 1 else f'{len(back):,}'} no longer {status}")
    if only and (overruled := _overruled(change, only)):
        parts.append(f"{_named(overruled)} still forbidden")
    return f"{title}: {'; '.join(parts)}" if parts else title


def _overruled(change: Change, head: str) -> list[Effect]:
    """Return the terms that merged entries had accepted, and that their head forbids."""
    return [
        Effect(language, text, Standing.ALLOWED, Standing.FORBIDDEN)
        for language, verdicts in change.after[head].verdicts.items()
        for text, status in verdicts.items()
        if status is FORBIDDEN and any(c.terms(language).get(text) is ACCEPTED for c in change.before.values())
    ]


def _owner(change: Change, id: str, ids: Sequence[str]) -> str:
    if len({change.after[other].head for other in ids}) > 1:
        return f" for {change.after[id].head}"
    return "" if len(ids) == 1 or id == change.decisions[0].entry else " in another sense"


def _by_role(effects: Sequence[Effect], listing: Callable[[Sequence[Effect]], str]) -> Iterator[str]:
    for role in Standing:
        if having := [effect for effect in effects if effect.after is role]:
            yield f"{listing(having)} {role}"


def _named(effects: Sequence[Effect]) -> str:
    return ", ".join(f"{effect.text} ({effect.language})" for effect in effects)


def _counted(effects: Sequence[Effect]) -> str:
    counts = Counter(effect.language for effect in effects)
    return ", ".join(f"{count:,} in {language}" for language, count in counts.items())
