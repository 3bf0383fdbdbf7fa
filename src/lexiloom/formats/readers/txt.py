"""The paragraphs of plain text, whether each is one line or they are wrapped at a fixed width."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import read_text
from lexiloom.formats.segments import Paragraph

_WIDTHS = range(30, 161)
_FULL = 0.7
"""A line this close to the width was ended by the wrapping, not by the writer."""
_RUN_ON_SHARE = 0.3
"""In wrapped text at least this share of the lines is full and stops in the middle of a sentence."""
SENTENCE_END = re.compile(r"[.!?:;…。！？：؟।][\s\"'”’»)\]」]*$")
LIST_ITEM = re.compile(r"(?:[-–—*•·]|\(?\d{1,2}[.)]|\(?[a-z]\))\s")
UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_BROKEN_WORD = re.compile(r"\b(\w+)[-\xad]$")
_WORD = re.compile(r"\w+")


def read(path: Path, encoding: str | None) -> list[Paragraph]:
    lines = list(map(clean, read_text(path, encoding).split("\n")))
    width = wrapping_width(lines)
    return _unwrap(lines, width) if width else [(number, line) for number, line in enumerate(lines, 1) if line]


def wrapping_width(lines: Sequence[str]) -> int | None:
    """Return the width at which the lines were wrapped, if they were."""
    lengths = sorted(map(len, filter(None, lines)))
    if not lengths or (width := lengths[len(lengths) * 95 // 100]) not in _WIDTHS:
        return None
    neighbours = [(line, following) for line, following in pairwise(lines) if line and following]
    run_on = sum(len(line) >= _FULL * width and runs_on(line, following) for line, following in neighbours)
    return width if run_on > max(1, _RUN_ON_SHARE * len(neighbours)) else None


def runs_on(line: str, following: str) -> bool:
    return not (following[0].isupper() or SENTENCE_END.search(line[-8:]) or LIST_ITEM.match(following))


def _unwrap(lines: list[str], width: int) -> list[Paragraph]:
    words = words_of(lines)
    paragraphs: list[tuple[int, list[str]]] = []
    for number, (previous, line) in enumerate(pairwise(["", *lines]), 1):
        if not line:
            continue
        is_full = len(previous) + len(line.partition(" ")[0]) >= _FULL * width and len(previous) > width / 2
        if not previous or not (runs_on(previous, line) or (is_full and not LIST_ITEM.match(line))):
            paragraphs.append((number, []))
        paragraphs[-1][1].append(line)
    return [(number, join_lines(own, words)) for number, own in paragraphs]


def words_of(lines: Iterable[str]) -> set[str]:
    return set(_WORD.findall(" ".join(lines).lower()))


def join_lines(lines: Sequence[str], words: Container[str] = ()) -> str:
    """Join lines that only layout broke. A hyphen at an end belongs to the word unless `words` have it without."""
    pieces = list(lines[:1])
    for previous, line in pairwise(lines):
        if (broken := _BROKEN_WORD.search(previous[-_WIDTHS.stop :])) and (rest := _WORD.match(line)):
            is_whole = previous.endswith("\xad") or (broken[1] + rest[0]).lower() in words
            pieces[-1:] = [previous[:-1] if is_whole else previous, line]
        else:
            pieces += ["" if UNSPACED.match(previous[-1]) and UNSPACED.match(line) else " ", line]
    return "".join(pieces)


def split_at_breaks(text: str) -> list[str]:
    """Return the paragraphs of text whose line breaks were typed. One before a small letter is only layout."""
    if "\n" not in text:
        return [text] if (text := clean(text)) else []
    paragraphs: list[list[str]] = []
    for line in filter(None, map(clean, text.split("\n"))):
        if paragraphs and line[0].islower():
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(lines) for lines in paragraphs]
