"""Files that the page has sent. Each upload is a folder, which lasts until the server ends."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import hash_file
from lexiloom.project.browsing.intake.names import safe_parts

MAX_UPLOAD_BYTES = 4 << 30
MAX_FILES = 50_000
TOO_LARGE = f"the page takes at most {MAX_UPLOAD_BYTES >> 30} GB at a time: add the files in several steps, or zip them"
_STALE_SECONDS = 7 * 24 * 3600  # then it is what a killed server left


class Uploaded(NamedTuple):
    name: str
    """Its path within the upload, with slashes."""
    size: int


class Uploads:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._own: set[str] = set()

    def begin(self, upload: str, files: int, size: int) -> str:
        """Return the id of an upload that has room for more files. Without an id, it is a new one."""
        held = self.listing(upload) if upload else []
        if size + sum(file.size for file in held) > MAX_UPLOAD_BYTES:
            raise LexiloomError(TOO_LARGE)
        if files + len(held) > MAX_FILES:
            raise LexiloomError(f"the page takes at most {MAX_FILES:,} files at a time: zip them")
        self._root.mkdir(0o700, parents=True, exist_ok=True)
        self._sweep()
        self._check_room(size)
        if not upload:
            (self._root / (upload := f"{secrets.randbelow(10**16):016}")).mkdir()  # letters might name a language
            self._own.add(upload)
        return upload

    def folder(self, upload: str) -> Path:
        if not re.fullmatch("[0-9]{16}", upload) or not (self._root / upload).is_dir():
            raise LexiloomError("those files are no longer here: drop them again")
        self._own.add(upload)
        return self._root / upload

    def files(self, upload: str) -> list[Path]:
        return sorted(Path(folder, name) for folder, _, names in os.walk(self.folder(upload)) for name in names)

    def listing(self, upload: str) -> list[Uploaded]:
        folder = self.folder(upload)
        return [Uploaded(path.relative_to(folder).as_posix(), path.stat().st_size) for path in self.files(upload)]

    def remove(self, upload: str, names: Iterable[str]) -> None:
        folder, unwanted = self.folder(upload), set(names)
        for path in self.files(upload):
            if path.relative_to(folder).as_posix() in unwanted:
                path.unlink()

    @contextmanager
    def receiving(self, upload: str, name: str, size: int) -> Iterator[BinaryIO]:
        """Yield a file to write to. It joins the upload only when it is whole."""
        folder = self.folder(upload)
        self._check_room(size)
        partial = self._root / f"{upload}.{secrets.token_hex(4)}"
        try:
            with partial.open("xb") as file:
                yield file
            _keep(partial, folder, safe_parts(name))
        finally:
            partial.unlink(missing_ok=True)

    def discard(self, upload: str) -> None:
        if upload in self._own:
            self._own.discard(upload)
            shutil.rmtree(self._root / upload, ignore_errors=True)

    def close(self) -> None:
        for upload in list(self._own):
            self.discard(upload)

    def _check_room(self, size: int) -> None:
        if size > shutil.disk_usage(self._root).free:
            raise LexiloomError(f"the disk has no room for {size / 1e6:,.0f} MB: make room and drop the files again")

    def _sweep(self) -> None:
        for path in self._root.iterdir():
            with suppress(OSError):
                if path.name not in self._own and time.time() - path.stat().st_mtime > _STALE_SECONDS:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _keep(received: Path, folder: Path, parts: list[str]) -> None:
    """Another file of the same name stays, since it may be the translation. The new one gets a folder of its own."""
    path, copy = folder.joinpath(*parts), 1
    while path.exists() or any(parent.is_file() for parent in path.parents[: len(parts)]):
        if path.is_file() and hash_file(path) == hash_file(received):
            return
        path = folder.joinpath(str(copy := copy + 1), *parts)
    path.parent.mkdir(parents=True, exist_ok=True)
    received.replace(path)
