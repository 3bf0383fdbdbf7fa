"""Glossaries in TSV, CSV and XLSX, with a header or, like OmegaT's, without."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.delimited import Row
from lexiloom.formats.entries import Status
from lexiloom.formats.glossaries import edits
from lexiloom.formats.glossaries.columns import SOURCE, TARGET, TITLE_ROWS, Column, read_header, term_languages
from lexiloom.formats.glossaries.fields import Item, joined, status_named
from lexiloom.formats.glossaries.rows import STATUS, CellError, Cells, glossary_entry
from lexiloom.formats.tables import WORKBOOK_SUFFIXES, read_tables
from lexiloom.formats.unpacking import plain_suffix
from lexiloom.formats.writers import sheet
from lexiloom.formats.writers.guard import unguard

NameLanguages = Callable[[Sequence[Sequence[str]]], Sequence[str]]
"""Names the languages of a table that does not, the source first, given its first rows of terms."""

_SAMPLE_ROWS = 500
_ORIGINAL = Column("", "original")
_logger = logging.getLogger("lexiloom")


def read(path: Path, wanted: Sequence[str], encoding: str | None, name_languages: NameLanguages) -> Iterator[Item]:
    tables = [(name, listed) for name, rows in read_tables(path, encoding) if (listed := list(rows))]
    headers = [_find_header(rows, wanted) for _, rows in tables]
    for number, ((name, rows), header) in enumerate(zip(tables, headers, strict=True)):
        reader = _Reader(path, name if len(tables) > 1 else "", wanted, name_languages)
        if header is not None:
            yield from reader.headed(rows[header], rows[header + 1 :])
        elif number == 0 and set(headers) == {None}:
            yield from reader.bare(rows)
        else:
            _logger.warning("%s: left out, as it has no columns headed by languages", reader.place)


def _find_header(rows: Sequence[Row], wanted: Sequence[str]) -> int | None:
    """Return the index of the header. Titles may stand above it, but not the rows of a glossary without one."""
    full_rows = 0
    for index, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        columns = list(read_header(cells, wanted).values())
        languages, filled = term_languages(columns), _width(cells)
        is_list = filled == 1 and not any("".join(later[1:]).strip() for _, later in rows[:TITLE_ROWS])
        if len(languages) > 1 or (languages and (is_list or any(column.role != "term" for column in columns))):
            return index
        full_rows += filled > 1
        if full_rows > 3 or is_list:
            break
    return None


class _Reader:
    def __init__(self, path: Path, name: str, wanted: Sequence[str], name_languages: NameLanguages) -> None:
        self.place = f"{path}, sheet {name}" if name else str(path)
        self.suffix, self.wanted, self.name_languages = plain_suffix(path), wanted, name_languages

    def headed(self, header: Row, rows: Sequence[Row]) -> Iterator[Item]:
        headings = header[1]
        columns = self._named(read_header(headings, self.wanted), rows)
        if unread := {clean(text): None for at, text in enumerate(headings) if at not in columns and text.strip()}:
            _logger.warning("%s: columns that were not read: %s", self.place, ", ".join(unread))
        for line, cells in rows:
            if self.suffix not in WORKBOOK_SUFFIXES and "".join(cells[len(headings) :]).strip():
                raise LexiloomError(
                    f"{self.place}, line {line}: {len(cells)} cells under {len(headings)} headings: "
                    "put quotes round a cell that holds the separator"
                )
        lines = [(line, self._cells(cells, columns)) for line, cells in rows if cells != headings]
        languages, roles = term_languages(list(columns.values())), {column.role for column in columns.values()}
        if "original" in roles or any(language and role == "figure" for language, role in columns.values()):
            return self._export(lines, languages)
        default = Status.CANDIDATE if roles & {"status", "approved"} else Status.ACCEPTED
        return self._glossary(lines, languages, default, lists=True)

    def bare(self, rows: Sequence[Row]) -> Iterator[Item]:
        """Read source, target and perhaps a comment or a status, or a plain list of terms."""
        if self.suffix in (".tab", ".utf8", ".txt"):
            rows = [row for row in rows if not row[1][0].startswith("#")]
        filled = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell.strip()})
        if len(filled) > 1 and (lone := {line for line, cells in rows if _width(cells) < 2}):
            _logger.warning("%s: rows with one cell, left out: %d (first at line %d)", self.place, len(lone), min(lone))
            rows = [row for row in rows if row[0] not in lone]
        languages = self.name_languages([_at(cells, filled[:2]) for _, cells in rows[:_SAMPLE_ROWS]])
        if len(filled) > len(languages) + 1:
            raise LexiloomError(
                f"{self.place}, line {rows[0][0]}: {len(filled)} columns and no header: "
                "put a language code above each column of terms, or name them in order, as in -l en,de,fr"
            )
        last = [cell for _, cells in rows for cell in _at(cells, filled[len(languages) :]) if cell]
        remark = STATUS if all(map(status_named, last)) else Column(languages[0], "note")
        layout = [*(Column(language, "term") for language in languages), remark]
        columns = dict(zip(filled, layout, strict=False))
        lines = [(line, self._cells(cells, columns)) for line, cells in rows]
        return self._glossary(lines, languages, Status.ACCEPTED, lists=False)

    def _glossary(
        self, lines: Sequence[tuple[int, Cells]], languages: Sequence[str], default: Status, lists: bool
    ) -> Iterator[Item]:
        for line, cells in lines:
            with self._at_line(line):
                entry = glossary_entry(cells, languages, default, lists, self.wanted[0])
            if entry:
                yield Item(line, entry)

    def _export(self, lines: Sequence[tuple[int, Cells]], languages: Sequence[str]) -> Iterator[Item]:
        """Read one of our own tables. Rows that do not say what they were are taken as they stand."""

        @cache
        def layout(headings: tuple[str, ...]) -> tuple[dict[int, Column], list[str]]:
            columns = read_header(headings, self.wanted)
            return columns, term_languages(list(columns.values()))

        rows = []
        for line, cells in lines:
            with self._at_line(line):
                original = sheet.original_row(cells[_ORIGINAL]) if cells.get(_ORIGINAL) else {}
                if original is None:
                    raise CellError(f"the cell under {sheet.ORIGINAL!r} is damaged: empty it, or export again")
            texts, (columns, exported_languages) = list(original.values()), layout(tuple(original))
            old = {column: texts[at] and clean(texts[at]) for at, column in columns.items()}
            rows.append((cells, edits.Original(exported_languages, old) if old else None))
        for (line, cells), source in zip(lines, edits.pair_up(rows), strict=True):
            with self._at_line(line):
                if source:
                    yield Item(line, *edits.edited_entry(cells, source))
                elif cells.get(Column(languages[0], "term")):
                    yield Item(line, edits.new_entry(cells, languages))

    def _named(self, columns: dict[int, Column], rows: Sequence[Row]) -> dict[int, Column]:
        """Put languages in the place of "source" and "target"."""
        sides = term_languages(list(columns.values()))
        if not {SOURCE, TARGET} & {*sides}:
            return columns
        positions = [list(columns)[list(columns.values()).index(Column(side, "term"))] for side in sides[:2]]
        named = [side for side in sides if side not in (SOURCE, TARGET)]
        if named and self.wanted[0] not in named and SOURCE in sides:
            languages: Sequence[str] = self.wanted[:1]
        else:
            languages = self.name_languages([_at(cells, positions) for _, cells in rows[:_SAMPLE_ROWS]])
        free = [language for language in languages if language not in named]
        names = dict(zip([side for side in sides if side not in named], free, strict=False))
        if len(names) + len(named) < len(sides):
            raise LexiloomError(f"{self.place}: cannot tell the languages of its columns: head each with its code")
        ordered = sorted(columns.items(), key=lambda item: item[1].language != SOURCE)
        return {at: Column(names.get(language, language), role) for at, (language, role) in ordered}

    def _cells(self, texts: Sequence[str], columns: Mapping[int, Column]) -> Cells:
        cells: Cells = {}
        for at, column in columns.items():
            text = clean(texts[at]) if at < len(texts) and texts[at] else ""
            if text and self.suffix not in WORKBOOK_SUFFIXES:
                text = unguard(text)
            if earlier := cells.get(column):
                is_list = column.role in ("term", "variants", "class")
                text = f"{earlier}|{text}" if is_list and text else joined([earlier, text])
            cells[column] = text
        return cells

    @contextmanager
    def _at_line(self, line: int) -> Iterator[None]:
        try:
            yield
        except CellError as error:
            raise LexiloomError(f"{self.place}, line {line}: {error}") from None


def _at(cells: Sequence[str], positions: Sequence[int]) -> list[str]:
    return [clean(cells[at]) if at < len(cells) else "" for at in positions]


def _width(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
