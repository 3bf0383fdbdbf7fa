"""From the cells of a row to an entry."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lexiloom.formats.entries import USABLE, Details, Entry, Status, Term
from lexiloom.formats.glossaries.columns import Column
from lexiloom.formats.glossaries.fields import details, joined, status_named

Cells = dict[Column, str]
STATUS = Column("", "status")

_PIPE = re.compile(r"(?<!\\)\|")
_FIGURES = re.compile(rf"(.+?) ?\((?:(\d+)|(?:\d+[,;] ?)?({'|'.join(Status)}))\)", re.IGNORECASE)


class CellError(Exception):
    """A cell cannot be understood. The message gives the value and the remedy, but not the place."""


def read_status(label: str, default: Status = Status.CANDIDATE) -> Status:
    if status := status_named(label) if label else default:
        return status
    raise CellError(f"{label!r} is not a status: write one of {', '.join(Status)}")


def split(cell: str) -> list[str]:
    return [text for part in _PIPE.split(cell) if (text := part.strip().replace("\\|", "|"))]


def glossary_entry(cells: Cells, languages: Sequence[str], default: Status, lists: bool, main: str) -> Entry | None:
    """Read a row whose status is about its translations or, if it has none, about its term.

    With `lists`, a cell may hold several terms with | between them, and so may the status. What is said of the whole
    row goes to the term of the `main` language.
    """
    texts = {language: cells.get(Column(language, "term"), "") for language in languages}
    listed = {language: split(cell) if lists else [cell] for language, cell in texts.items() if cell.strip("| ")}
    if not listed:
        return None
    source = next(iter(listed))
    of_row = _statuses(cells, "") or [default]
    terms = {}
    for language, names in listed.items():
        statuses = _statuses(cells, language) or of_row
        if language == source and statuses is of_row and len(listed) > 1:
            statuses = [Status.ACCEPTED if Status.ACCEPTED in of_row else Status.CANDIDATE]
        if len(statuses) not in (1, len(names)):
            statuses = [*statuses, *[Status.CANDIDATE] * len(names)] if len(names) > 1 else [_best(statuses)]
        terms[language] = [Term(name, status=statuses[place % len(statuses)]) for place, name in enumerate(names)]
    return _completed(terms, cells, main if main in terms else source)


def exported_entry(cells: Cells, languages: Sequence[str]) -> Entry:
    """Read a row of our own table, in which the row's status is the head's and each translation has its own."""
    terms: dict[str, list[Term]] = {}
    for language in languages:
        status = cells.get(Column(language if terms else "", "status"), "")
        text = cells.get(Column(language, "term"))
        terms[language] = [Term(text, status=read_status(status))] if text else []
    return _completed(terms, cells, languages[0])


def _completed(terms: Mapping[str, list[Term]], cells: Cells, main: str) -> Entry:
    completed = {}
    remarks = [(column, cell) for column, cell in cells.items() if cell and column.role in Details._fields]
    for language, listed in terms.items():
        owners = ("", language) if language == main else (language,)
        fields: dict[str, str] = {}
        for (owner, name), cell in remarks:
            if owner in owners:
                fields[name] = joined([fields.get(name, ""), cell])
        first = [replace(term, details=details(fields)) if fields else term for term in listed[:1]]
        variants = map(_variant, split(cells.get(Column(language, "variants"), "")))
        banned = cells.get(Column(language, "forbidden"), "")
        forbidden = (
            []
            if not banned or status_named(banned)
            else [Term(text, status=Status.FORBIDDEN) for text in split(banned)]
        )
        unique: dict[str, Term] = {}
        for term in (*first, *listed[1:], *variants, *forbidden):
            unique.setdefault(term.text, term)
        completed[language] = list(unique.values())
    classes = split(cells.get(Column("", "class"), ""))
    return Entry(completed, 0.0, classes, _is_ticked(cells.get(Column("", "untranslatable"), "")))


def _statuses(cells: Cells, language: str) -> list[Status]:
    banned = cells.get(Column(language, "forbidden"), "")
    if status_named(banned) in (Status.ACCEPTED, Status.FORBIDDEN) if language else _is_ticked(banned):
        return [Status.FORBIDDEN]
    if label := cells.get(Column(language, "status")):
        return [read_status(part.strip()) for part in label.split("|")]
    if label := cells.get(Column(language, "approved")):  # "no" in such a column does not make a term noise
        statuses = [read_status(part.strip()) for part in label.split("|")]
        return [Status.CANDIDATE if status is Status.REJECTED else status for status in statuses]
    return []


def _best(statuses: Sequence[Status]) -> Status:
    return min(statuses, key=lambda status: (status is not Status.ACCEPTED, status not in USABLE))


def _variant(text: str) -> Term:
    """Read "Akte (3)", which is a candidate, "Akte (3, forbidden)", or "Akte", which someone has typed."""
    if match := _FIGURES.fullmatch(text):
        return Term(match[1], status=Status((match[3] or Status.CANDIDATE).lower()))
    return Term(text, status=Status.ACCEPTED)


def _is_ticked(cell: str) -> bool:
    answer = cell.casefold()
    if answer in ("", "no", "n", "false", "0", "-", "falsch", "faux", "falso"):
        return False
    if answer in ("yes", "y", "true", "1", "x", "wahr", "vrai", "verdadero", "forbidden", "dnt"):
        return True
    raise CellError(f"{cell!r} is neither yes nor no: write one of them")
