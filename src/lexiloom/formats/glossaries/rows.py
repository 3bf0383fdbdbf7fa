"""From the cells of a row of our own table to an entry."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from lexiloom.formats.entries import Details, Entry, Status, Term
from lexiloom.formats.glossaries.columns import Column
from lexiloom.formats.glossaries.fields import clean_lines, joined
from lexiloom.formats.glossaries.vocabulary import answer, details, role_of, squeezed, status_named, status_word
from lexiloom.formats.writers.sheet import LINE_BREAK, NO_TERM

Cells = dict[Column, str]
STATUS, ID = Column("", "status"), Column("", "id")

_PIPE = re.compile(r"(?<!\\)\|")
_BRACKETS = re.compile(r"(.+?) ?\((\d*)[,;]? ?([^()\d]*)\)")
_PIECES = re.compile(r"((?:\\.|[^\\\[\]|])+)|\[((?:\\.|[^\\\]])*)\]|(\|)|(.)", re.DOTALL)
"""Of a cell of details: a term, a detail in brackets, the end of a term's details, or a mistake."""


class CellError(Exception):
    """A cell cannot be understood. The message gives the value and the remedy, but not the place."""


def read_status(label: str) -> Status:
    if status := status_named(label) if label else Status.CANDIDATE:
        return status
    raise CellError(f"{label!r} is not a status: write one of {', '.join(Status)}")


def says_no_term(label: str) -> bool:
    return squeezed(label) == squeezed(NO_TERM)


def split(cell: str) -> list[str]:
    return [text for part in _PIPE.split(cell) if (text := part.strip().replace("\\|", "|"))] if cell else []


def read_variant(text: str) -> Term:
    """Read "Akte (3)", which is a candidate, "Akte (3, forbidden)", or "Akte", which someone has typed."""
    if match := _BRACKETS.fullmatch(text):
        term, count, label = match.groups()
        if count and (not label or text[match.end(2)] in ",;"):
            return Term(term, status=read_status(label))
        if not count and (label.lower() in tuple(Status) or status_word(label) is Status.FORBIDDEN):
            return Term(term, status=read_status(label))
    return Term(text, status=Status.ACCEPTED)


def exported_entry(cells: Cells, languages: Sequence[str]) -> Entry:
    """Read a row in which the status is the head's, and each translation has its own."""
    terms: dict[str, list[Term]] = {}
    no_term = []
    for language in languages:
        status = cells.get(Column(language if terms else "", "status"), "")
        if terms and says_no_term(status):
            no_term.append(language)
            status = ""
        text = cells.get(Column(language, "term"))
        owners = (language,) if terms else ("", language)
        fields = {name: joined(cells.get(Column(owner, name), "") for owner in owners) for name in Details._fields}
        best = [Term(text, status=read_status(status), details=_details(fields))] if text else []
        terms[language] = _with_variants(best, cells, language)
    is_kept = cells.get(Column("", "untranslatable"), "")
    if is_kept and answer(is_kept) is None and role_of(is_kept) != "untranslatable":
        raise CellError(f"{is_kept!r} is neither yes nor no: write one of them")
    classes, former = (tuple(split(cells.get(Column("", role), ""))) for role in ("class", "former"))
    untranslatable = bool(is_kept) and answer(is_kept) is not False
    return Entry(terms, 0.0, classes, untranslatable, cells.get(ID, ""), tuple(no_term), former)


def _with_variants(best: list[Term], cells: Cells, language: str) -> list[Term]:
    if not (variants := cells.get(Column(language, "variants"))):
        return best
    described = read_variant_details(cells.get(Column(language, "variant_details"), ""))
    unique = {term.text: term for term in best}
    for term in map(read_variant, split(variants)):
        if term.text not in unique:
            unique[term.text] = replace(term, details=described[term.text]) if term.text in described else term
    return list(unique.values())


def read_variant_details(cell: str) -> dict[str, Details]:
    """Read "Akte [gender: feminine] [note: rare] | File [note: jargon]"."""
    fields: dict[str, dict[str, str]] = {}
    term = ""
    for text, detail, end, _ in _PIECES.findall(cell):
        name, _, value = detail.partition(":")
        if end or text:
            term = "" if end else _unescape(text) or term
        elif term and role_of(name) in Details._fields:
            fields.setdefault(term, {})[role_of(name)] = _unescape(value)
        else:
            raise CellError(f"cannot read the details {cell[:80]!r}: write them as in 'Akte [gender: f] [note: rare]'")
    return {term: _details(values) for term, values in fields.items()}


def _unescape(text: str) -> str:
    return re.sub(r"\\([\\\[\]|])", r"\1", text.strip())


def _details(fields: Mapping[str, str]) -> Details:
    return details({name: clean_lines(value.replace(LINE_BREAK, "\n")) for name, value in fields.items() if value})
