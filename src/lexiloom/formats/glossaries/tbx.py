"""TBX: 2008 with `tig` or `ntig`, and version 3 in DCA or DCT style."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import USABLE, Entry, Status, Term
from lexiloom.formats.glossaries.fields import Item, details, joined, project_languages, status_named
from lexiloom.formats.writers.tbx import DEFINITION, OWN_NOTE, UNTRANSLATABLE
from lexiloom.formats.xml import XML_LANG, Element, local_name, stream_units
from lexiloom.lang.codes import normalise

_LANGUAGES = ("langSet", "langSec")
_TERMS = ("tig", "ntig", "termSec")
_STATUS_FIELDS = ("administrativeStatus", "normativeAuthorization", "usageStatus", "termStatus", "status", "Status")

Fields = defaultdict[str, list[str]]
"""Data category to values. Our own notes stand under `OWN_NOTE`."""


def read(path: Path, wanted: Sequence[str], encoding: str | None) -> Iterator[Item]:
    unknown: dict[str, int] = {}
    for line, element in stream_units(path, ("termEntry", "conceptEntry"), encoding):
        concept = _fields(element)
        sections = [(_tag(section, path, line), section) for section in _children(element, _LANGUAGES)]
        languages = project_languages([tag for tag, _ in sections], wanted)
        terms: dict[str, list[Fields]] = {}
        for tag, section in sections:
            if found := [fields for term in _children(section, _TERMS) if (fields := _fields(term))["term"]]:
                _pass_down(_fields(section), min(found, key=_rank))
                terms.setdefault(languages[tag], []).extend(found)
        if not terms:
            continue
        if not concept[OWN_NOTE]:  # our own entries were judged from their first language, but a concept has none
            terms = {language: terms[language] for language in [*wanted, *terms] if language in terms}
        for found in terms.values():
            found.sort(key=_rank)
            unknown |= {label: line for fields in found if (label := _label(fields)) and not status_named(label)}
        _pass_down(concept, next(iter(terms.values()))[0])
        listed = {language: [_term(fields) for fields in found] for language, found in terms.items()}
        yield Item(line, Entry(listed, 0.0, concept["subjectField"], UNTRANSLATABLE in concept[OWN_NOTE]))
    for label, line in unknown.items():
        logging.getLogger("lexiloom").warning(
            "%s, line %d: terms with the unknown status %r stay candidates", path, line, label
        )


def _tag(section: Element, path: Path, line: int) -> str:
    name = section.get(XML_LANG) or section.get("lang") or ""
    if tag := normalise(name):
        return tag
    raise LexiloomError(f"{path}, line {line}: xml:lang={name!r} is not a language: give a code such as en or pt-BR")


def _children(element: Element, names: Sequence[str]) -> list[Element]:
    return [child for child in element if local_name(child) in names]


def _fields(element: Element, fields: Fields | None = None) -> Fields:
    """Collect the fields of one level. DCA style names them in an attribute, and DCT style in the element's name."""
    fields = defaultdict(list) if fields is None else fields
    for child in element:
        name = local_name(child)
        if name in ("termGrp", "termNoteGrp", "descripGrp"):
            _fields(child, fields)
        elif name not in _LANGUAGES + _TERMS and (text := clean("".join(child.itertext()))):
            if name == "note" and text.startswith(OWN_NOTE + DEFINITION):
                fields["definition"].append(text.removeprefix(OWN_NOTE + DEFINITION))
            elif name == "note" and text.startswith(OWN_NOTE):
                fields[OWN_NOTE].append(text.removeprefix(OWN_NOTE))
            else:
                fields[child.get("type") or name].append(text)
    return fields


def _pass_down(level: Fields, term: Fields) -> None:
    for name in "definition", "note":
        term[name][:0] = level[name]


def _label(fields: Fields) -> str:
    return next((fields[name][0] for name in _STATUS_FIELDS if name in fields), "")


def _status(fields: Fields) -> Status:
    if label := _label(fields):
        return status_named(label) or Status.CANDIDATE
    return Status.CANDIDATE if fields[OWN_NOTE] else Status.ACCEPTED


def _rank(fields: Fields) -> tuple[bool, bool]:
    return _status(fields) not in USABLE, not _label(fields).lower().startswith("preferred")


def _term(fields: Fields) -> Term:
    names = {
        "definition": "definition",
        "note": "note",
        "part_of_speech": "partOfSpeech",
        "gender": "grammaticalGender",
    }
    found = details({ours: joined(fields[theirs]) for ours, theirs in names.items() if theirs in fields})
    return Term(fields["term"][0], status=_status(fields), details=found)
