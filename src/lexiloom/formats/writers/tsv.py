"""The entry table with tabs. A row is always one line, so that line-based tools can read it too."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry
from lexiloom.formats.writers import sheet


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    file.write("\t".join(sheet.header(languages)) + "\n")
    for row in sheet.guarded_rows(entries, languages):
        line = "\t".join(row)
        file.write(("\t".join(map(_quote, row)) if '"' in line else line) + "\n")


def _quote(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if '"' in cell else cell
