"""Writing any table to a file that a user has named."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lexiloom.core.files import StrPath
from lexiloom.formats.outputs import writing
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.heading import Cell, Heading
from lexiloom.formats.writers.rows import write_rows

TABLE_FORMATS = ("tsv", "csv", "xlsx")


def table_format(path: StrPath) -> str:
    """Return `csv` or `xlsx` if that is the extension, and otherwise `tsv`."""
    extension = plain_suffix(Path(path))[1:]
    return extension if extension in TABLE_FORMATS else "tsv"


def write_table(
    header: Sequence[str | Heading],
    rows: Iterable[Sequence[Cell]],
    path: StrPath,
    inputs: Iterable[StrPath] = (),
    format: str | None = None,
    *,
    quoted: bool = True,
) -> None:
    """Stream rows to a file that is none of `inputs`, in one of `TABLE_FORMATS`: by default, that of the extension.

    Without `quoted`, quotes in TSV are ordinary characters, as tools that split at tabs expect.
    """
    with writing(path, inputs) as file:
        write_rows(header, rows, file, format or table_format(path), quoted=quoted)
