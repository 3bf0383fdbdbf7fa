"""Telling what a file holds. fast_align reads with the flags that eflomal writes with, and the other way round."""

import re
from enum import Enum
from pathlib import Path

from lexiloom.formats.unpacking import read_blocks


class FileKind(Enum):
    NOTHING = "nothing"
    MODEL = "an alignment model"
    TABLE = "a table of probabilities"
    PRIORS = "priors"
    OTHER = "something else"


_STARTS = {
    FileKind.MODEL: re.compile(rb"PK.{28}format\.npy", re.DOTALL),
    FileKind.PRIORS: re.compile(rb"(\xef\xbb\xbf)?(LEX\t[^\t\n]*\t[^\t\n]*\t|FER[FR]\t|HMM[FR]\t)"),
    FileKind.TABLE: re.compile(rb"[^\t\n]+\t[^\t\n]+\t-?(\d[\d.e+-]*|inf|nan)\r?$", re.MULTILINE),
}


def kind_of(path: Path) -> FileKind:
    if not path.is_file() or not path.stat().st_size:
        return FileKind.NOTHING
    head = next(read_blocks(path), b"")
    return next((kind for kind, start in _STARTS.items() if start.match(head)), FileKind.OTHER)
