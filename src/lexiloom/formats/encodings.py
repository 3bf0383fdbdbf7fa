"""Which encoding a file has. There is one, and it is never guessed."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.unpacking import read_blocks

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0?\0": "utf-16-le",  # an XML declaration serves as the mark
    b"\0<\0?": "utf-16-be",
}
# Files that declare these use the characters of the larger set, and browsers read them so.
_SUPERSETS = {"ascii": "utf-8", "iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
_CONTINUATION = bytes(range(0x80, 0xC0))


class OwnEncoding(str):
    """An encoding that was given for the very file that is being read."""


class Encodings(NamedTuple):
    """What `--encoding` says."""

    default: str | None
    """For the files that do not state theirs."""
    by_file: Mapping[str, str]
    """By resolved path."""

    @classmethod
    def parse(cls, option: str | None) -> Self:
        """Read `cp1252`, `old.csv=cp1252`, or several such with commas between them."""
        default, by_file, unfinished = None, {}, ""
        for piece in option.split(",") if option else ():
            file, _, name = (unfinished + piece).rpartition("=")
            if unfinished := "" if _lookup(name) else f"{unfinished}{piece},":  # a file's name may have commas
                continue
            if file:
                by_file[_existing(file.strip())] = _lookup(name) or name
            elif default not in (None, default := _lookup(name)):
                raise LexiloomError(f"--encoding {option}: say which file has which, as in --encoding old.csv={name}")
        if unfinished:
            name = unfinished[:-1].rpartition("=")[2]
            raise LexiloomError(f"{name!r} is not an encoding: try utf-8, utf-16, cp1252 or shift_jis")
        return cls(default, by_file)

    def of(self, path: Path) -> str | None:
        own = self.by_file.get(str(path.resolve())) if self.by_file else None
        return OwnEncoding(own) if own else self.default


class Choice(NamedTuple):
    name: str
    doubt: str = ""
    """Where the name comes from, if the file's bytes may yet contradict it."""

    def check(self, path: Path, data: bytes) -> None:
        """Legacy encodings decode nearly any bytes, so a false one would garble the text without an error."""
        is_wide = self.name.startswith(("utf-16", "utf-32"))
        if self.doubt and data and (is_wide or not data.isascii()) and _is_utf8(data):
            raise LexiloomError(
                f"{path} {self.doubt} {self.name}, but its bytes look like UTF-8: say which, as in "
                f"{advice(path, 'utf-8')}"
            )

    def failure(self, path: Path, place: str) -> LexiloomError:
        likely = "cp1252" if self.name == "utf-8" else "utf-8"
        return LexiloomError(
            f"{path}, {place}: this is not {self.name} text: name the file's encoding, as in {advice(path, likely)}"
        )


def choose_encoding(path: Path, head: bytes, encoding: str | None, declaration: re.Pattern[bytes] | None) -> Choice:
    """Take the encoding given for this file, else its mark's, the one it declares, the run's, or UTF-8."""
    given = encoding if isinstance(encoding, OwnEncoding) else Encodings.parse(encoding).of(path)
    if name := given if isinstance(given, OwnEncoding) else _marked(head):
        return Choice(name)
    declared = _declared(head, declaration)
    name = declared or given or "utf-8"
    if name == "utf-8" or (given == "utf-8" and not head.isascii() and _is_utf8(head)):
        return Choice("utf-8")  # where a file's bytes contradict its declaration, the run's encoding says which holds
    return Choice(name, "declares" if declared else "is to be read as")


def still_needed(path: Path, name: str) -> str | None:
    """Return the encoding to give for a file that once had `name`: none if it has a mark now, or UTF-8 if it is so."""
    with suppress(LexiloomError, OSError):  # reading it will say what is wrong
        for number, block in enumerate(read_blocks(path)):
            if not number and _marked(block):
                return None
            if not block.isascii():
                return "utf-8" if _is_utf8(block) else None if name == "utf-8" and b"\0" not in block else name
    return name


def advice(path: Path, name: str) -> str:
    """Return the option that sets the encoding of this file and no other."""
    value = f"{path}={name}"
    return f"--encoding {value}" if re.fullmatch(r"[\w./=:-]+", value) else f'--encoding "{value}"'


def _is_utf8(block: bytes) -> bool:
    """A block may start and end inside a character."""
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(block[:3].lstrip(_CONTINUATION) + block[3:])
    except UnicodeError:
        return False
    return "\0" not in text and (block.isascii() or not text.isascii())


def _marked(head: bytes) -> str | None:
    return next((name for mark, name in _MARKS.items() if head.startswith(mark)), None)


def _declared(head: bytes, declaration: re.Pattern[bytes] | None) -> str | None:
    """A declaration that can be read as ASCII is not in UTF-16, whatever it says; templates say CHARSET."""
    name = _lookup(match[1].decode()) if declaration and (match := declaration.search(head)) else None
    return _SUPERSETS.get(name, name) if name and "x".encode(name) == b"x" else None


def _lookup(name: str) -> str | None:
    """Return Python's name for an encoding of text."""
    try:
        "x".encode(name.strip())
    except (LookupError, ValueError):
        return None
    return codecs.lookup(name.strip()).name.removesuffix("-sig")


def _existing(file: str) -> str:
    path = Path(file).expanduser().resolve()
    if not any(place.is_file() for place in (path, *path.parents)):  # it may lie in an archive
        raise LexiloomError(f"--encoding names {file}, which is not a file: give its path from the current folder")
    return str(path)
