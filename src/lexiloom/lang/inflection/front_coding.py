"""Turning one of simplemma's files into the hash table that `dictionary.py` describes.

After its header, the file has the number of records, then the records in order of key. Each has the length that its key
shares with the last one, the rest of the key, and the bytes to trim from the key and to add to it to make the value.
"""

from zlib import crc32

import numpy as np

from lexiloom.core.arrays import Array, Bytes
from lexiloom.core.kernels import kernel, subkernel

_MAGIC = b"SMFC1"  # then a byte that tells whether keys and values are written backwards
_SAME_VALUE, _WHOLE_VALUE = 254, 255  # in place of a length to trim
_FORM_MARK, _LEMMA_MARK = 0xFF, 0xFE
_LONGEST = 1024
"""Bytes of a key or a value."""
_BYTES_PER_BUCKET = 32  # of the file: about five records
_ONES = 0xFFFFFFFF
_CRC_STEPS = np.array([crc32(bytes([byte]), _ONES) ^ _ONES for byte in range(256)])


def hash_table(packed: bytes) -> bytes:
    assert packed.startswith(_MAGIC)
    data, are_reversed = np.frombuffer(packed, np.uint8)[len(_MAGIC) + 1 :], bool(packed[len(_MAGIC)] & 1)
    buckets = len(data) // _BYTES_PER_BUCKET + 1
    sizes = np.zeros(buckets, np.uint32)
    _distribute(data, are_reversed, sizes, np.empty(0, np.uint8))
    header = np.array([buckets, 4 * (buckets + 2), *sizes.tolist()], np.uint32)
    np.cumsum(header[1:], out=header[1:])
    table = np.empty(header[-1], np.uint8)
    table[: header.nbytes] = header.view(np.uint8)
    _distribute(data, are_reversed, header[1:-1], table)
    return table.tobytes()


@kernel
def _distribute(data: Bytes, are_reversed: bool, ends: Array, table: Bytes) -> None:
    """Move on the `ends` [bucket] by the size of each record, and write the record there if there is a `table`."""
    key, value = np.empty(_LONGEST, np.uint8), np.empty(_LONGEST, np.uint8)
    (count, place), value_size, step = _read_number(data, 0), 0, -1 if are_reversed else 1
    for _ in range(count):
        place, key_size, value_size = _read_record(data, place, key, value, value_size)
        form, lemma = key[:key_size][::step], value[:value_size][::step]
        shared = 0
        while shared < min(key_size, value_size, _LEMMA_MARK - 1) and form[shared] == lemma[shared]:
            shared += 1
        bucket = _crc32(form) % len(ends)
        at = np.int64(ends[bucket])
        ends[bucket] += key_size + 3 + value_size - shared
        if len(table):
            table[at], table[at + key_size + 1], table[at + key_size + 2] = _FORM_MARK, _LEMMA_MARK, shared
            for i in range(key_size):
                table[at + 1 + i] = form[i]
            for i in range(shared, value_size):
                table[at + key_size + 3 + i - shared] = lemma[i]


@subkernel
def _crc32(text: Bytes) -> int:
    state = _ONES
    for byte in text:
        state = _CRC_STEPS[(state ^ byte) & 0xFF] ^ state >> 8
    return state ^ _ONES


@subkernel
def _read_number(data: Bytes, place: int) -> tuple[int, int]:
    number, shift = np.int64(0), 0
    while data[place] >= 128:
        number, shift, place = number | (np.int64(data[place]) & 127) << shift, shift + 7, place + 1
    return int(number | np.int64(data[place]) << shift), place + 1


@subkernel
def _read_record(data: Bytes, place: int, key: Bytes, value: Bytes, value_size: int) -> tuple[int, int, int]:
    """Put the next key and value in place of the last. Return the place after them, and their lengths."""
    shared, place = _read_number(data, place)
    rest, place = _read_number(data, place)
    for i in range(rest):
        key[shared + i] = data[place + i]
    key_size, trim, place = shared + rest, np.int64(data[place + rest]), place + rest + 1
    if trim == _SAME_VALUE:
        return place, key_size, value_size
    kept = 0 if trim == _WHOLE_VALUE else int(key_size - trim)
    rest, place = _read_number(data, place)
    for i in range(kept + rest):
        value[i] = key[i] if i < kept else data[place + i - kept]
    return place + rest, key_size, kept + rest
