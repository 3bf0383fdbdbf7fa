"""The checksums by which an exported TBX or JSONL file shows that someone has edited it."""

import re
import zlib
from collections.abc import Iterable
from typing import TextIO

XML_NOTICE = "Made with Lexiloom, which notices edits by the checksum at the end"
"""It stands in the header, which a tool keeps even if it drops comments."""
JSON_KEY = "checksum"
_XML_END = re.compile(r"<!-- checksum ([0-9a-f]{8}) -->\s*\Z")
_JSON_END = re.compile(rf', "{JSON_KEY}": "([0-9a-f]{{8}})"}}\s*\Z')


def write_xml(pieces: Iterable[str], file: TextIO) -> None:
    checksum = 0
    for piece in pieces:
        checksum = zlib.crc32(piece.encode(), checksum)
        file.write(piece)
    file.write(f"<!-- checksum {checksum:08x} -->\n")


def is_xml_untouched(lines: Iterable[str]) -> bool:
    """`lines` lack their ends, since git and editors change those unasked."""
    checksum, end = 0, None
    for line in lines:
        if end and line.strip():
            return False
        if not (end := end or _XML_END.match(line)):
            checksum = zlib.crc32(f"{line}\n".encode(), checksum)
    return end is not None and int(end[1], 16) == checksum


def json_line(text: str) -> str:
    """Add a last field to an object. Each has its own, so that sorting and deleting lines do not count."""
    return f'{text[:-1]}, "{JSON_KEY}": "{zlib.crc32(text[:-1].encode()):08x}"}}\n'


def is_json_untouched(lines: Iterable[str]) -> bool:
    return all(
        (end := _JSON_END.search(line)) and int(end[1], 16) == zlib.crc32(line[: end.start()].encode())
        for line in lines
        if line.strip()
    )
