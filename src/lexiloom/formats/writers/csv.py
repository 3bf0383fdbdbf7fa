"""The entry table with commas."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry
from lexiloom.formats.writers import sheet


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    file.write("\ufeff")  # without this mark, Excel reads UTF-8 as the system's legacy encoding
    writer = csv.writer(file)
    writer.writerow(sheet.header(languages))
    writer.writerows(sheet.guarded_rows(entries, languages))
