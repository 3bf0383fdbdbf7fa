"""Which column of a table holds which language, going by its headings or else by the order of `-l`."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.delimited import Row
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.tables import heading_language
from lexiloom.lang.codes import ALSO_HEADINGS, answering, base_language, region, without_region

TITLE_ROWS = 20
_LABEL_RATIO = 3
_ROLES = [
    re.compile(rf"(?:{names})(?:[ _](?:text|segment|sentence|term|string))?", re.IGNORECASE)
    for names in ("source|src|original", "target|tgt|trg|translation|translated")
]
_CODE = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2})?")
_TWO_WORDS = re.compile(r"[^\W\d_] [^\W\d_]")
_IDENTIFIER = re.compile(r"[\W\d_]*|[!-~]*[\d_][!-~]*|[!-~]+\.\w[!-~]*")
_STAGES = ("MT", "PE", "HT", "TM", "AI", "QA")
"""Also codes of regions, but in `German (MT)` it is not Malta that is meant."""
_ABOUT_TEXT = re.compile(
    r"(?<![a-z])(?:note|comment|remark|status|state|context|definition|description|example|usage|variant|synonym|"
    r"alternative|forbidden|gender|pos|length|char|character|word|count|score|id|key|file|url|date|author|back)s?\b"
)
_BREAK = re.compile(r"[\s_.:/(\[-]+")


class NamedColumns(NamedTuple):
    named: dict[int, str]
    """The language of each column that has one."""
    width: int
    header: Row = (0, [])
    unread: frozenset[int] = frozenset()
    """Columns of text that another column of their language was chosen over."""

    @property
    def languages(self) -> tuple[str, ...]:
        return tuple(self.named.get(position, "") for position in range(self.width))

    def without(self, positions: Set[int]) -> "NamedColumns":
        named = {position: tag for position, tag in self.named.items() if position not in positions}
        return self._replace(named=named, unread=self.unread | positions)


def from_header(sample: list[Row], reading: Reading) -> NamedColumns | None:
    """Find the row that names the languages. Title rows may stand above it."""
    wanted = reading.wanted
    for index, (_, cells) in enumerate(sample[:TITLE_ROWS]):
        plain = _named_columns(sample, index, wanted)
        chosen = _chosen_columns(cells, reading.options.columns)
        columns = dict(sorted((plain | _qualified_columns(sample, index, plain | chosen, wanted) | chosen).items()))
        is_data = index > 0 and wanted and not any(answering(tag, wanted) for tag in columns.values())
        is_the_one = reading.options.only_language and any(answering(tag, wanted) for tag in columns.values())
        if (len(set(columns.values())) < 2 and not is_the_one) or is_data:
            roles = [i for role in _ROLES for i, cell in enumerate(cells) if role.fullmatch(cell.strip())]
            are_enough = len(roles) == len(wanted) == 2 or (len(wanted) == 1 and len(roles) <= 2)
            by_role = dict(zip(roles, wanted, strict=False)) if are_enough else {}
            columns = by_role and by_role | chosen
        if columns:
            width = max(len(cells), _usual_width(sample[index + 1 :]))  # a column of notes may lack its heading
            return NamedColumns(columns, width, sample[index]).without(_rivals(sample, index, columns, chosen, reading))
    return None


def from_order(sample: list[Row], wanted: Sequence[str]) -> NamedColumns | None:
    """Give the wanted languages to the columns of text in order, if there are just so many."""
    width = _usual_width(sample)
    named = _named_columns(sample, 0, wanted)
    if len({sample[0][1][i].lower() for i, tag in named.items() if answering(tag, wanted)}) == 1:
        return None  # a header that names one language only
    positions = [position for position in range(width) if width <= len(wanted) or _holds_text(sample, position)]
    if len(positions) > len(wanted):
        # Translations take about as many bytes as each other. A much shorter or repetitive column holds labels.
        sizes = {position: _size(sample, position) for position in positions}
        shortest_text = min(sorted(sizes.values(), reverse=True)[: len(wanted)], default=0)
        positions = [position for position in positions if sizes[position] * _LABEL_RATIO > shortest_text]
    return NamedColumns(dict(zip(positions, wanted, strict=True)), width) if 0 < len(positions) == len(wanted) else None


def _named_columns(sample: list[Row], index: int, wanted: Sequence[str]) -> dict[int, str]:
    cells, below = sample[index][1], sample[index + 1 :]
    others = [row for row in sample if row[1] != cells]
    columns = {}
    for position, cell in enumerate(cells):
        if not (tag := heading_language(cell, wanted)):
            continue
        if cell.strip(" .").lower() in ALSO_HEADINGS and not _holds_a_language(below, position, tag in wanted):
            continue
        column = _cells(others, position)
        if not (column and _mostly([cell, *column], _CODE.fullmatch)):  # else the column says each row's language
            columns[position] = without_region(tag) if region(tag) in _STAGES and tag not in wanted else tag
    return columns


def _chosen_columns(cells: list[str], headings: Mapping[str, str]) -> dict[int, str]:
    """Find the columns that the user named, as in `de=German (final)`."""
    names = [clean(cell).casefold() for cell in cells] if headings else []
    sought = ((clean(heading).casefold(), tag) for tag, heading in headings.items() if not heading.isdecimal())
    return {names.index(name): tag for name, tag in sought if name and names.count(name) == 1}


def _qualified_columns(
    sample: list[Row], index: int, known: Mapping[int, str], wanted: Sequence[str]
) -> dict[int, str]:
    """Find translations under headings such as `German (final)`, `de_mt` and `Old German`, but not `German notes`."""
    cells, below = sample[index][1], sample[index + 1 :]
    expected = {base_language(tag) for tag in (*known.values(), *wanted)}
    found = {}
    for position, cell in enumerate(cells):
        heading = clean(cell)
        if position in known or len(heading) > 60 or _ABOUT_TEXT.search(heading.lower()):
            continue
        is_bracketed = heading.endswith((")", "]"))
        if not known and (index or not is_bracketed):
            continue  # "German shepherd" and "English Channel" may be a row of text
        breaks = list(_BREAK.finditer(heading))
        for part in [*(heading[: gap.start()] for gap in reversed(breaks)), *(heading[gap.end() :] for gap in breaks)]:
            tag = heading_language(part, wanted) if part.lower() not in ALSO_HEADINGS else None
            if tag and (base_language(tag) in expected or (is_bracketed and len(part) > 3)):
                found[position] = tag
                break
    least = max((_size(below, position) for position in known), default=0) / (2 * _LABEL_RATIO)
    return {
        position: tag
        for position, tag in found.items()
        if _size(below, position) > least and not _mostly(_cells(below, position), _IDENTIFIER.fullmatch)
    }


def _rivals(
    sample: list[Row], index: int, columns: Mapping[int, str], chosen: Mapping[int, str], reading: Reading
) -> set[int]:
    """Return the columns to leave out where a language has several. Only the user can say which."""
    line, cells = sample[index]
    unread = {i for i, tag in columns.items() if i not in chosen and reading.key(tag) in chosen.values()}
    for tag in dict.fromkeys(columns.values()):
        same = [position for position in columns if columns[position] == tag and position not in unread]
        if len(same) < 2 or not (key := reading.key(tag)):
            continue
        texts = {position: tuple(_cells(sample[index + 1 :], position)) for position in same}
        asked = [position for position in same if reading.options.columns.get(key) == str(position + 1)]
        filled = [position for position in same if texts[position]] or same
        if not asked and len({texts[position] for position in filled}) > 1:
            names = [clean(cells[position]) for position in filled]
            choice = names[-1] if len({name.casefold() for name in names}) == len(names) else filled[-1] + 1
            keys = reading.wanted or dict.fromkeys(map(without_region, columns.values()))
            option = ",".join(f"{key}={choice}" if other == key else other for other in keys)
            raise LexiloomError(
                f"{reading.path}, line {line}: the columns {' and '.join(map(repr, names))} are in one language: "
                f'choose by heading or number, as in -l "{option}"'
            )
        unread |= set(same) - {(asked or filled)[0]}
    return unread


def _usual_width(sample: list[Row]) -> int:
    widths = [len(cells) for _, cells in sample if len(cells) > 1] or [1]
    return max(sorted(set(widths)), key=widths.count)


def _cells(rows: list[Row], position: int) -> list[str]:
    return [cell for _, cells in rows if position < len(cells) and (cell := cells[position].strip())]


def _size(rows: list[Row], position: int) -> int:
    return len("".join(set(_cells(rows, position))).encode(errors="ignore"))


def _mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell[:200])) for cell in cells) > len(cells)


def _holds_text(rows: list[Row], position: int) -> bool:
    """Tell words from numbers, keys and the occasional comment."""
    cells = _cells(rows, position)
    return (
        2 * len(cells) > len(rows) and not _mostly(cells, _IDENTIFIER.fullmatch) and not _mostly(cells, _CODE.fullmatch)
    )


def _holds_a_language(rows: list[Row], position: int, is_wanted: bool) -> bool:
    """Tell the languages `id` and `no` from a column of identifiers or numbers."""
    cells = _cells(rows, position)
    return not _mostly(cells, _IDENTIFIER.fullmatch) and (is_wanted or _mostly(cells, _TWO_WORDS.search))
