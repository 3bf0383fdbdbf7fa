"""TSV, CSV and XLSX: a row for each segment and a column for each language."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import clean
from lexiloom.formats.delimited import Row
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.segments import Segment
from lexiloom.formats.tables import Table, heading_language, read_tables

_SAMPLE_ROWS = 200
_TITLE_ROWS = 20
_LABEL_CHARACTERS = 200
_SOURCE = re.compile(r"(?:source|src|original)(?:[ _](?:text|segment|sentence|term|string))?", re.IGNORECASE)
_TARGET = re.compile(r"(?:target|tgt|trg|translation|translated)(?:[ _](?:text|segment|sentence|term|string))?", re.I)
_IDENTIFIER = re.compile(r"[\W\d_]*|[!-~]*[\d_][!-~]*|[!-~]+\.\w[!-~]*")

Columns = dict[int, str]
"""The language of each column that has one."""


def read(reading: Reading) -> Iterator[Segment]:
    unread, is_read = [], False
    for table in read_tables(reading.path, reading.encoding):
        if not (sample := list(islice(table.rows, _SAMPLE_ROWS))):
            continue
        if layout := _find_header(sample, reading.wanted):
            start, columns = layout[0] + 1, layout[1]
            width = len(sample[layout[0]][1])
            yield from _segments(reading, Table(table.name, chain(sample[start:], table.rows)), columns, width)
        elif not is_read and (columns := _text_columns(sample, reading.wanted)):
            width = max(_usual_width(sample), max(columns) + 1)
            yield from _segments(reading, Table(table.name, chain(sample, table.rows)), columns, width)
        else:
            unread.append((table.name, sample[0]))
            continue
        is_read = True
    if unread and not is_read:
        line, cells = unread[0][1]
        found = ", ".join(repr(clean(cell)[:30]) for cell in cells[:6])
        remedy = "put a language code above each column of text"
        remedy += "" if reading.wanted or len(cells) < 2 else ", or name their languages in order, as in -l en,de"
        raise LexiloomError(f"{reading.path}, line {line}: found no two languages among the headings {found}: {remedy}")
    for name, _ in unread:
        reading.skip(reasons.NO_LANGUAGES, detail=name)


def _segments(reading: Reading, table: Table, columns: Columns, width: int) -> Iterator[Segment]:
    languages = tuple(columns.get(position, "") for position in range(width))
    others = [position for position in range(width) if position not in columns]
    first = min(columns)
    reading.plan(languages)
    for line, cells in table.rows:
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                reading.broken(line, f"{len(cells)} cells in a table of {width} columns")
                continue
            cells += [""] * (width - len(cells))
        if cells[first] == columns[first] and all(cells[position] == name for position, name in columns.items()):
            continue  # the header again, in files that were joined
        label = clean(" | ".join([cells[position] for position in others if cells[position]])[:_LABEL_CHARACTERS])
        if segment := reading.segment(languages, cells, line, label):
            yield segment


def _find_header(sample: list[Row], wanted: Sequence[str]) -> tuple[int, Columns] | None:
    """Return the index of the row that names the languages. Title rows may stand above it."""
    for index, (_, cells) in enumerate(sample[:_TITLE_ROWS]):
        below = sample[index + 1 :]
        columns = {
            position: tag
            for position, cell in enumerate(cells)
            if (tag := heading_language(cell, wanted))
            and not (cell.strip().lower() in ("id", "no") and tag not in wanted and not _holds_prose(below, position))
        }
        if len(set(columns.values())) > 1:
            return index, columns
        roles = [
            next((position for position, cell in enumerate(cells) if role.fullmatch(cell.strip())), None)
            for role in (_SOURCE, _TARGET)
        ]
        if len(wanted) == 2 and None not in roles:
            return index, {position: tag for position, tag in zip(roles, wanted, strict=True) if position is not None}
    return None


def _text_columns(sample: list[Row], wanted: Sequence[str]) -> Columns:
    """Give the wanted languages to the columns of text in order, if there are just so many."""
    positions = range(_usual_width(sample))
    if len(positions) > len(wanted):
        positions = [position for position in positions if _holds_text(sample, position)]  # type: ignore[assignment]
    return dict(zip(positions, wanted, strict=True)) if len(positions) == len(wanted) else {}


def _usual_width(sample: list[Row]) -> int:
    widths = [len(cells) for _, cells in sample if len(cells) > 1] or [1]
    return max(sorted(set(widths)), key=widths.count)


def _cells(rows: list[Row], position: int) -> list[str]:
    return [cell for _, cells in rows if position < len(cells) and (cell := cells[position].strip())]


def _holds_text(rows: list[Row], position: int) -> bool:
    """Tell words from numbers, keys and the occasional comment."""
    return 2 * sum(not _IDENTIFIER.fullmatch(cell[:100]) for cell in _cells(rows, position)) > len(rows)


def _holds_prose(rows: list[Row], position: int) -> bool:
    """Tell Indonesian and Norwegian from a column of identifiers or numbers."""
    cells = _cells(rows, position)
    return 2 * sum(re.search(r"[^\W\d_] [^\W\d_]", cell) is not None for cell in cells) > len(cells)
