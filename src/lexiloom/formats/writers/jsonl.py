"""JSON Lines: an object for each entry. Fields that nobody has filled in are absent."""

import json
from collections.abc import Iterable, Sequence
from typing import TextIO

from lexiloom.formats.entries import NO_DETAILS, NOTHING_FOUND, Entry, Term
from lexiloom.formats.writers.checksums import json_line
from lexiloom.formats.writers.origins import ORIGIN_COLUMNS, origin_cells


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for entry in entries:
        record = {
            "terms": {language: [_term(term) for term in entry.terms.get(language, ())] for language in languages},
            "score": round(float(entry.score), 4),
            "classes": list(entry.classes),
            "untranslatable": entry.untranslatable,
        }
        no_term = [language for language in languages if language in entry.no_term]
        more = {"id": entry.id, "no_term": no_term, "former": list(entry.former), "language": languages[0]}
        record |= {name: value for name, value in more.items() if value}
        if entry.origin:
            record |= zip(ORIGIN_COLUMNS, origin_cells(entry), strict=True)
        file.write(json_line(encode(record)))


def _term(term: Term) -> dict[str, object]:
    record = {
        "text": term.text,
        "status": term.status,
        "confidence": round(float(term.confidence), 4),
        "count": int(term.count),
    }
    if term.details is not NO_DETAILS:
        record |= {name: value for name, value in term.details._asdict().items() if value}
    if term.found is not NOTHING_FOUND:
        found = term.found._asdict() | {"variants": [variant._asdict() for variant in term.found.variants]}
        record["found"] = {name: value for name, value in found.items() if value}
    if term.examples:
        record["examples"] = [
            {"source": example.source.text, "target": example.target.text, "file": example.file, "line": example.line}
            for example in term.examples
        ]
    return record
