"""One process at a time. The lock is SQLite's, which works on every system and ends with the process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lexiloom.core.errors import LexiloomError


@contextmanager
def locked(path: Path, refusal: str, seconds: float = 0) -> Iterator[None]:
    """Hold the lock that the file `path` stands for. If another holds it for `seconds` more, raise `refusal`."""
    if not path.exists():  # closing a file that this process has locked would release the lock
        path.touch()
    with closing(sqlite3.connect(path, timeout=seconds, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise LexiloomError(refusal) from error
        yield
