"""A DeepL glossary in TSV. DeepL refuses a whole file for one bad entry, so such entries are left out."""

import logging
from collections.abc import Iterable, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry, printable
from lexiloom.formats.writers.pairs import usable_translations

MAX_TERM_BYTES = 1024


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    written: set[str] = set()
    for entry in entries:
        for text, translation in usable_translations(entry, languages):
            source, target = printable(text).strip(), printable(translation.text).strip()
            if source in written:
                continue
            if all(0 < len(term.encode()) <= MAX_TERM_BYTES for term in (source, target)):
                written.add(source)
                file.write(f"{source}\t{target}\n")
            else:
                logging.getLogger("lexiloom").warning(
                    "Left out a translation of %r: DeepL takes terms of 1 to %d bytes", source[:40], MAX_TERM_BYTES
                )
