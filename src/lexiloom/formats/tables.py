"""Rows from TSV, CSV and XLSX files, and the languages that their headings name."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.decoding import open_zip, plain_suffix, read_bytes
from lexiloom.formats.delimited import Row, read_delimited
from lexiloom.text.languages import normalise, recognise

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_ROLE = r"(?:source|target|src|tgt|trg|text|sentence|segment|term|translation|original|lang|language)s?"
_ROLE_AND_LANGUAGE = re.compile(rf"{_ROLE}[\W_]+(.+?)[)\]]?|(.+?)[\W_]+{_ROLE}[)\]]?", re.IGNORECASE)


class Table(NamedTuple):
    name: str
    """The sheet's name. A text file has none."""
    rows: Iterator[Row]
    """Each row's line number and cells, as typed: see `decoding.clean`. Rows differ in length. None is empty."""


def read_tables(path: Path, encoding: str | None = None) -> Iterator[Table]:
    """Yield the visible sheets of a workbook, or the one table of a text file."""
    if plain_suffix(path) in WORKBOOK_SUFFIXES:
        yield from _read_workbook(path)
    else:
        yield Table("", _filled(read_delimited(path, encoding)))


def heading_language(heading: str, wanted: Iterable[str] = ()) -> str | None:
    """Return the language of a column headed `de`, `German`, `Source (de-DE)` or `text_de`.

    A rare language counts only if it is `wanted`. Beware that ID and No are language codes too.
    """
    heading = heading.strip()
    if match := _ROLE_AND_LANGUAGE.fullmatch(heading[:100]):
        heading = match[1] or match[2]
    tag = normalise(heading)
    return tag if tag in wanted else recognise(heading)


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(str.strip, row[1])))


def _read_workbook(path: Path) -> Iterator[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    open_zip(path)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).iter_rows()
                yield Table(sheet.name, _filled(enumerate(([_text(cell) for cell in row] for row in rows), 1)))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise LexiloomError(f"{path} is a damaged workbook ({error}): save it again") from None


def _text(cell: object) -> str:
    """Write a value much as a spreadsheet shows it."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
