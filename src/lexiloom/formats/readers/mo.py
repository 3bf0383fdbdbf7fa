"""Gettext's compiled catalogues."""

import struct
from collections.abc import Iterator

import numpy as np

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.encodings import choose_encoding
from lexiloom.formats.readers.catalogues import MessageCatalogue
from lexiloom.formats.readers.gettext_entries import CHARSET, Entry, catalogue_of
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.unpacking import read_bytes

_BYTE_ORDERS = {b"\xde\x12\x04\x95": "<", b"\x95\x04\x12\xde": ">"}
_NO_MACRO = 0xFFFFFFFF


def read(reading: Reading) -> MessageCatalogue:
    return catalogue_of(_entries(reading))


def _entries(reading: Reading) -> Iterator[Entry]:
    """Yield the entries, with their numbers in place of lines."""
    data = read_bytes(reading.path)
    try:
        order = _BYTE_ORDERS[data[:4]]
        revision, count, *tables = struct.unpack_from(f"{order}4I", data, 4)
        sources, translations = (_strings(data, order, start, count) for start in tables)
        if revision & 0xFFFF:
            more = list(_system_dependent(data, order))
            sources += more[: len(more) // 2]
            translations += more[len(more) // 2 :]
    except (LookupError, ValueError, struct.error):
        raise LexiloomError(f"{reading.path} is damaged or not an MO catalogue: compile it again") from None
    texts = b"\n".join(translations).replace(b"\0", b"\n")
    choice = choose_encoding(reading.path, texts, reading.encoding, CHARSET)
    choice.check(reading.path, texts)
    for number, (source, translation) in enumerate(zip(sources, translations, strict=True), 1):
        try:
            context, _, text = source.decode(choice.name).rpartition("\x04")
            yield number, context, text.split("\0"), translation.decode(choice.name).split("\0")
        except UnicodeError:
            raise choice.failure(reading.path, f"message {number}") from None


def _strings(data: bytes, order: str, start: int, count: int) -> list[bytes]:
    sizes, offsets = np.frombuffer(data, f"{order}u4", 2 * count, start).astype(np.int64).reshape(count, 2).T
    if max(sizes.sum(), (offsets + sizes).max(initial=0)) > len(data):
        raise ValueError("the table points outside the file")
    return [data[first:stop] for first, stop in zip(offsets.tolist(), (offsets + sizes).tolist(), strict=True)]


def _system_dependent(data: bytes, order: str) -> Iterator[bytes]:
    """Yield the sources, then the translations, of the messages that are stored in pieces round `%<PRIu64>`."""
    macro_count, macro_table, count, *tables = struct.unpack_from(f"{order}5I", data, 28)
    names = [name.rstrip(b"\0") for name in _strings(data, order, macro_table, macro_count)]
    macros = [b"<%b>" % name if name.startswith(b"PRI") else name for name in names]
    room = 4 * len(data)  # a sound file uses each of its bytes once, and only the short macros again
    for table in tables:
        for place in np.frombuffer(data, f"{order}u4", count, table).tolist():
            pieces: list[bytes] = []
            [start], macro = struct.unpack_from(f"{order}I", data, place), 0
            while macro != _NO_MACRO:
                size, macro = struct.unpack_from(f"{order}2I", data, place + 4 + 4 * len(pieces))
                pieces += data[start : start + size], b"" if macro == _NO_MACRO else macros[macro]
                start += size
                if (room := room - 8 - size - len(pieces[-1])) < 0:
                    raise ValueError("the pieces overlap")
            yield b"".join(pieces).removesuffix(b"\0")
