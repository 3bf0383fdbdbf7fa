"""A change in the making: the steps that the page, the API and an import all take, and what they amount to."""

from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from lexiloom.curation.concepts import ACCEPTED, CANDIDATE, FORBIDDEN, NOTHING, REJECTED, Concept
from lexiloom.curation.fields import MISSPELLING, NO, SYNONYM, YES, Decision, Field, checked_name, checked_value
from lexiloom.curation.index import NameIndex, Subject
from lexiloom.curation.spellings import uncapitalised
from lexiloom.formats.entries import Status, Term
from lexiloom.lang.folding import spelling_key


class Standing(StrEnum):
    """What a term is in an entry, in the words of a notice."""

    PREFERRED = "preferred"
    ALLOWED = "allowed"
    FORBIDDEN = "forbidden"
    REJECTED = "rejected"
    UNDECIDED = "undecided"


class Effect(NamedTuple):
    language: str
    text: str
    before: Standing
    after: Standing


class Change:
    """Gathers the decisions of one action. Each step sees the entries as the steps before have left them."""

    def __init__(self) -> None:
        self.decisions: list[Decision] = []
        self.before: dict[str, Concept] = {}
        self.after: dict[str, Concept] = {}
        self._new_ids: dict[tuple[str, str, bool], Iterator[str]] = {}

    def draft(self, index: NameIndex, subject: Subject) -> "Draft":
        return Draft(self, index, subject.head, self.working(subject.concept))

    def create(self, index: NameIndex, text: str, is_sense: bool = False, id: str = "") -> "Draft":
        """Start an entry that is none of those there are."""
        text = checked_name(text)
        if not id:
            ids = self._new_ids.setdefault((index.language, text, is_sense), index.new_ids(text, is_sense))
            id = next(new for new in ids if new not in self.after)
        concept = Concept.undecided(id, index.language, text)
        return Draft(self, index, text, self.working(concept))

    def working(self, concept: Concept) -> Concept:
        if concept.id not in self.after:
            self.before[concept.id], self.after[concept.id] = concept, concept.copy()
        return self.after[concept.id]

    def put(self, concept: Concept, field: Field, value: str = "", language: str = "", text: str = "") -> None:
        self.decisions.append(Decision(concept.id, concept.language, concept.origin, field, value, language, text))
        self.working(concept).apply(field, value, language, text)

    def effects(self, id: str) -> Iterator[Effect]:
        """Yield the translations and synonyms of an entry whose role has changed."""
        before, after = self.before[id], self.after[id]
        for language in {**after.verdicts, **before.verdicts}:
            old, new = _roles(before, language), _roles(after, language)
            for text in {**new, **old}:
                if (was := old.get(text, Standing.UNDECIDED)) is not (now := new.get(text, Standing.UNDECIDED)):
                    yield Effect(language, text, was, now)


class Draft:
    """One entry of a change, as it is seen from the language of an index. A step that changes nothing is not kept.

    If its concept was decided from another language, the head here is one of its translations. A step against either
    of the two is then a step against the pair: the head leaves the concept, and goes on as an entry of its own.
    """

    def __init__(self, change: Change, index: NameIndex, head: str, concept: Concept) -> None:
        self.change, self.index, self.head, self.concept = change, index, head, concept

    @property
    def is_mirrored(self) -> bool:
        return self.concept.language != self.index.language

    def put(self, field: Field, value: str = "", language: str = "", text: str = "") -> None:
        self.change.put(self.concept, field, value, language, text)

    def status(self, language: str, text: str) -> Status | None:
        """Return the verdict on a translation or a synonym, if there is one."""
        concept = self.concept
        if text == concept.head and (language == concept.language or concept.stays_as_is(language)):
            return concept.status if language == concept.language else ACCEPTED
        verdict: Status | None = concept.verdicts.get(language, NOTHING).get(text)
        return verdict

    def mark(self, status: Status) -> None:
        """Give the verdict on the head."""
        if status in (FORBIDDEN, REJECTED):
            for other in self.index.claimants(self.head):
                if other.language != self.index.language:
                    self.change.put(other, Field.VERDICT, status, self.index.language, self.head)
            if self.is_mirrored:
                self._start_anew()
        if self.is_mirrored or self.concept.marked is status:
            return
        if status is ACCEPTED and self.concept.marked is not CANDIDATE:
            self.put(Field.STATUS)
        if status is not ACCEPTED or self.concept.status is not ACCEPTED:
            self.put(Field.STATUS, "" if status is CANDIDATE else status)

    def use(self, language: str, text: str) -> None:
        """Make a translation the preferred one, in place of the one that was."""
        text = checked_name(text)
        if self.concept.preferred(language) == text and self.concept.marked is not REJECTED:
            return
        if language == self.concept.language and self.status(language, text) is ACCEPTED:
            self.put(Field.SWAP, YES, language, text)
            return
        if language == self.concept.language:
            self._leave("")
            self.judge(language, text, ACCEPTED)
            self.promote(language, text)
            return
        self._lift_objections(language, text)
        self.put(Field.USE, YES, language, text)

    def promote(self, language: str, text: str) -> None:
        """Make an accepted translation the preferred one. The one that was stays allowed."""
        if self.concept.preferred(language) != text:
            self.put(Field.SWAP if language == self.concept.language else Field.PROMOTE, YES, language, text)

    def judge(self, language: str, text: str, status: Status, found: Iterable[Term] = ()) -> None:
        """Give a verdict on a translation or a synonym. `found` are those that the entry lists."""
        text = checked_name(text)
        if (language, text) == (self.index.language, self.head):
            self.mark(status)
            return
        if (language, text) == (self.concept.language, self.concept.head):
            if status is not ACCEPTED:
                self._leave("" if status is CANDIDATE else status)
            return
        if status in (ACCEPTED, CANDIDATE):
            self._lift_objections(language, text)
        if status is ACCEPTED and self.concept.marked is REJECTED and language != self.concept.language:
            self.put(Field.STATUS)
        if (self.status(language, text) or self._objection(language, text, status)) is status:
            return
        # Ruling out a typed "Email" must not reach the listed "E-Mail", so that is kept apart from it.
        key, word = spelling_key(text), uncapitalised(text)
        for term in found if status in (FORBIDDEN, REJECTED) else ():
            is_twin = spelling_key(term.text) == key and uncapitalised(term.text) != word
            if is_twin and not self.status(language, term.text):
                self.put(Field.VERDICT, CANDIDATE, language, term.text)
        self.put(Field.VERDICT, "" if status is CANDIDATE else status, language, text)

    def set_no_term(self, language: str, value: bool) -> None:
        if value and language == self.concept.language:
            self._leave("")
        if value and self.concept.marked is REJECTED:
            self.put(Field.STATUS)
        if value != (language in self.concept.no_term):
            self.put(Field.NO_TERM, YES if value else "", language)

    def set_untranslatable(self, value: bool) -> None:
        if value and self.head != self.concept.head:
            self._leave("")
        if value and self.concept.marked is REJECTED:
            self.put(Field.STATUS)
        if value != self.concept.untranslatable or (value and self.concept.translated):
            self.put(Field.UNTRANSLATABLE, YES if value else "")

    def reset(self, language: str) -> None:
        concept = self.concept
        for other in self._objecting(language):
            self.change.put(other, Field.VERDICT, "", self.index.language, self.head)
        if language == concept.language:
            self._leave("")
        if self.concept.verdicts.get(language) or self.concept.is_reviewed(language):
            self.put(Field.RESET, "", language)

    def correct(self, text: str) -> None:
        """Respell the head. It changes places with a synonym that is spelt so."""
        text, language = checked_name(text), self.index.language
        if text == self.head:
            return
        is_synonym = self.status(language, text) in (ACCEPTED, FORBIDDEN)
        if not self.is_mirrored or self.concept.stays_as_is(language):
            self.put(Field.SWAP if is_synonym else Field.CORRECT, YES, self.concept.language, text)
        elif is_synonym:
            self.judge(language, text, ACCEPTED)
            self.promote(language, text)
        else:
            self.put(Field.USE, YES, language, text)
        self.head = text

    def absorb(self, other: "Draft", languages: Iterable[str], is_misspelling: bool = False) -> None:
        """Merge another entry into this one."""
        if self.concept.marked is REJECTED:
            self.put(Field.STATUS)

        self.put(Field.ABSORB, text=other.concept.id)
        kind = MISSPELLING if is_misspelling else SYNONYM
        other.put(Field.MERGE, kind, text=self.concept.id)
        self.concept.absorb(other.concept, kind)
        for language in languages if other.concept.marked is not REJECTED and not is_misspelling else ():
            if other.concept.stays_as_is(language) and self.status(language, other.concept.head) is not FORBIDDEN:
                self.judge(language, other.concept.head, ACCEPTED)

    def describe(self, language: str, text: str, fields: Mapping[str, str]) -> None:
        """Set details of one of the entry's terms."""
        holding = self.index.details(self.concept, language, text)
        term = () if (language, text) == (self.concept.language, self.concept.head) else (language, checked_name(text))
        for name, value in fields.items():
            if (value := checked_value(name, value, text)) != holding.get(name, ""):
                self.put(Field(name), value, *term)

    def classify(self, name: str, is_member: bool) -> None:
        if self.concept.classes.get(name := checked_name(name)) is not is_member:
            self.put(Field.CLASS, YES if is_member else NO, text=name)

    def _objecting(self, language: str) -> list[Concept]:
        """Return the concepts of a language that rule out this head as their translation."""
        concepts = (self.index.ledger.concepts[id] for id in self.index.against.get(self.head, ()))
        return [] if self.is_mirrored else [concept for concept in concepts if concept.language == language]

    def _objection(self, language: str, text: str, status: Status) -> Status:
        """Return `status` if a pair was ruled out so from its other side."""
        others = self._objecting(language) if status in (FORBIDDEN, REJECTED) else ()
        has_it = any(other.head == text and self.index.against[self.head][other.id] is status for other in others)
        return status if has_it else CANDIDATE

    def _lift_objections(self, language: str, text: str) -> None:
        for other in self._objecting(language):
            if other.head == text:
                self.change.put(other, Field.VERDICT, "", self.index.language, self.head)

    def _leave(self, verdict: str) -> None:
        """Take the head out of a concept of another language. It keeps its other translations."""
        old, language = self.concept, self.index.language
        self.put(Field.VERDICT, verdict, language, self.head)
        self._start_anew()
        for other, verdicts in old.verdicts.items():
            for text, status in verdicts.items() if other != language else ():
                self.put(Field.VERDICT, status, other, text)

    def _start_anew(self) -> None:
        index = self.index
        own = [concept for concept in index.claimants(self.head) if (concept.language, concept.head) == self._name]
        self.concept = self.change.working(own[0]) if own else self.change.create(index, self.head).concept

    @property
    def _name(self) -> tuple[str, str]:
        return self.index.language, self.head


def _roles(concept: Concept, language: str) -> dict[str, Standing]:
    preferred = concept.preferred(language)
    verdicts = concept.verdicts.get(language, NOTHING)
    return {
        text: Standing(status)
        if status is not ACCEPTED
        else Standing.PREFERRED
        if text == preferred
        else Standing.ALLOWED
        for text, status in verdicts.items()
        if status is not CANDIDATE
    }
