"""Rows of TSV and CSV files.

Spreadsheets put quotes round cells, corpora use them as ordinary characters, and people leave them unbalanced. So
quotes count only in a file that shows it uses them, and a row runs on into the next line only if it needs to.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.columns import LINE_FEED, column_of, texts_of
from lexiloom.formats.decoding import count_lines, read_columns, read_head
from lexiloom.formats.unpacking import plain_suffix

Row = tuple[int, list[str]]
"""The number of the line where a row starts, and its cells."""

_MOSES = "|||"
_SEPARATORS = ("\t", _MOSES, ";", ",", "|")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_QUOTED = r'"(?:[^"]++|"")*+"'
_SAMPLE_LINES = 200
_WHOLE_SHARE = 0.9


class FlatRows(NamedTuple):
    """Rows laid end to end."""

    cells: bytes
    """A column of them all."""
    widths: Array
    lines: Array


class ListedRows(list[Row]):
    def grid(self) -> FlatRows:
        lines, rows = zip(*self, strict=True)
        return FlatRows(column_of(chain.from_iterable(rows)), np.array(list(map(len, rows))), np.array(lines))


class TabbedRows:
    """Lines in which every tab ends a cell. They are a grid as they stand, so no row need be made."""

    def __init__(self, column: bytes, first: int) -> None:
        self.column, self.first = column, first

    def __iter__(self) -> Iterator[Row]:
        return enumerate([line.split("\t") for line in texts_of(self.column)], self.first)

    def grid(self) -> FlatRows:
        data = np.frombuffer(self.column, np.uint8)
        ends = data[np.flatnonzero(data - ord("\t") <= LINE_FEED - ord("\t"))]
        widths = np.diff(np.flatnonzero(ends == LINE_FEED), prepend=-1)
        return FlatRows(self.column.replace(b"\t", b"\n"), widths, np.arange(len(widths)) + self.first)


Rows = ListedRows | TabbedRows


def read_delimited(path: Path, encoding: str | None = None) -> Iterator[Rows]:
    """Yield the rows of a file, many at a time, with the separator that Excel's `sep=` line names or that fits best."""
    blocks = _with_whole_cells(read_columns(path, encoding))
    head = next(blocks, b"\n")
    lines = texts_of(head)
    hint = _EXCEL_HINT.fullmatch(lines[0])
    if hint:
        head, lines[0] = head[head.index(b"\n") :], ""
    sample = _sample([line for line in lines if line.strip()])
    usual = "," if plain_suffix(path) == ".csv" else "\t"
    separator = hint[1] if hint else _choose_separator(sample, usual)
    width = _usual_width(sample, separator)[0]

    number = 1
    quoted = None if separator == "\t" else separator != _MOSES
    for block in chain([head], blocks):
        if quoted is None and b'"' in block:
            quoted = _uses_quotes(block.decode(), width)
        if quoted:
            yield from _Quoting(separator, width).read(chain([block], blocks), number)
            return
        if separator == _MOSES:
            block = block.replace(b"\t", b" ").replace(_MOSES.encode(), b"\t")
        yield TabbedRows(block, number)
        number += count_lines(block)


def _with_whole_cells(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Join the first block that has quotes to the next ones until they pair up, so that it shows how they are used."""
    for block in blocks:
        while block.count(b'"') % 2 and len(block) < limits.ROW_BYTES and (more := next(blocks, None)):
            block += more
        yield block
        if b'"' in block:
            yield from blocks


def _sample(lines: list[str]) -> str:
    """Return the first lines, with the rest of a quoted cell that starts among them."""
    counts = enumerate(accumulate(line.count('"') for line in lines), 1)
    stop = next((number for number, count in counts if number >= _SAMPLE_LINES and not count % 2), _SAMPLE_LINES)
    return "\n".join(lines[:stop])


def looks_delimited(path: Path) -> bool:
    """Tell a table that was saved as `.txt` from running text: most lines have the same number of inner tabs."""
    try:
        lines = read_head(path).splitlines()
    except (LexiloomError, OSError):
        return False
    sample = "\n".join([line.lstrip() for line in lines if line.strip()][:_SAMPLE_LINES])
    return any(_usual_width(sample, separator)[1] > 0.5 for separator in ("\t", _MOSES))


def _usual_width(sample: str, separator: str) -> tuple[int, float]:
    """Return the commonest number of cells in rows that have several, and the share of rows that have so many."""
    start = rf"(?<![^{re.escape(separator)}\n]) *"
    within_cell = '"(?:[^"\t]++|"")*+"' if separator == "\t" else _QUOTED
    lines = re.sub(rf"{start}{within_cell}(?![^{re.escape(separator)}\n])", "", sample).split("\n")
    widths = Counter(line.count(separator) + 1 for line in lines if separator in line)
    width, count = widths.most_common(1)[0] if widths else (1, 0)
    return width, count / len(lines)


def _choose_separator(sample: str, usual: str) -> str:
    """Text holds commas and semicolons too, but not the same number in every row."""
    shares = {separator: _usual_width(sample, separator)[1] for separator in _SEPARATORS}
    if shares["\t"] > 0.5 or (usual == "\t" and shares["\t"]):
        return "\t"
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] > (0.5 if usual == "\t" else 0) else usual


def _uses_quotes(text: str, width: int) -> bool | None:
    """Tell whether tab-separated text was written with quoting, or None if it does not show."""
    needed = bare = 0
    plain, wrapped = [], []
    for cell in re.findall(rf"{_QUOTED}(?![^\t\n])|[^\t\n]+", text):
        if not re.fullmatch(_QUOTED, cell):
            bare += '"' in cell
            plain.append(cell)
        elif "\n" in cell and cell.count("\t") >= width - 1:
            bare += 2  # two stray quotes, with whole rows between them
        else:
            needed += re.search('["\t\n]', cell[1:-1]) is not None
            wrapped.append(cell)
    if needed or bare:
        return needed > bare
    # Some programs quote every cell of text, the first included. Excel quotes those that hold a comma.
    if text.lstrip().startswith('"') and len(wrapped) >= len(plain):
        return True
    return (all("," in cell for cell in wrapped) and "," not in "".join(plain)) or None


class _Quoting:
    """Python's CSV reader, with a way back when a stray quote has made it read too far."""

    def __init__(self, separator: str, width: int) -> None:
        self.separator, self.width = separator, width
        mark = re.escape(separator)
        cell = rf' *+{_QUOTED}|[^"{mark}\n][^{mark}\n]*+|'
        self.row = re.compile(rf'(?:(?:{cell}){mark})*+(?:(?:{cell})(?P<end>\n)| *+"(?:[^"]++|"")*+\Z)')
        """A sound row of any size, or one whose last cell is still open where the text ends."""
        self.cell = re.compile(rf"(?:^|{mark})(?: *({_QUOTED}) *(?={mark}|$)|([^{mark}]*))")

    def read(self, blocks: Iterable[bytes], first: int) -> Iterator[ListedRows]:
        """`first` is the number of the first line."""
        lines: list[str] = []
        for block in chain(blocks, [b""]):
            lines += map(bytes.decode, block.replace(b"\r", b" ").splitlines(keepends=True))
            rows, used = self._rows(lines, first, is_last=not block)
            del lines[:used]
            first += used
            if rows:
                yield rows

    def _rows(self, lines: list[str], first: int, is_last: bool) -> tuple[ListedRows, int]:
        """Return the rows that are complete, and how many lines they take."""
        rows, used = ListedRows(), 0
        while (start := used) < len(lines):
            rest = map(lines.__getitem__, range(start, len(lines)))
            reader = csv.reader(rest, delimiter=self.separator, strict=True, skipinitialspace=True)
            size = 1
            try:
                for cells in reader:
                    end = start + reader.line_num
                    if end - used > 1 and self._are_whole_rows(lines[used:end]):
                        break
                    rows.append((first + used, cells))
                    used = end
                else:
                    break
            except csv.Error as error:
                if start + reader.line_num == len(lines) or "field limit" in str(error):
                    size = self._long_row(lines[used:], is_last)
            if not size:
                break
            rows.append((first + used, self._split("".join(lines[used : used + size]))))
            used += size
        return rows, used

    def _long_row(self, lines: list[str], is_last: bool) -> int:
        """Count the lines of a first row that the CSV reader gave up on: none yet, if the next block may end it."""
        text = "".join(lines)
        if not (row := self.row.match(text)) or row.end() > limits.ROW_BYTES:
            return 1
        if not row["end"]:
            return int(is_last)
        size = row[0].count("\n")
        return 1 if self._are_whole_rows(lines[:size]) else size

    def _are_whole_rows(self, lines: list[str]) -> bool:
        """Tell whether lines that quotes would join have all their cells already."""
        if self.separator == "\t":
            return all(len(self._split(line)) == self.width > 1 for line in (lines[0], lines[-1]))
        # Text has commas too, so it takes more lines to tell, and a comma with a space after it does not count.
        widths = [sum(cell[:1] != " " for cell in self._split(line)) for line in lines if line != "\n"]
        return len(widths) > 2 and self.width > 1 and widths.count(self.width) >= _WHOLE_SHARE * len(widths)

    def _split(self, line: str) -> list[str]:
        """Split one line, taking quotes that do not enclose a cell as text."""
        return [quoted[1:-1].replace('""', '"') if quoted else plain for quoted, plain in self.cell.findall(line[:-1])]
