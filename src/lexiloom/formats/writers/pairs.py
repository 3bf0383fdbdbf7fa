"""Unquoted TSV of source, target, score and count: sources in rank order, each one's targets best first."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from lexiloom.formats.entries import USABLE, Entry, Pair, Term, printable


def usable_translations(entry: Entry, languages: Sequence[str]) -> Iterator[tuple[str, Term]]:
    """Yield the head and each of its synonyms with every translation that may be used, best first."""
    for source in entry.terms[languages[0]]:
        for target in entry.terms.get(languages[1], ()):
            if target.status in USABLE:
                yield source.text, target


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    rows = (
        (source, target.text, target.confidence, target.count)
        for entry in entries
        for source, target in usable_translations(entry, languages)
    )
    write_rows(rows, file)


def write_rows(rows: Iterable[Sequence[Any]], file: TextIO, extra_columns: Sequence[str] = ()) -> None:
    file.write("\t".join([*Pair._fields, *extra_columns]) + "\n")
    for source, target, score, count, *extra in rows:
        rest = "".join([f"\t{printable(str(cell))}" for cell in extra]) if extra else ""
        file.write(f"{printable(source)}\t{printable(target)}\t{score:.4f}\t{count}{rest}\n")
