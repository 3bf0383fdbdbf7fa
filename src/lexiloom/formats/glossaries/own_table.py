"""Our own table, come back from a spreadsheet: which row was made from which."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.delimited import Row
from lexiloom.formats.entries import Details, Status, visible
from lexiloom.formats.glossaries.columns import Column, language_in, read_header, term_languages
from lexiloom.formats.glossaries.edits import Original, edited_entry, new_entry
from lexiloom.formats.glossaries.fields import Item, Request, clean_lines, joined
from lexiloom.formats.glossaries.marks import MarkField, MarkReader
from lexiloom.formats.glossaries.rows import ID, CellError, Cells
from lexiloom.formats.writers import sheet

_ORIGINAL = Column("", "original")
_LISTS = ("term", "variants", "class")
_OUR_ROLES = {*_LISTS, *Details._fields, "status", "untranslatable", "variant_details", "former", "id", "original"}


def read(
    headings: Sequence[str], columns: Mapping[int, Column], rows: Sequence[Row], request: Request, place: str
) -> Iterator[Item]:
    """Rows that do not say what they were are taken as they stand."""

    @cache
    def layout(headings: tuple[str, ...]) -> tuple[dict[int, Column], list[str]]:
        columns = read_header(headings, request.wanted)
        return {at: c for at, c in columns.items() if c.role in _OUR_ROLES}, term_languages(columns.values())

    languages, marks = term_languages(columns.values()), MarkReader(place, request.marks)
    ours = {at: column for at, column in columns.items() if column.role in _OUR_ROLES}
    figures = [at for at, column in columns.items() if column.role == "figure"]
    added = {
        at: (heading, columns.get(at) or Column(language_in(heading, languages), ""))
        for at, heading in enumerate(headings)
        if at not in ours and at not in figures
    }
    pairs, line = [], 0
    try:
        for line, texts in rows:
            cells, exported = _cells(texts, ours), None
            if added:
                _apply_added_marks(cells, texts, added, marks, line)
            if cells.get(_ORIGINAL):
                if (old := sheet.original_row(cells[_ORIGINAL])) is None:
                    raise CellError(f"the cell under {sheet.ORIGINAL!r} is damaged: empty it, or export again")
                old_columns, old_languages = layout(tuple(old))
                exported = Original(old_languages, _cells(list(old.values()), old_columns))
            pairs.append((cells, exported))
        marks.finish()
        ids = {original.cells.get(ID) for _, original in pairs if original}
        for (line, texts), (cells, _), (original, is_copy) in zip(rows, pairs, _pair_up(pairs), strict=True):
            if original:
                after, before = edited_entry(cells, original)
                if not is_copy:
                    yield Item(line, after, before)
                elif after is not before:  # it adds to the row that it was copied from, and takes nothing away
                    yield Item(line, replace(after, id=""))
            elif cells.get(Column(languages[0], "term")):
                entry = new_entry(cells, languages, any(at < len(texts) and texts[at].strip() for at in figures))
                yield Item(line, replace(entry, id="") if entry.id in ids else entry)
                ids.add(entry.id)
    except CellError as error:
        raise LexiloomError(f"{place}, line {line}: {error}") from None


def _cells(texts: Sequence[str], columns: Mapping[int, Column]) -> Cells:
    cells: Cells = {}
    for at, column in columns.items():
        if text := texts[at] if at < len(texts) else "":
            text = clean_lines(text) if column.role in ("definition", "note") else clean(text)
            text = visible(text) if column.role == "term" else text
        if earlier := cells.get(column):
            text = f"{earlier}|{text}" if column.role in _LISTS and text else joined([earlier, text])
        cells[column] = text
    return cells


def _apply_added_marks(
    cells: Cells, texts: Sequence[str], added: Mapping[int, tuple[str, Column]], marks: MarkReader, line: int
) -> None:
    """A column such as `forbidden` that someone has put in counts as an edit of the status."""
    for at, (heading, (language, role)) in added.items():
        if at >= len(texts) or not (text := clean(texts[at])):
            continue
        said = marks.read([MarkField(heading, role, text)], line)
        if said.remark:
            said.judge(said.remark[0])
        if said.status not in (None, Status.CANDIDATE):
            cells[Column(language, "status")] = str(said.status)
        if said.untranslatable:
            cells[Column("", "untranslatable")] = "yes"


def _pair_up(rows: Sequence[tuple[Cells, Original | None]]) -> list[tuple[Original | None, bool]]:
    """Return the original that each row was made from, if any, and whether another row has a better claim to it.

    A row's own last cell can mislead: the row may be a copy of another, or have been sorted without that column.
    """
    originals = {original.key(): original for _, original in rows if original}
    if not originals:
        return [(None, False)] * len(rows)
    first = next(iter(originals.values()))
    compared = [column for column in rows[0][0] if column not in (ID, _ORIGINAL)]
    heads = {original.head(): original for original in reversed(originals.values())}
    senses = [original for original in originals.values() if heads[original.head()] is not original]
    senses += [heads[sense.head()] for sense in senses]
    by_content = {tuple(sense.cells.get(column, "") for column in compared): sense for sense in senses}

    def with_its_head(cells: Cells, own: Original | None) -> Original | None:
        head = (own or first).head(cells)
        if own and own.head() == head and not (by_content and own.edits(cells)):
            return own
        untouched = by_content.get(tuple(cells[column] for column in compared))
        fitting = untouched, originals.get(cells.get(ID, "")), own, heads.get(head)
        return next((original for original in fitting if original and original.head() == head), None)

    found = [with_its_head(cells, own) for cells, own in rows]
    holders: dict[str, int] = {}
    for row, original in enumerate(found):
        if original:
            rival = holders.setdefault(original.key(), row)
            if rival != row and len(original.edits(rows[row][0])) < len(original.edits(rows[rival][0])):
                holders[original.key()] = row
    for row, (cells, own) in enumerate(rows):  # a row whose head was corrected
        for original in originals.get(cells.get(ID, "")), own:
            if not found[row] and original and holders.setdefault(original.key(), row) == row:
                found[row] = original
    return [(original, bool(original and holders[original.key()] != row)) for row, original in enumerate(found)]
