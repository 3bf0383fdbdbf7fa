"""A Word document that is mostly a table with a column for each language, as translators deliver for review."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.batches import Batch, in_lists
from lexiloom.formats.delimited import ListedRows
from lexiloom.formats.readers import docx, table
from lexiloom.formats.readers.headings import TITLE_ROWS
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.tables import heading_language
from lexiloom.lang.codes import ALSO_HEADINGS

_LONGEST_HEADING = 60
_ROLES = {"source", "target"}


def read(reading: Reading) -> Iterator[Batch]:
    """The tables are read as one, since a header often stands over the first alone. A row is cited by its number."""
    rows, _ = docx.read_rows(reading.path)
    return table.read_rows(reading, [("tables", map(ListedRows, in_lists(enumerate(rows, 1))))])


def is_bilingual(path: Path, by_roles: bool) -> bool:
    """With `by_roles`, the headings Source and Target count as well as the names of languages."""
    try:
        rows, outside = docx.read_rows(path)
    except (LexiloomError, OSError):
        return False  # reading it as a document will say what is wrong
    inside = sum(len(cell) for row in rows for cell in row)
    return inside > outside and any(_is_header(row, by_roles) for row in rows[:TITLE_ROWS])


def _is_header(row: Sequence[str], by_roles: bool) -> bool:
    cells = [cell for cell in row if len(cell) <= _LONGEST_HEADING and cell.strip(".").lower() not in ALSO_HEADINGS]
    languages, first_words = set(map(heading_language, cells)), {cell.lower().partition(" ")[0] for cell in cells}
    return len(languages - {None}) > 1 or (by_roles and first_words >= _ROLES)
