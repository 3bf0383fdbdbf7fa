"""Reading a glossary of any format."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.glossaries import table, tbx
from lexiloom.formats.glossaries.fields import Item
from lexiloom.formats.tables import WORKBOOK_SUFFIXES
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.xml import root_name

_TABLE_SUFFIXES = (".tsv", ".csv", ".txt", ".tab", ".utf8", ".pairs", "", *WORKBOOK_SUFFIXES)


def read_glossary(
    path: Path, wanted: Sequence[str], name_languages: table.NameLanguages, encoding: str | None = None
) -> Iterator[Item]:
    """Yield the entries of a file. Languages that answer to a `wanted` one get its code."""
    suffix = plain_suffix(path)
    if suffix == ".tbx" or (root_name(path) or "").lower() in ("martif", "tbx"):
        return tbx.read(path, wanted, encoding)
    if suffix in _TABLE_SUFFIXES:
        return table.read(path, wanted, encoding, name_languages)
    raise LexiloomError(f"{path} is not in a format that can be imported: give TBX, XLSX, CSV, TSV or OmegaT text")
