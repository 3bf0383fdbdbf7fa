"""What can be decided about a term, and with which values."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import GENDERS, PARTS_OF_SPEECH, Status
from lexiloom.lang.folding import spelling_key

MAX_TERM_CHARACTERS = 1_000
MAX_TEXT_CHARACTERS = 10_000
YES, NO = "yes", "no"
CORRECTED, MERGED = "corrected", "merged"


class Field(StrEnum):
    """Projects store these names. An empty value takes a decision back."""

    STATUS = "status"
    TRANSLATION = "translation"
    """The status of `other` as a translation of the term."""
    SYNONYM = "synonym"
    """The status of `other` as another name in the term's own language."""
    PREFERRED = "preferred"
    """`other` comes first among the accepted translations in its language."""
    MOVED = "moved"
    """The term's entry is now part of the entry of `other`: the term was `CORRECTED` to it, or `MERGED` with it."""
    UNTRANSLATABLE = "untranslatable"
    DEFINITION = "definition"
    NOTE = "note"
    PART_OF_SPEECH = "part_of_speech"
    GENDER = "gender"
    CLASS = "class"
    """Whether the term is in the class `other`, whatever was grown."""
    SEED = "seed"
    MEMBER = "member"
    """The term was grown into the class `other`."""
    GLOSSARY = "glossary"
    """An imported glossary lists the term."""


class Decision(NamedTuple):
    """A value for one field of a term. The term is named by its language and the text that the person saw."""

    language: str
    text: str
    field: Field
    value: str
    other_language: str = ""
    other: str = ""


class Record(NamedTuple):
    """A stored decision, with its place in the log and the spelling keys of its terms."""

    id: int
    language: str
    text: str
    field: str
    value: str
    other_language: str
    other: str
    key: str
    other_key: str


CLASS_FIELDS = frozenset({Field.CLASS, Field.SEED, Field.MEMBER})
_CHOICES: dict[Field, Collection[str]] = {
    **dict.fromkeys([Field.STATUS, Field.TRANSLATION, Field.SYNONYM], tuple(Status)),
    Field.PART_OF_SPEECH: PARTS_OF_SPEECH,
    Field.GENDER: GENDERS,
}


def checked(decision: Decision) -> Decision:
    """Return a decision with its texts cleaned, or say what is wrong with it."""
    language, text, field, value, other_language, other = decision
    text, value, other = clean(text), clean(value), clean(other)
    for name in (text, other) if other_language or field in CLASS_FIELDS else (text,):
        if not spelling_key(name):
            raise LexiloomError(f"{name!r} is no name for a term or a class: type a word")
        if len(name) > MAX_TERM_CHARACTERS:
            raise LexiloomError(f"{name[:30]!r}... is over {MAX_TERM_CHARACTERS:,} characters long: shorten it")
    if len(value) > MAX_TEXT_CHARACTERS:
        raise LexiloomError(f"the {field} of {text!r} is over {MAX_TEXT_CHARACTERS:,} characters long: shorten it")
    if value and field in _CHOICES and value not in _CHOICES[field]:
        choices = ", ".join(_CHOICES[field])
        raise LexiloomError(f"{value!r} is no {field.replace('_', ' ')} for {text!r}: choose one of {choices}")
    return Decision(language, text, field, value, other_language, other)
