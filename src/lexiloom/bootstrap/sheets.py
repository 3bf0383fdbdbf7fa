"""Tables of grown terms, and others that people have filled in."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, repeat
from pathlib import Path

from lexiloom.bootstrap.classes import Member
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.cleaning import clean
from lexiloom.formats.tables import WORKBOOK_SUFFIXES, read_tables
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.guard import unguard
from lexiloom.formats.writers.table import write_table
from lexiloom.lang.codes import normalise

_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*")


def write_members(members: Iterable[Member], path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    rows = [member._replace(score=round(member.score, 3)) for member in members]
    write_table([name.rstrip("_") for name in Member._fields], rows, path, inputs)


def read_members(path: StrPath, encoding: str | None = None) -> list[Member]:
    """Read what `write_members` wrote, even after a spreadsheet has saved it. It must have a learned term."""
    members = []
    for line, row in read_sheet(Path(path), ["term", "class", "language", "round"], encoding):
        place = f"{path}, line {line}"
        round_, score = whole_number(row["round"], "round", place), _number(row.get("score") or "0")
        if math.isnan(score):
            raise LexiloomError(f"{place}: the score {row['score']!r} is not a number: mend it, or empty the cell")
        language = language_in(row["language"])
        members.append(Member(row["class"], language, round_, row["term"], score, row.get("evidence", "")))
    if not any(member.round for member in members):
        raise LexiloomError(f"{path} has no learned terms: give a table that `lexiloom grow` wrote")
    return members


def read_sheet(path: Path, needed: Sequence[str], encoding: str | None = None) -> list[tuple[int, dict[str, str]]]:
    """Return each row's line and its cells by heading, in lower case. A row must have the first `needed` column.

    `needed` may name alternatives, as "term|head". Title rows, and sheets that lack the headings, are passed over.
    """
    choices, found = [name.split("|") for name in needed], None
    restore = str if plain_suffix(path) in WORKBOOK_SUFFIXES else unguard
    for table in read_tables(path, encoding):
        rows = ((line, [restore(clean(cell)) for cell in cells]) for line, cells in table.rows)
        for _, cells in rows:
            header = [cell.lower() for cell in cells]
            if all(set(names).intersection(header) for names in choices):
                header = [f"{name} {i + 1}" if name in header[:i] else name for i, name in enumerate(header)]
                body = [(line, dict(zip(header, chain(cells, repeat("")), strict=False))) for line, cells in rows]
                found = (found or []) + [(line, row) for line, row in body if any(map(row.get, choices[0]))]
    if found is None:
        headings = ", ".join(" or ".join(names) for names in choices)
        raise LexiloomError(f"{path} lacks a header: it needs the column{'s' * (len(needed) > 1)} {headings}")
    return found


def keyword(cell: str) -> str:
    """Return a word that a person typed, whatever its case, the width of its letters and a full stop after it."""
    return unicodedata.normalize("NFKC", cell).lower().removesuffix(".")


@cache
def language_in(cell: str) -> str:
    return normalise(keyword(cell)) or keyword(cell)


def whole_number(cell: str, name: str, place: str) -> int:
    """Read a count as spreadsheets write it: 1200, 1,200, 1 200, 1200.0 or 1.2E+03."""
    text = unicodedata.normalize("NFKC", cell)
    value = _number(re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text)
    if not (value >= 0 and value.is_integer()):
        raise LexiloomError(f"{place}: the {name} {cell!r} is not a whole number: mend it")
    return int(value)


def _number(cell: str) -> float:
    """Return NaN for what is no number."""
    try:
        return float(keyword(cell).replace(",", "."))
    except ValueError:
        return math.nan
