"""What can be decided about an entry, and with which values."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import GENDERS, PARTS_OF_SPEECH, Details, Status
from lexiloom.lang.folding import spelling_key

MAX_TERM_CHARACTERS = 1_000
MAX_TEXT_CHARACTERS = 10_000
YES, NO = "yes", "no"
SYNONYM, MISSPELLING = "synonym", "misspelling"


class Field(StrEnum):
    """Projects store these names. An empty value takes a decision back."""

    STATUS = "status"
    """The verdict on the head."""
    VERDICT = "verdict"
    """The status of `other` in the entry: of a translation or, in the entry's own language, of a synonym."""
    USE = "use"
    """`other` is preferred in its language. The term that was preferred is a candidate again."""
    PROMOTE = "promote"
    """`other`, if it is accepted, is preferred. The term that was preferred stays allowed."""
    NO_TERM = "no_term"
    """The entry has no term in `other_language`."""
    RESET = "reset"
    """Nothing is decided in `other_language`."""
    UNTRANSLATABLE = "untranslatable"
    CORRECT = "correct"
    """The head is now spelt `other`."""
    SWAP = "swap"
    """The synonym `other` is now the head, and the head a synonym."""
    FORMER = "former"
    """The head was once spelt `other`."""
    MERGE = "merge"
    """The entry is part of the one with the id `other`, in which its head is a `SYNONYM` or a `MISSPELLING`."""
    ABSORB = "absorb"
    """The counterpart of `MERGE`. It changes nothing, but names the entry, which may have no other decision."""
    SENSE = "sense"
    """The entry is one of several with its head, and stays even if nothing else is decided about it."""
    DEFINITION = "definition"
    """This and the next three are about `other`, or without it about the head."""
    NOTE = "note"
    PART_OF_SPEECH = "part_of_speech"
    GENDER = "gender"
    CLASS = "class"
    """Whether the entry is in the class `other`, whatever was grown."""
    GLOSSARY = "glossary"
    """An imported glossary lists the entry."""
    SEED = "seed"
    MEMBER = "member"
    """The term was grown into the class `other`."""


class Decision(NamedTuple):
    """A value for one field of an entry."""

    entry: str
    """The entry's id. It is empty for what holds wherever a term appears: seeds, grown members and some details."""
    language: str
    text: str
    """The term, or the head under which the entry was first decided on."""
    field: str
    value: str = ""
    other_language: str = ""
    other: str = ""


DETAIL_FIELDS = frozenset(Details._fields)
_PROSE = frozenset({Field.DEFINITION, Field.NOTE})
_CHOICES: dict[str, Collection[str]] = {
    Field.STATUS: tuple(Status),
    Field.VERDICT: tuple(Status),
    Field.PART_OF_SPEECH: PARTS_OF_SPEECH,
    Field.GENDER: GENDERS,
}


def checked_name(text: str) -> str:
    """Return a term or the name of a class as it is stored, or say what is wrong with it."""
    text = clean(text)
    if not (text[:1].isalnum() or spelling_key(text)):
        raise LexiloomError(f"{text!r} is no name for a term or a class: type a word")
    if len(text) > MAX_TERM_CHARACTERS:
        raise LexiloomError(f"{text[:30]!r}... is over {MAX_TERM_CHARACTERS:,} characters long: shorten it")
    return text


def checked_value(field: str, value: str, term: str) -> str:
    """Return the value of a term's field as it is stored, or say what is wrong with it."""
    value = "\n".join(map(clean, value.splitlines())).strip() if field in _PROSE else clean(value)
    if len(value) > MAX_TEXT_CHARACTERS:
        raise LexiloomError(f"the {field} of {term!r} is over {MAX_TEXT_CHARACTERS:,} characters long: shorten it")
    if value and field in _CHOICES and value not in _CHOICES[field]:
        choices = ", ".join(_CHOICES[field])
        raise LexiloomError(f"{value!r} is no {field.replace('_', ' ')} for {term!r}: choose one of {choices}")
    return value
