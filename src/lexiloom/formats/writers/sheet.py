"""The table that `tsv`, `csv` and `xlsx` share: a row for each entry, made to be edited and imported again."""

import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import TextIO

from lexiloom.formats.entries import (
    GENDERS,
    NO_DETAILS,
    PARTS_OF_SPEECH,
    USABLE,
    Details,
    Entry,
    Found,
    Status,
    Term,
    printable,
)
from lexiloom.formats.writers.heading import Heading
from lexiloom.formats.writers.origins import origin_cells, origin_columns
from lexiloom.formats.writers.rows import write_rows

ORIGINAL = "as exported"
"""The last column. It repeats the row, so that an import knows which cells were edited whatever the project has
become since. It is encoded so that a spreadsheet's find-and-replace leaves it alone."""
DETAILS = [name.replace("_", " ") for name in Details._fields]
SEPARATOR = " | "
LINE_BREAK = "\N{SYMBOL FOR NEWLINE}"
"""Stands for one in a definition or a note, so that a row is one line."""
NO_TERM = "no term"
"""The status of a language that is marked as having none."""

FOUND = " (found)"
"""Ends the heading of a column that shows what the text has. An import never reads one."""

_FOUND_NAMES = ("part of speech", "gender", "short and other forms", "context", "context source", "definition")
_NO_CELLS = ("",) * len(_FOUND_NAMES)
_ORIGINAL_PREFIX = "L1."
_SPECIAL_IN_DETAILS = re.compile(r"[\\\[\]|]")
_CHOICES: dict[str, Sequence[str]] = {
    " status": (*Status, NO_TERM),
    "status": tuple(Status),
    "part of speech": PARTS_OF_SPEECH,
    "gender": GENDERS,
    "translate": ("yes", "no"),
}


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, format: str) -> None:
    extra, entries = origin_columns(entries)
    found = [f"{language} {name}{FOUND}" for language in languages for name in _FOUND_NAMES]
    *editable, last = header(languages, extra)
    write_rows(
        list(map(_heading, [*editable, *found, f"proposal{FOUND}", last])),
        rows(entries, languages, extra),
        file,
        format,
    )


def _heading(name: str) -> Heading:
    choices = next((choices for ending, choices in _CHOICES.items() if name.endswith(ending)), ())
    return Heading(name, is_figure(name) and not name.endswith(FOUND), list(map(str, choices)), name == ORIGINAL)


def is_figure(heading: str) -> bool:
    return heading.endswith(("count", "score", "confidence", FOUND))


def header(languages: Sequence[str], extra: Sequence[str] = ()) -> list[str]:
    """Return the columns that `ORIGINAL` repeats, and its own."""
    source, *targets = languages
    return [
        *languages,
        *("status", "count", "score"),
        *(f"{target} {name}" for target in targets for name in ("status", "confidence", "count", "variants")),
        *(f"{source} variants", "class", "do not translate"),
        *(name if name in ("definition", "note") else f"{source} {name}" for name in DETAILS),
        *(f"{target} {name}" for target in targets for name in DETAILS),
        *(f"{language} variant details" for language in languages),
        *("former spellings", "entry id", *extra),
        ORIGINAL,
    ]


def rows(entries: Iterable[Entry], languages: Sequence[str], extra: Sequence[str] = ()) -> Iterator[list[str]]:
    """Yield the cells of each entry."""
    source, *targets = languages
    signature, candidate = ";".join([",".join(languages), *extra]), Status.CANDIDATE
    for entry in entries:
        head, *synonyms = entry.terms[source]
        row, found = [head.text], _found_cells(head.found)
        figures = [str(head.status), str(head.count), f"{entry.score:.2f}"]
        remarks = [
            _variants(synonyms) if synonyms else "",
            _list(entry.classes),
            "yes" if entry.untranslatable else "",
            *_on_one_line(head.details),
        ]
        described = [_variant_details(synonyms) if synonyms else ""]
        for target in targets:
            terms = entry.terms.get(target, ())
            if terms and (best := terms[0]).status in USABLE and target not in entry.no_term:
                row.append(best.text)
                status = "" if best.status is candidate else str(best.status)
                figures += status, f"{best.confidence:.2f}", str(best.count)
                remarks += _on_one_line(best.details)
                found += _found_cells(best.found)
                terms = terms[1:]
            else:
                row.append("")
                figures += NO_TERM if target in entry.no_term else "", "", ""
                remarks += NO_DETAILS
                found += _NO_CELLS
            figures.append(_variants(terms) if terms else "")
            described.append(_variant_details(terms) if terms else "")
        row += *figures, *remarks, *described, _list(entry.former), entry.id
        if extra:
            row += origin_cells(entry)
        if not "".join(row).isprintable():
            row = [printable(cell) for cell in row]
        original = "\t".join([signature, *row]).rstrip("\t")
        yield [*row, *found, entry.proposal, _ORIGINAL_PREFIX + b2a_base64(original.encode(), newline=False).decode()]


def _found_cells(found: Found) -> list[str]:
    variants = _list([f"{text} ({kind})" for text, kind in found.variants]) if found.variants else ""
    return [found.part_of_speech, found.gender, variants, found.context, found.context_source, found.definition]


def original_row(cell: str) -> dict[str, str] | None:
    """Decode the last cell of a row into column names and cells. Return None if it is damaged."""
    if not cell.startswith(_ORIGINAL_PREFIX):
        return None
    try:
        signature, *cells = a2b_base64(cell.removeprefix(_ORIGINAL_PREFIX), strict_mode=True).decode().split("\t")
    except ValueError:
        return None
    return dict(zip(_header_of(signature), chain(cells, repeat("")), strict=False))


@lru_cache(8)
def _header_of(signature: str) -> list[str]:
    languages, *extra = signature.split(";")
    return header(languages.split(","), extra)


def _variants(terms: Sequence[Term]) -> str:
    return SEPARATOR.join(
        [
            f"{_escape(term.text)} ({term.count}{'' if term.status is Status.CANDIDATE else f', {term.status}'})"
            for term in terms
        ]
    )


def _variant_details(terms: Sequence[Term]) -> str:
    listed = []
    for term in terms:
        if term.details != NO_DETAILS:
            values = zip(DETAILS, _on_one_line(term.details), strict=True)
            listed.append(_quote(term.text) + "".join(f" [{name}: {_quote(text)}]" for name, text in values if text))
    return SEPARATOR.join(listed)


def _quote(text: str) -> str:
    return _SPECIAL_IN_DETAILS.sub(r"\\\g<0>", text)


def _on_one_line(details: Details) -> Sequence[str]:
    if details is NO_DETAILS:
        return details
    return [text.replace("\n", LINE_BREAK) for text in details]


def _list(texts: Sequence[str]) -> str:
    return SEPARATOR.join(map(_escape, texts)) if texts else ""


def _escape(text: str) -> str:
    return text.replace("|", "\\|")
