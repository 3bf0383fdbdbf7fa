"""The paragraphs of Markdown, without its front matter, code blocks and link targets."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexiloom.formats.decoding import read_text
from lexiloom.formats.readers.html import paragraphs_of
from lexiloom.formats.readers.txt import join_lines, split_at_breaks
from lexiloom.formats.segments import Paragraph

if TYPE_CHECKING:
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"#-][^\n]*[:=]).*?\n(?:\1|\.\.\.)[ \t]*\n", re.DOTALL)
_NOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]:", re.MULTILINE)
# Marks of the common extensions: anchors, references to notes, tasks, alerts and containers.
_EXTENSIONS = re.compile(r"\{:? ?[#.][^{}\n]{1,200}\}$|\[\^[^\]\s]{1,40}\]|^\[(?:[ xX]|![A-Z]+)\]|^:::+ ?\w*", re.M)
_BREAK = re.compile(r"<br\b", re.IGNORECASE)


def read(path: Path, encoding: str | None) -> list[Paragraph]:
    from markdown_it import MarkdownIt

    text = read_text(path, encoding).replace("\0", "")
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    paragraphs: list[Paragraph] = []
    line = 0
    parser = MarkdownIt("commonmark", {"maxNesting": 50}).enable(["table", "strikethrough"])
    for token in parser.parse(_NOTE.sub("-", text)):
        line = token.map[0] if token.map else line
        if token.type == "html_block":
            paragraphs += ((line + own, found) for own, found in paragraphs_of([token.content.encode()]))
        elif token.type == "inline":
            typed = _EXTENSIONS.sub("", "".join(_pieces(token.children or ()))).split("\r")
            joined = (join_lines([*filter(None, map(str.strip, part.split("\n")))]) for part in typed)
            paragraphs += ((line + 1, found) for found in split_at_breaks("\n".join(joined)))
    return paragraphs


def _pieces(tokens: Sequence["Token"]) -> Iterator[str]:
    """A line feed stands for a break that is only layout, and a carriage return for one that is shown."""
    for token in tokens:
        if token.type in ("text", "code_inline"):
            yield token.content
        elif token.type == "softbreak":
            yield "\n"
        elif token.type == "hardbreak" or (token.type == "html_inline" and _BREAK.match(token.content)):
            yield "\r"
