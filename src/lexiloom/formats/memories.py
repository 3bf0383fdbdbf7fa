"""Segments as a TMX or TSV file."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath, writing
from lexiloom.formats.batches import Batch
from lexiloom.formats.columns import cells_of
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.xml import escape

_TMX_START = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
  <header creationtool="Lexiloom" creationtoolversion="{version}" segtype="sentence" o-tmf="Lexiloom" adminlang="en" \
srclang="{source}" datatype="plaintext"/>
  <body>
"""


def write_batches(
    batches: Iterable[Batch],
    path: StrPath,
    languages: Sequence[str] | None = None,
    format: str | None = None,
    inputs: Iterable[StrPath] = (),
) -> None:
    """Write `languages`, or all that occur, in the format that the suffix names. A `.gz` file is gzipped."""
    path = Path(path)
    write = _WRITERS[choose_format(path, format)]
    with writing(path, inputs) as file:
        write(batches, languages, file.buffer)


def choose_format(path: Path, format: str | None = None) -> str:
    """Return `tmx` or `tsv`. A name without a suffix, such as /dev/stdout, gets TSV."""
    name = (format or plain_suffix(path)[1:] or "tsv").lower()
    if name not in _WRITERS:
        raise LexiloomError(f"cannot write {path} as {name}: end the name in .tmx or .tsv, or give --format tmx or tsv")
    return name


def _write_tmx(batches: Iterable[Batch], languages: Sequence[str] | None, file: BinaryIO) -> None:
    batches = iter(batches)
    first = next(batches, None)
    source = next(iter(languages or (first.texts if first else ())), "*all*")
    file.write(_TMX_START.format(version=version("lexiloom"), source=escape(source)).encode())
    for batch in chain([first] if first else [], batches):
        file.write(_units(batch, languages, source))
    file.write(b"  </body>\n</tmx>\n")


def _units(batch: Batch, languages: Sequence[str] | None, source: str) -> bytes:
    starts = [b"    <tu>\n" if text else b'    <tu srclang="*all*">\n' for text in cells_of(batch.column(source))]
    notes, ends = _elements(batch.labels, "<note>", "</note>"), [b"    </tu>\n"] * len(batch)
    variants = {
        language: _elements(column, f'<tuv xml:lang="{escape(language)}"><seg>', "</seg></tuv>")
        for language, column in batch.texts.items()
    }
    parts = {
        order: [starts, notes, *(variants[language] for language in languages or order if language in variants), ends]
        for order in set(batch.orders)
    }
    return b"".join([part[row] for row, order in enumerate(batch.orders) for part in parts[order]])


def _elements(column: bytes, start: str, end: str) -> list[bytes]:
    """Return a line of XML for each text, and nothing for an empty one."""
    before, after = f"      {start}".encode(), f"{end}\n".encode()
    for character in '&<>"':
        column = column.replace(character.encode(), escape(character).encode())
    return [text and before + text + after for text in cells_of(column)]


def _write_tsv(batches: Iterable[Batch], languages: Sequence[str] | None, file: BinaryIO) -> None:
    """The header names every language, so without `languages` the rows wait in a temporary file until all are seen."""
    if languages:
        file.write("\t".join(languages).encode() + b"\n")
        file.writelines(_rows(batch, languages) for batch in batches)
        return
    columns: dict[str, None] = {}
    written = []
    with tempfile.TemporaryFile() as rows:
        for batch in batches:
            columns |= dict.fromkeys(batch.texts)
            written.append((rows.write(_rows(batch, columns)), len(columns)))
        rows.seek(0)
        file.write("\t".join(columns).encode() + b"\n" if columns else b"")
        for size, width in written:
            file.write(rows.read(size).replace(b"\n", b"\t" * (len(columns) - width) + b"\n"))


def _rows(batch: Batch, languages: Iterable[str]) -> bytes:
    rows = zip(*(cells_of(batch.column(language)) for language in languages), strict=True)
    return b"\n".join([*map(b"\t".join, rows), b""])


_WRITERS: dict[str, Callable[[Iterable[Batch], Sequence[str] | None, BinaryIO], None]] = {
    "tmx": _write_tmx,
    "tsv": _write_tsv,
}
