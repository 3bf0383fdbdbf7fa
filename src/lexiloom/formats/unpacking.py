"""From a file, packed or not, to its bytes, within the limits."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
"""What a damaged or encrypted member of an archive raises."""
_BLOCK_BYTES = 1 << 18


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
