"""What the columns of a glossary hold, going by their headings."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lexiloom.formats.glossaries.fields import project_languages, squeezed
from lexiloom.formats.tables import heading_language

TITLE_ROWS = 20
"""How far down a header is looked for."""
SOURCE, TARGET = "source", "target"
"""These stand for the languages of a table that does not name them."""

_ROLES = {
    heading: role
    for role, headings in {
        "status": "status verdict decision state termstatus usagestatus administrativestatus",
        "approved": "approved accepted validated",
        "forbidden": "forbidden deprecated",
        "variants": "variants variant synonyms synonym acronym abbreviation",
        "class": "class classes subjectfield subject domain subdomain category",
        "untranslatable": "donottranslate dnt untranslatable nontranslatable",
        "definition": "definition definitions def description",
        "note": "note notes comment comments remark remarks",
        "part_of_speech": "partofspeech pos wordclass",
        "gender": "gender grammaticalgender",
        "figure": "count score confidence",
        "original": "asexported",
    }.items()
    for heading in headings.split()
}
_OF_THE_ROW = ("class", "untranslatable", "original")
_SIDES = dict.fromkeys(["source", "sourceterm", "sourcetext", "src", "term", "terms", "original"], SOURCE)
_SIDES |= dict.fromkeys(["target", "targetterm", "targettext", "tgt", "translation", "translations"], TARGET)
_LONGEST_HEADING = 80


class Column(NamedTuple):
    language: str
    """Empty for a column about the whole row."""
    role: str


def read_header(headings: Sequence[str], wanted: Sequence[str]) -> dict[int, Column]:
    """Return the columns that are understood, by position."""
    columns = {position: column for position, text in enumerate(headings) if (column := _column(text, wanted))}
    tags = [column.language for column in columns.values() if column.language not in ("", SOURCE, TARGET)]
    languages = project_languages(tags, wanted)
    counts = Counter(squeezed(heading) for heading in headings)
    nearest = ""
    for position, (language, role) in columns.items():
        language = languages.get(language, language)
        if role == "term":
            nearest = language
        elif role in _OF_THE_ROW:
            language = ""
        elif not language and (counts[squeezed(headings[position])] > 1 or role in ("gender", "variants")):
            language = nearest  # as in: en, Notes, de, Notes
        columns[position] = Column(language, role)
    return columns


def term_languages(columns: Sequence[Column]) -> list[str]:
    """Return the languages that have a column of terms, the source first."""
    languages = dict.fromkeys(column.language for column in columns if column.role == "term")
    return sorted(languages, key=lambda language: (language != SOURCE, language == TARGET))


def _column(heading: str, wanted: Sequence[str]) -> Column | None:
    if not heading.strip() or len(heading) > _LONGEST_HEADING:
        return None
    if role := _ROLES.get(squeezed(heading)):
        return Column("", role)
    for gap in re.finditer(r"[\s_:(]+", heading):  # "de status", "Notes (German)"
        before, after = heading[: gap.start()], heading[gap.end() :]
        for name, side in (after, before), (before, after.removesuffix(")")):
            if (role := _ROLES.get(squeezed(name))) and (language := _language(side, wanted)):
                return Column(language, role)
    return Column(language, "term") if (language := _language(heading, wanted)) else None


def _language(heading: str, wanted: Sequence[str]) -> str | None:
    if squeezed(heading) in _SIDES:
        return _SIDES[squeezed(heading)]
    language = heading_language(heading, wanted)
    is_numbering = not {"id", "no"}.isdisjoint(re.split(r"[\W_]", heading.lower())) and language in ("id", "nb")
    return None if is_numbering and language not in wanted else language
