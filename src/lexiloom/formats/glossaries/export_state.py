"""Whether a file is one of our exports, and holds work that replacing it would lose."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import islice, zip_longest
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import read_head, read_lines
from lexiloom.formats.delimited import Row
from lexiloom.formats.glossaries.columns import TITLE_ROWS, read_header
from lexiloom.formats.glossaries.edits import restored
from lexiloom.formats.tables import WORKBOOK_SUFFIXES, read_tables
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers import checksums
from lexiloom.formats.writers.sheet import ORIGINAL, is_figure, original_row


class ExportState(Enum):
    FOREIGN = auto()
    """Neither a table with the column `as exported`, nor TBX or JSONL with a checksum."""
    UNTOUCHED = auto()
    """Saving a table again, sorting it and deleting rows or columns do not count."""
    EDITED = auto()
    EXTENDED = auto()
    """It has columns or sheets of the user's own, which `import` does not take."""
    REWRITTEN = auto()
    """TBX or JSONL that was edited. It does not show where, so `import` may miss an edit, as to a candidate's text."""


def export_state(path: Path) -> ExportState:
    """One of our exports that cannot be read to its end counts as edited, and any other such file as foreign."""
    if_unreadable = ExportState.FOREIGN
    try:
        head = "" if plain_suffix(path) in WORKBOOK_SUFFIXES else read_head(path).lstrip("\ufeff")
        if is_untouched := _checksum_test(head):
            if_unreadable = ExportState.REWRITTEN
            return ExportState.UNTOUCHED if is_untouched(read_lines(path)) else ExportState.REWRITTEN
        if _has_our_heading(head):
            if_unreadable = ExportState.EDITED
        elif plain_suffix(path) not in WORKBOOK_SUFFIXES:
            return ExportState.FOREIGN
        states = [_table_state(table.rows) for table in read_tables(path)]
    except (LexiloomError, OSError):
        return if_unreadable
    if all(state in (None, ExportState.FOREIGN) for state in states):
        return ExportState.FOREIGN
    if ExportState.EXTENDED in states or ExportState.FOREIGN in states:
        return ExportState.EXTENDED
    return ExportState.EDITED if ExportState.EDITED in states else ExportState.UNTOUCHED


def _checksum_test(head: str) -> Callable[[Iterable[str]], bool] | None:
    if head.startswith("<") and checksums.XML_NOTICE in head:
        return checksums.is_xml_untouched
    is_json = head.lstrip().startswith("{") and all(f'"{key}"' in head for key in ("terms", checksums.JSON_KEY))
    return checksums.is_json_untouched if is_json else None


def _has_our_heading(text: str) -> bool:
    return any(ORIGINAL in line for line in text.split("\n", TITLE_ROWS)[:TITLE_ROWS])


def _table_state(rows: Iterator[Row]) -> ExportState | None:
    """Return None for a sheet that is empty."""
    state = None
    for _, cells in islice(rows, TITLE_ROWS):
        if ORIGINAL in (headings := list(map(clean, cells))):
            return _state_of_rows(headings, rows)
        state = ExportState.FOREIGN
    return state


def _state_of_rows(headings: Sequence[str], rows: Iterator[Row]) -> ExportState:
    state, read, last = ExportState.UNTOUCHED, read_header(headings, ()), headings.index(ORIGINAL)
    for _, cells in rows:
        original = (original_row(cells[last]) if last < len(cells) else None) or {}
        for at, (heading, cell) in enumerate(zip_longest(headings, cells, fillvalue="")):
            if cell == (was := original.get(heading, "")) or at == last:
                continue
            if heading not in original and at not in read and original:
                if cell.strip():
                    return ExportState.EXTENDED
            elif not is_figure(heading) and restored(clean(cell), clean(was)) != clean(was):
                state = ExportState.EDITED
    return state
