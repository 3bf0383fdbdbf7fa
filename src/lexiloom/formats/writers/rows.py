"""Any table, as TSV, CSV or an Excel workbook that a spreadsheet opens with its text as text."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from lexiloom.formats.entries import printable
from lexiloom.formats.writers.guard import GUARDED_STARTS, guard
from lexiloom.formats.writers.heading import Cell, Heading


def write_rows(
    header: Sequence[str | Heading], rows: Iterable[Sequence[Cell]], file: TextIO, format: str, *, quoted: bool = True
) -> None:
    """Write `tsv`, `csv` or `xlsx`. A row is always one line."""
    headings = [Heading(heading) if isinstance(heading, str) else heading for heading in header]
    if format == "xlsx":
        from lexiloom.formats.writers.workbook import write_workbook

        write_workbook(headings, rows, file.buffer)
    elif format == "csv":
        file.write("\ufeff")  # without this mark, Excel reads UTF-8 as the system's legacy encoding
        csv.writer(file).writerows(_as_text(headings, rows))
    else:
        for cells in _as_text(headings, rows):
            line = "\t".join(cells)
            file.write(("\t".join(map(_quote, cells)) if quoted and '"' in line else line) + "\n")


def _as_text(headings: Sequence[Heading], rows: Iterable[Sequence[Cell]]) -> Iterator[list[str]]:
    yield [guard(printable(heading.name)) for heading in headings]
    texts = [at for at, heading in enumerate(headings) if not heading.numeric]
    for row in rows:
        cells: list[Any] = list(row)
        try:
            is_plain = "".join(cells).isprintable()
        except TypeError:  # some are numbers
            is_plain = False
        for at in texts:
            if (cell := cells[at]) and (not is_plain or cell[0] in GUARDED_STARTS) and isinstance(cell, str):
                cells[at] = guard(printable(cell))
        yield cells if is_plain else list(map(str, cells))


def _quote(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell
