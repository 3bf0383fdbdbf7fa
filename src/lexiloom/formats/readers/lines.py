"""Line-aligned text: a file for each language, in which the same line holds the same segment."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, zip_longest

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.decoding import read_line_blocks, read_lines
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.txt import wrapping_width
from lexiloom.formats.segments import Segment

_SAMPLE_LINES = 5000
_PARAGRAPH_GAPS = 0.5
"""If more than this share of the lines follows an empty one, they are paragraphs."""
_LENGTH_RATIO, _LENGTH_SLACK = 2, 20
_MISFIT_SHARE = 0.1
"""With more lines than this whose lengths differ by over the ratio and the slack, the lines are not translations."""


def read(readings: Sequence[Reading]) -> Iterator[Segment]:
    if counts := unequal_counts(readings):
        raise LexiloomError(f"{counts}: lines cannot be paired; to align the files as documents, add --as-documents")
    return pair_lines(readings)


def pair_lines(readings: Sequence[Reading]) -> Iterator[Segment]:
    languages = tuple(reading.named_language for reading in readings)
    rows = zip_longest(*(read_lines(reading.path, reading.encoding) for reading in readings), fillvalue="")
    for line, texts in enumerate(rows, 1):
        if any(texts) and (segment := readings[0].segment(languages, texts, line)):
            yield segment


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
    for lines in read_line_blocks(reading.path, reading.encoding):
        total += len(lines)
        last_filled = next((total - back for back, line in enumerate(reversed(lines)) if line.strip()), last_filled)
    return total, last_filled
