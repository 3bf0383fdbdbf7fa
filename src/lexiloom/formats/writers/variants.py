"""The first language's acronyms, spelling variants and proposed synonyms: a row for each pair."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from lexiloom.formats.entries import ACRONYM, FULL_FORM, SPELLING, SYNONYM, USABLE, Entry
from lexiloom.formats.writers.rows import write_rows
from lexiloom.lang.folding import spelling_key


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, extension: str = "") -> None:
    rows: dict[frozenset[str], tuple[str, str, str]] = {}
    for entry in entries:
        for row in _rows(entry, languages[0]) if entry.head.status in USABLE else ():
            rows.setdefault(frozenset(row[:2]), row)
    write_rows(["term", "variant", "kind"], rows.values(), file, extension[1:], quoted=False)


def _rows(entry: Entry, language: str) -> Iterator[tuple[str, str, str]]:
    """What was found, and then what a person has merged or typed."""
    head, *others = entry.terms[language]
    ruled_out = {term.text for term in others if term.status not in USABLE}
    for term in entry.terms[language]:
        for text, kind in term.found.variants:
            if ruled_out.isdisjoint((term.text, text)):
                yield (text, term.text, ACRONYM) if kind == FULL_FORM else (term.text, text, kind)
    for term in others:
        if term.status in USABLE:
            yield head.text, term.text, SPELLING if spelling_key(term.text) == spelling_key(head.text) else SYNONYM
