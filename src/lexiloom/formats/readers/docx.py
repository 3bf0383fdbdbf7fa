"""The paragraphs of a Word document: its body with tables and text boxes, then its notes, with changes accepted."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lxml import etree

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.readers.office import attribute, read_part
from lexiloom.formats.readers.symbols import as_drawn, is_symbolic
from lexiloom.formats.readers.txt import split_at_breaks
from lexiloom.formats.segments import Paragraph
from lexiloom.formats.unpacking import open_zip
from lexiloom.formats.xml import Element, local_name

_PARTS = {"body": r"word/document\d*\.xml", "footnotes": r"word/footnotes\.xml", "endnotes": r"word/endnotes\.xml"}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Properties hold tab stops, a fallback repeats a text box, and `rt` is a reading aid.
_NOT_TEXT = [f"{{*}}{name}" for name in ("pPr", "rPr", "del", "moveFrom", "Fallback", "rt")]
_TEXT = [f"{{*}}{name}" for name in ("p", "t", "sym", *_CHARACTERS)]


def read(path: Path, encoding: str | None) -> list[Paragraph]:
    return list(enumerate((text for _, tree in _parts(path) for text in _paragraphs(tree)), 1))


def read_rows(path: Path) -> tuple[list[list[str]], int]:
    """Return the cells in each row of the body's tables, and how many characters stand outside tables."""
    rows, outside = [], 0
    for tree in (tree for root, tree in _parts(path) if root == "body"):
        for table in list(_outermost(tree, "tbl")):
            rows += [[" ".join(_paragraphs(c)) for c in list(_outermost(row, "tc"))] for row in _outermost(table, "tr")]
            table.clear()
        outside += sum(map(len, _paragraphs(tree)))
    return rows, outside


def _outermost(parent: Element, name: str) -> Iterator[Element]:
    """Content controls may stand between a table, its rows and its cells."""
    walk = etree.iterwalk(parent, events=("start",), tag=f"{{*}}{name}")
    for _, element in walk:
        walk.skip_subtree()
        yield element


def _parts(path: Path) -> Iterator[tuple[str, Element]]:
    archive = open_zip(path)
    parts = [(root, name) for root, part in _PARTS.items() for name in archive.namelist() if re.fullmatch(part, name)]
    if "body" not in dict(parts):
        raise LexiloomError(f"{path} is not a Word document: save it again as .docx")
    return ((root, tree) for root, name in parts for tree in read_part(path, archive, name, root))


def _paragraphs(root: Element) -> Iterator[str]:
    for run in _hidden_runs(root):
        run.clear()
    _draw_symbols(root)
    etree.strip_elements(root, *_NOT_TEXT)
    open_paragraphs: list[list[str]] = [[]]
    for event, element in etree.iterwalk(root, events=("start", "end"), tag=_TEXT):
        name = local_name(element)
        if name == "p" and event == "start":
            open_paragraphs.append([])
        elif name == "p":
            yield from split_at_breaks("".join(open_paragraphs.pop()))
        elif event == "start":
            open_paragraphs[-1].append(_CHARACTERS.get(name) or (element.text or "").replace("\n", " "))


def _draw_symbols(root: Element) -> None:
    """Give the characters of symbol fonts the text that they show."""
    for symbol in root.iter("{*}sym"):
        code = attribute(symbol, "char")
        character = chr(int(code, 16)) if re.fullmatch("[0-9a-fA-F]{2,4}", code) else ""
        symbol.text = as_drawn(clean(character) or " ", attribute(symbol, "font"))
    for fonts in root.iter("{*}rFonts"):
        if is_symbolic(font := attribute(fonts, "ascii")):
            for run in islice(fonts.iterancestors(), 1, 2):
                for text in run.iterchildren("{*}t"):
                    text.text = as_drawn(text.text or "", font)


def _hidden_runs(root: Element) -> list[Element]:
    """The flag also stands in a paragraph's properties, and in the record of how a run was formatted before."""
    flags = (flag for flag in root.iter("{*}vanish") if not {"0", "false", "off"} & set(flag.values()))
    return [owner for flag in flags for owner in islice(flag.iterancestors(), 1, 2) if local_name(owner) == "r"]
