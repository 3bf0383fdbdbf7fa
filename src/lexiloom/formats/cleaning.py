"""The one form that all text is given as it comes in."""

import re
import unicodedata

from lexiloom.core.errors import LexiloomError

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]")
_NOT_TEXT = re.compile("\x1b\\[[0-9;]*m|[\0-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_SPACES = re.compile("  +")
_WORD_HYPHEN = "\x1e"  # Word's non-breaking one


def text_of(cell: object) -> str:
    """Return the text of a cell that a program gave. None, NaN and pandas' missing values have none."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        raise LexiloomError(f"{cell[:40]!r} is bytes: decode it to text first")
    # What is missing does not equal itself, or in pandas' case does not know.
    return str(cell) if cell is not None and str(cell == cell) == "True" else ""


def clean(text: str) -> str:
    """Return `text` as NFC on one line, without control characters, colour codes, runs of spaces or padding."""
    if not text.isprintable() and not text.replace("\xa0", "").isprintable():
        text = _NOT_TEXT.sub("", _BREAKS.sub(" ", text).replace(_WORD_HYPHEN, "-"))
    if "  " in text:
        text = _SPACES.sub(" ", text)
    return unicodedata.normalize("NFC", text.strip())
