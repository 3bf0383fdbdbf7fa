"""An OmegaT glossary: source, target and comment, with no header."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry, Status, printable
from lexiloom.formats.writers.pairs import usable_translations

NEVER = "never: "
"""Starts the part of a comment that names a forbidden translation."""
UNREVIEWED = "unreviewed"


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, extension: str = "") -> None:
    if extension == ".csv":
        file.write("\ufeff")
        csv.writer(file).writerows(_rows(entries, languages))
        return
    if extension:
        # OmegaT guesses the encoding of all but .utf8, and the mark settles it. On a line of its own, it does no harm
        # in tools that would take it for a letter.
        file.write("\ufeff# -*- coding: utf-8 -*-\n")
    file.writelines("\t".join(row) + "\n" for row in _rows(entries, languages))


def _rows(entries: Iterable[Entry], languages: Sequence[str]) -> Iterator[list[str]]:
    for entry in entries:
        head = entry.head.details
        warnings = [NEVER + term.text for term in entry.terms.get(languages[1], ()) if term.status is Status.FORBIDDEN]
        for text, translation in usable_translations(entry, languages):
            source, target = printable(text), printable(translation.text)
            if source.startswith("#"):
                source = f" {source}"  # OmegaT skips a line that starts with #
            mark = UNREVIEWED if translation.status is Status.CANDIDATE else ""
            comment = "; ".join(filter(None, [mark, head.definition, head.note, translation.details.note, *warnings]))
            yield [source, target, printable(comment)] if comment else [source, target]
