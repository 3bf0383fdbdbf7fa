"""The formats that can be read. A new one is a module in this package and a line in one of these tables."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.catalogues import MessageCatalogue
from lexiloom.formats.readers.keyed.strings import KeyedString
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.segments import Document, Paragraph
from lexiloom.formats.tables import WORKBOOK_SUFFIXES

Reader = TypeVar("Reader")
DocumentReader = Callable[[Path, str | None], list[Paragraph]]
"""Takes the path and the encoding."""


class InputFormat(NamedTuple, Generic[Reader]):
    read: Reader
    suffixes: tuple[str, ...]
    roots: tuple[str, ...] = ()
    """For XML, the root element decides, whatever the suffix."""
    unit: str = "line"
    """What the places of a document's paragraphs count."""


def _reader(module: str, function: str = "read") -> Callable[..., Any]:
    """A run reads few of the formats, so it imports only their readers."""
    return lambda *arguments: getattr(import_module(f"{__package__}.{module}"), function)(*arguments)


PATENT_ROOTS = ("ep-patent-document", "patent-document")
MULTILINGUAL: dict[str, InputFormat[Callable[[Reading], Iterator[Batch | Document]]]] = {
    "tmx": InputFormat(_reader("tmx"), (".tmx",), ("tmx",)),
    "xliff": InputFormat(_reader("xliff"), (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), ("xliff",)),
    "sdltm": InputFormat(_reader("sdltm"), (".sdltm",)),
    "table": InputFormat(_reader("table"), (".tsv", ".csv", ".tab", *WORKBOOK_SUFFIXES)),
    "word table": InputFormat(_reader("word_table"), ()),
    "epo": InputFormat(_reader("epo"), (), PATENT_ROOTS),
}
"""Each file is read on its own."""

CATALOGUES: dict[str, InputFormat[Callable[[Reading], MessageCatalogue]]] = {
    "po": InputFormat(_reader("po"), (".po",)),
    "mo": InputFormat(_reader("mo"), (".mo", ".gmo")),
    "qt": InputFormat(_reader("qt"), (), ("TS",)),
}
"""The files of one program are joined."""

KEYED: dict[str, InputFormat[Callable[[Reading], Iterable[KeyedString]]]] = {
    "json": InputFormat(_reader("keyed.json"), (".json", ".arb")),
    "yaml": InputFormat(_reader("keyed.yaml"), (".yml", ".yaml")),
    "android": InputFormat(_reader("keyed.android"), (), ("resources",)),
    "strings": InputFormat(_reader("keyed.apple", "read_strings"), (".strings",)),
    "xcstrings": InputFormat(_reader("keyed.apple", "read_catalogue"), (".xcstrings",)),
    "properties": InputFormat(_reader("keyed.properties"), (".properties",)),
    "resx": InputFormat(_reader("keyed.resx"), (".resx", ".resw")),
}
"""The files of one bundle are joined on their keys."""

DOCUMENTS: dict[str, InputFormat[DocumentReader]] = {
    "txt": InputFormat(_reader("txt"), (".txt", ".text")),
    "html": InputFormat(_reader("html"), (".html", ".htm", ".xhtml")),
    "docx": InputFormat(_reader("docx"), (".docx", ".docm"), unit="paragraph"),
    "odt": InputFormat(_reader("odt"), (".odt",), unit="paragraph"),
    "pptx": InputFormat(_reader("pptx"), (".pptx", ".pptm", ".ppsx"), unit="slide"),
    "markdown": InputFormat(_reader("markdown"), (".md", ".markdown")),
    "subtitles": InputFormat(_reader("subtitles"), (".srt", ".vtt")),
    "pdf": InputFormat(_reader("pdf.document"), (".pdf",), unit="page"),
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

_REMEDIES = {
    "save it as .docx": (".doc", ".rtf", ".dot", ".dotx", ".pages", ".wpd"),
    "save it as .pptx": (".ppt", ".pps", ".odp"),
    "save it as .xlsx": (".xlsb", ".numbers"),
    "export it as TMX or XLIFF from the tool that made it": (".tmw", ".ttx", ".txlf", ".txml", ".dvmdb", ".mqback"),
    "export it as PDF, or as XLIFF from a CAT tool": (".idml", ".indd", ".mif"),
    "unpack it, or pack it as .zip": (".rar", ".7z", ".tar", ".tgz"),
    "it is a glossary, so `import` it into a project": (".tbx",),
    "it is a termbase, so export it as TBX or MultiTerm XML and `import` that into a project": (".sdltb",),
}
UNREAD = {suffix: remedy for remedy, suffixes in _REMEDIES.items() for suffix in suffixes}
"""Formats that translators have but that are not read, and what to do with each."""
