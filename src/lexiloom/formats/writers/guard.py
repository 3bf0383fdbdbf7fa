"""The apostrophe that tells a spreadsheet that a cell of TSV or CSV is text."""

import re

# Spreadsheets would run the first kind as formulas, also from inside quotes, and turn the second into numbers or dates.
_UNSAFE = r"""'*(?:"*[=+\-@]|[0-9][0-9 .,:/%Ee+-]*$)"""
GUARDED_STARTS = frozenset("'\"=+-@0123456789")
_is_unsafe = re.compile(_UNSAFE).match
_UNGUARDED = re.compile(rf"\n(?={_UNSAFE})".encode(), re.MULTILINE)
_GUARDED = re.compile(rf"\n'(?={_UNSAFE})".encode(), re.MULTILINE)


def guard(cell: str) -> str:
    return f"'{cell}" if cell[:1] in GUARDED_STARTS and _is_unsafe(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _is_unsafe(cell) else cell


def guard_column(column: bytes) -> bytes:
    """Guard each line of UTF-8 text."""
    return _UNGUARDED.sub(b"\n'", b"\n" + column)[1:]


def unguard_column(column: bytes) -> bytes:
    return _GUARDED.sub(b"\n", b"\n" + column)[1:]
