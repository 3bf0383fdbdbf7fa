"""Writing files so that a reader sees the old content or the new, never a part."""

import gzip
import io
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TextIO

from lexiloom.core.errors import LexiloomError

StrPath = str | os.PathLike[str]


@contextmanager
def replacing(path: Path, inputs: Iterable[StrPath] = ()) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` if the block succeeds. `path` must not be one of `inputs`."""
    if path.is_dir():
        raise LexiloomError(f"{path} is a folder: give the name of a file to write")
    if path.exists() and any(Path(source).exists() and path.samefile(source) for source in inputs):
        raise LexiloomError(f"{path} is one of the inputs: write to another file")
    if path.exists() and not path.is_file():  # a device or a pipe, such as /dev/stdout, cannot be replaced
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{secrets.token_hex(4)}.{path.name}")
    try:
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


@contextmanager
def writing(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[TextIO]:
    """Open UTF-8 text for `replacing` a file. It is compressed if the name ends in `.gz`."""
    path = Path(path)
    with (
        replacing(path, inputs) as temporary,
        temporary.open("wb") as raw,
        # No name and no time in the header, so that the same text gives the same bytes.
        gzip.GzipFile("", "wb", 6, raw, mtime=0) if path.suffix.lower() == ".gz" else nullcontext(raw) as binary,
        io.TextIOWrapper(binary, encoding="utf-8", newline="") as file,
    ):
        yield file
