"""From bytes to text and lines. There is one encoding, and it is never guessed."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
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


def check_encoding(name: str) -> str:
    """Return Python's name for an encoding that the user gave."""
    try:
        "x".encode(name)
    except (LookupError, ValueError):
        raise LexiloomError(f"{name!r} is not an encoding: try utf-8, utf-16, cp1252 or shift_jis") from None
    return codecs.lookup(name).name


def choose_encoding(path: Path, head: bytes, encoding: str | None, declaration: re.Pattern[bytes] | None) -> str:
    """Return `encoding`, else the byte order mark's, else the one that `declaration` captures, else UTF-8."""
    if name := encoding or next((name for mark, name in _MARKS.items() if head.startswith(mark)), None):
        return check_encoding(name)
    name = _declared(head, declaration) or "utf-8"
    # Legacy encodings decode nearly any bytes, so a false declaration would garble the text without an error.
    if name != "utf-8" and not head.isascii() and "\ufffd" not in head.decode(errors="replace")[:-1]:
        raise LexiloomError(f"{path} declares {name}, but its bytes look like UTF-8: say which, as in --encoding utf-8")
    return name


def decode(
    path: Path, blocks: Iterable[bytes], encoding: str | None = None, declaration: re.Pattern[bytes] | None = None
) -> Iterator[bytes]:
    """Yield whole characters in UTF-8, from a file's blocks in the one encoding that `choose_encoding` gives."""
    blocks = iter(blocks)
    head = next(blocks, b"")
    name = choose_encoding(path, head, encoding, declaration)
    decoder = codecs.getincrementaldecoder(name)()
    line = 1
    for number, block in enumerate(chain([head], blocks, [b""])):
        held = decoder.getstate()[0]
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].decode(name, "replace").count("\n")
            likely = "cp1252" if name == "utf-8" else "utf-8"
            raise LexiloomError(
                f"{path}, line {line}: this is not {name} text: name the file's encoding, such as --encoding {likely}"
            ) from None
        needs_no_change = name == "utf-8" and not held and not decoder.getstate()[0]
        data = block if needs_no_change else text.encode(errors="ignore")  # UTF-7 can hold lone surrogates
        if not number:
            data = data.removeprefix(codecs.BOM_UTF8)
            if data.count(0) * 20 > max(len(text), 40):
                raise LexiloomError(f"{path}, line 1: this is not {name} text: if it is text, try --encoding utf-16-le")
        line += count_lines(data)
        yield data


def count_lines(data: bytes) -> int:
    """Count line feeds, several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def whole_lines(path: Path, texts: Iterable[bytes]) -> Iterator[bytes]:
    """Yield UTF-8 many lines at a time, each ending in LF. A stray CR ends a line only in a file that has no LF."""
    unfinished: list[bytes] = []
    count, end = 0, b""
    for text in texts:
        end = end or (b"\r" if b"\r" in text.rstrip(b"\r") and b"\n" not in text else b"\n")
        cut = text.rfind(end) + 1
        if cut:
            lines = b"".join([*unfinished, text[:cut]])
            if b"\r" in lines:
                lines = lines.replace(b"\r\n", end).replace(end, b"\n")
            unfinished.clear()
            count += count_lines(lines)
            yield lines
        unfinished.append(text[cut:])
        if sum(map(len, unfinished)) > limits.LINE_BYTES:
            raise LexiloomError(
                f"{path}, line {count + 1}: a line may have {limits.LINE_BYTES:,} bytes at most: split it"
            )
    if last := b"".join(unfinished):
        yield last + b"\n"


def split_lines(path: Path, texts: Iterable[bytes]) -> Iterator[list[str]]:
    return (lines.decode().split("\n")[:-1] for lines in whole_lines(path, texts))


def read_head(path: Path) -> str:
    """Return the start of a file, roughly decoded, to tell its format by."""
    head = next(read_blocks(path), b"")
    return head.decode(choose_encoding(path, head, None, None), "replace")


def read_line_blocks(path: Path, encoding: str | None = None) -> Iterator[list[str]]:
    return split_lines(path, decode(path, read_blocks(path), encoding))


def read_columns(path: Path, encoding: str | None = None) -> Iterator[bytes]:
    """Yield the lines of a text file many at a time, as `columns` takes them."""
    return whole_lines(path, decode(path, read_blocks(path), encoding))


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a text file without their ends, otherwise as they are."""
    return chain.from_iterable(read_line_blocks(path, encoding))


def _declared(head: bytes, declaration: re.Pattern[bytes] | None) -> str | None:
    """A declaration that can be read as ASCII is not in UTF-16, whatever it says; templates say CHARSET."""
    match = declaration.search(head) if declaration else None
    try:
        name = codecs.lookup(match[1].decode()).name if match else "utf-8"
        return _SUPERSETS.get(name, name) if "x".encode(name) == b"x" else None
    except (LookupError, ValueError):
        return None
