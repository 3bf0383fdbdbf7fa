"""What the glossary readers take and yield."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import Entry, Status
from lexiloom.lang.codes import answering, without_region

NameLanguages = Callable[[Sequence[Sequence[str]]], Sequence[str]]
"""Names the languages of a table that does not, the source first, given its first rows of terms."""


class Request(NamedTuple):
    """How a glossary is to be read."""

    wanted: Sequence[str]
    """The project's languages."""
    named: Sequence[str]
    """The languages that the user gave for a table's columns."""
    name_languages: NameLanguages
    encoding: str | None
    marks: Mapping[str, Status]
    """What the user says that marks mean, by their `squeezed` text."""


class Item(NamedTuple):
    """An entry as a file has it. Its first language is the one it was judged from. A candidate has no verdict."""

    line: int
    entry: Entry
    exported: Entry | None = None
    """For a row of one of our tables, the entry as it was before anyone edited it. For an entry with nothing
    decided in another of our exports, the entry itself: it is no part of a glossary."""
    presumed: bool = False
    """It counts as accepted only because the file gives it no status."""


def joined(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, texts)))


def clean_lines(text: str) -> str:
    """Like `clean`, for a definition or a note, which keeps its line breaks."""
    return "\n".join(map(clean, text.split("\n"))).strip() if "\n" in text else clean(text)


def project_languages(tags: Sequence[str], wanted: Sequence[str]) -> dict[str, str]:
    """Map the language tags of a file to those of the project.

    A language that the project lacks keeps its own tag, and so does pt-PT beside the pt-BR that the project has.
    """
    languages = {}
    for tag in tags:
        language = answering(tag, wanted) or without_region(tag)
        is_rival = language in tags and language != without_region(language)
        languages[tag] = tag if is_rival else language
    return languages
