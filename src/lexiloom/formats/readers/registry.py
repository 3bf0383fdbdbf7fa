"""The formats that can be read. A new one is a module in this package and a line in one of these tables."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from lexiloom.formats.batches import Batch
from lexiloom.formats.readers import docx, epo, html, mo, po, qt, table, tmx, txt, xliff
from lexiloom.formats.readers.catalogues import Catalogue
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.segments import Document, Paragraph
from lexiloom.formats.tables import WORKBOOK_SUFFIXES

Reader = TypeVar("Reader")
DocumentReader = Callable[[Path, str | None], list[Paragraph]]
"""Takes the path and the encoding."""


class Format(NamedTuple, Generic[Reader]):
    read: Reader
    suffixes: tuple[str, ...]
    roots: tuple[str, ...] = ()
    """For XML, the root element decides, whatever the suffix."""
    unit: str = "line"
    """What the places of a document's paragraphs count."""


MULTILINGUAL: dict[str, Format[Callable[[Reading], Iterator[Batch | Document]]]] = {
    "tmx": Format(tmx.read, (".tmx",), ("tmx",)),
    "xliff": Format(xliff.read, (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), ("xliff",)),
    "table": Format(table.read, (".tsv", ".csv", ".tab", *WORKBOOK_SUFFIXES)),
    "epo": Format(epo.read, (), epo.ROOTS),
}
"""Each file is read on its own."""

CATALOGUES: dict[str, Format[Callable[[Reading], Catalogue]]] = {
    "po": Format(po.read, (".po",)),
    "mo": Format(mo.read, (".mo", ".gmo")),
    "qt": Format(qt.read, (), ("TS",)),
}
"""The files of one program are joined."""

DOCUMENTS: dict[str, Format[DocumentReader]] = {
    "txt": Format(txt.read, (".txt", ".text")),
    "html": Format(html.read, (".html", ".htm", ".xhtml")),
    "docx": Format(docx.read, (".docx", ".docm"), unit="paragraph"),
}
"""Each file has the paragraphs of one language."""
