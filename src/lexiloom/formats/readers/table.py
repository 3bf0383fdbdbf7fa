"""TSV, CSV and XLSX: a row for each segment and a column for each language."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Offsets, offsets_of
from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch
from lexiloom.formats.cleaning import clean
from lexiloom.formats.columns import clean_cells, column_of, texts_of
from lexiloom.formats.delimited import Grid, Row, Rows
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import NO_TEXT, Cells, Units
from lexiloom.formats.tables import filled_rows, heading_language, read_sheets
from lexiloom.lang.codes import answering

_SAMPLE_ROWS = 200
_TITLE_ROWS = 20
_LABEL_CHARACTERS = 200
_LABEL_RATIO = 3
_ROLES = [
    re.compile(rf"(?:{names})(?:[ _](?:text|segment|sentence|term|string))?", re.IGNORECASE)
    for names in ("source|src|original", "target|tgt|trg|translation|translated")
]
_CODE = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2})?")
_TWO_WORDS = re.compile(r"[^\W\d_] [^\W\d_]")
_IDENTIFIER = re.compile(r"[\W\d_]*|[!-~]*[\d_][!-~]*|[!-~]+\.\w[!-~]*")


class _Layout(NamedTuple):
    columns: dict[int, str]
    """The language of each column that has one."""
    width: int
    header: Row = (0, [])

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self.columns.get(position, "") for position in range(self.width))


class _Sheet(NamedTuple):
    name: str
    sample: list[Row]
    blocks: Iterator[Rows]


def read(reading: Reading) -> Iterator[Batch]:
    sheets = [_sampled(name, blocks) for name, blocks in read_sheets(reading.path, reading.encoding)]
    sheets = [sheet for sheet in sheets if sheet.sample]
    layouts = [_from_header(sheet.sample, reading.wanted) for sheet in sheets]
    if not any(layouts):
        layouts = [_from_order(sheet.sample, reading.wanted) for sheet in sheets]
    if sheets and not any(layouts):
        line, cells = max(sheets[0].sample[:_TITLE_ROWS], key=lambda row: min(2, sum(map(bool, row[1]))))
        found = ", ".join(repr(clean(cell)[:30]) for cell in cells[:6])
        remedy = "put a language code above each column of text"
        remedy += "" if reading.wanted or len(cells) < 2 else ", or name their languages in order, as in -l en,de"
        raise LexiloomError(f"{reading.path}, line {line}: found no two languages among the headings {found}: {remedy}")
    for sheet, layout in zip(sheets, layouts, strict=True):
        if not layout:
            reading.skip(reasons.NO_LANGUAGES, detail=sheet.name)
            continue
        reading.plan(layout.languages)  # they count as found even if no row follows
        for rows in sheet.blocks:
            yield from reading.batch(_units(reading, rows.grid(), layout))


def _sampled(name: str, blocks: Iterator[Rows]) -> _Sheet:
    seen: list[Rows] = []
    sample: list[Row] = []
    while len(sample) < _SAMPLE_ROWS and (rows := next(blocks, None)):
        seen.append(rows)
        sample += islice(filled_rows([rows]), _SAMPLE_ROWS - len(sample))
    return _Sheet(name, sample, chain(seen, blocks))


def _units(reading: Reading, grid: Grid, layout: _Layout) -> Units:
    """Take the rows below the header, but for those that are empty, repeat the header or have too many cells."""
    cells, bounds, widths = Cells(clean_cells(grid.cells)), offsets_of(grid.widths), grid.widths.clip(max=layout.width)
    starts, before = bounds[:-1], offsets_of(cells.sizes)
    sizes = np.diff(before[bounds])
    header_line, header = layout.header[0], clean_cells(column_of(layout.header[1]))
    is_data = (sizes > 0) & (grid.lines > header_line)
    for row in np.flatnonzero(sizes == sum(map(len, header))).tolist():  # files that were joined repeat it
        is_data[row] &= cells.texts[starts[row] : bounds[row + 1]] != header
    for row in np.flatnonzero(is_data & (before[bounds[1:]] > before[starts + widths])).tolist():
        reading.broken(int(grid.lines[row]), f"{grid.widths[row]} cells in a table of {layout.width} columns")
        is_data[row] = False
    starts, widths = starts[is_data], widths[is_data]
    distinct, layout_of = np.unique(widths, return_inverse=True)
    layouts = [(layout.languages[:width], "") for width in distinct.tolist()]
    others = [position for position in range(layout.width) if position not in layout.columns]
    labels = _labels(cells, [np.where(position < widths, starts + position, NO_TEXT) for position in others])
    return Units(cells, layouts, layout_of, starts, grid.lines[is_data], labels)


def _labels(cells: Cells, columns: Sequence[Offsets]) -> list[str]:
    notes = (texts_of(cells.column(places)) for places in columns if cells.sizes[places].any())
    return [" | ".join(filter(None, row))[:_LABEL_CHARACTERS] for row in zip(*notes, strict=True)]


def _from_header(sample: list[Row], wanted: Sequence[str]) -> _Layout | None:
    """Find the row that names the languages. Title rows may stand above it."""
    for index, (_, cells) in enumerate(sample[:_TITLE_ROWS]):
        columns = _named_columns(sample, index, wanted)
        is_data = index > 0 and wanted and not any(answering(tag, wanted) for tag in columns.values())
        if len(set(columns.values())) < 2 or is_data:
            roles = (i for role in _ROLES for i, cell in enumerate(cells) if role.fullmatch(cell.strip()))
            columns = (
                dict(zip(positions, wanted, strict=True)) if len(positions := list(roles)) == len(wanted) == 2 else {}
            )
        if columns:
            # A column of notes may lack its heading.
            return _Layout(columns, max(len(cells), _usual_width(sample[index + 1 :])), sample[index])
    return None


def _named_columns(sample: list[Row], index: int, wanted: Sequence[str]) -> dict[int, str]:
    cells, below = sample[index][1], sample[index + 1 :]
    others = [row for row in sample if row[1] != cells]
    columns = {}
    for position, cell in enumerate(cells):
        if not (tag := heading_language(cell, wanted)):
            continue
        if cell.strip(" .").lower() in ("id", "no") and not _is_indonesian_or_norwegian(below, position, tag in wanted):
            continue
        column = _cells(others, position)
        if not (column and _mostly([cell, *column], _CODE.fullmatch)):  # else the column says each row's language
            columns[position] = tag
    return columns


def _from_order(sample: list[Row], wanted: Sequence[str]) -> _Layout | None:
    """Give the wanted languages to the columns of text in order, if there are just so many."""
    width = _usual_width(sample)
    named = _named_columns(sample, 0, wanted)
    if len({sample[0][1][i].lower() for i, tag in named.items() if answering(tag, wanted)}) == 1:
        return None  # a header that names one language only
    positions = [position for position in range(width) if width <= len(wanted) or _holds_text(sample, position)]
    if len(positions) > len(wanted):
        # Translations take about as many bytes as each other. A much shorter or repetitive column holds labels.
        sizes = {position: len("".join(set(_cells(sample, position))).encode()) for position in positions}
        shortest_text = min(sorted(sizes.values(), reverse=True)[: len(wanted)], default=0)
        positions = [position for position in positions if sizes[position] * _LABEL_RATIO > shortest_text]
    return _Layout(dict(zip(positions, wanted, strict=True)), width) if 0 < len(positions) == len(wanted) else None


def _usual_width(sample: list[Row]) -> int:
    widths = [len(cells) for _, cells in sample if len(cells) > 1] or [1]
    return max(sorted(set(widths)), key=widths.count)


def _cells(rows: list[Row], position: int) -> list[str]:
    return [cell for _, cells in rows if position < len(cells) and (cell := cells[position].strip())]


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell[:200])) for cell in cells) > len(cells)


def _holds_text(rows: list[Row], position: int) -> bool:
    """Tell words from numbers, keys and the occasional comment."""
    cells = _cells(rows, position)
    return (
        2 * len(cells) > len(rows) and not _mostly(cells, _IDENTIFIER.fullmatch) and not _mostly(cells, _CODE.fullmatch)
    )


def _is_indonesian_or_norwegian(rows: list[Row], position: int, is_wanted: bool) -> bool:
    """Tell the languages `id` and `no` from a column of identifiers or numbers."""
    cells = _cells(rows, position)
    return not _mostly(cells, _IDENTIFIER.fullmatch) and (is_wanted or _mostly(cells, _TWO_WORDS.search))
