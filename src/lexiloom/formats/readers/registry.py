"""The formats that can be read. A new one is a module in this package and a line in one of these tables."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from lexiloom.formats.batches import Batch
from lexiloom.formats.readers import (
    docx,
    epo,
    html,
    markdown,
    mo,
    odt,
    po,
    pptx,
    qt,
    sdltm,
    subtitles,
    table,
    tmx,
    txt,
    xliff,
)
from lexiloom.formats.readers.catalogues import Catalogue
from lexiloom.formats.readers.keyed import android, apple, json, properties, resx, yaml
from lexiloom.formats.readers.keyed.joining import KeyedReader
from lexiloom.formats.readers.pdf import document as pdf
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
    "sdltm": Format(sdltm.read, (".sdltm",)),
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

KEYED: dict[str, Format[KeyedReader]] = {
    "json": Format(json.read, (".json", ".arb")),
    "yaml": Format(yaml.read, (".yml", ".yaml")),
    "android": Format(android.read, (), ("resources",)),
    "strings": Format(apple.read_strings, (".strings",)),
    "xcstrings": Format(apple.read_catalogue, (".xcstrings",)),
    "properties": Format(properties.read, (".properties",)),
    "resx": Format(resx.read, (".resx", ".resw")),
}
"""The files of one bundle are joined on their keys."""

DOCUMENTS: dict[str, Format[DocumentReader]] = {
    "txt": Format(txt.read, (".txt", ".text")),
    "html": Format(html.read, (".html", ".htm", ".xhtml")),
    "docx": Format(docx.read, (".docx", ".docm"), unit="paragraph"),
    "odt": Format(odt.read, (".odt",), unit="paragraph"),
    "pptx": Format(pptx.read, (".pptx", ".pptm", ".ppsx"), unit="slide"),
    "markdown": Format(markdown.read, (".md", ".markdown")),
    "subtitles": Format(subtitles.read, (".srt", ".vtt")),
    "pdf": Format(pdf.read, (".pdf",), unit="page"),
}
"""Each file has the paragraphs of one language."""

ARCHIVES: dict[str, tuple[str, ...]] = {
    ".zip": (),
    ".sdlppx": (".sdlxliff", ".sdltm"),
    ".sdlrpx": (".sdlxliff",),
    ".mqxlz": (".mqxliff",),
}
"""They are read like folders. In a tool's package, only the files with these suffixes are."""

_EDITABLE = (".docx", ".docm", ".html", ".htm", ".txt")
EXPORTED_FROM = {
    ".pdf": (*_EDITABLE, ".odt", ".pptx", ".md"),
    ".odt": _EDITABLE,
    ".md": _EDITABLE,
    ".vtt": (".srt",),
    ".xls": (".xlsx", ".xlsm", ".csv", ".tsv"),
    ".ods": (".xlsx", ".xlsm", ".csv", ".tsv", ".xls"),
    ".sdltm": (".tmx",),
}
"""Beside a file of the same name and one of these suffixes, it is taken to hold the same text."""
