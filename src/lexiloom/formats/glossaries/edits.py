"""Our own table, come back from a spreadsheet: each row as it was exported and as the person means it now."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lexiloom.formats.entries import Details, Entry, Status, Term
from lexiloom.formats.glossaries.columns import Column, term_languages
from lexiloom.formats.glossaries.rows import STATUS, Cells, exported_entry, read_status
from lexiloom.formats.writers.guard import unguard

_NOT_EDITABLE = ("figure", "original")
_VERDICT = re.compile("|".join(Status))
_BOOLEANS = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso", "vero", "waar", "onwaar"}


class Original(NamedTuple):
    languages: Sequence[str]
    cells: Cells

    def head(self, cells: Cells | None = None) -> str:
        """Return the head as exported or, given a row's cells, as it is in them."""
        column = Column(self.languages[0], "term")
        return self.cells[column] if cells is None else restored(cells.get(column), self.cells[column])


def pair_up(rows: Sequence[tuple[Cells, Original | None]]) -> Iterator[Original | None]:
    """Yield the original that each row was made from, or None for a new row.

    A row's own last cell can mislead: the row may be a copy of another, or have been sorted without that column.
    """
    originals = {original.head(): original for _, original in rows if original}
    heads = [(original or next(iter(originals.values()))).head(cells) if originals else "" for cells, original in rows]
    claimed = originals.keys() & heads
    kept = {head for head, (_, original) in zip(heads, rows, strict=True) if original and original.head() == head}
    for head, (_, original) in zip(heads, rows, strict=True):
        if original and original.head() == head:
            yield original
        elif head in originals and head not in kept:
            yield originals[head]
        elif original and original.head() not in claimed:
            claimed.add(original.head())
            yield original
        else:
            yield None


def edited_entry(cells: Cells, original: Original) -> tuple[Entry, Entry]:
    """Return the entry as it is meant now, and as it was. A column that was deleted has not been edited."""
    old, (source, *targets) = original.cells, original.languages
    edits = {
        column: cell
        for column, cell in cells.items()
        if cell != (was := old.get(column, "")) and column.role not in _NOT_EDITABLE and restored(cell, was) != was
    }
    if not edits and not _has_decisions(old):  # most rows of a large export
        heads = {language: old.get(Column(language, "term")) for language in original.languages}
        before = Entry({language: [Term(text)] if text else [] for language, text in heads.items()})
    else:
        before = exported_entry(old, original.languages)
    if not edits:
        return before, before
    if edits.get(Column(source, "term")) == "":
        edits = {STATUS: Status.REJECTED}
    added = [language for language in term_languages(list(cells)) if language not in original.languages]
    now = old | edits
    verdict = read_status(now[STATUS]) if read_status(now[STATUS]) is not before.head.status else None
    for target in (*targets, *added):
        term, status = Column(target, "term"), Column(target, "status")
        if term in edits:  # what stands beside the old translation is not about the new one
            now[status] = edits.get(status) or Status.ACCEPTED
            now |= {Column(target, name): edits.get(Column(target, name), "") for name in Details._fields}
        if verdict and verdict is not Status.REJECTED and status not in edits and now.get(term):
            now[status] = now[status] if term in edits and verdict is Status.CANDIDATE else verdict
    if verdict is Status.FORBIDDEN and any(now.get(Column(target, "term")) for target in targets):
        now[STATUS] = before.head.status
    after = exported_entry(now, [source, *targets, *added])
    return _with_typed_variants_accepted(after, before), before


def new_entry(cells: Cells, languages: Sequence[str]) -> Entry:
    """Read a row that was added, or whose original was deleted, as an edit of a row with nothing decided."""
    blank = {column: cell if column.role in ("term", "variants") else "" for column, cell in cells.items()}
    has_figures = any(cell for column, cell in cells.items() if column.role == "figure")
    status = cells.get(STATUS) or (Status.CANDIDATE if has_figures else Status.ACCEPTED)
    return edited_entry(cells | {STATUS: status}, Original(languages, blank | {STATUS: ""}))[0]


def _has_decisions(exported: Cells) -> bool:
    return any(
        _VERDICT.search(cell) if role == "variants" else role != "status" or cell != Status.CANDIDATE
        for (_, role), cell in exported.items()
        if cell and role not in ("term", "figure")
    )


def _with_typed_variants_accepted(after: Entry, before: Entry) -> Entry:
    """Accept a variant whose text was retyped, though its count still stands behind it."""
    terms = {}
    for language, listed in after.terms.items():
        known = {term.text for term in (*before.terms.get(language, ()), *listed[:1])}
        terms[language] = [
            replace(term, status=Status.ACCEPTED)
            if term.status is Status.CANDIDATE and term.text not in known
            else term
            for term in listed
        ]
    return replace(after, terms=terms)


def restored(cell: str | None, exported: str) -> str:
    """Return the exported text if a cell differs from it only by what a spreadsheet does unasked."""
    if cell is None or unguard(cell) == exported or (cell.isupper() and cell.lower() == exported.lower() in _BOOLEANS):
        return exported
    return cell
