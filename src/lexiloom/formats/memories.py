"""Segments as a TMX file or a table."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from lexiloom import __version__
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.batches import Batch
from lexiloom.formats.columns import cells_of, texts_of
from lexiloom.formats.outputs import writing
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.guard import guard_column
from lexiloom.formats.writers.rows import write_rows
from lexiloom.formats.writers.table import TABLE_FORMATS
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
    format = choose_format(Path(path), format)
    with writing(path, inputs) as file:
        if format == "tmx":
            _write_tmx(batches, languages, file.buffer)
            return
        with _with_languages(batches, languages) as (header, all_batches):
            if format == "tsv":  # whole columns at a time, since a corpus has millions of rows
                file.buffer.write("\t".join(header).encode() + b"\n" if header else b"")
                file.buffer.writelines(_tsv_rows(batch, header) for batch in all_batches)
            else:
                columns = ([texts_of(batch.column(language)) for language in header] for batch in all_batches)
                write_rows(header, (row for texts in columns for row in zip(*texts, strict=True)), file, format)


def choose_format(path: Path, format: str | None = None) -> str:
    """Return `tmx` or a table's format. A name without a suffix, such as /dev/stdout, gets TSV."""
    name = (format or plain_suffix(path)[1:] or "tsv").lower()
    if name not in ("tmx", *TABLE_FORMATS):
        raise LexiloomError(f"cannot write {path} as {name}: name it .tmx, .tsv, .csv or .xlsx, or give --format")
    return name


def _write_tmx(batches: Iterable[Batch], languages: Sequence[str] | None, file: BinaryIO) -> None:
    batches = iter(batches)
    first = next(batches, None)
    source = next(iter(languages or (first.texts if first else ())), "*all*")
    file.write(_TMX_START.format(version=__version__, source=escape(source)).encode())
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


@contextmanager
def _with_languages(
    batches: Iterable[Batch], languages: Sequence[str] | None
) -> Iterator[tuple[Sequence[str], Iterable[Batch]]]:
    """A header names every language, so without `languages` the batches wait in a temporary file until all are seen."""
    if languages:
        yield languages, batches
        return
    found: dict[str, None] = {}
    with tempfile.TemporaryFile() as file:
        count = 0
        for batch in batches:
            found |= dict.fromkeys(batch.texts)
            pickle.dump(batch, file, pickle.HIGHEST_PROTOCOL)
            count += 1
        file.seek(0)
        yield list(found), (pickle.load(file) for _ in range(count))


def _tsv_rows(batch: Batch, languages: Iterable[str]) -> bytes:
    rows = zip(*(cells_of(guard_column(batch.column(language))) for language in languages), strict=True)
    return b"\n".join([*map(b"\t".join, rows), b""])
