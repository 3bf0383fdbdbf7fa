"""Reading a glossary of any format."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.glossaries import jsonl, table, tbx
from lexiloom.formats.glossaries.fields import Item, NameLanguages, Request
from lexiloom.formats.glossaries.marks import meanings_of
from lexiloom.formats.tables import WORKBOOK_SUFFIXES
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.xml import root_name

TABLE_SUFFIXES = (".tsv", ".csv", ".txt", ".tab", ".utf8", ".pairs", "", *WORKBOOK_SUFFIXES)


def read_glossary(
    path: Path,
    wanted: Sequence[str],
    name_languages: NameLanguages,
    encoding: str | None = None,
    *,
    named: Sequence[str] = (),
    marks: Mapping[str, str] | None = None,
) -> Iterator[Item]:
    """Yield the entries of a file. Languages that answer to a `wanted` one get its code.

    `named` are the languages that the user gave for a table's columns, and `marks` the statuses for marks that would
    not be understood. Such a mark is reported after the last entry, so use none before then.
    """
    suffix, request = plain_suffix(path), Request(wanted, named, name_languages, encoding, meanings_of(marks or {}))
    if suffix == ".tbx" or (root_name(path) or "").lower() in ("martif", "tbx", "mtf"):
        return tbx.read(path, request)
    if suffix in (".jsonl", ".ndjson"):
        return jsonl.read(path, request)
    if suffix in TABLE_SUFFIXES:
        return table.read(path, request)
    raise LexiloomError(
        f"{path} is not in a format that can be imported: give TBX, MultiTerm XML, XLSX, CSV, TSV, JSONL or OmegaT text"
    )
