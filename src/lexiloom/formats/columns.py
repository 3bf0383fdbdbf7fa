"""Many texts at once. A column is UTF-8 in which a line feed follows each text."""

import unicodedata
from collections.abc import Iterable
from functools import cache

import numpy as np

from lexiloom.core.arrays import Bytes, Offsets
from lexiloom.formats.cleaning import clean

LINE_FEED, _SPACE, _DELETE = 0x0A, 0x20, 0x7F
_FIRST_LEAD_BYTE = 0xC0
_JOINING_JAMO = range(0x1160, 0x1200)
_SHORT_BYTES = 1000
"""So little is cleaned sooner than searched."""


def column_of(texts: Iterable[str]) -> bytes:
    """Line feeds inside a text become spaces and lone surrogates go, as they would in `clean`."""
    return "\n".join([*[text.replace("\n", " ") for text in texts], ""]).encode(errors="ignore")


def texts_of(column: bytes) -> list[str]:
    return column.decode().split("\n")[:-1]


def cells_of(column: bytes) -> list[bytes]:
    return column.split(b"\n")[:-1]


def clean_cells(column: bytes) -> list[bytes]:
    """Return the texts of a column, each as `clean` leaves it. Few need it, so it is called only for those that may."""
    cells = cells_of(column)
    for row in _suspects(column) if len(column) > _SHORT_BYTES else range(len(cells)):
        cells[row] = clean(cells[row].decode()).encode()
    return cells


def clean_column(texts: Iterable[str]) -> bytes:
    return b"\n".join([*clean_cells(column_of(texts)), b""])


def _suspects(column: bytes) -> set[int]:
    data = np.frombuffer(column, np.uint8)
    odd = np.flatnonzero(data - _SPACE >= _DELETE - _SPACE)  # all but printable ASCII, since bytes wrap round
    ends = odd[data[odd] == LINE_FEED]
    return set(np.searchsorted(ends, np.concatenate([_odd_characters(data, odd), _odd_spaces(data, ends)])).tolist())


def _odd_characters(data: Bytes, odd: Offsets) -> Offsets:
    """Return where characters stand that `clean` may change, among those whose bytes are at `odd`."""
    values = data[odd]
    starts = odd[(values <= _DELETE) | (values >= _FIRST_LEAD_BYTE)]
    codes = np.frombuffer(values.tobytes().decode().encode("utf-32-le"), "<u4")
    changing = np.bincount(codes) > 0
    found = np.flatnonzero(changing)
    changing[found] = [code != LINE_FEED and _may_change(code) for code in found.tolist()]
    return np.compress(changing[codes], starts)


def _odd_spaces(data: Bytes, ends: Offsets) -> Offsets:
    """Return where spaces are doubled, or stand at either end of a text."""
    is_space = data == _SPACE
    edges = np.concatenate([ends - 1, ends + 1]) % len(data)
    return np.concatenate([np.flatnonzero(is_space[:-1] & is_space[1:]), edges[is_space[edges]]])


@cache
def _may_change(code: int) -> bool:
    """Tell whether `clean` changes a character, or may join it to the one before."""
    character = chr(code)
    may_join = unicodedata.category(character).startswith("M") or code in _JOINING_JAMO or code > 0xFFFF
    return may_join or clean(character) != character
