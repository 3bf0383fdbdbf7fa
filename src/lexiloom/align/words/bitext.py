"""The files of fast_align and eflomal: tokenised lines in, `i-j` links out.

Only spaces and tabs separate tokens. A no-break space is part of its token.
"""

import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, ArrayWriter, Bytes, Ids, Offsets, Positions, offsets_of
from lexiloom.core.errors import LexiloomError
from lexiloom.core.index import MIXER, Index, Keys
from lexiloom.core.kernels import kernel
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens
from lexiloom.formats import decoding, unpacking
from lexiloom.formats.batches import in_lists

SEPARATOR = "|||"
Sentence = str | Sequence[str]
"""Tokens, or a string in which spaces and tabs separate them."""

_LONE_SEPARATOR = re.compile(r"(?<![^ \t])\|\|\|(?![^ \t])")
_STANDARD_INPUT = Path("standard input")
_SPACES = re.compile("[ \t\r\n]|^$")
_READ_BYTES = 1 << 18
_MOST_PARTS = 64
_LINK_BYTES = len("65535-65535 ")
_TAB, _LINE_FEED, _SPACE, _HYPHEN, _ZERO = b"\t\n -0"


def read_bitext(path: Path | None, workers: Workers, encoding: str | None = None) -> tuple[Tokens, Tokens]:
    """Read lines of `source ||| target` from a file, or from standard input if there is no path."""
    blocks = unpacking.read_blocks(path) if path else iter(partial(sys.stdin.buffer.read, _READ_BYTES), b"")
    name = path or _STANDARD_INPUT
    return _collect_pairs(workers.map(_scan_pairs, name, _numbered_lines(name, blocks, encoding)))


def read_requests(encoding: str | None = None) -> Iterator[tuple[Tokens, Tokens]]:
    """Yield the lines of standard input as they arrive, for a program that waits for each answer."""
    for lines in _numbered_lines(_STANDARD_INPUT, _until_a_line_ends(), encoding):
        yield _collect_pairs([_scan_pairs(_STANDARD_INPUT, lines)])


def read_sides(source: Path, target: Path, workers: Workers, encoding: str | None = None) -> tuple[Tokens, Tokens]:
    """Read two files whose lines translate each other."""
    collectors = _Collector(), _Collector()
    for collector, path in zip(collectors, (source, target), strict=True):
        for scanned in workers.map(_scan, None, decoding.read_columns(path, encoding)):
            collector.add(scanned)
    left, right = collectors[0].finish(), collectors[1].finish()
    if len(left) != len(right):
        raise LexiloomError(
            f"{source} has {len(left):,} lines and {target} has {len(right):,}: "
            "pair their sentences first, with `lexiloom align-sentences`"
        )
    return left, right


def tokens_of(sentences: Iterable[Sentence]) -> Tokens:
    collector = _Collector()
    for block in in_lists(map(_line_of, sentences)):
        collector.add(_scan(None, _join(block)))
    return collector.finish()


def sentences_of(text: Tokens) -> Iterator[str]:
    for first, stop in pairwise(text.offsets.tolist()):
        yield " ".join(map(text.words.__getitem__, text.ids[first:stop].tolist()))


def format_links(links: Links) -> bytes:
    """Return a line of `i-j` links for each segment."""
    text = np.empty(_LINK_BYTES * len(links.source) + len(links.offsets), np.uint8)
    return text[: _format(links.offsets, links.source, links.target, text)].tobytes()


def _line_of(sentence: Sentence) -> str:
    if isinstance(sentence, str):
        return sentence.replace("\r", " ").replace("\n", " ")
    line = " ".join(sentence)
    if line.split() == list(sentence):
        return line
    return " ".join(_SPACES.sub("\N{NO-BREAK SPACE}", token) for token in sentence)  # each stays one token


def _until_a_line_ends() -> Iterator[bytes]:
    """A writer that stops inside a line is not waiting, so a file that is piped in comes in few, large parts."""
    parts = []
    while part := cast(io.BufferedIOBase, sys.stdin.buffer).read1(_READ_BYTES):
        parts.append(part)
        if part.endswith(b"\n") or len(parts) == _MOST_PARTS:
            yield b"".join(parts)
            parts.clear()
    if parts:
        yield b"".join(parts)


def _numbered_lines(path: Path, blocks: Iterable[bytes], encoding: str | None) -> Iterator[tuple[int, bytes]]:
    number = 1
    for lines in decoding.whole_lines(path, decoding.decode(path, blocks, encoding)):
        yield number, lines
        number += decoding.count_lines(lines)


def _collect_pairs(blocks: Iterable[tuple["_Scanned", "_Scanned"]]) -> tuple[Tokens, Tokens]:
    source, target = _Collector(), _Collector()
    for left, right in blocks:
        source.add(left)
        target.add(right)
    return source.finish(), target.finish()


def _split_with_care(line: str, place: str) -> list[str]:
    """A separator that stands alone wins, so a token may hold pipes. Otherwise it may touch the words."""
    if not line.strip():
        return ["", ""]
    if len(sides := _LONE_SEPARATOR.split(line)) == 1:
        sides = line.split(SEPARATOR) if "||||" not in line else [""] * 3
    if len(sides) == 1:
        raise LexiloomError(f"{place}: no {SEPARATOR} between source and target: add it, or give each its own file")
    if len(sides) > 2:
        raise LexiloomError(f"{place}: more than one {SEPARATOR}: keep only the one between source and target")
    return sides


def _join(lines: Iterable[str]) -> bytes:
    return "\n".join([*lines, ""]).encode(errors="replace")


class _Scanned(NamedTuple):
    text: bytes
    hashes: Keys
    starts: Ids
    stops: Ids
    line_ends: Array
    """Counted in tokens."""

    def runs(self, firsts: Array, stops: Array) -> "_Scanned":
        """Make a line of each run of tokens."""
        offsets = offsets_of(stops - firsts)
        tokens = np.arange(offsets[-1]) + (firsts - offsets[:-1]).repeat(stops - firsts)
        return _Scanned(self.text, self.hashes[tokens], self.starts[tokens], self.stops[tokens], offsets[1:])


def _scan(_: None, text: bytes) -> _Scanned:
    hashes, places = np.empty(len(text) + 1, np.int64), np.empty((3, len(text) + 1), np.int32)
    tokens, lines = _find_tokens(np.frombuffer(text, np.uint8), hashes, *places)
    return _Scanned(text, hashes[:tokens], places[0, :tokens], places[1, :tokens], places[2, :lines])


def _scan_pairs(path: Path, block: tuple[int, bytes]) -> tuple[_Scanned, _Scanned]:
    first_line, text = block
    whole = _scan(None, text)
    middles, ends = np.flatnonzero(whole.hashes == _scan(None, _join([SEPARATOR])).hashes[0]), whole.line_ends
    starts = np.append(0, ends)[:-1]
    if len(middles) == len(ends) and ((starts <= middles) & (middles < ends)).all():
        return whole.runs(starts, middles), whole.runs(middles + 1, ends)
    lines = enumerate(text.decode().split("\n")[:-1], first_line)
    source, target = zip(*(_split_with_care(line, f"{path}, line {number}") for number, line in lines), strict=True)
    return _scan(None, _join(source)), _scan(None, _join(target))


class _Collector:
    def __init__(self) -> None:
        self._index = Index()
        self._words: list[str] = []
        self._ids, self._offsets = ArrayWriter(None, np.int32), ArrayWriter(None, np.int64)
        self._offsets.append(np.zeros(1))

    def add(self, scanned: _Scanned) -> None:
        ids, first = self._index.add_new(scanned.hashes)
        spans = zip(scanned.starts[first].tolist(), scanned.stops[first].tolist(), strict=True)
        self._words += [scanned.text[start:stop].decode() for start, stop in spans]
        self._offsets.append(scanned.line_ends.astype(np.int64) + self._ids.size)
        self._ids.append(ids)

    def finish(self) -> Tokens:
        return Tokens(self._words, self._ids.finish(), self._offsets.finish())


@kernel
def _find_tokens(text: Bytes, hashes: Keys, starts: Ids, stops: Ids, line_ends: Ids) -> tuple[int, int]:
    """Every byte writes, and only a token's end moves on: that leaves no branch to mispredict."""
    tokens = lines = value = start = 0
    for at in range(len(text)):
        byte = text[at]
        inside = (byte != _SPACE) & (byte != _TAB) & (byte != _LINE_FEED)
        token = np.uint64(tokens)
        hashes[token], starts[token], stops[token] = value, start, at
        tokens += (not inside) & (at > start)
        value = ((value ^ value >> 29) + byte + 1) * MIXER * inside
        start = start if inside else at + 1
        if byte == _LINE_FEED:
            line_ends[lines] = tokens
            lines += 1
    return tokens, lines


@kernel
def _format(offsets: Offsets, source: Positions, target: Positions, text: Bytes) -> int:
    size = 0
    for s in range(len(offsets) - 1):
        for k in range(offsets[s], offsets[s + 1]):
            for side in range(2):
                number = np.int64(target[k] if side else source[k])
                digits = 1 + (number > 9) + (number > 99) + (number > 999) + (number > 9999)
                for place in range(size + digits - 1, size - 1, -1):
                    text[place] = _ZERO + number % 10
                    number //= 10
                text[size + digits] = _SPACE if side else _HYPHEN
                size += int(digits) + 1
        size += offsets[s] == offsets[s + 1]  # otherwise the line feed takes the place of the last space
        text[size - 1] = _LINE_FEED
    return size
