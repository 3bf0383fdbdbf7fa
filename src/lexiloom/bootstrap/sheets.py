"""Small tables for people to read and fill in, as TSV, CSV or an Excel workbook."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import TextIO

from lexiloom.bootstrap.classes import Member
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath, writing
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import printable
from lexiloom.formats.tables import WORKBOOK_SUFFIXES, read_tables
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.sheet import unguard
from lexiloom.lang.codes import normalise

Cell = str | int | float
_NARROWEST, _WIDEST = 10, 70
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*")


def write_members(members: Iterable[Member], path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    rows = [member._replace(score=round(member.score, 3)) for member in members]
    write_sheet([name.rstrip("_") for name in Member._fields], rows, path, inputs)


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


def write_sheet(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], path: StrPath, inputs: Iterable[StrPath] = ()
) -> None:
    """Write `.xlsx` or `.csv` if that is the extension, and otherwise TSV."""
    table = [[printable(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows)]
    suffix = plain_suffix(Path(path))
    with writing(path, inputs) as file:
        if suffix == ".xlsx":
            _write_workbook(table, file)
            return
        if suffix == ".csv":
            file.write("\ufeff")  # without this mark, Excel reads UTF-8 as the system's legacy encoding
        writer = csv.writer(file) if suffix == ".csv" else csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerows(map(_guarded, row) for row in table)


def _guarded(cell: Cell) -> str:
    """Keep a spreadsheet from taking text for a formula, a number or a date."""
    return f"'{cell}" if unguard(f"'{cell}") == cell else str(cell)


def _write_workbook(table: Sequence[Sequence[Cell]], file: TextIO) -> None:
    import xlsxwriter

    archive = io.BytesIO()
    with xlsxwriter.Workbook(archive, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # the same table gives the same bytes
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True, "bottom": 1})
        for column, cells in enumerate(zip(*table, strict=True)):
            sheet.set_column(column, column, min(max(_NARROWEST, *(len(str(cell)) for cell in cells)), _WIDEST))
            for row, cell in enumerate(cells):
                if cell != "":
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(row, column, cell, None if row else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(table) - 1, len(table[0]) - 1)
    file.buffer.write(archive.getbuffer())
