"""File names that came from elsewhere. Readers take languages and pairs from them, so they change little."""

import re
import unicodedata
from itertools import count
from pathlib import Path

_DEEPEST = 12
_LONGEST = 200  # bytes
_TAIL = 24  # characters at the end of a name, which say its language and format
_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)


def safe_name(name: str) -> str:
    """Return a name for one file or folder that means nothing special on any system. It is empty if nothing is left."""
    name = _UNSAFE.sub("_", unicodedata.normalize("NFC", name)).strip().rstrip(". ")
    if len(name.encode()) > _LONGEST:
        name = name.encode()[: _LONGEST - 4 * _TAIL - 1].decode(errors="ignore") + name[-_TAIL:]
    return f"_{name}" if _DEVICE.match(name) else name


def safe_parts(path: str) -> list[str]:
    """Return the folders and the name of a path that stays inside any folder that it is joined to."""
    return list(filter(None, map(safe_name, re.split(r"[/\\]", path))))[-_DEEPEST:] or ["file"]


def unused(path: Path) -> Path:
    """Return a folder's path or, if that is taken, the first of `name 2`, `name 3` and so on that is not."""
    names = (path.with_name(f"{path.name} {number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.exists())
