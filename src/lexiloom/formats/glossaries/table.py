"""Glossaries in TSV, CSV and XLSX, with a header or, like OmegaT's, without."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.delimited import Row
from lexiloom.formats.entries import Status
from lexiloom.formats.glossaries import own_table
from lexiloom.formats.glossaries.columns import SOURCE, TARGET, Column, read_header
from lexiloom.formats.glossaries.fields import Item, Request
from lexiloom.formats.glossaries.headers import SAMPLE_ROWS, cells_at, find_header, holds_codes, name_sides, width
from lexiloom.formats.glossaries.layout import TableLayout
from lexiloom.formats.glossaries.records import read_records
from lexiloom.formats.glossaries.vocabulary import answer, is_part_of_speech, role_of, status_word
from lexiloom.formats.tables import WORKBOOK_SUFFIXES, read_tables
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers.guard import unguard
from lexiloom.formats.writers.omegat import NEVER, UNREVIEWED
from lexiloom.lang.codes import recognise

_OMEGAT_SUFFIXES = (".tab", ".utf8", ".txt")
_CROWDIN_HEADING = re.compile(r"Term \[[\w-]+\]")
_logger = logging.getLogger("lexiloom")


def read(path: Path, request: Request) -> Iterator[Item]:
    suffix = plain_suffix(path)
    is_text = suffix not in WORKBOOK_SUFFIXES
    tables = [(name, listed) for name, rows in read_tables(path, request.encoding) if (listed := list(rows))]
    places = [f"{path}, sheet {name}" if len(tables) > 1 else str(path) for name, _ in tables]
    sheets = [_unguarded(rows) if is_text else rows for _, rows in tables]
    headers = [find_header(rows, request, place) for rows, place in zip(sheets, places, strict=True)]
    for number, (rows, header, place) in enumerate(zip(sheets, headers, places, strict=True)):
        if header is not None:
            if is_text:
                _check_widths(rows[header:], place)
            yield from _read_headed(rows[header][1], rows[header + 1 :], request, place)
        elif number == 0 and set(headers) == {None}:
            comments = {line for line, cells in tables[0][1] if suffix in _OMEGAT_SUFFIXES and cells[0][:1] == "#"}
            yield from _read_bare([row for row in rows if row[0] not in comments], request, place)
        else:
            _logger.warning("%s: left out, as it has no columns headed by languages", place)


def _unguarded(rows: Sequence[Row]) -> list[Row]:
    return [(line, [unguard(cell.strip()) if "'" in cell else cell for cell in cells]) for line, cells in rows]


def _check_widths(rows: Sequence[Row], place: str) -> None:
    headings = len(rows[0][1])
    for line, cells in rows:
        if "".join(cells[headings:]).strip():
            raise LexiloomError(
                f"{place}, line {line}: {len(cells)} cells under {headings} headings: "
                "put quotes round a cell that holds the separator"
            )


def _read_headed(headings: Sequence[str], rows: Sequence[Row], request: Request, place: str) -> Iterator[Item]:
    rows = [row for row in rows if row[1] != headings]
    columns = name_sides(read_header(headings, request.wanted), headings, rows, request, place)
    unread = (at for at in range(len(headings)) if at not in columns)
    if names := {clean(headings[at]) or f"column {at + 1}": None for at in unread if _is_filled(rows, at)}:
        _logger.warning("%s: columns that were not read: %s", place, ", ".join(names))
    _check_versions(headings, columns, names, place)
    roles = {column.role for column in columns.values()}
    if "original" in roles or any(language and role == "figure" for language, role in columns.values()):
        return own_table.read(headings, columns, rows, request, place)
    # Crowdin's terms are in use whether or not they have a status.
    is_open = roles & {"status", "approved"} and not any(map(_CROWDIN_HEADING.match, headings))
    records = TableLayout(headings, columns, rows, lists="figure" not in roles).records(rows, place)
    return read_records(records, place, request, Status.CANDIDATE if is_open else Status.ACCEPTED)


def _check_versions(headings: Sequence[str], columns: Mapping[int, Column], unread: Iterable[str], place: str) -> None:
    """Stop at "German (MT)" beside "German (final)", of which the first passes for the German of Malta."""
    qualified = {clean(headings[at]) for at, column in columns.items() if column.role == "term" and "(" in headings[at]}
    for name, heading in product(unread, sorted(qualified)):
        if name.partition("(")[:2] == heading.partition("(")[:2] and recognise(heading.partition("(")[0]):
            raise LexiloomError(
                f"{place}: {heading!r} and {name!r} may both hold the terms: keep one, and head it with its code"
            )


def _is_filled(rows: Sequence[Row], at: int) -> bool:
    return any(at < len(cells) and cells[at].strip() for _, cells in rows)


def _read_bare(rows: Sequence[Row], request: Request, place: str) -> Iterator[Item]:
    """Read source, target and perhaps a comment or a status, or a plain list of terms."""
    filled = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell.strip()})
    if len(filled) > 1 and (lone := {line for line, cells in rows if width(cells) < 2}):
        _logger.warning("%s: rows with one cell, left out: %d (first at line %d)", place, len(lone), min(lone))
        rows = [row for row in rows if row[0] not in lone]
    if not rows:
        return iter(())
    rows = [(line, [cells[at] if at < len(cells) else "" for at in filled]) for line, cells in rows]
    if len(filled) == 4 and holds_codes(rows, [2, 3]):  # DeepL's CSV
        layout = [Column(side, role) for role in ("term", "language") for side in (SOURCE, TARGET)]
    else:
        sample = [cells_at(cells, range(min(len(filled), 2))) for _, cells in rows[:SAMPLE_ROWS]]
        layout = [Column(language, "term") for language in request.named or request.name_languages(sample)]
        if len(filled) > len(layout) + 1 or _is_unknown_header(rows[0][1]):
            raise LexiloomError(
                f"{place}, line {rows[0][0]}: {len(filled)} columns and no header of languages: "
                "put a language code above each column of terms, or name them in order, as in -l en,de,fr"
            )
        if len(filled) > len(layout):
            layout += Column("", _role_of_the_last(rows, place)), Column(layout[-1].language, "forbidden")
            layout.append(Column("", "status"))
            rows = [(line, [*cells[:-1], *_part_comment(cells[-1])]) for line, cells in rows]
    headings = [f"column {at + 1}" for at in range(len(layout))]
    records = TableLayout(headings, dict(enumerate(layout)), rows, lists=False).records(rows, place)
    return read_records(records, place, request)


def _is_unknown_header(cells: Sequence[str]) -> bool:
    """Tell "Use; Do not use", under which stand no translations."""
    roles = {role_of(cell) for cell in cells}
    return "forbidden" in roles and len(roles) > 1 and "" not in roles


def _role_of_the_last(rows: Sequence[Row], place: str) -> str:
    """Tell what a column without a heading holds. Each of its comments is still searched for marks."""
    last = [(line, text) for line, cells in rows if (text := clean(cells[-1]))]
    if all(is_part_of_speech(text) for _, text in last):
        return "part_of_speech"
    answers = [(line, text) for line, text in last if answer(text) is not None and text != "-"]
    are_counts = any(text.isdigit() and answer(text) is None for _, text in last)
    if any(text.lower() != "n" for _, text in answers) and 2 * len(answers) >= len(last) and not are_counts:
        raise LexiloomError(
            f"{place}, line {answers[0][0]}: {answers[0][1]!r} may mean approved or forbidden: add a header with "
            "a language code above each column of terms, and `approved` or `forbidden` above this one"
        )
    return "status" if all(status_word(text) for _, text in last) else "note"


def _part_comment(comment: str) -> tuple[str, str, str]:
    """Take the forbidden translations and the status out of a comment of our own OmegaT glossary."""
    parts = comment.split("; ")
    status = parts.pop(0) if parts[0] == UNREVIEWED else ""
    banned = [part.removeprefix(NEVER).replace("|", "\\|") for part in parts if part.startswith(NEVER)]
    return "; ".join(part for part in parts if not part.startswith(NEVER)), "|".join(banned), status
