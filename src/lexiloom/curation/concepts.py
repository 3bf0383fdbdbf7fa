"""Reading the log of decisions: what holds now for a term, and for the terms merged with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexiloom.curation.fields import CLASS_FIELDS, CORRECTED, YES, Field, Record
from lexiloom.formats.entries import NO_DETAILS, USABLE, Details, Status
from lexiloom.lang.folding import spelling_key

Lookup = Callable[[str], Sequence[Record]]
"""Gives the decisions that name a spelling key, oldest first."""

DETAIL_FIELDS = frozenset(Details._fields)
REAL = frozenset({Status.ACCEPTED, Status.FORBIDDEN})
"""The verdicts that say a translation exists, whether or not the corpus has it."""


class Verdict(NamedTuple):
    status: Status
    time: int
    """The place in the log. Of two verdicts that disagree, the later one holds."""


@dataclass(slots=True)
class Concept:
    """All that is decided about one entry."""

    key: str
    members: dict[str, str]
    """The spelling key and a text of the head, then of each term that was corrected to it or merged with it."""
    spelling: str = ""
    """How the person wants the head written, if they have said."""
    status: Status = Status.CANDIDATE
    details: Details = NO_DETAILS
    untranslatable: bool = False
    in_glossary: bool = False
    verdicts: dict[str, dict[str, Verdict]] = field(default_factory=dict)
    """By language and text, in the order they were first given. Those in the head's language are on synonyms."""
    preferred: dict[str, str] = field(default_factory=dict)
    """Language to the text of the translation that comes first."""
    classes: list[str] = field(default_factory=list)

    @property
    def stands_alone(self) -> bool:
        """Tell whether there is an entry to show even if the corpus does not give one."""
        return (
            self.status is not Status.CANDIDATE
            or self.details != NO_DETAILS
            or len(self.members) > 1
            or bool(self.with_status(Status.FORBIDDEN))
        )

    def with_status(self, status: Status) -> list[tuple[str, str]]:
        """Return the language and text of the translations and synonyms that have a verdict."""
        return [
            (language, text)
            for language, verdicts in self.verdicts.items()
            for text, verdict in verdicts.items()
            if verdict.status is status
        ]


class Concepts:
    """Answers questions about terms of any language from the decisions that name them."""

    def __init__(self, about: Lookup) -> None:
        self.about = about

    def concept(self, language: str, text: str) -> Concept:
        """Return what holds for the entry that a term belongs to, whichever language it was decided from."""
        concept, origins = self._own_concept(language, text)
        for origin in origins:
            self._inherit(concept, language, origin)
        translated = any(
            other != language and self.judged(other, text, concept.verdicts[other][text])[0] is Status.ACCEPTED
            for other, text in concept.with_status(Status.ACCEPTED)
        )
        if concept.status is Status.CANDIDATE and (translated or concept.untranslatable):
            concept.status = Status.ACCEPTED
        return concept

    def judged(self, language: str, text: str, verdict: Verdict | None = None) -> tuple[Status, Details]:
        """Return the status and details of a translation, given the verdict on it in one entry.

        A term that is itself rejected or forbidden is so in every entry, until it is accepted in one.
        """
        key, details = spelling_key(text), NO_DETAILS
        here = everywhere = Verdict(Status.CANDIDATE, 0)
        for row in self.about(key):
            if row.language == language and row.key == key:
                if row.field == Field.STATUS:
                    everywhere = Verdict(Status(row.value or Status.CANDIDATE), row.id)
                elif row.field in DETAIL_FIELDS:
                    details = details._replace(**{row.field: row.value})
        if verdict and verdict.status is not Status.CANDIDATE:
            here = verdict
        overruled = everywhere.status not in USABLE and everywhere.time > here.time
        return everywhere.status if overruled else here.status, details

    def corrected(self, language: str, text: str, since: int = 0) -> str:
        """Apply to a term the corrections made after a place in the log."""
        while (move := self._move(language, spelling_key(text))) and move.value == CORRECTED and move.id > since:
            text, since = move.other, move.id
        return text

    def around(self, keys: set[str]) -> Mapping[str, Sequence[Record]]:
        """Return the decisions on every term whose concept may depend on these terms."""
        return {key: self.about(key) for key in self._merged(self._linked(self._merged(self._linked(keys))))}

    def _linked(self, keys: set[str]) -> set[str]:
        return {other for key in keys for row in self.about(key) for other in (row.key, row.other_key)} | keys

    def _merged(self, keys: set[str]) -> set[str]:
        for key in (waiting := list(keys)):
            moved = {other for row in self.about(key) if row.field == Field.MOVED for other in (row.key, row.other_key)}
            waiting += moved - keys
            keys |= moved
        return keys

    def _move(self, language: str, key: str) -> Record | None:
        for row in reversed(self.about(key)):
            if row.field == Field.MOVED and row.key == key and row.language == language:
                return row if row.value else None
        return None

    def _head(self, language: str, text: str) -> tuple[str, str]:
        """Follow corrections and merges to their end. In a circle, as from A to B and back, the last one decides."""
        key, moves = spelling_key(text), dict[str, Record]()
        while move := self._move(language, key):
            if key in moves:
                last = max(list(moves.values())[list(moves).index(key) :])
                return last.other_key, last.other
            moves[key] = move
            key, text = move.other_key, move.other
        return key, text

    def _own_concept(self, language: str, text: str) -> tuple[Concept, list[tuple[str, str]]]:
        """Return a term's concept, and the terms of other languages from whose entries it was judged."""
        key, text = self._head(language, text)
        concept = Concept(key, {key: text})
        spellings = {key}  # the head and what was corrected to it, as opposed to its synonyms
        rows: dict[int, Record] = {}
        for member in (waiting := [key]):
            for row in self.about(member):
                rows[row.id] = row
                is_move_here = row.field == Field.MOVED and row.other_key == member and row.language == language
                if is_move_here and row.key not in concept.members and self._move(language, row.key) == row:
                    concept.members[row.key] = row.text
                    waiting.append(row.key)
                    if row.value == CORRECTED and member in spellings:
                        spellings.add(row.key)
        ordered = sorted(rows.values())
        own = [row for row in ordered if row.language == language and row.key in concept.members]
        _read_fields(concept, [row for row in own if row.key in spellings])
        _read_classes(concept, own)
        concept.in_glossary = any(row.field == Field.GLOSSARY for row in own)
        concept.spelling = _spelling(language, key, ordered)
        # A term that stays as it is does so in every language, so it can be marked from any of them.
        marks = [row for row in ordered if row.field == Field.UNTRANSLATABLE and row.key in spellings]
        concept.untranslatable = bool(marks and marks[-1].value)
        return concept, self._read_verdicts(concept, language, ordered)

    def _read_verdicts(self, concept: Concept, language: str, rows: Sequence[Record]) -> list[tuple[str, str]]:
        accepted_as: dict[tuple[str, str], str] = {}
        origins: dict[tuple[str, str], None] = {}
        for row in rows:
            if row.field != Field.TRANSLATION and row.field != Field.SYNONYM:
                continue
            if row.language == language and row.key in concept.members:
                other_language, other = row.other_language, self.corrected(row.other_language, row.other, row.id)
                verdicts = concept.verdicts.setdefault(other_language, {})
            elif row.field == Field.TRANSLATION and row.other_language == language and row.other_key in concept.members:
                other_language, other = row.language, self.corrected(row.language, row.text, row.id)
                other_key = spelling_key(other)
                if row.value == Status.ACCEPTED:
                    accepted_as[other_language, other_key] = row.other
                elif accepted_as.get((other_language, other_key), row.other) != row.other:
                    continue  # the verdict is on a rival of this term, such as "E-Mail" beside "Email"
                verdicts = concept.verdicts.setdefault(other_language, {})
                for respelt in [text for text in verdicts if text != other and spelling_key(text) == other_key]:
                    del verdicts[respelt]
                origins[other_language, other] = None
            else:
                continue
            if row.value:
                verdicts[other] = Verdict(Status(row.value), row.id)
            else:
                verdicts.pop(other, None)
        return list(origins)

    def _inherit(self, concept: Concept, language: str, origin: tuple[str, str]) -> None:
        """Carry over what was decided in an entry in which this term was an accepted translation."""
        source, _ = self._own_concept(*origin)
        accepted = [spelling_key(text) for other, text in source.with_status(Status.ACCEPTED) if other == language]
        if concept.members.keys().isdisjoint(accepted) or source.status is Status.REJECTED:
            return
        concept.in_glossary |= source.in_glossary
        if len(accepted) > 1:  # the source may have several senses, and nothing says which goes with which
            return
        concept.classes += [name for name in source.classes if name not in concept.classes]
        for other, verdicts in source.verdicts.items():
            if other != language:
                own = concept.verdicts.setdefault(other, {})
                for text, verdict in verdicts.items():
                    if verdict.status in REAL:
                        own.setdefault(text, verdict)
                if other in source.preferred:
                    concept.preferred.setdefault(other, source.preferred[other])


def _read_fields(concept: Concept, rows: Sequence[Record]) -> None:
    for row in rows:
        if row.field == Field.STATUS:
            concept.status = Status(row.value or Status.CANDIDATE)
        elif row.field == Field.PREFERRED:
            concept.preferred[row.other_language] = row.other
        elif row.field in DETAIL_FIELDS:
            concept.details = concept.details._replace(**{row.field: row.value})


def _read_classes(concept: Concept, rows: Sequence[Record]) -> None:
    if values := {(row.other, row.field, row.key): row.value for row in rows if row.field in CLASS_FIELDS}:
        grown = {name: value for (name, kind, _), value in values.items() if value and kind != Field.CLASS}
        chosen = {row.other: row.value for row in rows if row.field == Field.CLASS}
        concept.classes = [name for name, value in (grown | chosen).items() if value == YES]


def _spelling(language: str, key: str, rows: Sequence[Record]) -> str:
    """Return the form in which a term was last accepted or corrected, or else in which it was last forbidden."""
    chosen = forbidden = ""
    for row in rows:
        if row.language == language and row.key == key and row.field in (Field.STATUS, Field.TRANSLATION):
            text = row.text
        elif row.other_language == language and row.other_key == key and row.field in (Field.MOVED, Field.TRANSLATION):
            text = row.other
        else:
            continue
        if row.value in (Status.ACCEPTED, CORRECTED):
            chosen = text
        elif row.value == Status.FORBIDDEN:
            forbidden = text
    return chosen or forbidden
