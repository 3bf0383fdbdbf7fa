"""Gettext's compiled catalogues."""

import struct
from collections.abc import Iterator

import numpy as np

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.decoding import choose_encoding
from lexiloom.formats.readers.catalogues import Catalogue
from lexiloom.formats.readers.gettext_entries import CHARSET, Entry, catalogue_of
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.unpacking import read_bytes

_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}


def read(reading: Reading) -> Catalogue:
    return catalogue_of(_entries(reading))


def _entries(reading: Reading) -> Iterator[Entry]:
    """Yield the entries, with their numbers in place of lines."""
    data = read_bytes(reading.path)
    try:
        order = _BYTE_ORDERS[data[:4]]
        count, *tables = struct.unpack_from(f"{order}3I", data, 8)
        sources, translations = (_strings(data, order, start, count) for start in tables)
    except (KeyError, ValueError, struct.error):
        raise LexiloomError(f"{reading.path} is damaged or not an MO catalogue: compile it again") from None
    encoding = choose_encoding(reading.path, b"\n".join(translations), reading.encoding, CHARSET)
    for number, (source, translation) in enumerate(zip(sources, translations, strict=True), 1):
        try:
            context, _, text = source.decode(encoding).rpartition("\x04")
            yield number, context, text.split("\0"), translation.decode(encoding).split("\0")
        except UnicodeError:
            raise LexiloomError(
                f"{reading.path}, message {number}: this is not {encoding} text: name the encoding with --encoding"
            ) from None


def _strings(data: bytes, order: str, start: int, count: int) -> list[bytes]:
    sizes, offsets = np.frombuffer(data, f"{order}u4", 2 * count, start).astype(np.int64).reshape(count, 2).T
    if max(sizes.sum(), (offsets + sizes).max(initial=0)) > len(data):
        raise ValueError("the table points outside the file")
    return [data[first:stop] for first, stop in zip(offsets.tolist(), (offsets + sizes).tolist(), strict=True)]
