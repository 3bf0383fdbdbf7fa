"""Rows from TSV and CSV files and from workbooks, and the languages that their headings name."""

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
from lexiloom.formats.unpacking import open_zip, plain_suffix, read_bytes
from lexiloom.formats.zips import ZIP_ERRORS
from lexiloom.lang.codes import normalise, recognise

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_ROLE = r"(?:source|target|src|tgt|trg|text|sentence|segment|term|translation|original|lang|language)s?"
_ROLE_AND_LANGUAGE = re.compile(rf"{_ROLE}[\W_]+(.+?)[)\]]?|(.+?)[\W_]+{_ROLE}[)\]]?", re.IGNORECASE)
_EMPTY = re.compile(r"\s*(```\w*\s*)?")  # or the fence of a table that was pasted from Markdown
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OPEN_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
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
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        data = read_bytes(path)
        if not data.startswith(_OLD_OFFICE):  # whose sheets cannot pass the limit
            _check_extent(path)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).iter_rows()
                yield sheet.name, map(ListedRows, in_lists(enumerate((list(map(_text, row)) for row in rows), 1)))
    except PasswordError:
        raise LexiloomError(f"{path} is protected by a password: save it without one") from None
    except (CalamineError, *ZIP_ERRORS) as error:
        raise LexiloomError(f"{path} is a damaged workbook ({error}): save it again") from None


def _check_extent(path: Path) -> None:
    """Calamine allocates the whole rectangle that a sheet spans, so one far cell could take all memory."""
    archive = open_zip(path)
    for name in archive.namelist():
        data = archive.read(name)
        if name == "content.xml" and _open_extent(data) > limits.SHEET_CELLS:
            raise LexiloomError(
                f"{path} has a sheet of more than {limits.SHEET_CELLS:,} cells, the limit: delete the stray cells"
            )
        if cells := _FILLED_CELL.findall(data):
            letters = max({column.upper() for column, _ in cells}, key=lambda column: (len(column), column))
            width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[:-5:-1]))
            height = max(int(row) for _, row in cells)
            if width * height > limits.SHEET_CELLS:
                raise LexiloomError(
                    f"{path} has a sheet that reaches column {letters.decode()} and row {height:,}, and the limit is "
                    f"{limits.SHEET_CELLS:,} cells: delete the stray cells"
                )


def _open_extent(content: bytes) -> int:
    """Count the cells that the largest sheet of an OpenDocument workbook spans. Its rows and cells can be repeated."""
    most = width = row = column = 0
    for kind, attributes in map(re.Match.groups, _OPEN_TAG.finditer(content)):
        count = int(repeats[1]) if (repeats := _REPEATS.search(attributes)) else 1
        if kind == b"table":
            width = row = 0
        elif kind == b"table-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in attributes:
                width = max(width, column)
                most = max(most, width * row)
    return most


def _text(cell: object) -> str:
    """Write a value much as a spreadsheet shows it."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
