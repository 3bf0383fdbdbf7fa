"""The table of contents of a ZIP archive, which can be kept without keeping the file open."""

import io
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple, Self

from lexiloom.core.errors import LexiloomError

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
"""What a damaged or encrypted member of an archive raises."""


class Archive(NamedTuple):
    file: zipfile.ZipFile
    members: dict[tuple[str, ...], zipfile.ZipInfo]
    """By the parts of their paths, none of which leads out of the archive."""

    @classmethod
    def of(cls, path: Path, data: bytes | None = None) -> Self:
        """Read the archive on disk at `path`, or the one in `data`."""
        try:
            file = zipfile.ZipFile(io.BufferedReader(_Reopened(path)) if data is None else io.BytesIO(data))
        except ZIP_ERRORS:
            raise LexiloomError(
                f"{path} is damaged, protected by a password or not a {path.suffix} file: save it again"
            ) from None
        files = (member for member in file.infolist() if not member.filename.endswith(("/", "\\")))
        return cls(file, {parts: member for member in files if (parts := _parts(member.filename))})

    def open(self, path: Path, member: zipfile.ZipInfo) -> IO[bytes]:
        if member.flag_bits & 1:
            raise LexiloomError(f"{path} is protected by a password: unpack the archive first")
        # The other methods unpack all that they are given at once, whatever the limit.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise LexiloomError(f"{path} is packed by an unusual method: unpack the archive first")
        return self.file.open(member)


def _parts(name: str) -> tuple[str, ...]:
    """Some Windows programs write backslashes."""
    return tuple(part for part in re.split(r"[/\\:]", name) if part.strip(". "))


class _Reopened(io.RawIOBase):
    """Opens the file for each read. On Windows, nobody could replace or delete a file that is held open."""

    def __init__(self, path: Path) -> None:
        self._path, self._position = path.absolute(), 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (self._path.stat().st_size if whence == io.SEEK_END else self._position * whence)
        if position < 0:
            raise OSError("a place before the start of the file")
        self._position = position
        return position

    def readinto(self, buffer: "WriteableBuffer") -> int:
        with self._path.open("rb") as file:
            file.seek(self._position)
            self._position += (size := file.readinto(buffer))
        return size
