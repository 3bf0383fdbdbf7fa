"""A table as an Excel workbook, with filters and lists to choose from."""

import io
import math
import tempfile
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import Any, BinaryIO

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import printable
from lexiloom.formats.writers.heading import Cell, Heading

_NARROWEST, _WIDEST, _FILTER_BUTTON = 12, 60, 4
_MEASURED_ROWS = 200
_ROWS, _CELL_LENGTH = 1_048_575, 32_767
"""Excel's limits."""


def write_workbook(headings: Sequence[Heading], rows: Iterable[Sequence[Cell]], file: BinaryIO) -> None:
    archive, rows = io.BytesIO(), iter(rows)
    first = list(islice(rows, _MEASURED_ROWS))
    # Rows wait in temporary files, which the library would leave behind after an error.
    with tempfile.TemporaryDirectory(prefix="lexiloom-", ignore_cleanup_errors=True) as folder:
        try:
            with xlsxwriter.Workbook(archive, {"constant_memory": True, "tmpdir": folder}) as book:
                book.set_properties({"created": datetime(2000, 1, 1)})  # the same table gives the same bytes
                sheet = book.add_worksheet()
                _lay_out(book, sheet, headings, first)
                sheet.autofilter(0, 0, _fill(sheet, headings, chain(first, rows)), len(headings) - 1)
        except FileCreateError as wrapper:
            raise LexiloomError(
                f"cannot put the workbook together in {tempfile.gettempdir()}: {wrapper.args[0].strerror}. "
                "Make room there, or write .tsv"
            ) from None
    file.write(archive.getbuffer())


def _lay_out(book: Any, sheet: Any, headings: Sequence[Heading], first: Sequence[Sequence[Cell]]) -> None:
    text = book.add_format({"num_format": "@"})  # what is typed or edited stays text, even if it starts with =
    bold = book.add_format({"bold": True, "bottom": 1})
    for column, heading in enumerate(headings):
        cells = [row[column] for row in first]
        width = max(_NARROWEST, len(heading.name) + _FILTER_BUTTON, *(len(str(cell)) for cell in cells))
        is_text = not heading.numeric and all(isinstance(cell, str) for cell in cells)
        sheet.set_column(column, column, min(width, _WIDEST), text if is_text else None, {"hidden": heading.hidden})
        if heading.choices:
            sheet.data_validation(1, column, _ROWS, column, {"validate": "list", "source": list(heading.choices)})
        sheet.write_string(0, column, printable(heading.name), bold)
    sheet.freeze_panes(1, 1)


def _fill(sheet: Any, headings: Sequence[Heading], rows: Iterable[Sequence[Cell]]) -> int:
    """Return the number of rows."""
    number = 0
    for number, row in enumerate(rows, 1):
        if number > _ROWS:
            raise LexiloomError(f"a workbook holds {_ROWS:,} rows, and there are more: write .tsv or .csv")
        for column, cell in enumerate(row):
            if cell == "":
                continue
            if not isinstance(cell, str) or headings[column].numeric:
                if math.isfinite(value := float(cell)):
                    sheet.write_number(number, column, value)
            elif len(text := printable(cell)) > _CELL_LENGTH:
                raise LexiloomError(
                    f"row {number + 1:,} has more than the {_CELL_LENGTH:,} characters that a workbook holds in a "
                    f"cell, under {headings[column].name!r}: write .tsv or .csv"
                )
            elif text.startswith("<r>"):  # the library would take it for its own XML
                sheet.write_rich_string(number, column, "<", "r", text[2:])
            else:
                sheet.write_string(number, column, text)
    return number
