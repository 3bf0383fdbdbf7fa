"""The paragraphs of a PowerPoint presentation, slide by slide, with tables, diagrams and the speaker's notes."""

import posixpath
import zipfile
from collections.abc import Iterator
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.readers.office import read_part
from lexiloom.formats.readers.symbols import PRIVATE_SYMBOLS
from lexiloom.formats.readers.txt import split_at_breaks
from lexiloom.formats.segments import Paragraph
from lexiloom.formats.unpacking import open_zip
from lexiloom.formats.xml import Element, local_name

_PRESENTATION = "ppt/presentation.xml"
_ATTACHED = {"diagramData": "dataModel", "notesSlide": "notes"}
"""The root of each kind of part that holds more of a slide's text."""
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")


def read(path: Path, encoding: str | None) -> list[Paragraph]:
    archive = open_zip(path)
    if _PRESENTATION not in archive.NameToInfo:
        raise LexiloomError(f"{path} is not a PowerPoint presentation: save it again as .pptx")
    related = _relations(path, archive, _PRESENTATION)
    # The names of the parts do not follow when slides are moved.
    slides = [
        related[value][1]
        for tree in read_part(path, archive, _PRESENTATION, "presentation")
        for slide in tree.iter("{*}sldId")
        for value in slide.values()
        if value in related
    ]
    paragraphs: list[Paragraph] = []
    seen: set[str] = set()
    for number, slide in enumerate(dict.fromkeys(slides), 1):
        attached = _relations(path, archive, slide).values()
        parts = {slide: "sld"} | {
            name: root for sort, root in _ATTACHED.items() for kind, name in attached if kind == sort
        }
        for name in [name for name in parts if name not in seen]:
            seen.add(name)
            for tree in read_part(path, archive, name, parts[name]):
                paragraphs += ((number, text) for text in _paragraphs(tree))
    return paragraphs


def _relations(path: Path, archive: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """Return the kind and the name of each part that this one refers to, by id."""
    folder, name = posixpath.split(part)
    listing = f"{folder}/_rels/{name}.rels"
    return {
        relation.get("Id", ""): (
            posixpath.basename(relation.get("Type", "")),
            posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/"),
        )
        for tree in (read_part(path, archive, listing, "Relationships") if listing in archive.NameToInfo else ())
        for relation in tree.iter("{*}Relationship")
    }


def _paragraphs(tree: Element) -> Iterator[str]:
    furniture = (mark for mark in tree.iter("{*}ph") if mark.get("type") in _FURNITURE)
    for unseen in [*tree.iter("{*}Fallback"), *(shape for mark in furniture for shape in mark.iterancestors("{*}sp"))]:
        unseen.clear()
    for paragraph in tree.iter("{*}p"):
        pieces = (
            "\n" if local_name(run) == "br" else run.findtext("{*}t", "")
            for run in paragraph.iterchildren("{*}r", "{*}br")
        )
        yield from split_at_breaks("".join(pieces).translate(PRIVATE_SYMBOLS))
