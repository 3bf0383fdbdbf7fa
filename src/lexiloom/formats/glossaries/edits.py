"""A row of our own table as it was exported, and as the person means it now."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from lexiloom.formats.entries import Details, Entry, Status, Term
from lexiloom.formats.glossaries.columns import Column, term_languages
from lexiloom.formats.glossaries.rows import (
    ID,
    STATUS,
    CellError,
    Cells,
    exported_entry,
    read_status,
    read_variant_details,
    says_no_term,
)
from lexiloom.formats.glossaries.vocabulary import answer
from lexiloom.formats.writers.guard import unguard

_NOT_EDITABLE = ("id", "original")
_VERDICT = re.compile("|".join(Status))


class Original(NamedTuple):
    languages: Sequence[str]
    cells: Cells

    def head(self, cells: Cells | None = None) -> str:
        """Return the head as exported or, given a row's cells, as it is in them."""
        column = Column(self.languages[0], "term")
        return self.cells[column] if cells is None else restored(cells.get(column), self.cells[column])

    def key(self) -> str:
        """Tables of the first release have no ids, and no two of their rows have one head."""
        return self.cells.get(ID) or self.head()

    def edits(self, cells: Cells) -> Cells:
        """Return the cells that a person has changed. A column that was deleted has not been edited."""
        return {
            column: cell
            for column, cell in cells.items()
            if cell != (was := self.cells.get(column, ""))
            and column.role not in _NOT_EDITABLE
            and restored(cell, was) != was
        }


def edited_entry(cells: Cells, original: Original) -> tuple[Entry, Entry]:
    """Return the entry as it is meant now, and as it was."""
    old, edits, (source, *targets) = original.cells, original.edits(cells), original.languages
    if not edits and not _has_decisions(old):  # most rows of a large export
        heads = {language: old.get(Column(language, "term")) for language in original.languages}
        before = Entry({language: [Term(text)] if text else [] for language, text in heads.items()}, id=old.get(ID, ""))
    else:
        before = exported_entry(old, original.languages)
    if not edits:
        return before, before
    if edits.get(Column(source, "term")) == "":
        edits = {STATUS: Status.REJECTED}
    added = [language for language in term_languages(cells) if language not in original.languages]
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
    _check_described(after, edits, old)
    return replace(
        after, terms={code: _carried_over(before, code, terms) for code, terms in after.terms.items()}
    ), before


def new_entry(cells: Cells, languages: Sequence[str], has_figures: bool) -> Entry:
    """Read a row that was added, or whose original was deleted, as an edit of a row with nothing decided."""
    status = cells.get(STATUS) or (Status.CANDIDATE if has_figures else Status.ACCEPTED)
    verdicts = [cells.get(Column(target, "status"), "") for target in languages[1:]]
    is_reviewed = any(says_no_term(label) or read_status(label) is Status.ACCEPTED for label in verdicts)
    if is_reviewed and has_figures and read_status(status) is Status.ACCEPTED:  # the other languages are still open
        return exported_entry(cells, languages)
    blank = {column: cell if column.role in ("term", "variants", "id") else "" for column, cell in cells.items()}
    return edited_entry(cells | {STATUS: status}, Original(languages, blank | {STATUS: ""}))[0]


def _has_decisions(exported: Cells) -> bool:
    return any(
        _VERDICT.search(cell) if role == "variants" else role != "status" or cell != Status.CANDIDATE
        for (_, role), cell in exported.items()
        if cell and role not in ("term", "id")
    )


def _check_described(after: Entry, edits: Cells, old: Cells) -> None:
    for column, cell in edits.items():
        if column.role == "variant_details":
            known = {term.text for term in after.terms.get(column.language, ())}
            if strays := read_variant_details(cell).keys() - known - read_variant_details(old.get(column, "")).keys():
                raise CellError(f"{min(strays)!r} has details, but is not among the variants: add it there")


def _carried_over(before: Entry, language: str, terms: Sequence[Term]) -> list[Term]:
    """A term keeps its details when it moves between the cells, and a variant that was retyped is accepted."""
    old = {term.text: (place, term.details) for place, term in enumerate(before.terms.get(language, ()))}
    carried = []
    for place, term in enumerate(terms):
        if term.text not in old:
            if place and term.status is Status.CANDIDATE:  # its count still stands behind it
                term = replace(term, status=Status.ACCEPTED)
        elif bool(place) != bool(old[term.text][0]):
            kept = (new or was for new, was in zip(term.details, old[term.text][1], strict=True))
            term = replace(term, details=Details(*kept))
        carried.append(term)
    return carried


def restored(cell: str | None, exported: str) -> str:
    """Return the exported text if a cell differs from it only by what a spreadsheet does unasked."""
    if (
        cell is None
        or unguard(cell) == exported
        or (cell.isupper() and cell.lower() == exported.lower() and len(cell) > 3 and answer(cell) is not None)
    ):
        return exported
    return cell
