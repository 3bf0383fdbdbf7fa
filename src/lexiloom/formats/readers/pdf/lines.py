"""The lines of text on the pages of a PDF, in the order in which they are drawn."""

import ctypes
import math
import re
import sys
import threading
import unicodedata
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.cleaning import clean
from lexiloom.formats.readers.symbols import PRIVATE_SYMBOLS
from lexiloom.formats.unpacking import read_bytes

_ONE_AT_A_TIME = threading.Lock()
"""PDFium is not safe in two threads, even on different files."""
_END_HYPHENS = "\x02\ufffe"
"""What PDFium puts for a hyphen that ends a line."""
_WORD = re.compile(rf"[^\s\0{_END_HYPHENS}]+[{_END_HYPHENS}]?")
_PLAIN = (
    dict.fromkeys(map(ord, _END_HYPHENS), "-")
    | {code: unicodedata.normalize("NFKC", chr(code)) for code in [*range(0xFB00, 0xFE00), *range(0xFE70, 0xFEFD)]}
    | {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
    | PRIVATE_SYMBOLS
)
"""Fonts give ligatures, shaped Arabic letters and Chinese radicals for the characters that look the same."""
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_TURNED_LIGATURE = re.compile("[\u0622\u0623\u0625\u0627]\u0644")
"""PDFium reverses the two letters of the lam-alef ligature along with the line."""
_NOTE_MARK = re.compile(r"(?:(?<=[^\W\d_]{3})|(?<=\D[.,;:)”]))\d{1,3}$")
_SMALL = 0.8
"""The number of a footnote is smaller than this share of the word before it."""
_ASCENT = 0.8
_CELL_GAP = 0.85
"""A gap of this many ems parts two cells or columns."""


class Line(NamedTuple):
    """In points, from where reading starts and from the top of the page."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    """The font size of most of its words."""


def read_pages(path: Path) -> list[list[Line]]:
    import pypdfium2

    pages, characters = [], 0
    with _ONE_AT_A_TIME:
        try:
            with closing(pypdfium2.PdfDocument(read_bytes(path))) as document:
                for page in document:
                    with closing(page), closing(page.get_textpage()) as text:
                        characters += text.count_chars()
                        if characters > limits.PDF_CHARACTERS:
                            raise LexiloomError(
                                f"{path} has more than {limits.PDF_CHARACTERS:,} characters, the limit: split it"
                            )
                        pages.append(_join_words(_Glyphs(text.raw, pypdfium2.raw).words()))
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise LexiloomError(f"{path} is protected by a password: save it without one") from None
            raise LexiloomError(f"{path} is damaged or not a PDF: save it again") from None
    return pages


class _Glyphs:
    """The characters of one page. Asking about one is slow, so only the ends of words are asked about."""

    def __init__(self, page: Any, pdfium: Any) -> None:
        self.page, self.pdfium = page, pdfium
        self._rectangle, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()

    def words(self) -> list[Line]:
        """Return the words that run the way most do, as if that were from left to right. The rest are stamps."""
        text = _TURNED_LIGATURE.sub(self._in_order, self._text())
        is_mirrored = 3 * len(_RIGHT_TO_LEFT.findall(text)) > len(text)
        by_direction = defaultdict(list)
        for word in _WORD.finditer(text):
            first, last = word.start(), word.end() - 1
            eighths, size = self._setting(first)
            self.pdfium.FPDFText_GetCharOrigin(self.page, first, self._x, self._y)
            boxes, (x, y) = (self._box(first), self._box(last)), (self._x.value, -self._y.value)
            left, top = min(boxes[0][0], boxes[1][0]), min(boxes[0][1], boxes[1][1])
            right, bottom = max(boxes[0][2], boxes[1][2]), max(boxes[0][3], boxes[1][3])
            for _ in range(eighths // 2):
                left, right, top, bottom, x, y = top, bottom, -right, -left, y, -x
            if is_mirrored:
                left, right = -right, -left
            if size < (bottom - top) / 3:  # a bitmap font, which has no size
                size = bottom - top
            shown = word[0]
            if (mark := _NOTE_MARK.search(shown[-10:])) and self._setting(last)[1] < _SMALL * size:
                shown = shown.removesuffix(mark[0])
            by_direction[eighths].append(Line(shown, left, right, y - _ASCENT * size, y + (1 - _ASCENT) * size, size))
        return max(by_direction.values(), key=len, default=[])

    def _text(self) -> str:
        """Return a character for each index. The text that PDFium gives at once may leave some out."""
        count = max(0, self.pdfium.FPDFText_CountChars(self.page))
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        is_whole = self.pdfium.FPDFText_GetText(self.page, 0, count, buffer) == count + 1
        codes = buffer[:count] if is_whole else (self.pdfium.FPDFText_GetUnicode(self.page, i) for i in range(count))
        return "".join([chr(min(code, sys.maxunicode)) for code in codes])

    def _box(self, index: int) -> tuple[float, float, float, float]:
        self.pdfium.FPDFText_GetLooseCharBox(self.page, index, box := self._rectangle)
        return box.left, -box.top, box.right, -box.bottom

    def _setting(self, index: int) -> tuple[int, float]:
        """Return how far a character is turned clockwise, in eighths of a circle, and its size."""
        self.pdfium.FPDFText_GetMatrix(self.page, index, matrix := self._matrix)
        size = abs(self.pdfium.FPDFText_GetFontSize(self.page, index)) * math.hypot(matrix.c, matrix.d)
        return round(math.atan2(-matrix.b, matrix.a) * 4 / math.pi) % 8, max(size, 0.1)

    def _in_order(self, pair: re.Match[str]) -> str:
        return pair[0][::-1] if self._box(pair.start()) == self._box(pair.start() + 1) else pair[0]


def _join_words(words: list[Line]) -> list[Line]:
    runs: list[list[Line]] = []
    left = right = 0.0
    for word in words:
        gap = max(word.left - right, left - word.right)
        if runs and side_by_side(runs[-1][-1], word) and gap < _CELL_GAP * max(word.size, runs[-1][-1].size):
            runs[-1].append(word)
            left, right = min(left, word.left), max(right, word.right)
        else:
            runs.append([word])
            left, right = word.left, word.right
    return [line for run in runs if (line := joined(run)).text]


def side_by_side(one: Line, other: Line) -> bool:
    return min(one.bottom, other.bottom) - max(one.top, other.top) > 0.4 * min(one.size, other.size)


def joined(pieces: list[Line]) -> Line:
    """Return the line that these pieces make, at the height of a typical one."""
    typical = sorted(pieces, key=lambda piece: piece.size)[len(pieces) // 2]
    text = " ".join(piece.text for piece in pieces).translate(_PLAIN)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    left, right = min(piece.left for piece in pieces), max(piece.right for piece in pieces)
    return typical._replace(text=clean(text), left=left, right=right)
