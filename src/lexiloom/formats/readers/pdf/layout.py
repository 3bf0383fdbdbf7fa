"""Which lines of a PDF are furniture, and which make a paragraph."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, product

from lexiloom.formats.readers.pdf.lines import Line, joined, side_by_side
from lexiloom.formats.readers.txt import LIST_ITEM, SENTENCE_END, UNSPACED, runs_on

Page = list[Line]
_NUMBER = re.compile(r"\d+|^[ivxlc]+$")
_BULLET = re.compile(r"[•◦▪■□●○‣⁃∙·♦➢✓\ue000-\uf8ff]\s*")
_LIST_MARK = re.compile(rf"{_BULLET.pattern}|[-–—*]|\(?(?:\d{{1,3}}|[a-z])[.)]")
LEADER = re.compile(r"(?<![. ])(?: ?\.){5,}+[ \divxlc]*$")
"""The dots and the page number in a table of contents."""
_MARGIN_ROWS = 3
_MOST_LINES = 500
"""Of a page, that one row is compared with."""
_SIZE_RATIO = 1.15
"""The fonts in one paragraph differ by less."""
_SINGLE_SPACING, _DOUBLE_SPACING, _LEEWAY = 1.25, 2.8, 0.2
"""In ems."""
_PROSE_CHARACTERS = 25
_WIDE = 20
"""Lines of this many ems are as wide as the column, not by chance the longest of a list."""


@dataclass
class Passage:
    """A paragraph, or as much of one as lies in one column."""

    page: int
    lines: list[Line]
    is_cut: bool = False
    """Its last line is full, so it may go on in the next column."""
    is_first: bool = False
    """Nothing but its place shows that it starts a paragraph."""


def without_furniture(pages: Sequence[Page]) -> list[Page]:
    """Drop running heads, feet and page numbers: outer rows at a height where the same text keeps coming."""
    kept = list(pages)
    least = min(3, max(2, len(pages) - 1))
    for depth, edge in product(range(_MARGIN_ROWS), (min, max)):
        heights: dict[int, dict[int, list[Line]]] = defaultdict(dict)
        for number, page in enumerate(kept):
            if page:
                outer = edge(page, key=lambda line: line.top)
                heights[round(outer.top / 2)][number] = [line for line in page if side_by_side(outer, line)]
        for rows in heights.values():
            texts = {number: {_NUMBER.sub("0", line.text) for line in row} for number, row in rows.items()}
            counts = Counter(text for own in texts.values() for text in own)
            repeats = [number for number, own in texts.items() if max(counts[text] for text in own) >= least]
            is_band = 2 * len(repeats) > len(rows) and 4 * len(repeats) > len(pages)
            for number in rows if is_band else [number for number, own in texts.items() if own == {"0"}]:
                page = kept[number]
                # A chapter's name beside the page number may stand there only once.
                furniture = [
                    line
                    for line in rows[number]
                    if counts[_NUMBER.sub("0", line.text)] >= least
                    or not (depth or any(_touch(line, other) for other in page))
                ]
                kept[number] = [line for line in page if line not in furniture]
    return kept


def find_paragraphs(pages: Sequence[Page]) -> list[Passage]:
    """Return the paragraphs in reading order. One may go on past notes, in the next column or page."""
    paragraphs: list[Passage] = []
    cut: Passage | None = None
    pages = [_by_column(_mend_rows(page)) for page in pages]
    spacing = _line_spacing(pages)
    for number, page in enumerate(pages, 1):
        for stack in _stacks(page, spacing):
            for block in _split(number, stack, page):
                if cut and block.is_first and _goes_on(cut, block):
                    cut.lines += block.lines
                    cut = cut if block.is_cut else None
                    continue
                paragraphs.append(block)
                is_note = cut and cut.page == number and block.lines[0].size < 0.93 * cut.lines[-1].size
                cut = cut if is_note else block if block.is_cut else None
    return paragraphs


def _mend_rows(page: Page) -> Page:
    """Join an item to its bullet, and the pieces of a line that justifying has pulled apart."""
    rows: list[list[Line]] = []
    for line in page:
        if rows and side_by_side(rows[-1][-1], line) and line.left > rows[-1][-1].left:
            rows[-1].append(line)
        else:
            rows.append([line])
    for row in rows:
        if len(row) > 1 and _LIST_MARK.fullmatch(row[0].text):
            row[:2] = [joined(row[:2])._replace(top=row[1].top, bottom=row[1].bottom, size=row[1].size)]
    whole = [row for row in rows if len(row) == 1][:_MOST_LINES]
    for number, row in enumerate(rows):
        neighbours = rows[max(number - 1, 0) : number] + rows[number + 1 : number + 2]
        if len(row) > 1 and _is_justified(row, neighbours, whole):
            rows[number] = [joined(row)]
    return [line for row in rows for line in row]


def _is_justified(row: list[Line], neighbours: list[list[Line]], whole: list[list[Line]]) -> bool:
    """Such a row has words with equal gaps, and is as wide as other lines. A table's cells stand below each other."""
    gaps, size = [after.left - before.right for before, after in pairwise(row)], row[0].size
    are_words = max(gaps) < 1.2 * size or all(piece.text.count(" ") < 2 for piece in row)
    is_table = any(abs(piece.left - row[1].left) < 0.1 for other in neighbours for piece in other)
    if is_table or not are_words or max(gaps) - min(gaps) > size / 3:
        return False
    return any(
        len(other) == 1
        and abs(other[0].right - row[-1].right) < size / 8
        and abs(other[0].left - row[0].left) < 3 * size
        for other in (neighbours if len(row) == 2 else neighbours + whole)
    )


def _by_column(page: Page) -> Page:
    """Most programs draw a column at a time. Where one has drawn row by row, sort the lines."""

    def is_prose(line: Line) -> bool:
        return len(line.text) >= _PROSE_CHARACTERS

    rows = [
        (a, b) for a, b in pairwise(page) if side_by_side(a, b) and a.right < b.left and is_prose(a) and is_prose(b)
    ]
    running_on = sum(runs_on(a.text, b.text) for (a, _), (b, _) in pairwise(rows))
    if len(rows) < 3 or 4 * len(rows) < len(page) or 5 * running_on < 2 * len(rows):
        return page
    starts = Counter(round(second.left) for _, second in rows)
    gutters = [start - 1 for start, count in starts.items() if 4 * count > len(rows)]
    spans = groupby(page, lambda line: any(line.left < gutter < line.right for gutter in gutters))
    return [line for _, run in spans for line in sorted(run, key=lambda own: sum(own.left > x for x in gutters))]


def _is_below(line: Line, above: Line, spacing: float = _DOUBLE_SPACING) -> bool:
    is_close = above.size / 2 < line.top - above.top < spacing * max(above.size, line.size)
    return is_close and line.left < above.right and above.left < line.right and _same_size(line, above)


def _touch(one: Line, other: Line) -> bool:
    return _is_below(one, other, _SINGLE_SPACING + _LEEWAY) or _is_below(other, one, _SINGLE_SPACING + _LEEWAY)


def _same_size(one: Line, other: Line) -> bool:
    return max(one.size, other.size) < _SIZE_RATIO * min(one.size, other.size)


def _line_spacing(pages: Sequence[Page]) -> float:
    """Return the widest step from line to line, in ems, that is usual inside a sentence."""
    steps = sorted(
        (line.top - above.top) / above.size
        for page in pages
        for above, line in pairwise(page)
        if _is_below(line, above) and len(above.text) >= _PROSE_CHARACTERS and runs_on(above.text, line.text)
    )
    return steps[len(steps) * 4 // 5] + _LEEWAY if steps else _SINGLE_SPACING + _LEEWAY


def _stacks(page: Page, spacing: float) -> list[list[Line]]:
    """Group the lines that were drawn one below the other."""
    stacks: list[list[Line]] = []
    for line in page:
        if stacks and _is_below(line, above := stacks[-1][-1], spacing) and not LEADER.search(above.text[-40:]):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return stacks


def _split(number: int, stack: list[Line], page: Page) -> Iterator[Passage]:
    """Cut where there is more space between lines, or where the next word would have fitted on a line."""
    steps = sorted(line.top - above.top for above, line in pairwise(stack))
    widest_step = (steps[len(steps) // 4] if steps else 0) + _LEEWAY * stack[0].size
    left, right = min(line.left for line in stack), max(line.right for line in stack)
    is_wrapped = (
        right - left > _WIDE * stack[0].size
        or any(runs_on(above.text, line.text) or SENTENCE_END.search(line.text[-8:]) for above, line in pairwise(stack))
        or (len(stack) > 1 and _is_cell(stack, page))
    )

    is_justified = 2 * sum(right - line.right < line.size / 8 for line in stack) > max(len(stack), 4)

    def is_full(line: Line, letters: int) -> bool:
        """Tell whether a word of so many letters would not have fitted. After a sentence, that must be certain."""
        has_ended = SENTENCE_END.search(line.text[-8:])
        room = (right - line.right) * len(line.text) / max(line.right - line.left, 1)
        return room < (1 if has_ended and is_justified else letters + 1 if has_ended else 1.3 * letters + 3)

    block = Passage(number, stack[:1], is_first=not _starts_item(stack[0]))
    for above, line in pairwise(stack):
        has_ended = bool(SENTENCE_END.search(above.text[-8:]))
        is_small = not line.text[0].isupper() or above.text.endswith(("-", "\xad"))
        is_indented = line.left - above.left > 0.6 * line.size and not _starts_item(above)
        if (
            line.top - above.top > widest_step
            or _starts_item(line, after_sentence=has_ended or _starts_item(block.lines[0]))
            or not is_full(above, 1 if UNSPACED.match(line.text) else len(line.text.partition(" ")[0]))
            or not (is_small or is_wrapped)
            or (is_indented and has_ended)
        ):
            yield block
            block = Passage(number, [])
        block.lines.append(line)
    last = stack[-1]
    is_prose = len(last.text) >= _PROSE_CHARACTERS and (len(stack) > 1 or right - left > _WIDE * last.size)
    block.is_cut = is_prose and is_full(last, 10) and not SENTENCE_END.search(last.text[-8:])
    yield block


def _is_cell(stack: list[Line], page: Page) -> bool:
    """A cell is drawn just before or after the one beside it. A column is not."""
    box, start = stack[0]._replace(bottom=stack[-1].bottom), page.index(stack[0])
    neighbours = page[max(start - 1, 0) : start] + page[start + len(stack) :][:1]
    return any(side_by_side(line, box) for line in neighbours)


def _starts_item(line: Line, after_sentence: bool = True) -> bool:
    """A dash or a number may also start a line in the middle of a sentence."""
    return bool(_BULLET.match(line.text) or (after_sentence and LIST_ITEM.match(line.text)))


def _goes_on(before: Passage, after: Passage) -> bool:
    last, first = before.lines[-1], after.lines[0]
    is_higher = first.top < last.top - last.size
    is_elsewhere = is_higher and (after.page > before.page or first.left > last.right or first.text[0].islower())
    is_as_wide = first.right - first.left > 0.7 * (last.right - last.left) or bool(SENTENCE_END.search(first.text))
    return is_elsewhere and _same_size(last, first) and (first.text[0].islower() or is_as_wide)


def without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text
