"""Lists of terms: one a line, or a column of a table."""

import re
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import read_lines
from lexiloom.formats.tables import WORKBOOK_SUFFIXES, heading_language, read_tables
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.guard import unguard
from lexiloom.lang.codes import answering, base_language

Rows = list[list[str]]
_HEADING = re.compile(
    r"(?:(?:source|src|seed|key|new|my|search)[ _-]?)?(?:terms?|terminology|keywords?|headwords?|lemmas?)(?:[ _]?list)?"
    r"|source(?:[ _]text)?|src|seeds?|words|word ?list|list of terms|glossary"
)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"[,;]?|[“„«]([^“”„«»]*)[”“»]')
_TITLE_ROWS = 5


def read_terms(path: Path, language: str, encoding: str | None = None) -> list[str]:
    """Return a file's distinct terms in order. Of a table, take the column of `language`, or the first with words.

    Of a workbook, take the sheets that have a heading for the terms, or else the first.
    """
    sheets = list(filter(None, _sheets(path, encoding)))
    headed = [(rows, *heading) for rows in sheets if (heading := _find_heading(rows, language))]
    if sheets and (not headed or (headed[0][0] is not sheets[0] and _is_list(sheets[0], headed[0][0]))):
        headed = [(sheets[0], 0, _first_with_words(path, sheets[0], language))]
    cells = (row[column] for rows, start, column in headed for row in rows[start:] if len(row) > column)
    terms = list(dict.fromkeys(filter(None, cells)))
    if not terms:
        raise LexiloomError(f"{path} has no terms: give one a line")
    return terms


def _sheets(path: Path, encoding: str | None) -> list[Rows]:
    if plain_suffix(path) in WORKBOOK_SUFFIXES:
        return [[list(map(clean, cells)) for _, cells in table.rows] for table in read_tables(path)]
    if plain_suffix(path) in (".tsv", ".csv"):
        rows = [cells for table in read_tables(path, encoding) for _, cells in table.rows]
    else:
        lines = filter(None, map(str.strip, read_lines(path, encoding)))
        rows = [line.split("\t") for line in lines if not line.startswith("```")]
    return [[[unguard(_unquoted(clean(cell))) for cell in row] for row in rows]]


def _unquoted(cell: str) -> str:
    match = _QUOTED.fullmatch(cell)
    return match[match.lastindex or 1].replace('""', '"').strip() if match else cell


def _find_heading(rows: Rows, language: str) -> tuple[int, int] | None:
    """Return the first row of terms, and their column."""
    for number, row in reversed(list(enumerate(rows[:_TITLE_ROWS]))):
        tags = [heading_language(cell, [language]) or "" for cell in row]
        columns = [
            *(i for i, tag in enumerate(tags) if tag == language),
            *(i for i, tag in enumerate(tags) if base_language(tag) == base_language(language)),
            *(i for i, cell in enumerate(row) if _HEADING.fullmatch(cell.lower().rstrip(":"))),
        ]
        # Below anything but titles, "source" or "German" is a term.
        if columns and all(_width(above) < _width(row) for above in rows[:number]):
            return number + 1, columns[0]
    return None


def _is_list(first: Rows, other: Rows) -> bool:
    """Tell a first sheet of terms without a heading from a cover sheet."""
    return len(first) >= min(len(other), _TITLE_ROWS) and all(len(cell) < 60 for row in first for cell in row[:1])


def _first_with_words(path: Path, rows: Rows, language: str) -> int:
    column = next(
        (i for i, cells in enumerate(zip(*rows[1:], strict=False)) if any(map(str.isalpha, "".join(cells)))), 0
    )
    named = list(dict.fromkeys(filter(None, map(heading_language, rows[0][column:]))))
    if len(named) > 1 and not any(answering(tag, [language]) for tag in named):
        raise LexiloomError(f"{path} has columns for {' and '.join(named)}, and none for {language}: check -l")
    return column


def _width(row: list[str]) -> int:
    return sum(map(bool, row))
