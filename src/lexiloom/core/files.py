"""Writing files so that a reader sees the old content or the new, never a part."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lexiloom.core.errors import LexiloomError

StrPath = str | os.PathLike[str]


class FileInUseError(LexiloomError):
    """Windows replaces no file that a program such as Excel has open."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is open in another program, or read-only: close it, in Excel for one, and try again")
        self.path = path

    def __reduce__(self) -> tuple[object, ...]:
        return FileInUseError, (self.path,)


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` if the block succeeds. Errors name `path`, which the user knows.

    This is for a project's own files. What a user names goes through `formats.outputs`.
    """
    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    temporary = real.with_name(f".{secrets.token_hex(4)}.{real.name}")
    try:
        temporary.touch()
        if real.exists():  # a private file stays private
            shutil.copymode(real, temporary)
            temporary.chmod(temporary.stat().st_mode | 0o600)
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        try:
            temporary.replace(real)
        except PermissionError as error:
            raise FileInUseError(path) from error
    except OSError as error:
        if error.filename in (None, str(temporary)):
            error.filename = str(path)
        raise
    finally:
        temporary.unlink(missing_ok=True)


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
