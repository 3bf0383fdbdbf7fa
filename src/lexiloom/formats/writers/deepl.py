"""A DeepL glossary in TSV or CSV. DeepL refuses a whole file for one bad entry, so such entries are left out."""

import csv
import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.entries import Entry, printable, visible
from lexiloom.formats.writers.pairs import usable_translations
from lexiloom.lang.codes import base_language

MAX_TERM_BYTES, MAX_BYTES = 1024, 10 << 20
LANGUAGES = "ar bg cs da de el en es et fi fr he hu id it ja ko lt lv nb nl pl pt ro ru sk sl sv tr uk vi zh"
"""Those with glossaries in DeepL's API documentation. The list grows, so another language gets only a warning."""
_logger = logging.getLogger("lexiloom")


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, extension: str = "") -> None:
    for language in languages[:2]:
        if base_language(language) not in LANGUAGES.split():
            _logger.warning("DeepL may refuse this file: it is not known to take glossaries in %s", language)
    size, commas = 0, csv.writer(file, lineterminator="\n")
    for number, pair in _pairs(entries, languages):
        line = "\t".join(pair) + "\n"
        written = commas.writerow(pair) if extension == ".csv" else file.write(line)
        size += len(line.encode()) + written - len(line)  # with the quotes of CSV
        if size > MAX_BYTES:
            raise LexiloomError(f"DeepL takes glossaries of up to {MAX_BYTES >> 20} MiB: add --top {number}")


def _pairs(entries: Iterable[Entry], languages: Sequence[str]) -> Iterator[tuple[int, tuple[str, str]]]:
    """Yield each source once, with its best target, after the number of entries before it."""
    written: set[str] = set()
    for number, entry in enumerate(entries):
        for text, translation in usable_translations(entry, languages):
            source, target = (visible(printable(term).strip()).strip() for term in (text, translation.text))
            if source in written:
                continue
            if all(0 < len(term.encode()) <= MAX_TERM_BYTES for term in (source, target)):
                written.add(source)
                yield number, (source, target)
            else:
                _logger.warning(
                    "Left out a translation of %r: DeepL takes terms of 1 to %d bytes", text[:40], MAX_TERM_BYTES
                )
