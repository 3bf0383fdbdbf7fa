"""Array types, and arrays that live on disk."""

import io
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Positions = NDArray[np.uint16]  # places within one segment
Ids = NDArray[np.int32]
Offsets = NDArray[np.int64]  # places within a whole corpus
Hashes = NDArray[np.uint64]
Floats = NDArray[np.float32]

HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)
"""2**64 divided by the golden ratio: multiplying by it spreads a number over all the bits."""
_BUFFER_BYTES = 1 << 20


def load_array(path: Path) -> Array:
    """Map a `.npy` file into memory. It is copy-on-write, so kernels see the same type as for any other array."""
    return np.asarray(np.load(path, mmap_mode="c"))


def save_array(path: Path, array: Array) -> None:
    writer = ArrayWriter(path, array.dtype)
    writer.append(array)
    writer.finish()


def offsets_of(lengths: Array) -> Offsets:
    """Return where each of consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def cut_blocks(offsets: Offsets, size: int) -> list[tuple[int, int]]:
    """Cut the runs that `offsets` delimits into (first, stop) ranges of about `size` items each."""
    cuts = np.searchsorted(offsets, np.arange(offsets[0] + size, offsets[-1], size))
    bounds = sorted({0, *cuts.tolist(), len(offsets) - 1})
    return list(pairwise(bounds))


def stretches(marks: Bools) -> list[tuple[int, int]]:
    """Return the (first, stop) range of each run of True."""
    edges = np.flatnonzero(np.diff(marks, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def numbered(texts: Iterable[str]) -> tuple[list[str], Ids]:
    """Return the distinct texts in order of first appearance, and each text's place among them."""
    numbers: dict[str, int] = {}
    places = [numbers.setdefault(text, len(numbers)) for text in texts]
    return list(numbers), np.array(places, np.int32)


def filled(fill: Callable[[Array], int], dtype: DTypeLike, room: int) -> Array:
    """Return what a kernel writes. It says how many items it has, and is called again if they did not fit."""
    while True:
        items = np.empty(room, dtype)
        room = fill(items)
        if room <= len(items):
            return items[:room]


class ArrayWriter:
    """Collects a one-dimensional array piece by piece: in a `.npy` file, or in memory if there is no path."""

    def __init__(self, path: Path | None, dtype: DTypeLike) -> None:
        self.path, self.dtype, self.size = path, np.dtype(dtype), 0
        self._waiting = bytearray()
        if path:
            path.write_bytes(self._header())

    def append(self, piece: Array) -> None:
        piece = np.ascontiguousarray(piece, self.dtype)
        self.size += len(piece)
        if self.path and len(self._waiting) + piece.nbytes > _BUFFER_BYTES:
            with self.path.open("ab") as file:
                file.writelines([self._waiting, piece.data])
            self._waiting.clear()
        else:
            self._waiting += piece.data

    def finish(self) -> Array:
        if not self.path:
            return np.frombuffer(self._waiting, self.dtype)
        with self.path.open("rb+") as file:
            file.write(self._header())
            file.seek(0, io.SEEK_END)
            file.write(self._waiting)
        return load_array(self.path)

    def _header(self) -> bytes:
        """NumPy pads the header so that it keeps its length when the array grows."""
        header = io.BytesIO()
        description = np.lib.format.dtype_to_descr(self.dtype)
        np.lib.format.write_array_header_1_0(
            header, {"descr": description, "fortran_order": False, "shape": (self.size,)}
        )
        return header.getvalue()
