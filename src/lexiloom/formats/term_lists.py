"""Lists of terms: one a line, or a column of a table."""

from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import read_lines
from lexiloom.formats.tables import heading_language, read_tables
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.lang.codes import base_language

_TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")
_HEADINGS = ("term", "terms", "source", "source term", "seed", "seeds")
_TITLE_ROWS = 5


def read_terms(path: Path, language: str, encoding: str | None = None) -> list[str]:
    """Return a file's distinct terms in order. Of a table, take the column of `language`, or the first with words."""
    if plain_suffix(path) in _TABLE_SUFFIXES:
        rows = [cells for table in read_tables(path, encoding) for _, cells in table.rows]
        start, column = _find_heading(rows, language)
        cells = [row[column] for row in rows[start:] if len(row) > column]
    else:
        cells = [line.strip().partition("\t")[0] for line in read_lines(path, encoding) if not line.startswith("```")]
    terms = list(dict.fromkeys(filter(None, map(clean, cells))))
    if not terms:
        raise LexiloomError(f"{path} has no terms: give one a line")
    return terms


def _find_heading(rows: list[list[str]], language: str) -> tuple[int, int]:
    """Return the first row of terms, and their column."""
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        for column, cell in enumerate(row):
            is_language = base_language(heading_language(cell, [language]) or "") == base_language(language)
            # Below anything but titles, "source" or "German" is a term.
            if (is_language or clean(cell).lower() in _HEADINGS) and all(
                _width(r) < _width(row) for r in rows[:number]
            ):
                return number + 1, column
    has_words = (i for i, cells in enumerate(zip(*rows[1:], strict=False)) if any(map(str.isalpha, "".join(cells))))
    return 0, next(has_words, 0)


def _width(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)
