"""From bytes to text and lines."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.encodings import advice, choose_encoding
from lexiloom.formats.unpacking import limited, read_blocks


def decode(
    path: Path, blocks: Iterable[bytes], encoding: str | None = None, declaration: re.Pattern[bytes] | None = None
) -> Iterator[bytes]:
    """Yield whole characters in UTF-8, from a file's blocks in the one encoding that `choose_encoding` gives."""
    blocks = iter(blocks)
    head = next(blocks, b"")
    choice = choose_encoding(path, head, encoding, declaration)
    name, is_settled = choice.name, not choice.doubt
    decoder = codecs.getincrementaldecoder(name)()
    line = 1
    for number, block in enumerate(chain([head], blocks, [b""])):
        if not is_settled:
            choice.check(path, block)
            is_settled = not block.isascii()
        held = decoder.getstate()[0]
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].decode(name, "replace").count("\n")
            raise choice.failure(path, f"line {line}") from None
        needs_no_change = name == "utf-8" and not held and not decoder.getstate()[0]
        data = block if needs_no_change else text.encode(errors="ignore")  # UTF-7 can hold lone surrogates
        if not number:
            data = data.removeprefix(codecs.BOM_UTF8)
            if data.count(0) * 20 > max(len(text), 40):
                raise LexiloomError(
                    f"{path}, line 1: this is not {name} text: if it is text, try {advice(path, 'utf-16-le')}"
                )
        line += count_lines(data)
        yield data


def count_lines(data: bytes) -> int:
    """Count line feeds, several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def whole_lines(path: Path, texts: Iterable[bytes]) -> Iterator[bytes]:
    """Yield UTF-8 many lines at a time, each ending in LF. A stray CR ends a line only in a file that has no LF."""
    unfinished: list[bytes] = []
    count, end = 0, b""
    for text in texts:
        end = end or (b"\r" if b"\r" in text.rstrip(b"\r") and b"\n" not in text else b"\n")
        cut = text.rfind(end) + 1
        if cut:
            lines = b"".join([*unfinished, text[:cut]])
            if b"\r" in lines:
                lines = lines.replace(b"\r\n", end).replace(end, b"\n")
            unfinished.clear()
            count += count_lines(lines)
            yield lines
        unfinished.append(text[cut:])
        if sum(map(len, unfinished)) > limits.LINE_BYTES:
            raise LexiloomError(
                f"{path}, line {count + 1}: a line may have {limits.LINE_BYTES:,} bytes at most: split it"
            )
    if last := b"".join(unfinished):
        yield last + b"\n"


def split_lines(path: Path, texts: Iterable[bytes]) -> Iterator[list[str]]:
    return (lines.decode().split("\n")[:-1] for lines in whole_lines(path, texts))


def read_head(path: Path) -> str:
    """Return the start of a file, roughly decoded, to tell its format by."""
    head = next(read_blocks(path), b"")
    return head.decode(choose_encoding(path, head, None, None).name, "replace")


def read_text(path: Path, encoding: str | None, declaration: re.Pattern[bytes] | None = None) -> str:
    """Return all of a file that cannot be read piece by piece, with LF at the end of each line."""
    return b"".join(whole_lines(path, decode(path, limited(path, read_blocks(path)), encoding, declaration))).decode()


def read_line_blocks(path: Path, encoding: str | None = None) -> Iterator[list[str]]:
    return split_lines(path, decode(path, read_blocks(path), encoding))


def read_columns(path: Path, encoding: str | None = None) -> Iterator[bytes]:
    """Yield the lines of a text file many at a time, as `columns` takes them."""
    return whole_lines(path, decode(path, read_blocks(path), encoding))


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a text file without their ends, otherwise as they are."""
    return chain.from_iterable(read_line_blocks(path, encoding))
