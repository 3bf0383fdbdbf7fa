"""A table of source, target, score and count: sources in rank order, each one's targets best first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from lexiloom.formats.entries import USABLE, Entry, Status, Term
from lexiloom.formats.writers.heading import Heading
from lexiloom.formats.writers.origins import origin_cells, origin_columns
from lexiloom.formats.writers.rows import write_rows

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
    extra, entries = origin_columns(entries)
    write_pair_rows(_rows(entries, languages, bool(extra)), file, extension[1:], extra)


def _rows(entries: Iterable[Entry], languages: Sequence[str], has_origins: bool) -> Iterator[Sequence[Any]]:
    for entry in entries:
        pairs = [
            (source, term.text, term.confidence, term.count) for source, term in usable_translations(entry, languages)
        ]
        if has_origins:  # a document's term is listed with its count there, even if it is still to be translated
            rows = [pair[:3] for pair in pairs] or [(entry.head.text, "", 0)]
            yield from ((*row, entry.head.count, *origin_cells(entry)) for row in rows)
        else:
            yield from pairs


def write_pair_rows(rows: Iterable[Sequence[Any]], file: TextIO, table: str, extra_columns: Sequence[str] = ()) -> None:
    cells = ((source, target, f"{score:.4f}", str(count), *rest) for source, target, score, count, *rest in rows)
    write_rows([*_HEADER, *extra_columns], cells, file, table, quoted=False)
