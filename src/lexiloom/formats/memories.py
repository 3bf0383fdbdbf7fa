"""Segments as a TMX or TSV file."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import TextIO

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath, writing
from lexiloom.formats.decoding import clean, plain_suffix
from lexiloom.formats.segments import Segment
from lexiloom.formats.xml import escape

_TMX_START = """<?xml version="1.0" encoding="UTF-8"?>
<tmx version="1.4">
  <header creationtool="Lexiloom" creationtoolversion="{version}" segtype="sentence" o-tmf="Lexiloom" adminlang="en" \
srclang="{source}" datatype="plaintext"/>
  <body>
"""


def write_segments(
    segments: Iterable[Segment],
    path: StrPath,
    languages: Sequence[str] | None = None,
    format: str | None = None,
    inputs: Iterable[StrPath] = (),
) -> None:
    """Write `languages`, or all that occur, in the format that the suffix names. A `.gz` file is gzipped."""
    path = Path(path)
    write = _WRITERS[choose_format(path, format)]
    with writing(path, inputs) as file:
        write(segments, languages, file)


def choose_format(path: Path, format: str | None = None) -> str:
    """Return `tmx` or `tsv`. A name without a suffix, such as /dev/stdout, gets TSV."""
    name = (format or plain_suffix(path)[1:] or "tsv").lower()
    if name not in _WRITERS:
        raise LexiloomError(f"cannot write {path} as {name}: end the name in .tmx or .tsv, or give --format tmx or tsv")
    return name


def _write_tmx(segments: Iterable[Segment], languages: Sequence[str] | None, file: TextIO) -> None:
    segments = iter(segments)
    first = next(segments, None)
    source = next(iter(languages or (first.texts if first else ())), "*all*")
    file.write(_TMX_START.format(version=version("lexiloom"), source=escape(source)))
    for texts, _, _, label in chain([first] if first else [], segments):
        variants = "".join(
            f'      <tuv xml:lang="{escape(language)}"><seg>{escape(clean(texts[language]))}</seg></tuv>\n'
            for language in languages or texts
            if language in texts
        )
        note = label and f"      <note>{escape(clean(label))}</note>\n"
        start = "<tu>" if source in texts else '<tu srclang="*all*">'
        file.write(f"    {start}\n{note}{variants}    </tu>\n")
    file.write("  </body>\n</tmx>\n")


def _write_tsv(segments: Iterable[Segment], languages: Sequence[str] | None, file: TextIO) -> None:
    """The header names every language, so without `languages` the rows wait in a temporary file until all are seen."""
    if languages:
        file.write("\t".join(languages) + "\n")
        file.writelines(_row(segment, languages) for segment in segments)
        return
    columns: dict[str, object] = {}
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as rows:
        for segment in segments:
            columns.update(segment.texts)
            rows.write(_row(segment, columns))
        rows.seek(0)
        file.write("\t".join(columns) + "\n" if columns else "")
        file.writelines(row[:-1] + "\t" * (len(columns) - 1 - row.count("\t")) + "\n" for row in rows)


def _row(segment: Segment, languages: Iterable[str]) -> str:
    return "\t".join([clean(segment.texts.get(language, "")) for language in languages]) + "\n"


_WRITERS: dict[str, Callable[[Iterable[Segment], Sequence[str] | None, TextIO], None]] = {
    "tmx": _write_tmx,
    "tsv": _write_tsv,
}
