"""A table of source, target, score and count: sources in rank order, each one's targets best first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from lexiloom.formats.entries import USABLE, Entry, Status, Term
from lexiloom.formats.writers.table import Heading, write_rows

_HEADER = Heading("source"), Heading("target"), Heading("score", numeric=True), Heading("count", numeric=True)


def usable_translations(entry: Entry, languages: Sequence[str]) -> Iterator[tuple[str, Term]]:
    """Yield the head and each of its synonyms with every translation that may be used, best first."""
    if languages[1] in entry.no_term or entry.head.status is Status.REJECTED:
        return
    for source in entry.terms[languages[0]]:
        for target in entry.terms.get(languages[1], ()):
            if target.status in USABLE and source.status is not Status.REJECTED:
                yield source.text, target


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, extension: str = "") -> None:
    rows = (
        (source, target.text, target.confidence, target.count)
        for entry in entries
        for source, target in usable_translations(entry, languages)
    )
    write_pair_rows(rows, file, extension[1:])


def write_pair_rows(rows: Iterable[Sequence[Any]], file: TextIO, table: str, extra_columns: Sequence[str] = ()) -> None:
    cells = ((source, target, f"{score:.4f}", str(count), *rest) for source, target, score, count, *rest in rows)
    write_rows([*_HEADER, *extra_columns], cells, file, table, quoted=False)
