"""TSV, CSV and XLSX: a row for each segment and a column for each language."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import clean
from lexiloom.formats.delimited import Row
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.segments import Segment
from lexiloom.formats.tables import heading_language, read_tables
from lexiloom.text.languages import answering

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
    first_row: int = 0


def read(reading: Reading) -> Iterator[Segment]:
    tables = [(table, list(islice(table.rows, _SAMPLE_ROWS))) for table in read_tables(reading.path, reading.encoding)]
    tables = [(table, sample) for table, sample in tables if sample]
    layouts = [_from_header(sample, reading.wanted) for _, sample in tables]
    if not any(layouts):
        layouts = [_from_order(sample, reading.wanted) for _, sample in tables]
    if tables and not any(layouts):
        line, cells = max(tables[0][1][:_TITLE_ROWS], key=lambda row: min(2, sum(map(bool, row[1]))))
        found = ", ".join(repr(clean(cell)[:30]) for cell in cells[:6])
        remedy = "put a language code above each column of text"
        remedy += "" if reading.wanted or len(cells) < 2 else ", or name their languages in order, as in -l en,de"
        raise LexiloomError(f"{reading.path}, line {line}: found no two languages among the headings {found}: {remedy}")
    for (table, sample), layout in zip(tables, layouts, strict=True):
        if layout:
            yield from _segments(reading, chain(sample[layout.first_row :], table.rows), layout, sample)
        else:
            reading.skip(reasons.NO_LANGUAGES, detail=table.name)


def _segments(reading: Reading, rows: Iterable[Row], layout: _Layout, sample: list[Row]) -> Iterator[Segment]:
    columns, width, first_row = layout
    header = sample[first_row - 1][1] if first_row else None
    languages = tuple(columns.get(position, "") for position in range(width))
    others = [position for position in range(width) if position not in columns]
    reading.plan(languages)
    for line, cells in rows:
        if cells == header:  # in files that were joined
            continue
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                reading.broken(line, f"{len(cells)} cells in a table of {width} columns")
                continue
            cells += [""] * (width - len(cells))
        notes = [cells[position] for position in others if cells[position]] if others else None
        label = clean(" | ".join(notes)[:_LABEL_CHARACTERS]) if notes else ""
        if segment := reading.segment(languages, cells, line, label):
            yield segment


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
            return _Layout(columns, max(len(cells), _usual_width(sample[index + 1 :])), index + 1)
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
