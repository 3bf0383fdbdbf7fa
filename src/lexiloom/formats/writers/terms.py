"""One language's terms, best first, with their spellings in the text."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry, Status
from lexiloom.formats.writers.heading import Heading
from lexiloom.formats.writers.origins import origin_cells, origin_columns
from lexiloom.formats.writers.rows import write_rows

_HEADER = Heading("term"), Heading("score", numeric=True), Heading("count", numeric=True), Heading("forms")


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, extension: str = "") -> None:
    extra, entries = origin_columns(entries)
    rows = (
        (*_cells(entry, languages[0]), *(origin_cells(entry) if extra else ()))
        for entry in entries
        if entry.head.status is not Status.REJECTED
    )
    write_rows([*_HEADER, *extra], rows, file, extension[1:], quoted=False)


def _cells(entry: Entry, language: str) -> tuple[str, ...]:
    forms = dict.fromkeys(form.replace("|", "\\|") for term in entry.terms[language] for form in term.forms)
    return entry.head.text, f"{entry.score:.4f}", str(entry.head.count), "|".join(forms)
