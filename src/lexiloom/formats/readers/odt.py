"""The paragraphs of an OpenDocument text, with its tables, frames and notes, and with changes accepted."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.readers.office import read_part
from lexiloom.formats.readers.symbols import PRIVATE_SYMBOLS
from lexiloom.formats.readers.txt import split_at_breaks
from lexiloom.formats.segments import Paragraph
from lexiloom.formats.unpacking import open_zip
from lexiloom.formats.xml import Element, local_name

_CONTENT, _MANIFEST = "content.xml", "META-INF/manifest.xml"
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_NOT_TEXT = (
    *("tracked-changes", "annotation", "note-citation", "ruby-text", "hidden-text", "number"),
    *("title", "desc", "binary-data", "object", "table-of-content-source"),
)


def read(path: Path, encoding: str | None) -> list[Paragraph]:
    archive = open_zip(path)
    manifests = read_part(path, archive, _MANIFEST, "manifest") if _MANIFEST in archive.NameToInfo else ()
    if any(tree.find(".//{*}encryption-data") is not None for tree in manifests):
        raise LexiloomError(f"{path} is protected by a password: save it without one")
    if _CONTENT not in archive.NameToInfo:
        raise LexiloomError(f"{path} is not an OpenDocument text: save it again as .odt")
    return list(enumerate((text for tree in read_part(path, archive, _CONTENT, "body") for text in _texts(tree)), 1))


def _texts(tree: Element) -> Iterator[str]:
    # A drawing's title is its description for the blind, but the document's title is a field in its text.
    for field in tree.iter("{urn:oasis:names:tc:opendocument:xmlns:text:1.0}title"):
        field.tag = "span"
    etree.strip_elements(tree, *(f"{{*}}{name}" for name in _NOT_TEXT), with_tail=False)
    open_paragraphs: list[list[str]] = [[]]
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        name = local_name(element)
        if name in ("p", "h") and event == "start":
            open_paragraphs.append([])
        elif name in ("p", "h"):
            yield from split_at_breaks("".join(open_paragraphs.pop()).translate(PRIVATE_SYMBOLS))
        text = element.text if event == "start" else element.tail
        open_paragraphs[-1].append(_CHARACTERS.get(name, "") * (event == "start") + (text or "").replace("\n", " "))
