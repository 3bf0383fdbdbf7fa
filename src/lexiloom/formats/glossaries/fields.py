"""What the glossary readers yield, and the words in which glossaries give statuses and grammar."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lexiloom.formats.entries import GENDERS, NO_DETAILS, PARTS_OF_SPEECH, Details, Entry, Status
from lexiloom.lang.codes import answering, without_region


class Item(NamedTuple):
    """An entry as a file has it. Its first language is the one it was judged from. A candidate has no verdict."""

    line: int
    entry: Entry
    exported: Entry | None = None
    """For a row of one of our tables, the entry as it was before anyone edited it."""


_STATUSES = {
    word: status
    for status, words in {
        Status.ACCEPTED: "accepted accept approved admitted preferred recommended standard standardized confirmed "
        "valid validated verified final allowed legal regulated ok yes y x true 1",
        Status.CANDIDATE: "candidate new draft proposed suggested pending open unreviewed unverified unapproved "
        "notapproved inreview",
        Status.REJECTED: "rejected reject noise wrong no n false 0",
        Status.FORBIDDEN: "forbidden forbid deprecated superseded obsolete prohibited banned notrecommended donotuse",
    }.items()
    for word in words.split()
}
_GRAMMAR = {
    "part_of_speech": {word: word for word in PARTS_OF_SPEECH}
    | dict.fromkeys(["n", "propernoun", "nom", "substantiv", "sustantivo"], "noun")
    | {"v": "verb", "adj": "adjective", "adv": "adverb"},
    "gender": {spelling: word for word in GENDERS for spelling in (word, word[0], word[:3], word[:4])},
}


def squeezed(text: str) -> str:
    """Return a heading or a label in lower case, without spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def status_named(label: str) -> Status | None:
    """Read a status as people and tools write it, such as Approved or deprecatedTerm-admn-sts."""
    return _STATUSES.get(squeezed(label).removesuffix("admnsts").removesuffix("term"))


def joined(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, texts)))


def details(fields: Mapping[str, str]) -> Details:
    """Take the details out of a term's fields. Grammar that TBX-Basic has no value for is kept in the note."""
    values = {name: fields.get(name, "") for name in Details._fields}
    for name, known in _GRAMMAR.items():
        if label := values[name]:
            values[name] = known.get(squeezed(label), "")
            if not values[name]:
                values["note"] = joined([values["note"], f"{name.replace('_', ' ')}: {label}"])
    return Details(**values) if any(values.values()) else NO_DETAILS


def project_languages(tags: Sequence[str], wanted: Sequence[str]) -> dict[str, str]:
    """Map the language tags of one entry or table to those of the project.

    A language that the project lacks keeps its own tag, and so does pt-PT beside the pt-BR that the project has.
    """
    languages = {}
    for tag in tags:
        language = answering(tag, wanted) or without_region(tag)
        is_rival = language in tags and language != without_region(language)
        languages[tag] = tag if is_rival else language
    return languages
