"""The formats that can be read. A new one is a module in this package and a line in `FORMATS`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lexiloom.formats.readers import table, tmx
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.segments import Document, Segment


class Format(NamedTuple):
    read: Callable[[Reading], Iterator[Segment | Document]]
    suffixes: tuple[str, ...]


FORMATS = {
    "tmx": Format(tmx.read, (".tmx",)),
    "table": Format(table.read, (".tsv", ".csv", ".tab", ".xlsx", ".xlsm")),
}
