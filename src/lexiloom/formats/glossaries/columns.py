"""What the columns of a glossary hold, going by their headings."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lexiloom.formats.glossaries.fields import project_languages
from lexiloom.formats.glossaries.vocabulary import role_of, squeezed
from lexiloom.formats.tables import heading_language
from lexiloom.formats.writers.sheet import FOUND

TITLE_ROWS = 20
"""How far down a header is looked for."""
SOURCE, TARGET = "source", "target"
"""These stand for the languages of a table that does not name them."""
MEMOQ_FLAGS = "terminfo"
"""In memoQ's tables, this heading follows each column of terms."""

_SIDES = {
    word: side
    for side, words in {
        SOURCE: "source sourceterm sourcetext sourcestring src term terms original quelle begriff terme término",
        TARGET: "target targetterm targettext targetstring tgt translation translations ziel übersetzung traduction "
        "traducción",
    }.items()
    for word in words.split()
}
_LANGUAGE_OF_THE_ROW = re.compile("(source|src|target|tgt|term|)(?:lang|language|locale)(?:code)?")
_PREFERRED_TERM = re.compile("(?:preferred|approved)(term|translation)s?")
_OF_THE_ROW = ("class", "untranslatable", "translatable", "original", "id", "former")
_LONGEST_HEADING = 80


class Column(NamedTuple):
    language: str
    """Empty for a column about the whole row."""
    role: str
    """Empty for a column that is not understood."""


def read_header(headings: Sequence[str], wanted: Sequence[str]) -> dict[int, Column]:
    """Return the columns that are understood, by position."""
    headings = _with_plain_names(headings, wanted)
    columns = {at: column for at, text in enumerate(headings) if (column := _column(text, wanted))}
    _settle_language_columns(columns)
    _settle_owners(columns)
    _drop_references(columns, headings)
    tags = [column.language for column in columns.values() if column.language not in ("", SOURCE, TARGET)]
    languages = project_languages(tags, wanted)
    counts = Counter(squeezed(heading) for heading in headings)
    nearest = ""
    for at, (language, role) in columns.items():
        language = languages.get(language, language)
        if role == "term":
            nearest = language
        elif role in _OF_THE_ROW:
            language = ""
        elif not language and (counts[squeezed(headings[at])] > 1 or role in ("gender", "variants")):
            language = nearest  # as in: en, Notes, de, Notes
        columns[at] = Column(language, role)
    return columns


def term_languages(columns: Iterable[Column]) -> list[str]:
    """Return the languages that have a column of terms, the source first."""
    languages = dict.fromkeys(column.language for column in columns if column.role == "term")
    return sorted(languages, key=lambda language: (language != SOURCE, language == TARGET))


def language_in(heading: str, languages: Sequence[str]) -> str:
    """Return the one of `languages` that a heading such as "Type [de]" is about."""
    tags = (heading_language(side, languages) for _, side in _halves(heading[:_LONGEST_HEADING]))
    found = project_languages([tag for tag in tags if tag], languages).values()
    return next((language for language in found if language in languages), "")


def _column(heading: str, wanted: Sequence[str]) -> Column | None:
    if not heading.strip() or len(heading) > _LONGEST_HEADING:
        return None
    if heading.strip().lower().endswith(FOUND):
        return Column("", "figure")
    if role := role_of(heading):
        return Column("", role)
    if match := _LANGUAGE_OF_THE_ROW.fullmatch(squeezed(heading)):
        return Column(_SIDES.get(match[1], ""), "language")
    if match := _PREFERRED_TERM.fullmatch(squeezed(heading)):
        return Column(_SIDES[match[1]], "term")
    for name, side in _halves(heading):
        role = "term" if _PREFERRED_TERM.fullmatch(squeezed(name)) else role_of(name)
        if role and (language := _language(side, wanted)):
            return Column(language, role)
    return Column(language, "term") if (language := _language(heading, wanted)) else None


def _halves(heading: str) -> Iterator[tuple[str, str]]:
    """Yield each way to read "de status" or "Notes (German)" as a name and a language."""
    for gap in re.finditer(r"[\s_:(\[]+", heading):
        before, after = heading[: gap.start()], heading[gap.end() :]
        yield after, before
        yield before, after[:-1] if after.endswith((")", "]")) and gap[0].strip() else after


def _language(heading: str, wanted: Sequence[str]) -> str | None:
    if squeezed(heading) in _SIDES:
        return _SIDES[squeezed(heading)]
    language = heading_language(heading, wanted)
    is_numbering = not {"id", "no"}.isdisjoint(re.split(r"[\W_]", heading.lower())) and language in ("id", "nb")
    return None if is_numbering and language not in wanted else language


def _with_plain_names(headings: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Put codes for memoQ's names of languages, such as English_United_States."""
    codes: dict[str, str] = {}
    for heading, following in pairwise(headings):
        if squeezed(following) == MEMOQ_FLAGS:
            name, _, place = heading.strip().partition("_")
            readings = heading, f"{name} ({place.replace('_', ' ')})", name
            if code := next(filter(None, (heading_language(reading, wanted) for reading in readings)), None):
                codes |= {heading: code, f"{heading}_Def": f"{code} definition"}
    return [codes.get(heading, heading) for heading in headings]


def _settle_language_columns(columns: dict[int, Column]) -> None:
    """Under "Source language" stand codes if the terms are elsewhere, and otherwise the terms themselves."""
    sides = term_languages(columns.values())
    for at, (side, role) in list(columns.items()):
        if role != "language":
            continue
        meant = side or (TARGET if TARGET in sides else SOURCE)
        if meant in sides:
            columns[at] = Column(meant, role)
        elif side and not sides:
            columns[at] = Column(side, "term")
        else:
            del columns[at]


def _settle_owners(columns: dict[int, Column]) -> None:
    """Find the terms for a column about a language, or about the source or target, that has no column of them."""
    languages = term_languages(columns.values())
    for at, (language, role) in columns.items():
        if language and language not in languages and role in ("preferred", "approved"):  # "German (preferred)"
            columns[at] = Column(language, "term")
    languages = term_languages(columns.values())
    for at, (language, role) in columns.items():
        if language == SOURCE and SOURCE not in languages:
            columns[at] = Column(languages[0] if languages else "", role)
        elif language == TARGET and TARGET not in languages:
            columns[at] = Column(languages[1] if len(languages) == 2 else "", role)


def _drop_references(columns: dict[int, Column], headings: Sequence[str]) -> None:
    """Beside the terms of the same language, a column called "Source" says where they were found."""
    terms = {at: language for at, (language, role) in columns.items() if role == "term"}
    sources = {at for at in terms if "source" in re.split(r"[\W_]+", headings[at].lower())}
    others = {language for at, language in terms.items() if at not in sources}
    for at in sources:
        if terms[at] in others:
            del columns[at]
