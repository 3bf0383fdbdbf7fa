"""Whether a file is one of our tables, and holds work that replacing it would lose."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice, zip_longest
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import read_head
from lexiloom.formats.delimited import Row
from lexiloom.formats.glossaries.columns import TITLE_ROWS, read_header
from lexiloom.formats.glossaries.edits import restored
from lexiloom.formats.tables import WORKBOOK_SUFFIXES, read_tables
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.sheet import ORIGINAL, is_figure, original_row


class SheetState(Enum):
    FOREIGN = auto()
    """Not a table with the column `as exported`."""
    UNTOUCHED = auto()
    """Saving it again, sorting it and deleting rows or columns do not count."""
    EDITED = auto()
    EXTENDED = auto()
    """It has columns or sheets of the user's own, which `import` does not take."""


def sheet_state(path: Path) -> SheetState:
    """One of our tables that cannot be read to its end counts as edited, and any other such file as foreign."""
    is_ours = is_edited = is_extended = False
    try:
        if plain_suffix(path) not in WORKBOOK_SUFFIXES and not (is_ours := _has_our_heading(read_head(path))):
            return SheetState.FOREIGN
        states = [_table_state(table.rows) for table in read_tables(path)]
        is_ours = any(state not in (None, SheetState.FOREIGN) for state in states)
        is_extended = SheetState.EXTENDED in states or SheetState.FOREIGN in states
        is_edited = SheetState.EDITED in states
    except (LexiloomError, OSError):
        is_edited = True
    if not is_ours:
        return SheetState.FOREIGN
    return SheetState.EXTENDED if is_extended else SheetState.EDITED if is_edited else SheetState.UNTOUCHED


def _has_our_heading(text: str) -> bool:
    return any(ORIGINAL in line for line in text.split("\n", TITLE_ROWS)[:TITLE_ROWS])


def _table_state(rows: Iterator[Row]) -> SheetState | None:
    """Return None for a sheet that is empty."""
    state = None
    for _, cells in islice(rows, TITLE_ROWS):
        if ORIGINAL in (headings := list(map(clean, cells))):
            return _state_of_rows(headings, rows)
        state = SheetState.FOREIGN
    return state


def _state_of_rows(headings: Sequence[str], rows: Iterator[Row]) -> SheetState:
    state, read, last = SheetState.UNTOUCHED, read_header(headings, ()), headings.index(ORIGINAL)
    for _, cells in rows:
        original = (original_row(cells[last]) if last < len(cells) else None) or {}
        for at, (heading, cell) in enumerate(zip_longest(headings, cells, fillvalue="")):
            if cell == (was := original.get(heading, "")) or at == last:
                continue
            if heading not in original and at not in read and original:
                if cell.strip():
                    return SheetState.EXTENDED
            elif not is_figure(heading) and restored(clean(cell), clean(was)) != clean(was):
                state = SheetState.EDITED
    return state
