"""What a reader of keyed strings yields."""

import re
from typing import NamedTuple

_ESCAPE = re.compile(r"\\(?:[uU]([0-9a-fA-F]{4})|(.))", re.DOTALL)


class KeyedString(NamedTuple):
    line: int
    key: str
    text: str
    language: str = ""
    """If the file says, as it spells it."""


def unescape(text: str) -> str:
    """Resolve the backslashes of Android and Apple, who write a character beyond U+FFFF as two."""
    if "\\" not in text:
        return text
    text = _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else " " if m[2] in "nrt" else m[2], text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def item_key(key: str, number: int, count: int) -> str:
    """Lists of different lengths must not join, since an item may be missing anywhere."""
    return f"{key}[{number}/{count}]"
