"""What writers take."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
_INVISIBLE = " \xa0\xad\u061c\u180e\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
_JOINERS = "\u200c\u200d"
"""Some scripts end a word in one of these."""


def visible(term: str) -> str:
    """Strip the zero-width characters that come along when a term is pasted. Nothing may be left."""
    return term.strip(_INVISIBLE) if term.strip(_INVISIBLE + _JOINERS) else ""


def printable(text: str) -> str:
    """Put a space for whatever would break a row or an XML file: tabs, line breaks and control characters."""
    return text if text.isprintable() else _UNWRITABLE.sub(" ", text).strip()


class Status(StrEnum):
    """A verdict on a term or on one translation."""

    CANDIDATE = "candidate"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    """Noise: left out."""
    FORBIDDEN = "forbidden"
    """A real translation that must not be used."""


USABLE = frozenset({Status.CANDIDATE, Status.ACCEPTED})


class Quote(NamedTuple):
    """A segment's text, in which `text[start:end]` is a term."""

    text: str
    start: int
    end: int


class Example(NamedTuple):
    """A segment that shows a term and one of its translations."""

    source: Quote
    target: Quote
    file: str
    line: int
    label: str


PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb", "other")
GENDERS = ("masculine", "feminine", "neuter", "other")
"""These are the values that both versions of TBX-Basic allow."""


class Details(NamedTuple):
    """What a person has said about a term."""

    definition: str = ""
    note: str = ""
    part_of_speech: str = ""
    gender: str = ""


NO_DETAILS = Details()
ACRONYM, FULL_FORM, SPELLING, SYNONYM = "acronym", "full form", "spelling", "synonym"


class VariantForm(NamedTuple):
    """Another name for a term's concept, in the same language."""

    text: str
    kind: str
    """What it is of the term: its `ACRONYM`, its `FULL_FORM`, another `SPELLING` or a `SYNONYM`."""


class Found(NamedTuple):
    """What the text shows about a term. Nobody has decided it, and no import takes it for a decision."""

    part_of_speech: str = ""
    gender: str = ""
    context: str = ""
    context_source: str = ""
    definition: str = ""
    definition_source: str = ""
    variants: Sequence[VariantForm] = ()
    is_name: bool = False
    """It belongs in the list of names: a person, a place, a product or a command."""
    is_copy: bool = False
    """It is proposed as not to be translated."""


NOTHING_FOUND = Found()


@dataclass(frozen=True, slots=True)
class Term:
    """One way to name a concept in one language, in dictionary form."""

    text: str
    count: int = 0
    confidence: float = 1.0
    status: Status = Status.CANDIDATE
    examples: Sequence[Example] = ()
    details: Details = NO_DETAILS
    forms: Sequence[str] = ()
    """Its spellings in the text, commonest first."""
    found: Found = NOTHING_FOUND

    @property
    def part_of_speech(self) -> str:
        """As a person has given it, or else as it was found."""
        return self.details.part_of_speech or self.found.part_of_speech


@dataclass(frozen=True, slots=True)
class Entry:
    """A concept and its terms."""

    terms: Mapping[str, Sequence[Term]]
    """Language code to terms, best first. The first term of the first language heads the entry. The first of
    another language is its preferred term if it is accepted."""
    score: float = 0.0
    classes: Sequence[str] = ()
    untranslatable: bool = False
    """The head term stays as it is in every language."""
    id: str = ""
    """Stays the same through rebuilds and exports. Senses are entries with one head and different ids."""
    no_term: Collection[str] = ()
    """The languages that are marked as having no term for the concept."""
    former: Sequence[str] = ()
    """Spellings that the head was corrected from."""
    origin: str = ""
    """In the glossary for a document: `approved`, `memory` or `new`."""

    @property
    def head(self) -> Term:
        return next(iter(self.terms.values()))[0]

    @property
    def proposal(self) -> str:
        """What the text suggests for a name or a copy, until a person has judged the entry."""
        found = self.head.found
        if not found.is_name or self.untranslatable or self.head.status is not Status.CANDIDATE:
            return ""
        return "not to be translated" if found.is_copy else "name"


class Pair(NamedTuple):
    """A row of the `pairs` format."""

    source: str
    target: str
    score: float
    count: int  # type: ignore[assignment]
