"""The entry table as an Excel workbook, with filters and lists to choose from."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, TextIO

import xlsxwriter

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import GENDERS, PARTS_OF_SPEECH, Entry, Status
from lexiloom.formats.writers import sheet

_CHOICES = {"status": tuple(Status), "part of speech": PARTS_OF_SPEECH, "gender": GENDERS, "translate": ("yes", "no")}
_WIDE, _NARROW = 34, 15


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    archive = io.BytesIO()
    with xlsxwriter.Workbook(archive, {"constant_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # the same entries give the same bytes
        worksheet = workbook.add_worksheet("Termbase")
        header = sheet.header(languages)
        _lay_out(workbook, worksheet, header)
        numbers = [sheet.is_number(name) for name in header]
        last = 0
        for last, row in enumerate(sheet.rows(entries, languages), 1):
            for column, cell in enumerate(row):
                if cell and (
                    worksheet.write_number(last, column, float(cell))
                    if numbers[column]
                    else worksheet.write_string(last, column, cell)
                ):
                    raise LexiloomError(f"entry {last:,} is past Excel's limits on rows or cells: use --top, or tsv")
        worksheet.autofilter(0, 0, last, len(header) - 1)
    file.buffer.write(archive.getbuffer())


def _lay_out(workbook: Any, worksheet: Any, header: Sequence[str]) -> None:
    text = workbook.add_format({"num_format": "@"})  # what is typed or edited stays text, even if it starts with =
    for column, name in enumerate(header):
        choices = next((choices for ending, choices in _CHOICES.items() if name.endswith(ending)), None)
        if choices:
            rule = {"validate": "list", "source": list(map(str, choices))}
            worksheet.data_validation(1, column, worksheet.xls_rowmax - 1, column, rule)
        width = _NARROW if choices or sheet.is_number(name) else _WIDE
        style = None if sheet.is_number(name) else text
        worksheet.set_column(column, column, width, style, {"hidden": name == sheet.ORIGINAL})
    worksheet.write_row(0, 0, header, workbook.add_format({"bold": True, "bottom": 1}))
    worksheet.freeze_panes(1, 1)
