"""From a file, gzipped or not, to its text. There is one encoding, and it is never guessed."""

import codecs
import gzip
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
"""What a damaged or encrypted member of an archive raises."""
_BLOCK_BYTES = 1 << 18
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
_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]")
_NOT_TEXT = re.compile("\x1b\\[[0-9;]*m|[\0-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_SPACES = re.compile("  +")
_WORD_HYPHEN = "\x1e"  # Word's non-breaking one


def clean(text: str) -> str:
    """Return `text` as NFC on one line, without control characters, colour codes, runs of spaces or padding."""
    if not text.isprintable() and not text.replace("\xa0", "").isprintable():
        text = _NOT_TEXT.sub("", _BREAKS.sub(" ", text).replace(_WORD_HYPHEN, "-"))
    if "  " in text:
        text = _SPACES.sub(" ", text)
    return unicodedata.normalize("NFC", text.strip())


def plain_name(path: Path) -> str:
    """Return the file's name without `.gz`."""
    return path.stem if path.suffix.lower() == ".gz" else path.name


def plain_suffix(path: Path) -> str:
    """Return `.tmx` for `Memory.TMX.gz`."""
    return Path(plain_name(path)).suffix.lower()


def read_blocks(path: Path) -> Iterator[bytes]:
    """Yield a file's bytes, unpacked if it is gzipped."""
    with path.open("rb") as raw:
        if not raw.peek(2).startswith(b"\x1f\x8b"):
            yield from iter(lambda: raw.read(_BLOCK_BYTES), b"")
            return
        file = gzip.GzipFile(fileobj=raw)
        held: list[bytes] = []
        start = 0
        try:
            while block := file.read(_BLOCK_BYTES):
                # What unpacks suspiciously well is held back, so that a bomb is refused before anything parses it.
                held.append(block)
                packed, unpacked = raw.tell() - start, len(held) * _BLOCK_BYTES
                _check_ratio(path, packed, unpacked)
                if unpacked <= packed * limits.COMPRESSION_RATIO:
                    yield from held
                    held, start = [], start + packed
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise LexiloomError(f"{path} is a damaged gzip file ({error}): copy or pack it again") from None
        yield from held


def read_bytes(path: Path) -> bytes:
    """Return all of a file that cannot be read piece by piece."""
    return b"".join(limited(path, read_blocks(path)))


def limited(path: Path, blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Pass on the blocks of a file that will be held in memory."""
    size = 0
    for block in blocks:
        size += len(block)
        _check_size(path, size)
        yield block


def open_zip(path: Path) -> zipfile.ZipFile:
    """Open an Office file, having checked what it unpacks to."""
    data = read_bytes(path)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS:
        raise LexiloomError(
            f"{path} is damaged, protected by a password or not a {plain_suffix(path)} file: save it again"
        ) from None
    size = sum(member.file_size for member in archive.infolist())
    _check_ratio(path, len(data), size)
    _check_size(path, size)
    return archive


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
    import numpy as np  # commands that only need `clean` start without it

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


def _check_ratio(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.HARMLESS_BYTES, packed * limits.COMPRESSION_RATIO):
        raise LexiloomError(
            f"{path} unpacks to more than {limits.COMPRESSION_RATIO} times its size, which is the limit: "
            "if it is sound, give its content unpacked"
        )


def _check_size(path: Path, size: int) -> None:
    if size > limits.WHOLE_FILE_BYTES:
        raise LexiloomError(
            f"{path} holds more than {limits.WHOLE_FILE_BYTES >> 20} MB, the limit for its format: split it"
        )
