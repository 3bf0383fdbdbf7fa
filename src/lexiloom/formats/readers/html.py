"""The paragraphs of a web page."""

import re
from collections.abc import Iterable
from pathlib import Path

from lxml import etree

from lexiloom.formats.decoding import decode
from lexiloom.formats.readers.txt import split_at_breaks
from lexiloom.formats.segments import Paragraph
from lexiloom.formats.unpacking import limited, read_blocks

_DECLARATION = re.compile(rb"""<(?:meta[^<>]{0,200}?charset|\?xml[^<>]{0,200}?encoding)\s*=\s*["']?([\w.:-]+)""", re.I)
_META = re.compile(rb"<meta(?=\s)", re.IGNORECASE)
"""The parser in lxml's Windows wheels would obey its charset, although the text has been decoded."""
_UNSEEN = {"script", "style", "template", "noscript", "svg", "math", "rt", "rp", "del", "iframe"}
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|button|caption|center|d[dlt]|details|dialog|div|fieldset|figcaption|figure"
    "|footer|form|h[1-6r]|head|header|label|legend|li|main|menu|nav|[ou]l|option|p|pre|section|summary|t[dhr]|table"
    "|textarea|title"
)


def read(path: Path, encoding: str | None) -> list[Paragraph]:
    return paragraphs_of(decode(path, limited(path, read_blocks(path)), encoding, _DECLARATION))


def paragraphs_of(texts: Iterable[bytes]) -> list[Paragraph]:
    """`texts` are in UTF-8. The parser tells no places, so it is given a line at a time."""
    page = _Page()
    parser = etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    parser.feed(b"<html>")  # with less, it waits for more before it starts
    for text in texts:
        for line in _META.sub(b"<link", text).splitlines(keepends=True):
            parser.feed(line)
            page.fed += line.endswith(b"\n")
    parser.close()
    return page.paragraphs


class _Page:
    """Takes the parser's events. No tree is built, so depth costs nothing."""

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self.pieces: list[str] = []
        self.unseen = self.preformatted = self.first = 0
        self.fed = self.line = 1
        """The line that the parser was given last, and the one that its events have reached."""

    def start(self, tag: str, attrib: object) -> None:
        self._edge(tag, 1)
        if tag == "br":
            self.pieces.append("\n")

    def end(self, tag: str) -> None:
        self._edge(tag, -1)

    def data(self, data: str) -> None:
        if self.unseen:
            return
        if not self.first:
            text = data.lstrip()
            self.line += data.count("\n", 0, len(data) - len(text))
            self.first = self.line if text else 0
        self.pieces.append(data if self.preformatted else data.replace("\n", " "))

    def close(self) -> None:
        if self.first:
            self.paragraphs += [(self.first, text) for text in split_at_breaks("".join(self.pieces))]
        self.pieces.clear()
        self.first = 0

    def comment(self, text: str) -> None:
        self.line = self.fed

    def _edge(self, tag: str, step: int) -> None:
        self.line = self.fed
        if tag in _UNSEEN:
            self.unseen += step
        elif tag == "pre":
            self.preformatted += step
        if self.pieces and not self.unseen and _BLOCK.fullmatch(tag):
            self.close()
