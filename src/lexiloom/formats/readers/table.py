"""Tables and workbooks: a row for each segment and a column for each language."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Offsets, offsets_of
from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch
from lexiloom.formats.cleaning import clean
from lexiloom.formats.columns import clean_cells, column_of, texts_of
from lexiloom.formats.delimited import FlatRows, Row, Rows
from lexiloom.formats.readers.headings import TITLE_ROWS, NamedColumns, from_header, from_order
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import NO_TEXT, TextPool, TranslationUnits
from lexiloom.formats.tables import filled_rows, read_sheets
from lexiloom.formats.writers.guard import unguard_column

_SAMPLE_ROWS = 200
_LABEL_CHARACTERS = 200


class _Sheet(NamedTuple):
    name: str
    sample: list[Row]
    blocks: Iterator[Rows]


def read(reading: Reading) -> Iterator[Batch]:
    return read_rows(reading, read_sheets(reading.path, reading.encoding))


def read_rows(reading: Reading, named_sheets: Iterable[tuple[str, Iterator[Rows]]]) -> Iterator[Batch]:
    sheets = [_sampled(name, blocks) for name, blocks in named_sheets]
    sheets = [sheet for sheet in sheets if sheet.sample]
    layouts = [from_header(sheet.sample, reading) for sheet in sheets]
    if not any(layouts):
        layouts = [from_order(sheet.sample, reading.wanted) for sheet in sheets]
    if sheets and not any(layouts):
        line, cells = max(sheets[0].sample[:TITLE_ROWS], key=lambda row: min(2, sum(map(bool, row[1]))))
        found = ", ".join(repr(clean(cell)[:30]) for cell in cells[:6])
        remedy = "put a language code above each column of text"
        remedy += "" if reading.wanted or len(cells) < 2 else ", or name their languages in order, as in -l en,de"
        sought = reading.options.only_language or "two languages"
        raise LexiloomError(f"{reading.path}, line {line}: found no {sought} among the headings {found}: {remedy}")
    for sheet, layout in zip(sheets, layouts, strict=True):
        if not layout:
            reading.skip(reasons.NO_LANGUAGES, detail=sheet.name)
            continue
        plan = reading.plan(layout.languages)  # they count as found even if no row follows
        if len(plan) > 1:  # so that a row that stops short takes no other variant
            layout = layout.without({i for i, tag in layout.named.items() if reading.key(tag)} - {i for _, i in plan})
        for rows in sheet.blocks:
            grid = rows.grid()
            if not sheet.name:
                grid = grid._replace(cells=unguard_column(grid.cells))
            yield from reading.batch(_units(reading, grid, layout))


def _sampled(name: str, blocks: Iterator[Rows]) -> _Sheet:
    seen: list[Rows] = []
    sample: list[Row] = []
    while len(sample) < _SAMPLE_ROWS and (rows := next(blocks, None)):
        seen.append(rows)
        sample += islice(filled_rows([rows]), _SAMPLE_ROWS - len(sample))
    return _Sheet(name, sample, chain(seen, blocks))


def _units(reading: Reading, grid: FlatRows, layout: NamedColumns) -> TranslationUnits:
    """Take the rows below the header, but for those that are empty, repeat the header or have too many cells."""
    cells, bounds, widths = (
        TextPool(clean_cells(grid.cells)),
        offsets_of(grid.widths),
        grid.widths.clip(max=layout.width),
    )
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
    others = [position for position in range(layout.width) if position not in {*layout.named, *layout.unread}]
    labels = _labels(cells, [np.where(position < widths, starts + position, NO_TEXT) for position in others])
    return TranslationUnits(cells, layouts, layout_of, starts, grid.lines[is_data], labels)


def _labels(cells: TextPool, columns: Sequence[Offsets]) -> list[str]:
    notes = (texts_of(cells.column(places)) for places in columns if cells.sizes[places].any())
    return [" | ".join(filter(None, row))[:_LABEL_CHARACTERS] for row in zip(*notes, strict=True)]
