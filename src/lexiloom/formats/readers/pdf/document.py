"""The paragraphs of a PDF, with the words made whole that were broken at the ends of lines."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.readers.pdf.layout import LEADER, find_paragraphs, without_bullet, without_furniture
from lexiloom.formats.readers.pdf.lines import read_pages
from lexiloom.formats.readers.txt import join_lines
from lexiloom.formats.segments import Paragraph

_LETTERS = re.compile(r"[^\W\d_]+")
_HYPHENATED = re.compile(r"\b(?=([^\W\d_]+-[^\W\d_]+))")
_AFTER_OPEN_HYPHEN = re.compile(r"[^\W\d_]- ([^\W\d_]+) ")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)[-\u2010]$")
_NO_LETTER = re.compile("[\ue000-\uf8ff\ufffd]")


def read(path: Path, encoding: str | None) -> list[Paragraph]:
    pages = without_furniture(read_pages(path))
    text = "\n".join(line.text for page in pages for line in page)
    if 5 * sum(map(bool, pages)) < len(pages) or not text:
        raise LexiloomError(f"{path} has pictures of pages but no text, as a scan does: run it through OCR first")
    if 3 * len(_NO_LETTER.findall(text)) > len(text):
        raise LexiloomError(f"{path} has fonts that do not say which letters they draw: run it through OCR first")
    blocks = [(block.page, [line.text for line in block.lines]) for block in find_paragraphs(pages)]
    spelling = _Spelling(text, [pair for _, lines in blocks for pair in pairwise(lines)])
    paragraphs = ((page, without_bullet(LEADER.sub("", spelling.join(lines))).strip()) for page, lines in blocks)
    return [(page, text) for page, text in paragraphs if _LETTERS.search(text)]


class _Spelling:
    """Decides what a hyphen at the end of a line is, by how the document writes the word elsewhere."""

    def __init__(self, text: str, breaks: Sequence[tuple[str, str]]) -> None:
        text = text.lower()
        self.hyphenated = Counter(_HYPHENATED.findall(text))
        self.hyphenated_heads = {head for word in self.hyphenated if len(head := word.partition("-")[0]) > 2}
        self.words = Counter(_LETTERS.findall(text))
        self.conjunctions = Counter(_AFTER_OPEN_HYPHEN.findall(text))
        halves = [found for line, following in breaks if (found := _halves(line, following))]
        self.words.subtract(half.lower() for pair in halves for half in pair)
        closed = sum(self.words[(head + tail).lower()] > 0 for head, tail in halves)
        self.breaks_words = closed >= sum(f"{head}-{tail}".lower() in self.hyphenated for head, tail in halves)
        """Many documents break lines only at the hyphens that words have anyway."""

    def join(self, lines: Sequence[str]) -> str:
        pieces = list(lines[:1])
        for line, following in pairwise(lines):
            if halves := _halves(line, following):
                pieces[-1] = pieces[-1][:-1] + self._between(*halves) + following
            else:
                pieces.append(following)
        return join_lines(pieces)

    def _between(self, head: str, tail: str) -> str:
        is_capital = tail[0].isupper() and not (head.isupper() and tail.isupper())
        head, tail = head.lower(), tail.lower()
        closed, hyphenated = self.words[head + tail], self.hyphenated[f"{head}-{tail}"]
        if is_capital or closed or hyphenated:
            return "-" if is_capital or hyphenated > closed else ""
        if self.conjunctions[tail]:  # Ein- und Ausgabe
            return "- "
        is_compound = self.words[tail] > 0 and len(tail) > 2 and head in self.hyphenated_heads
        return "-" if is_compound or not self.breaks_words else ""


def _halves(line: str, following: str) -> tuple[str, str] | None:
    head, tail = _BROKEN.search(line[-60:]), _LETTERS.match(following)
    return (head[1], tail[0]) if head and tail else None
