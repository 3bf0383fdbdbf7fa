"""The export formats, and writing a file in one of them."""

import importlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.entries import Entry, Pair, Term
from lexiloom.formats.outputs import writing
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.pairs import write_pair_rows
from lexiloom.formats.writers.table import TABLE_FORMATS, table_format
from lexiloom.lang.codes import split_languages


class ExportFormat(NamedTuple):
    extensions: tuple[str, ...] = ()
    bilingual: bool = False
    """The format holds the first two languages only."""
    adapts_to: tuple[str, ...] = ()
    """The extensions under which it is written in another way."""
    enforced: bool = False
    """Tools hold translations to it, so unless all is asked for, it gets only what is accepted or trusted."""


FORMATS = {
    "tbx": ExportFormat((".tbx",), enforced=True),
    "tbx3": ExportFormat(enforced=True),
    "xlsx": ExportFormat((".xlsx",)),
    "csv": ExportFormat((".csv",)),
    "tsv": ExportFormat((".tsv",)),
    "jsonl": ExportFormat((".jsonl", ".ndjson")),
    "deepl": ExportFormat(bilingual=True, adapts_to=(".csv",), enforced=True),
    "omegat": ExportFormat((".tab", ".utf8"), bilingual=True, adapts_to=(".tab", ".txt", ".csv"), enforced=True),
    "weblate": ExportFormat((".tbx",), bilingual=True, enforced=True),
    "prompt": ExportFormat(bilingual=True, enforced=True),
    "pairs": ExportFormat((".pairs",), bilingual=True, adapts_to=(".csv", ".xlsx")),
    "terms": ExportFormat((".terms",), adapts_to=(".csv", ".xlsx")),
    "variants": ExportFormat((".variants",), adapts_to=(".csv", ".xlsx")),
}
"""Each is written by the module of the same name. An extension stands for the first format that has it."""


def choose_format(path: StrPath, format: str | None = None) -> str:
    """Return the name of the format asked for or, without one, of the format that the extension stands for."""
    if format is None:
        if named := named_format(path):
            return named
        raise LexiloomError(f"{path}: the extension names no format: add --format with one of {', '.join(FORMATS)}")
    if (name := format.lower()) not in FORMATS:
        raise LexiloomError(f"there is no format called {format!r}: choose one of {', '.join(FORMATS)}")
    if named_format(path) == "xlsx" and ".xlsx" not in (*FORMATS[name].extensions, *FORMATS[name].adapts_to):
        raise LexiloomError(f"{path}: {name} is text, which Excel would not open under that name: give it another")
    return name


def named_format(path: StrPath) -> str | None:
    extension = plain_suffix(Path(path))
    return next((name for name, known in FORMATS.items() if extension in known.extensions), None)


def write_entries(
    entries: Iterable[Entry],
    path: StrPath,
    languages: Sequence[str],
    format: str | None = None,
    inputs: Iterable[StrPath] = (),
) -> None:
    """Write entries, each headed by a term of `languages[0]`, to a file that must not be one of `inputs`."""
    format, languages = choose_format(path, format), split_languages(languages)
    if FORMATS[format].bilingual and len(languages) < 2:
        raise LexiloomError(f"the {format} format needs a source and a target language: name both, as in -l en,de")
    writer = importlib.import_module(f"{__package__}.{format}")
    options = {"extension": suffix} if (suffix := plain_suffix(Path(path))) in FORMATS[format].adapts_to else {}
    with writing(path, inputs) as file:
        writer.write(entries, languages, file, **options)


def write_pairs(
    rows: Iterable[Sequence[Any]], path: StrPath, inputs: Iterable[StrPath] = (), extra_columns: Sequence[str] = ()
) -> None:
    """Write the `pairs` format. A row is a `Pair`, or its four values and one more for each of `extra_columns`."""
    with writing(path, inputs) as file:
        write_pair_rows(rows, file, table_format(path), extra_columns)


def translations_format(path: StrPath, format: str | None = None) -> str:
    """Go by the extension, except that a table, and whatever names no format, holds `pairs`."""
    return choose_format(path, format) if format or named_format(path) not in (None, *TABLE_FORMATS) else "pairs"


def write_translations(
    found: Mapping[str, Sequence[Pair]],
    path: StrPath,
    languages: Sequence[str],
    format: str | None = None,
    inputs: Iterable[StrPath] = (),
) -> None:
    """Write the translations of each term in any format."""
    source, target = languages
    entries = (
        Entry(
            {
                source: [Term(term, sum(pair.count for pair in pairs))],
                target: [Term(pair.target, pair.count, pair.score) for pair in pairs],
            }
        )
        for term, pairs in found.items()
        if pairs
    )
    write_entries(entries, path, languages, translations_format(path, format), inputs)
