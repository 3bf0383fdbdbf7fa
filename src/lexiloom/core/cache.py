"""Tables that depend on the installed code alone, made on first use and kept in the user's cache folder.

They hold nothing of the user's text, and may be deleted at any time.
"""

import hashlib
import io
import mmap
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from lexiloom.core.arrays import Array
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import atomically

Table = bytes | mmap.mmap
Sources = Sequence[str | Path]
"""All that a table is made from. A path stands for the file's content."""


def cached(name: str, sources: Sources, make: Callable[[], bytes]) -> Table:
    """Return what `make` returns, followed by a line that shows it to be whole."""
    digest = hashlib.sha256()
    for source in sources:
        digest.update(source.read_bytes() if isinstance(source, Path) else source.encode())
    path = user_cache_path("lexiloom", appauthor=False) / f"{name}-{digest.hexdigest()[:16]}"
    last_line = f"\n{path.name}".encode()
    with suppress(OSError, ValueError), path.open("rb") as file:  # missing, or empty
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if mapped[-len(last_line) :] == last_line:
            return mapped
        mapped.close()
    table = make() + last_line
    with suppress(OSError, LexiloomError), atomically(path) as temporary:  # then it is made again next time
        temporary.write_bytes(table)
    return table


def cached_arrays(name: str, sources: Sources, make: Callable[[], Sequence[Array]]) -> list[Array]:
    """The same for a few small arrays."""

    def packed() -> bytes:
        arrays, file = make(), io.BytesIO()
        for array in np.array(len(arrays)), *arrays:
            np.save(file, array)
        return file.getvalue()

    file = io.BytesIO(cached(name, sources, packed)[:])
    return [np.load(file) for _ in range(int(np.load(file)))]
