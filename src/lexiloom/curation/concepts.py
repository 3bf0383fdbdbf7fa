"""What is decided about one entry, and what each kind of decision does to it.

An entry's state is what its standing decisions leave when they are applied in order. Every step keeps the state sound,
so any action can be left out, which is all that an undo does.
"""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Self

from lexiloom.curation.fields import DETAIL_FIELDS, MISSPELLING, YES, Field
from lexiloom.formats.entries import Status
from lexiloom.lang.folding import spelling_key

Verdicts = Mapping[str, Status]
"""The terms of one language that have a verdict. The first accepted one is the preferred term."""

ACCEPTED, CANDIDATE, FORBIDDEN, REJECTED = Status.ACCEPTED, Status.CANDIDATE, Status.FORBIDDEN, Status.REJECTED
NOTHING: Mapping[Any, Any] = MappingProxyType({})
_STATUSES = {"": CANDIDATE, **{status.value: status for status in Status}}


@dataclass(slots=True)
class Concept:
    """Only `verdicts` is changed in place. The other fields are replaced, so that copies can share them."""

    id: str
    language: str
    """The language from which the entry was first decided on, and in which `head` names it."""
    origin: str
    """The head at that time."""
    head: str
    verdicts: dict[str, dict[str, Status]]
    """By language. In the head's own they are on synonyms. `CANDIDATE` keeps a spelling apart from a judged one."""
    marked: Status = CANDIDATE
    """The verdict on the head itself."""
    no_term: tuple[str, ...] = ()
    untranslatable: bool = False
    translated: tuple[str, ...] = ()
    """The languages that were decided otherwise since it was marked untranslatable."""
    former: tuple[str, ...] = ()
    details: Mapping[tuple[str, str], Mapping[str, str]] = field(default_factory=dict)
    """By language and term, the fields that were set or cleared."""
    classes: Mapping[str, bool] = field(default_factory=dict)
    in_glossary: bool = False
    is_sense: bool = False

    @classmethod
    def undecided(cls, id: str, language: str, head: str) -> Self:
        return cls(id, language, head, head, {})

    def copy(self) -> Self:
        copied = type(self)(*_all_fields(self))  # several times as quick as `replace`
        copied.verdicts = {language: dict(terms) for language, terms in self.verdicts.items()}
        return copied

    @property
    def status(self) -> Status:
        """An entry is accepted once any language is reviewed."""
        if self.marked is not CANDIDATE:
            return self.marked
        for language, terms in self.verdicts.items():
            if language != self.language and ACCEPTED in terms.values():
                return ACCEPTED
        return ACCEPTED if self.untranslatable or self.no_term else CANDIDATE

    @property
    def is_spelt(self) -> bool:
        """Tell whether a person has vouched for the head's spelling, by judging or correcting anything."""
        return self.status is not CANDIDATE or self.head != self.origin or self._has(FORBIDDEN, REJECTED, ACCEPTED)

    @property
    def stands_alone(self) -> bool:
        """Tell whether there is an entry to show even if the corpus does not give one."""
        return (
            self.status is not CANDIDATE
            or self._has(ACCEPTED, FORBIDDEN)
            or bool(self.is_sense or self.former or self.head != self.origin)
            or any(self.classes.values())
            or any(any(fields.values()) for fields in self.details.values())
        )

    @property
    def is_blank(self) -> bool:
        return not (self.stands_alone or self.in_glossary or self.classes or self.details or self._has(REJECTED))

    def stays_as_is(self, language: str) -> bool:
        return self.untranslatable and language != self.language and language not in self.translated

    def preferred(self, language: str) -> str | None:
        if language == self.language or (self.untranslatable and language not in self.translated):
            return self.head
        for text, status in self.verdicts.get(language, NOTHING).items():
            if status is ACCEPTED:
                return str(text)
        return None

    def is_reviewed(self, language: str) -> bool:
        if language in self.verdicts and ACCEPTED in self.verdicts[language].values():
            return True
        return language in self.no_term or language == self.language or self.stays_as_is(language)

    def terms(self, language: str) -> Verdicts:
        """Return the verdicts in a language, with the head first where it is a term of that language."""
        verdicts: Verdicts = self.verdicts.get(language, NOTHING)
        if language != self.language and not self.stays_as_is(language):
            return verdicts
        status = self.status if language == self.language else ACCEPTED
        return {self.head: status} | {text: status for text, status in verdicts.items() if text != self.head}

    def apply(self, name: str, value: str, language: str, text: str) -> None:
        """Take a decision, given the name of its field, its value and its other term."""
        if name == "use":  # plain strings, since opening a project does this for every decision
            self._use(language, text)
        elif name == "verdict":
            self._judge(language, text, _STATUSES[value] if value else None)
        elif name == Field.PROMOTE:
            if self.verdicts.get(language, NOTHING).get(text) is ACCEPTED:
                self._translate(language)
                self.verdicts[language] = {text: ACCEPTED} | self.verdicts[language]
        elif name == Field.NO_TERM:
            self._set_no_term(language, bool(value))
        elif name == Field.RESET:
            self._translate(language)
            self._set_no_term(language, False)
            self.verdicts.pop(language, None)
        elif name in DETAIL_FIELDS:
            term = (language, text) if text else (self.language, self.head)
            self.details = {**self.details, term: {**self.details.get(term, NOTHING), name: value}}
        else:
            self._apply_to_head(name, value, text)

    def absorb(self, other: "Concept", kind: str) -> None:
        """Take in a merged entry. The choices made here stand, and what the other accepted is allowed."""
        if kind == MISSPELLING and other.language == self.language:
            self._set_former(other.head, True)
        else:
            self._take(other.language, other.head, FORBIDDEN if other.marked is FORBIDDEN else ACCEPTED)
        for text in other.former if other.language == self.language else ():
            self._set_former(text, True)
        self.in_glossary |= other.in_glossary
        if other.marked is ACCEPTED and self.marked is CANDIDATE:
            self.marked = ACCEPTED
        for language, verdicts in other.verdicts.items():
            if other.marked is not REJECTED or language == other.language:  # noise brings only its names
                for text, status in verdicts.items():
                    self._take(language, text, status)
        self.classes = {name: True for name, is_member in other.classes.items() if is_member} | dict(self.classes)
        details = dict(self.details)
        for term, fields in other.details.items():
            if kind == MISSPELLING and term == (self.language, other.head):
                term = self.language, self.head
            details[term] = {**fields, **details.get(term, NOTHING)}
        self.details = details

    def _apply_to_head(self, name: str, value: str, text: str) -> None:
        if name == "glossary":
            self.in_glossary = bool(value)
        elif name == "status":
            self.marked = _STATUSES[value]
        elif name == Field.UNTRANSLATABLE:
            self.untranslatable, self.translated, self.no_term = bool(value), (), () if value else self.no_term
        elif name == Field.CORRECT:
            self._correct(text)
        elif name == Field.SWAP:
            self._swap(text)
        elif name == Field.FORMER:
            self._set_former(text, bool(value))
        elif name == Field.SENSE:
            self.is_sense = bool(value)
        elif name == Field.CLASS:
            others = {other: is_member for other, is_member in self.classes.items() if other != text}
            self.classes = others | {text: value == YES} if value else others

    def _has(self, *statuses: Status) -> bool:
        return any(status in terms.values() for terms in self.verdicts.values() for status in statuses)

    def _take(self, language: str, text: str, status: Status) -> None:
        own = self.verdicts.get(language, NOTHING).get(text)
        if text == self.head and self.stays_as_is(language):
            return
        if own is None or own is CANDIDATE or (own is REJECTED and status is ACCEPTED):
            self._judge(language, text, status)

    def _use(self, language: str, text: str) -> None:
        if self.marked is REJECTED:
            self.marked = CANDIDATE
        if self.no_term:
            self._set_no_term(language, False)
        if verdicts := self.verdicts.get(language):
            if not self.stays_as_is(language):
                verdicts.pop(self.preferred(language) or "", None)
            verdicts.pop(text, None)
            self.verdicts[language] = {text: ACCEPTED} | verdicts
        else:
            self.verdicts[language] = {text: ACCEPTED}
        if self.untranslatable:
            self._translate(language)

    def _judge(self, language: str, text: str, status: Status | None) -> None:
        if text == self.head:
            if language == self.language:
                return
            if status is not ACCEPTED:
                self._translate(language)
        verdicts = self.verdicts.setdefault(language, {})
        if verdicts.get(text) is not status:
            verdicts.pop(text, None)  # a term that is accepted goes behind those that were before
            if status:
                verdicts[text] = status
        if status is ACCEPTED and self.no_term:
            self._set_no_term(language, False)

    def _translate(self, language: str) -> None:
        if self.stays_as_is(language):
            self.translated += (language,)

    def _set_no_term(self, language: str, value: bool) -> None:
        self.no_term = tuple(other for other in self.no_term if other != language)
        if value:
            self._translate(language)
            self.no_term += (language,)
            verdicts = self.verdicts.get(language, NOTHING)
            self.verdicts[language] = {text: status for text, status in verdicts.items() if status is not ACCEPTED}

    def _correct(self, text: str) -> None:
        old = self.head
        self._rename(text)
        if spelling_key(old) != spelling_key(text):  # a mere respelling leaves the old one free for another entry
            self._set_former(old, True)
        details = dict(self.details)
        if fields := details.pop((self.language, old), None):
            self.details = details | {(self.language, text): fields}

    def _swap(self, text: str) -> None:
        if self.verdicts.get(self.language, NOTHING).get(text) in (ACCEPTED, FORBIDDEN):
            old, is_forbidden = self.head, self.marked is FORBIDDEN
            self._rename(text)
            self._judge(self.language, old, FORBIDDEN if is_forbidden else ACCEPTED)
            self.marked = CANDIDATE if is_forbidden else self.marked

    def _rename(self, text: str) -> None:
        self.head = text
        self.verdicts.get(self.language, {}).pop(text, None)
        self._set_former(text, False)

    def _set_former(self, text: str, value: bool) -> None:
        others = tuple(other for other in self.former if other != text)
        self.former = (*others, text) if value and text != self.head else others


_all_fields = attrgetter(*(one.name for one in dataclasses.fields(Concept)))
