"""Rows from TSV, CSV and XLSX files, and the languages that their headings name."""

import datetime
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.batches import in_lists
from lexiloom.formats.delimited import ListedRows, Row, Rows, read_delimited
from lexiloom.formats.unpacking import ZIP_ERRORS, open_zip, plain_suffix, read_bytes
from lexiloom.lang.codes import normalise, recognise

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
_ROLE = r"(?:source|target|src|tgt|trg|text|sentence|segment|term|translation|original|lang|language)s?"
_ROLE_AND_LANGUAGE = re.compile(rf"{_ROLE}[\W_]+(.+?)[)\]]?|(.+?)[\W_]+{_ROLE}[)\]]?", re.IGNORECASE)
_EMPTY = re.compile(r"\s*(```\w*\s*)?")  # or the fence of a table that was pasted from Markdown
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})[^<>]*(?<!/)>""")


class Table(NamedTuple):
    name: str
    """The sheet's name. A text file has none."""
    rows: Iterator[Row]
    """Each row's line number and cells, as typed: see `cleaning.clean`. Rows differ in length. None is empty."""


def read_tables(path: Path, encoding: str | None = None) -> Iterator[Table]:
    """Yield the visible sheets of a workbook, or the one table of a text file."""
    return (Table(name, filled_rows(blocks)) for name, blocks in read_sheets(path, encoding))


def read_sheets(path: Path, encoding: str | None = None) -> Iterator[tuple[str, Iterator[Rows]]]:
    """Like `read_tables`, with many rows at a time and the empty ones among them."""
    if plain_suffix(path) in WORKBOOK_SUFFIXES:
        yield from _read_workbook(path)
    else:
        yield "", read_delimited(path, encoding)


def filled_rows(blocks: Iterable[Rows]) -> Iterator[Row]:
    return (row for rows in blocks for row in rows if not _EMPTY.fullmatch("".join(row[1])))


def heading_language(heading: str, wanted: Sequence[str] = ()) -> str | None:
    """Return the language of a column headed `de`, `German`, `Source (de-DE)` or `text_de`.

    A rare language counts only if it is `wanted`. Beware that ID and No are language codes too.
    """
    heading = heading.strip()
    if match := _ROLE_AND_LANGUAGE.fullmatch(heading[:100]):
        heading = match[1] or match[2]
    tag = normalise(heading)
    return tag if tag and tag in wanted else recognise(heading)


def _read_workbook(path: Path) -> Iterator[tuple[str, Iterator[Rows]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _check_extent(path)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).iter_rows()
                yield sheet.name, map(ListedRows, in_lists(enumerate((list(map(_text, row)) for row in rows), 1)))
    except (CalamineError, *ZIP_ERRORS) as error:
        raise LexiloomError(f"{path} is a damaged workbook ({error}): save it again") from None


def _check_extent(path: Path) -> None:
    """Calamine allocates the whole rectangle that a sheet spans, so one far cell could take all memory."""
    archive = open_zip(path)
    for name in archive.namelist():
        if cells := _FILLED_CELL.findall(archive.read(name)):
            letters = max({column.upper() for column, _ in cells}, key=lambda column: (len(column), column))
            width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[:-5:-1]))
            height = max(int(row) for _, row in cells)
            if width * height > limits.SHEET_CELLS:
                raise LexiloomError(
                    f"{path} has a sheet that reaches column {letters.decode()} and row {height:,}, and the limit is "
                    f"{limits.SHEET_CELLS:,} cells: delete the stray cells"
                )


def _text(cell: object) -> str:
    """Write a value much as a spreadsheet shows it."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
