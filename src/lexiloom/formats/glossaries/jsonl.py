"""JSON Lines, as `export` writes it: an object for each entry."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.decoding import read_lines
from lexiloom.formats.entries import visible
from lexiloom.formats.glossaries.fields import Item, Request, clean_lines
from lexiloom.formats.glossaries.marks import MarkField
from lexiloom.formats.glossaries.records import ListedTerm, Record, read_records
from lexiloom.formats.glossaries.vocabulary import role_of
from lexiloom.formats.writers.checksums import JSON_KEY
from lexiloom.lang.codes import require

_NO_FIELDS = frozenset(
    {"terms", "text", "id", "no_term", "former", "language", "score", "confidence", "count", "examples", "found"}
) | {JSON_KEY}
_SHAPE = '{"terms": {"en": [{"text": "pump"}], "de": [{"text": "Pumpe"}]}}'


def read(path: Path, request: Request) -> Iterator[Item]:
    records = []
    for line, text in enumerate(read_lines(path, request.encoding), 1):
        try:
            if text.strip() and not text.startswith("```"):
                records.append(_record(json.loads(text), line))
        except (ValueError, RecursionError) as error:
            problem = error.msg if isinstance(error, json.JSONDecodeError) else "not an entry"
            raise LexiloomError(f"{path}, line {line}: {problem}: give one entry a line, as in {_SHAPE}") from None
        except LexiloomError as error:
            raise LexiloomError(f"{path}, line {line}: {error}") from None
    return read_records(records, str(path), request)


def _record(value: Any, line: int) -> Record:
    """Raise ValueError for an object of another shape."""
    if not isinstance(value, dict) or not isinstance(value.get("terms"), dict):
        raise ValueError
    record = Record(line, "".join(_texts(value.get("id"))), _fields(value), is_ours=True)
    record.no_term, record.former = list(map(require, _texts(value.get("no_term")))), _texts(value.get("former"))
    # A program that rewrites the file may have sorted the keys.
    for language, terms in sorted(value["terms"].items(), key=lambda item: item[0] != value.get("language")):
        for term in terms if isinstance(terms, list) else [terms]:
            fields = term if isinstance(term, dict) else {"text": term}
            if not isinstance(fields.get("text", 0), str | None):
                raise ValueError
            if text := visible(clean(fields["text"] or "")):
                record.terms.setdefault(require(language), []).append(ListedTerm(text, _fields(fields)))
    return record


def _fields(values: Mapping[str, Any]) -> list[MarkField]:
    return [
        MarkField(name, role_of(name), text)
        for name, value in values.items()
        if name not in _NO_FIELDS
        for text in _texts(value)
    ]


def _texts(value: Any) -> tuple[str, ...]:
    values = value if isinstance(value, list) else [value]
    return tuple(text for one in values if one is not None and (text := clean_lines(str(one))))
