"""The one way to write a file that a user has named.

No output replaces an input, an imported glossary, a project's own files, or edits that were never imported.
"""

import gzip
import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import FileInUseError, StrPath, atomically, hash_file

MANIFEST = "lexiloom.json"
"""A folder that holds this file is a project."""
_OWN_NAMES = re.compile(
    r"lexiloom\.json|decisions\.sqlite.*|termbase(\.edited-\w+)?\.(tbx|tsv)|derived|\.(lock|exports.*|review.*)",
    re.IGNORECASE,
)
_STREAMS = {"-": 1, "/dev/stdout": 1, "/dev/stderr": 2}
_NUMBERED_STREAM = re.compile(r"/(?:dev|proc/self)/fd/(\d+)")


@dataclass(frozen=True)
class ImportedFile:
    """An input that a project took decisions from. It is known by place and by content, as either may change."""

    path: Path
    """Just a name, if the project does not know more."""
    sha256: str = ""
    time: float = 0.0

    def __fspath__(self) -> str:
        return str(self.path)

    def is_at(self, path: Path) -> bool:
        if self.path.is_absolute():
            return _is_same(self.path, path)
        return path.name == self.path.name and path.stat().st_mtime <= self.time + 1


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse an output that would destroy something. Writing does this too; ask earlier to spare a user the wait."""
    path, inputs = Path(path), list(inputs)
    if path.is_dir():
        raise LexiloomError(f"{path} is a folder: give the name of a file to write")
    real = path.resolve()
    for own in real, *real.parents:
        if _OWN_NAMES.fullmatch(own.name) and (own.parent / MANIFEST).is_file():
            raise LexiloomError(f"{path} is one of a project's own files: write to another file")
    if not path.is_file():
        return
    check_not_input(path, (source for source in inputs if not isinstance(source, ImportedFile)))
    if _descriptor(path) is None:
        try:
            _check_decisions(path, [source for source in inputs if isinstance(source, ImportedFile)])
        except PermissionError as error:
            raise FileInUseError(path) from error
        if not path.stat().st_mode & 0o200:
            raise LexiloomError(f"{path} is read-only: write to another file")


def check_not_input(path: Path, inputs: Iterable[StrPath]) -> None:
    if any(_is_same(Path(source), path) for source in inputs):
        raise LexiloomError(f"{path} is one of the inputs, so it cannot be written too: use another name for one")


def _check_decisions(path: Path, imported: Sequence[ImportedFile]) -> None:
    """Refuse to replace what a person decided in a file. Our own sheet may go once the project has all its edits."""
    from lexiloom.formats.glossaries.export_state import ExportState, export_state

    state = export_state(path)
    if state is ExportState.UNTOUCHED:
        return
    content = hash_file(path) if imported else None
    was_imported = any(source.sha256 == content or (not source.sha256 and source.is_at(path)) for source in imported)
    if state is ExportState.EDITED and not was_imported:
        raise LexiloomError(
            f"{path} has edits that were never imported: take them in with `lexiloom import`, or write to another file"
        )
    if state is ExportState.REWRITTEN:
        raise LexiloomError(
            f"{path} was edited after it was exported: write to another file, or delete it once you have imported it"
        )
    if state is ExportState.EXTENDED:
        raise LexiloomError(f"{path} has columns or sheets of your own, which would be lost: write to another file")
    if state is ExportState.FOREIGN and (was_imported or any(source.is_at(path) for source in imported)):
        raise LexiloomError(f"{path} is a glossary that was imported: write to another file")


@contextmanager
def replacing(path: Path, inputs: Iterable[StrPath] = ()) -> Iterator[Path]:
    """Yield a path to write to. It becomes `path` if the block succeeds. A pipe or a device is written to."""
    check_output(path, inputs)
    if path.exists() and not path.is_file():
        yield path
    elif (descriptor := _descriptor(path)) is not None:
        # Opening a redirected stream by its name would empty the file behind it, even after `>>`.
        with tempfile.TemporaryDirectory(prefix="lexiloom-") as folder:
            yield (temporary := Path(folder, "output"))
            sys.stdout.flush()
            with temporary.open("rb") as content, os.fdopen(os.dup(descriptor), "wb") as stream:
                shutil.copyfileobj(content, stream)
    else:
        with atomically(path) as temporary:
            yield temporary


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


def _descriptor(path: Path) -> int | None:
    """Return the number of the open stream that a name such as /dev/stdout stands for."""
    numbered = _NUMBERED_STREAM.fullmatch(path.as_posix())
    return int(numbered[1]) if numbered else _STREAMS.get(path.as_posix())


def _is_same(first: Path, second: Path) -> bool:
    return first.exists() and first.samefile(second)
