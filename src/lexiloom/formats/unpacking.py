"""From a file, packed or not, to its bytes, within the limits.

A path may lead into an archive, as in `job.zip/de/manual.docx`. Nothing is ever unpacked to disk.
"""

import errno
import gzip
import io
import os
import zipfile
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO, NamedTuple, cast

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.zips import ZIP_ERRORS, Archive

_BLOCK_BYTES = 1 << 18
_GZIP = b"\x1f\x8b"


class _Member(NamedTuple):
    archive: Archive
    entry: zipfile.ZipInfo
    packing: float
    """How many times the archives round it have shrunk it, all together."""


def plain_name(path: Path) -> str:
    """Return the file's name without `.gz`."""
    return path.stem if path.suffix.lower() == ".gz" else path.name


def plain_suffix(path: Path) -> str:
    """Return `.tmx` for `Memory.TMX.gz`."""
    return Path(plain_name(path)).suffix.lower()


def on_disk(path: Path) -> Path:
    """Return the file itself, or the archive that holds it."""
    return path if path.exists() else next((parent for parent in path.parents if parent.is_file()), path)


def size_of(path: Path) -> int:
    return member.entry.file_size if (member := _member(path)) else path.stat().st_size


def is_plain(path: Path) -> bool:
    """Tell whether a file lies on disk as it is read."""
    if _member(path):
        return False
    with path.open("rb") as file:
        return file.read(len(_GZIP)) != _GZIP


def read_blocks(path: Path) -> Iterator[bytes]:
    """Yield a file's bytes, unpacked if it is gzipped or in an archive."""
    member = _member(path)
    if member:
        _check_ratio(path, member.entry.file_size / member.packing, member.entry.file_size)
    try:
        with member.archive.open(path, member.entry) if member else path.open("rb") as raw:
            if cast(io.BufferedReader, raw).peek(len(_GZIP)).startswith(_GZIP):
                yield from _gunzip(path, raw, member.packing if member else 1)
            else:
                yield from iter(lambda: raw.read(_BLOCK_BYTES), b"")
    except (gzip.BadGzipFile, *ZIP_ERRORS) as error:
        kind = "damaged" if member else "a damaged gzip file"
        raise LexiloomError(f"{path} is {kind} ({error}): copy or pack it again") from None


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
    archive = Archive.of(path, read_bytes(path)).file
    size = sum(member.file_size for member in archive.infolist())
    _check_ratio(path, _bytes_on_disk(path), size)
    _check_size(path, size)
    return archive


def list_archive(path: Path) -> dict[Path, zipfile.ZipInfo]:
    """Return the files in an archive by name, having checked what they unpack to."""
    members = _archive(path).members
    _check_ratio(path, _bytes_on_disk(path), sum(member.file_size for member in members.values()))
    return {path.joinpath(*parts): members[parts] for parts in sorted(members)}


def _gunzip(path: Path, raw: IO[bytes], packing: float) -> Iterator[bytes]:
    file = gzip.GzipFile(fileobj=raw)
    held: list[bytes] = []
    start = 0
    while block := file.read(_BLOCK_BYTES):
        # What unpacks suspiciously well is held back, so that a bomb is refused before anything parses it.
        held.append(block)
        packed, unpacked = raw.tell() - start, len(held) * _BLOCK_BYTES
        _check_ratio(path, packed / packing, unpacked)
        if unpacked * packing <= packed * limits.COMPRESSION_RATIO:
            yield from held
            held, start = [], start + packed
    yield from held


def _bytes_on_disk(path: Path) -> float:
    return member.entry.file_size / member.packing if (member := _member(path)) else path.stat().st_size


def _member(path: Path) -> _Member | None:
    holder, packing = on_disk(path), 1.0
    parts = path.parts[len(holder.parts) :]
    while parts:
        archive = _archive(holder)
        depth = next((depth for depth in range(len(parts), 0, -1) if parts[:depth] in archive.members), 0)
        if not depth:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
        entry = archive.members[parts[:depth]]
        packing *= max(1, entry.file_size / max(1, entry.compress_size))
        if depth == len(parts):
            return _Member(archive, entry, packing)
        holder, parts = holder.joinpath(*parts[:depth]), parts[depth:]
    return None


def _archive(path: Path) -> Archive:
    status = on_disk(path).stat()
    return _remembered_archive(path, (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns))


@lru_cache(limits.ARCHIVE_DEPTH + 1)
def _remembered_archive(path: Path, version: tuple[int, ...]) -> Archive:
    return Archive.of(path, None if is_plain(path) else read_bytes(path))


def _check_ratio(path: Path, packed: float, unpacked: int) -> None:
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
