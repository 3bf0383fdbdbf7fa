"""Line-aligned text: a file for each language, in which the same line holds the same segment."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise, repeat

import numpy as np

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.batches import Batch
from lexiloom.formats.columns import clean_cells
from lexiloom.formats.decoding import count_lines, read_columns, read_lines
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.txt import wrapping_width
from lexiloom.formats.readers.units import TextPool, TranslationUnits

_SAMPLE_LINES = 5000
_PARAGRAPH_GAPS = 0.5
"""If more than this share of the lines follows an empty one, they are paragraphs."""
_LENGTH_RATIO, _LENGTH_SLACK = 2, 20
_MISFIT_SHARE = 0.1
"""With more lines than this whose lengths differ by over the ratio and the slack, the lines are not translations."""


def read(readings: Sequence[Reading]) -> Iterator[Batch]:
    if counts := unequal_counts(readings):
        raise LexiloomError(f"{counts}: lines cannot be paired; to align the files as documents, add --as-documents")
    return pair_lines(readings)


def pair_lines(readings: Sequence[Reading]) -> Iterator[Batch]:
    """Pair files whose counts of lines are equal, or differ only by empty lines at the end."""
    layout = tuple(reading.named_language for reading in readings), ""
    first, *rest = (map(clean_cells, read_columns(reading.path, reading.encoding)) for reading in readings)
    others = [chain(chain.from_iterable(blocks), repeat(b"")) for blocks in rest]
    line, width = 1, len(readings)
    for texts in first:
        cells = TextPool(list(chain.from_iterable(zip(texts, *others, strict=False))))
        rows = np.flatnonzero(cells.sizes[:-1].reshape(-1, width).any(axis=1))
        yield from readings[0].batch(TranslationUnits(cells, [layout], np.zeros_like(rows), rows * width, rows + line))
        line += len(texts)


def unequal_counts(readings: Sequence[Reading]) -> str | None:
    """Say how many lines each file has, if that differs by more than empty lines at the end."""
    totals, last_filled = zip(*map(_count, readings), strict=True)
    if max(last_filled) <= min(totals):
        return None
    return ", ".join(f"{reading.path} has {total:,} lines" for reading, total in zip(readings, totals, strict=True))


def look_aligned(readings: Sequence[Reading]) -> bool:
    """Tell whether lines translate each other, for documents may have as many lines by chance."""
    first, *others = (list(islice(read_lines(r.path, r.encoding), _SAMPLE_LINES)) for r in readings)
    if all(wrapping_width([line.strip() for line in lines]) for lines in (first, *others)):
        return False
    gaps = sum(not line.strip() and bool(following) for line, following in pairwise(first))
    if gaps > _PARAGRAPH_GAPS * sum(map(bool, first)):
        return False
    for other in others:
        lengths = [(len(a), len(b)) for a, b in zip(first, other, strict=False) if a and b]
        if not lengths or 2 * len(lengths) < min(sum(map(bool, first)), sum(map(bool, other))):
            return False
        scale = sum(a for a, _ in lengths) / sum(b for _, b in lengths)
        misfits = sum(max(a, b * scale) > _LENGTH_RATIO * min(a, b * scale) + _LENGTH_SLACK for a, b in lengths)
        if misfits > _MISFIT_SHARE * len(lengths):
            return False
    return True


def _count(reading: Reading) -> tuple[int, int]:
    """Return the number of lines, and that of the last one with text."""
    total = last_filled = 0
    for lines in read_columns(reading.path, reading.encoding):
        total += count_lines(lines)
        stop, line = len(lines), total
        while stop and not lines[(start := lines.rfind(b"\n", 0, stop - 1) + 1) : stop].decode().strip():
            stop, line = start, line - 1
        last_filled = line if stop else last_filled
    return total, last_filled
