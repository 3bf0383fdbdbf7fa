"""Small tables for people to read and fill in, as TSV, CSV or an Excel workbook."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TextIO

from lexiloom.bootstrap.classes import Member
from lexiloom.core.files import StrPath
from lexiloom.formats.decoding import plain_suffix
from lexiloom.formats.entries import printable
from lexiloom.formats.writers.registry import _writing
from lexiloom.formats.writers.sheet import unguard

Cell = str | int | float
_NARROWEST, _WIDEST = 10, 70


def write_members(members: Iterable[Member], path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    rows = [member._replace(score=round(member.score, 3)) for member in members]
    write_sheet([name.rstrip("_") for name in Member._fields], rows, path, inputs)


def write_sheet(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], path: StrPath, inputs: Iterable[StrPath] = ()
) -> None:
    """Write `.xlsx` or `.csv` if that is the extension, and otherwise TSV."""
    table = [[printable(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows)]
    suffix = plain_suffix(Path(path))
    with _writing(Path(path), inputs) as file:
        if suffix == ".xlsx":
            _write_workbook(table, file)
        elif suffix == ".csv":
            file.write("\ufeff")  # without this mark, Excel reads UTF-8 as the system's legacy encoding
            csv.writer(file).writerows(map(_guarded, row) for row in table)
        else:
            file.writelines("\t".join(_quoted(_guarded(cell)) for cell in row) + "\n" for row in table)


def _guarded(cell: Cell) -> str:
    """Keep a spreadsheet from taking text for a formula, a number or a date."""
    return f"'{cell}" if unguard(f"'{cell}") == cell else str(cell)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell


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
