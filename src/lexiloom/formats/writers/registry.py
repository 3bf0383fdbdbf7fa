"""The export formats, and writing a file in one of them."""

import importlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath, writing
from lexiloom.formats.entries import Entry
from lexiloom.formats.writers import pairs


class Format(NamedTuple):
    extensions: tuple[str, ...] = ()
    bilingual: bool = False
    """The format holds the first two languages only."""


FORMATS = {
    "tbx": Format((".tbx",)),
    "tbx3": Format(),
    "xlsx": Format((".xlsx",)),
    "csv": Format((".csv",)),
    "tsv": Format((".tsv",)),
    "jsonl": Format((".jsonl", ".ndjson")),
    "deepl": Format(bilingual=True),
    "omegat": Format((".tab", ".utf8"), bilingual=True),
    "pairs": Format((".pairs",), bilingual=True),
}
"""Each is written by the module of the same name."""


def choose_format(path: StrPath, format: str | None = None) -> str:
    """Return the name of the format asked for or, without one, of the format that the extension stands for."""
    if format is None:
        extension = Path(Path(path).name.lower().removesuffix(".gz")).suffix
        for name, known in FORMATS.items():
            if extension in known.extensions:
                return name
        raise LexiloomError(f"{path}: the extension names no format: add --format with one of {', '.join(FORMATS)}")
    if format.lower() not in FORMATS:
        raise LexiloomError(f"there is no format called {format!r}: choose one of {', '.join(FORMATS)}")
    return format.lower()


def write_entries(
    entries: Iterable[Entry],
    path: StrPath,
    languages: Sequence[str],
    format: str | None = None,
    inputs: Iterable[StrPath] = (),
) -> None:
    """Write entries, each headed by a term of `languages[0]`, to a file that must not be one of `inputs`."""
    format = choose_format(path, format)
    if FORMATS[format].bilingual and len(languages) < 2:
        raise LexiloomError(f"the {format} format needs a source and a target language: name both, as in -l en,de")
    writer = importlib.import_module(f"{__package__}.{format}")
    with writing(path, inputs) as file:
        writer.write(entries, languages, file)


def write_pairs(
    rows: Iterable[Sequence[Any]], path: StrPath, inputs: Iterable[StrPath] = (), extra_columns: Sequence[str] = ()
) -> None:
    """Write the `pairs` format. A row is a `Pair`, or its four values and one more for each of `extra_columns`."""
    with writing(path, inputs) as file:
        pairs.write_rows(rows, file, extra_columns)
