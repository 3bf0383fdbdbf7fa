"""Looking words up in one of simplemma's dictionaries without unpacking it, which takes 4 s and 500 MB for Polish.

The file has the number of records, then the records in order of key. Each has the length that its key shares with the
last one, the rest of the key, and the bytes to trim from the key and to add to it to make the value.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from lexiloom.core.arrays import Array, Bytes
from lexiloom.core.kernels import borrowing_kernel, subkernel

_SAME_VALUE, _WHOLE_VALUE = 254, 255  # in place of a length to trim
_STRIDE = 16
"""Records from one restart to the next."""
_LONGEST = 1024
"""Bytes of a key or a value."""
_PLACE, _KEY, _VALUE, _END = range(4)
"""The columns of a restart: where the next record starts, and where the key and the value lie among the seeds."""


class FrontCoded(Mapping[str, str]):
    def __init__(self, packed: bytes, start: int) -> None:
        self._data, self._start = np.frombuffer(packed, np.uint8), start
        scratch = np.empty(2 * _LONGEST, np.uint8)
        self._size, room = _index(self._data, start, np.empty((0, 4), np.int32), scratch[:0], scratch)
        self._restarts, self._seeds = np.empty((-(-self._size // _STRIDE), 4), np.int32), np.empty(room, np.uint8)
        _index(self._data, start, self._restarts, self._seeds, scratch)

    def get(self, key: str, default: Any = None) -> Any:
        scratch = bytearray(2 * _LONGEST)  # one for each call, since threads share a dictionary
        size = _find(self._data, self._restarts, self._seeds, key.encode(errors="replace"), scratch)
        return scratch[_LONGEST : _LONGEST + size].decode() if size else default

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self.get(key) is not None

    def __getitem__(self, key: str) -> str:
        value: str | None = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        raise NotImplementedError("this dictionary is for looking words up")

    def __len__(self) -> int:
        return self._size


@subkernel
def _read_number(data: Bytes, place: int) -> tuple[int, int]:
    number = shift = 0
    while data[place] >= 128:
        number, shift, place = number | (np.int64(data[place]) & 127) << shift, shift + 7, place + 1
    return number | np.int64(data[place]) << shift, place + 1


@subkernel
def _read_record(data: Bytes, place: int, value: int, scratch: Any) -> tuple[int, int, int]:
    """Put the next key and value in place of the last in `scratch`. Return the place after them, and their lengths."""
    shared, place = _read_number(data, place)
    rest, place = _read_number(data, place)
    for i in range(rest):
        scratch[shared + i] = data[place + i]
    key, trim, place = shared + rest, np.int64(data[place + rest]), place + rest + 1
    if trim == _SAME_VALUE:
        return place, key, value
    kept = 0 if trim == _WHOLE_VALUE else key - trim
    rest, place = _read_number(data, place)
    for i in range(kept + rest):
        scratch[_LONGEST + i] = scratch[i] if i < kept else data[place + i - kept]
    return place + rest, key, kept + rest


@borrowing_kernel
def _index(data: Bytes, start: int, restarts: Array, seeds: Bytes, scratch: Bytes) -> tuple[int, int]:
    """Fill in the `restarts` and their `seeds`, if there is room. Return the number of records, and the room needed."""
    count, place = _read_number(data, start)
    value = used = 0
    for record in range(count):
        place, key, value = _read_record(data, place, value, scratch)
        if record % _STRIDE == 0:
            if len(seeds):
                restart = restarts[record // _STRIDE]
                restart[_PLACE], restart[_KEY], restart[_VALUE] = place, used, used + key
                restart[_END] = used + key + value
                for i in range(key + value):
                    seeds[used + i] = scratch[i if i < key else _LONGEST + i - key]
            used += key + value
    return count, used


@subkernel
def _compare(letters: Any, start: int, length: int, wanted: bytes) -> int:
    for i in range(min(length, len(wanted))):
        if letters[start + i] != wanted[i]:
            return -1 if letters[start + i] < wanted[i] else 1
    return length - len(wanted)


@borrowing_kernel
def _find(data: Bytes, restarts: Array, seeds: Bytes, wanted: bytes, scratch: bytearray) -> int:
    """Put a key's value in the second half of `scratch`, and return its length, or 0."""
    low, high = 0, len(restarts)
    while high - low > 1:
        middle = (low + high) // 2
        if _compare(seeds, restarts[middle, _KEY], restarts[middle, _VALUE] - restarts[middle, _KEY], wanted) > 0:
            high = middle
        else:
            low = middle
    restart = restarts[low]
    place, key = np.int64(restart[_PLACE]), np.int64(restart[_VALUE] - restart[_KEY])
    value = np.int64(restart[_END] - restart[_VALUE])
    for i in range(key + value):
        scratch[i if i < key else _LONGEST + i - key] = seeds[restart[_KEY] + i]
    while _compare(scratch, 0, key, wanted) < 0 and place < len(data):
        place, key, value = _read_record(data, place, value, scratch)
    return int(value) if _compare(scratch, 0, key, wanted) == 0 else 0
