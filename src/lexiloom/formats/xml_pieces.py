"""Cutting XML of any size into pieces, each of which ends where a unit does."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.decoding import count_lines, decode

PROLOG = re.compile(
    r"(?:[\s\ufeff]+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+(?=<(?:[\w.-]+:)?([\w.-]+))", re.DOTALL
)
"""All before the root, whose name it captures."""
OPAQUE = rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)"
"""Where tags are only text."""
_DECLARATION = re.compile(rb"""\A\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")


class Piece(NamedTuple):
    data: bytes
    """In UTF-8."""
    lines_before: int
    is_last: bool = False


def name_pattern(names: Sequence[str]) -> bytes:
    return rf"(?:[\w.-]+:)?(?:{'|'.join(names)})".encode()


def cut_pieces(path: Path, blocks: Iterable[bytes], names: Sequence[str], encoding: str | None) -> Iterator[Piece]:
    """Cut the bytes of the file at `path`, from the root on, after end tags that have one of the local `names`."""
    texts = decode(path, blocks, encoding, _DECLARATION)
    head = next(texts)
    if not (prolog := PROLOG.match(head.decode())):
        raise LexiloomError(f"{path} is {'not XML' if head.strip() else 'empty'}: export it again")
    up_to_last_end = re.compile(rb".*</%b\s*>" % name_pattern(names), re.DOTALL)
    pending: list[bytes] = []
    lines, size, tried = prolog[0].count("\n"), 0, 0
    for text in chain([head[len(prolog[0].encode()) :]], texts):
        # Waiting for twice as much keeps the retries in a long comment linear.
        if size >= 2 * tried and (end := up_to_last_end.match(text)):
            data = b"".join([*pending, end[0]])
            if not _ends_in_opaque(data):
                yield Piece(data, lines)
                pending, lines, size, tried = [text[end.end() :]], lines + count_lines(data), len(text) - end.end(), 0
                continue
            tried = len(data)
        pending.append(text)
        size += len(text)
        if size > limits.XML_UNIT_BYTES:
            raise LexiloomError(
                f"{path}, line {lines + 1}: no {names[-1]} ends within {limits.XML_UNIT_BYTES:,} bytes, "
                "which is the limit: export the file again"
            )
    yield Piece(b"".join(pending), lines, is_last=True)


def _ends_in_opaque(data: bytes) -> bool:
    marks = (b"<!--", b"-->"), (b"<![CDATA[", b"]]>")
    may_be_open = any((start := data.rfind(opener)) >= 0 and data.find(closer, start) < 0 for opener, closer in marks)
    return may_be_open and any(found.end() == len(data) for found in re.finditer(OPAQUE, data, re.DOTALL))
