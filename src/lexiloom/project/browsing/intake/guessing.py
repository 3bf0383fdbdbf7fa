"""Proposals for what files leave open. Each is only shown: it counts once a person has agreed to it."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.formats.cleaning import clean
from lexiloom.formats.glossaries.vocabulary import role_of
from lexiloom.formats.tables import WORKBOOK_SUFFIXES, heading_language, read_tables
from lexiloom.formats.unpacking import plain_suffix, read_blocks
from lexiloom.lang.codes import ALSO_HEADINGS, DEFAULT_SOURCE, recognise

_ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "euc_jp": "Japanese (EUC)",
    "iso8859-2": "Central European (ISO)",
    "koi8-r": "Cyrillic (KOI8)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
}
_WIDE = {"utf-16-le": "Unicode (UTF-16)", "utf-16-be": "Unicode (UTF-16, big-endian)"}
_PIECE = re.compile(rb'[^\s<>;,"]{0,30}[\x80-\xff][^\s<>;,"]*')
_WORD = re.compile(r"[぀-ヿ㐀-鿿가-힯]|[^\W\d_぀-ヿ㐀-鿿가-힯]+")  # scripts without plain words count by the character
_SHARED = re.compile(r"[0-9]+|[A-Za-z][A-Za-z0-9]{3,}")
_RARE = 3e-4  # about the least share of a word in `COMMONEST_WORDS`
_LEAST_WORDS, _LEAD = 3, 1.1  # common words that a guess needs, and how far it must be ahead of the next
_LONGEST_HEADING = 25
_ROWS, _SHOWN_ROWS, _PIECES, _SHOWN_WORDS = 200, 6, 400, 3


class Decoding(NamedTuple):
    encoding: str
    name: str
    sample: str


class TableSample(NamedTuple):
    rows: list[list[str]]
    columns: list[str]
    has_header: bool


def decodings(path: Path) -> list[Decoding]:
    """Show some words of a file in each encoding that can read them, and reads them otherwise than those before."""
    pieces: dict[bytes, None] = {}
    for number, block in enumerate(read_blocks(path)):
        if not number and block.count(0) * 20 > len(block):
            return [Decoding(code, name, clean(block[:160].decode(code, "ignore"))) for code, name in _WIDE.items()]
        whole_lines = block[block.find(b"\n") + 1 if number else 0 : block.rfind(b"\n") + 1 or None]
        if not whole_lines.isascii():
            pieces |= dict.fromkeys(_PIECE.findall(whole_lines))
        if len(pieces) >= _PIECES:
            break
    readings: dict[tuple[str, ...], str] = {}
    for code in _ENCODINGS:
        with suppress(UnicodeError):
            readings.setdefault(tuple(piece.decode(code)[:20] for piece in islice(pieces, _PIECES)), code)
    shown = _telling(list(readings))
    return [Decoding(code, _ENCODINGS[code], " ".join(words[i] for i in shown)) for words, code in readings.items()]


def _telling(readings: list[tuple[str, ...]]) -> list[int]:
    """Choose a few words, and among them those that tell the readings apart: two may differ in only one letter."""
    chosen: list[int] = []
    for place in range(len(readings[0]) if readings else 0):
        distinct = [len({tuple(words[i] for i in some) for words in readings}) for some in (chosen, [*chosen, place])]
        if len(chosen) < _SHOWN_WORDS or distinct[1] > distinct[0]:
            chosen.append(place)
    return chosen


def sample_table(path: Path, encoding: str = "") -> TableSample:
    """Return a table's first rows, and the language that each column's heading or text points to."""
    own = f"{path}={encoding}" if encoding and plain_suffix(path) not in WORKBOOK_SUFFIXES else None
    sheets = ([cells for _, cells in islice(table.rows, _ROWS)] for table in read_tables(path, own))
    rows: list[list[str]] = next((sheet for sheet in sheets if sheet), [[]])
    rows = [[*map(clean, row), *[""] * (max(map(len, rows)) - len(row))] for row in rows]
    named = [heading_language(cell) if cell.lower() not in ALSO_HEADINGS else None for cell in rows[0]]
    guessed = [
        (name or guess_language(" ".join(cells))) if len(cells) < 2 or _WORD.search("".join(cells[1:])) else ""
        for name, *cells in zip(named, *rows, strict=True)
    ]
    columns = [language if guessed.count(language) == 1 else "" for language in guessed]
    has_header = any(named) or _are_headings(rows[0], rows[1:])
    return TableSample([[cell[:120] for cell in row] for row in rows[:_SHOWN_ROWS]], columns, has_header)


def _are_headings(first: list[str], rest: list[list[str]]) -> bool:
    """A first pair of terms is short too, so headings must be known ones, or unlike what stands under them."""

    def is_label(cell: str) -> bool:
        return 0 < len(cell) < _LONGEST_HEADING and any(map(str.isalpha, cell))

    is_unlike = any(2 * sum(map(is_label, column)) < sum(map(bool, column)) for column in zip(*rest, strict=True))
    return all(map(is_label, filter(None, first))) and (is_unlike or sum(map(bool, map(role_of, first))) > 1)


def guess_language(text: str) -> str:
    """Return the language whose commonest words fit a text clearly best, or ""."""
    words = [word for word in set(_WORD.findall(text[:20_000].lower())) if word in _weights()]
    scores: defaultdict[str, float] = defaultdict(float)
    for word in words:
        for language, weight in _weights()[word]:
            scores[language] += weight
    best, second, *_ = [*sorted(scores.values(), reverse=True), 0, 0]
    is_clear = len(words) >= _LEAST_WORDS and best > _LEAD * second
    return (is_clear and recognise(max(scores, key=scores.__getitem__))) or ""


@cache
def _weights() -> dict[str, list[tuple[str, float]]]:
    from lexiloom.screening.languages import COMMONEST_WORDS  # which loads Numba

    weights = defaultdict(list)
    with np.load(COMMONEST_WORDS) as table:
        columns = (table[name].tolist() for name in ("words", "languages", "shares"))
        for word, language, share in zip(*columns, strict=True):
            if len(word) > 1 or not word.isascii():
                weights[word].append((language, math.log1p(share / _RARE)))
    return dict(weights)


def guess_originals(texts: Mapping[str, str], languages: Mapping[str, str]) -> dict[str, str]:
    """Match documents, by name, that are each other's best fit in the numbers and words that translations keep."""
    known = Counter(filter(None, languages.values()))
    if len(known) < 2:
        return {}
    source = DEFAULT_SOURCE if DEFAULT_SOURCE in known else known.most_common(1)[0][0]
    tokens = {name: set(_SHARED.findall(text)) for name, text in texts.items()}
    spread = Counter(token for own in tokens.values() for token in own)

    def likeness(one: str, other: str) -> float:
        shared = sum(1 / (spread[token] - 1) for token in tokens[one] & tokens[other])
        return shared / math.sqrt(len(tokens[one]) * len(tokens[other]) + 1)

    originals, found = [name for name in texts if languages[name] == source], {}
    for language in known.keys() - {source}:
        versions = [name for name in texts if languages[name] == language]
        scores = np.array([[likeness(version, original) for original in originals] for version in versions])
        for row, column in enumerate(scores.argmax(axis=1).tolist()):
            if scores[:, column].argmax() == row and (scores[row, column] or scores.size == 1):
                found[versions[row]] = originals[column]
    return found
