"""The paragraphs of a web page."""

import re
from pathlib import Path

from lxml import etree

from lexiloom.formats.decoding import decode
from lexiloom.formats.readers.txt import split_at_breaks
from lexiloom.formats.unpacking import limited, read_blocks

_DECLARATION = re.compile(rb"""<(?:meta[^<>]{0,200}?charset|\?xml[^<>]{0,200}?encoding)\s*=\s*["']?([\w.:-]+)""", re.I)
_UNSEEN = {"script", "style", "template", "noscript", "svg", "math", "rt", "rp", "del", "iframe"}
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|button|caption|center|d[dlt]|details|dialog|div|fieldset|figcaption|figure"
    "|footer|form|h[1-6r]|head|header|label|legend|li|main|menu|nav|[ou]l|option|p|pre|section|summary|t[dhr]|table"
    "|textarea|title"
)


def read(path: Path, encoding: str | None) -> list[str]:
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    for text in decode(path, limited(path, read_blocks(path)), encoding, _DECLARATION):
        parser.feed(text or b" ")
    parser.close()
    return page.paragraphs


class _Page:
    """Takes the parser's events. No tree is built, so depth costs nothing."""

    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.pieces: list[str] = []
        self.unseen = self.preformatted = 0

    def start(self, tag: str, attrib: object) -> None:
        self._edge(tag, 1)
        if tag == "br":
            self.pieces.append("\n")

    def end(self, tag: str) -> None:
        self._edge(tag, -1)

    def data(self, data: str) -> None:
        if not self.unseen:
            self.pieces.append(data if self.preformatted else data.replace("\n", " "))

    def close(self) -> None:
        self.paragraphs += split_at_breaks("".join(self.pieces))
        self.pieces.clear()

    def _edge(self, tag: str, step: int) -> None:
        self.unseen += step * (tag in _UNSEEN)
        self.preformatted += step * (tag == "pre")
        if self.pieces and not self.unseen and _BLOCK.fullmatch(tag):
            self.close()
