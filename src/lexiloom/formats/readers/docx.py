"""The paragraphs of a Word document: its body with tables and text boxes, then its notes, with changes accepted."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.decoding import ZIP_ERRORS, open_zip
from lexiloom.formats.readers.txt import split_at_breaks
from lexiloom.formats.xml import Element, local_name, parse_blocks

_PARTS = {"body": r"word/document\d*\.xml", "footnotes": r"word/footnotes\.xml", "endnotes": r"word/endnotes\.xml"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Properties hold tab stops, a fallback repeats a text box, and `rt` is a reading aid.
_NOT_TEXT = {"pPr", "rPr", "del", "moveFrom", "Fallback", "rt"}


def read(path: Path, encoding: str | None) -> list[str]:
    """The parts of a document state their own encoding, so the user's does not apply."""
    archive = open_zip(path)
    parts = [(root, name) for root, part in _PARTS.items() for name in archive.namelist() if re.fullmatch(part, name)]
    if "body" not in dict(parts):
        raise LexiloomError(f"{path} is not a Word document: save it again as .docx")
    paragraphs: list[str] = []
    for root, name in parts:
        try:
            data = archive.read(name)
        except ZIP_ERRORS as error:
            raise LexiloomError(f"{path} is damaged ({error}): save it again") from None
        for block in parse_blocks(path, [data], [root]):
            paragraphs += _paragraphs(block.root)
    return paragraphs


def _paragraphs(root: Element) -> Iterator[str]:
    open_paragraphs: list[list[str]] = [[]]
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        name = local_name(element)
        if event == "end":
            if name == "p":
                yield from split_at_breaks("".join(open_paragraphs.pop()))
        elif name in _NOT_TEXT or (name == "r" and _is_hidden(element)):
            walk.skip_subtree()
        elif name == "p":
            open_paragraphs.append([])
        elif name == "t":
            open_paragraphs[-1].append((element.text or "").replace("\n", " "))
        elif name in _CHARACTERS:
            open_paragraphs[-1].append(_CHARACTERS[name])


def _is_hidden(run: Element) -> bool:
    return any(not {"0", "false", "off"} & set(flag.values()) for flag in run.iterfind("{*}rPr/{*}vanish"))
