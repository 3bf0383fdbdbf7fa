"""Names for the code that makes each kind of stage, so that other code derives its own, whatever its version says.

A stage is named by the packages that it can import and by their weights. An edit to anything else leaves it valid.
"""

import hashlib
import os
from functools import cache
from pathlib import Path

_ROOT = Path(__file__).parents[1]
_TEXT = ("core", "lang", "text", "corpus", "data/taggers", "project/project.py", "project/derivation.py")
_LINKS = (*_TEXT, "align", "data/link_classifier")
_TERMS = (*_LINKS, "terms", "screening", "data")
DEPENDENCIES = {
    "read": (*_LINKS, "formats", "project/converting.py", "project/parts.py"),
    "text": _TEXT,
    "links": _LINKS,
    "tags": _TERMS,
    "words": _TERMS,
    "audit": _TERMS,
    "terms": _TERMS,
    "other": (*_TERMS, "formats", "checker", "curation", "bootstrap", "pivot", "project"),
}
_DIRECTORY_BYTES = 16 << 10  # an .npz file ends in a directory that has the checksum of each array


@cache
def methods(kind: str) -> str:
    places = DEPENDENCIES.get(kind, DEPENDENCIES["other"])
    return "code " + hashlib.sha256(b"".join(map(_hash_of, places))).hexdigest()[:16]


def all_methods() -> list[str]:
    return list(map(methods, DEPENDENCIES))


@cache
def _hash_of(place: str) -> bytes:
    content = hashlib.sha256()
    if (path := _ROOT / place).is_dir():
        for name in sorted(os.listdir(path)):  # noqa: PTH208
            if name != "__pycache__" and not name.endswith(".md"):
                content.update(_hash_of(f"{place}/{name}"))
    else:
        with path.open("rb") as file:
            if path.suffix == ".npz":
                file.seek(max(path.stat().st_size - _DIRECTORY_BYTES, 0))
            content.update(file.read())
    return content.digest()
