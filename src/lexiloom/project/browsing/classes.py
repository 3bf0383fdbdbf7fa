"""Classes as a person shapes them: seeds, members with their evidence, and what was put in or taken out."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from lexiloom.bootstrap.classes import Member
from lexiloom.core.errors import LexiloomError
from lexiloom.curation.decisions import Action
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import USABLE, Status
from lexiloom.lang.folding import spelling_key
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.browsing.catalogue import Filter

MOST_SEEDS = 300
_SAMPLES, _SUGGESTIONS = 12, 6


class Outline(NamedTuple):
    name: str
    members: int


class Shape(NamedTuple):
    """What is stored of a class, in the language of its seeds."""

    name: str
    language: str
    seeds: list[str]
    put_in: list[str]
    """These act as seeds too."""
    taken_out: list[str]
    members: list[str]
    """Those that were grown, but for the seeds."""


class MemberRow(NamedTuple):
    text: str
    translations: dict[str, str]
    entry: str
    is_out: bool
    """It was taken out after the class was grown."""
    is_rejected: bool
    score: float | None
    """None until the evidence is worked out, or if the class would no longer take it."""
    reasons: list[tuple[str, str]]


class Proposal(NamedTuple):
    """A class that was discovered, and is not stored."""

    name: str
    language: str
    seeds: list[str]
    samples: list[str]
    members: int


class Harvest(NamedTuple):
    """A class that was grown, and is not stored yet."""

    language: str
    seeds: list[str]
    members: list[Member]
    missing: dict[str, list[str]]


class Classes:
    """Growing takes seconds, and needs no turn with the edition. Evidence is not stored, so it is kept here."""

    def __init__(self, edition: Edition) -> None:
        self.edition, self._editor, self._growing = edition, edition.editor(), threading.Lock()
        self._harvests: dict[tuple[str, frozenset[str]], Harvest] = {}

    def outlines(self) -> list[Outline]:
        shapes = map(self.shape, self._editor.class_names())
        return [Outline(own.name, len({*own.seeds, *own.put_in, *own.members} - {*own.taken_out})) for own in shapes]

    def shape(self, name: str) -> Shape:
        name, decisions = self._editor.class_named(name), self.edition.decisions
        seeds, members = decisions.seeds().get(name, []), decisions.members().get(name, [])
        language = seeds[0][0] if seeds else self.edition.languages[0]
        with self._editor.current() as index:
            judged = [own for own in index.ledger.concepts.values() if name in own.classes and own.language == language]
            put_in, taken_out = ([own.head for own in judged if own.classes[name] is is_in] for is_in in (True, False))
        given = [text for code, text in seeds if code == language]
        keys = set(map(spelling_key, given))
        put_in = [text for text in put_in if spelling_key(text) not in keys]
        keys.update(map(spelling_key, put_in))
        grown = [text for code, text in members if code == language and spelling_key(text) not in keys]
        return Shape(name, language, given, put_in, taken_out, grown)

    def rows(self, name: str, first: int, stop: int) -> tuple[list[MemberRow], int]:
        """Return some of the members, best first once their evidence is known, and how many there are."""
        shape = self.shape(name)
        harvest = self._harvests.get((shape.name, frozenset(shape.seeds)))
        known = {own.term: own for own in harvest.members if own.language == shape.language} if harvest else {}
        ranks = {text: rank for rank, text in enumerate(known)}
        texts = [text for text in shape.members if text not in known or known[text].round]
        texts.sort(key=lambda text: ranks.get(text, len(ranks)))
        out = set(map(spelling_key, shape.taken_out))
        return [self._row(text, shape.language, known.get(text), out) for text in texts[first:stop]], len(texts)

    def terms_like(self, text: str) -> list[str]:
        rows = self.edition.rows(self.edition.select(Filter(text))[:_SUGGESTIONS].tolist())
        return [row.head.text for row in rows if row and row.status is not Status.REJECTED]

    def explain(self, name: str) -> Harvest | None:
        """Work out the evidence of a stored class, unless it is known."""
        shape = self.shape(name)
        if not shape.members:
            return None
        size = max(len(shape.members), 1)
        return self._harvests.get((shape.name, frozenset(shape.seeds))) or self.grow(name, shape.seeds, size)

    def grow(self, name: str, seeds: Sequence[str], size: int) -> Harvest:
        """Grow a class beside the stored ones, which it excludes and does not change."""
        from lexiloom.project.growing import grow

        shape, seeds = self.shape(name), list(dict.fromkeys(filter(spelling_key, map(clean, seeds))))
        if len(seeds) > MOST_SEEDS:
            raise LexiloomError(f"a class takes at most {MOST_SEEDS} seeds here: keep the most typical ones")
        if not (given := seeds or shape.put_in):
            raise LexiloomError("a class needs seeds: add three or more typical terms")
        self._check_present([*given, *shape.put_in], shape.language)
        others = (own for own in map(self.shape, self.edition.decisions.seeds()) if own.name != shape.name)
        rivals = {own.name: own.seeds for own in others if own.language == shape.language and self._can_grow(own)}
        with self._growing:
            growth = grow(
                self.edition.project,
                {shape.name: given, **rivals},
                size=size,
                seed_language=shape.language,
                store=False,
            )
        members = [member for member in growth.members if member.class_ == shape.name]
        missing = {text: near for text, near in growth.missing.items() if text in seeds}
        self._harvests[shape.name, frozenset(given)] = harvest = Harvest(shape.language, given, members, missing)
        return harvest

    def save(self, name: str, seeds: Sequence[str]) -> Action | None:
        """Store what was last grown from these seeds."""
        name = self._editor.class_named(name)
        if not (harvest := self._harvests.get((name, frozenset(seeds)))):
            raise LexiloomError(f"{name} has not been grown from these seeds: grow it again")
        members = [(member.language, member.term) for member in harvest.members]
        return self.edition.decisions.save_classes(
            {name: [(harvest.language, text) for text in seeds]}, {name: members}
        )

    def discover(self) -> list[Proposal]:
        from lexiloom.project.growing import grow

        with self._growing:
            growth = grow(self.edition.project, discover=True, store=False)
        stored, found = self.edition.decisions.seeds(), dict[str, list[Member]]()
        for member in growth.members:
            if member.class_ not in stored and member.language == self.edition.languages[0]:
                found.setdefault(member.class_, []).append(member)
        return [_proposal(name, members) for name, members in found.items() if not members[0].round]

    def _check_present(self, seeds: Sequence[str], language: str) -> None:
        from lexiloom.project.browsing.directions import concordancer_of

        if not any(len(concordancer_of(self.edition).find(seed, language).spans) for seed in seeds):
            raise LexiloomError("the text has none of these seeds: type a few letters, and choose from its terms")

    def _can_grow(self, shape: Shape) -> bool:
        """A class whose seeds are all gone, as after a rebuild, must not keep another from growing."""
        summaries = map(self._editor.summary, shape.seeds)
        return any(
            own and own.ranks and own.status is not Status.REJECTED and shape.name in own.classes for own in summaries
        )

    def _row(self, text: str, language: str, member: Member | None, out: set[str]) -> MemberRow:
        entry = self._editor.entry(text) if language == self.edition.languages[0] else None
        firsts = {code: entry.terms.get(code, ())[:1] for code in self.edition.languages[1:]} if entry else {}
        translations = {code: term.text for code, terms in firsts.items() for term in terms if term.status in USABLE}
        is_out, is_rejected = spelling_key(text) in out, bool(entry and entry.head.status is Status.REJECTED)
        score, reasons = (member.score, member.reasons) if member else (None, [])
        return MemberRow(text, translations, entry.id if entry else "", is_out, is_rejected, score, reasons)


def _proposal(name: str, members: Sequence[Member]) -> Proposal:
    seeds, grown = [own.term for own in members if not own.round], [own.term for own in members if own.round]
    return Proposal(name, members[0].language, seeds, grown[:_SAMPLES], len(members))
