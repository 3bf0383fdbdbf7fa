"""TBX: 2008 with `tig` or `ntig`, and version 3 in DCA or DCT style. MultiTerm's XML has the same three levels."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import Status, visible
from lexiloom.formats.glossaries.fields import Item, Request, clean_lines
from lexiloom.formats.glossaries.marks import MarkField
from lexiloom.formats.glossaries.records import ListedTerm, Record, read_records
from lexiloom.formats.glossaries.vocabulary import role_of
from lexiloom.formats.writers.tbx import (
    DEFINITION,
    FORMERLY,
    FOUND,
    FOUND_VARIANT,
    NO_TERM,
    NOTE,
    OWN_NOTE,
    UNTRANSLATABLE,
    found_definition_mark,
)
from lexiloom.formats.xml import XML_LANG, Element, local_name, stream_units
from lexiloom.lang.codes import normalise

_CONCEPTS = ("termEntry", "conceptEntry", "conceptGrp")
_LANGUAGES = frozenset({"langSet", "langSec", "languageGrp"})
_TERMS = frozenset({"tig", "ntig", "termSec", "termGrp"})
_GROUPS = frozenset({"termGrp", "termNoteGrp", "descripGrp", "adminGrp"})
_BOOKKEEPING = frozenset({"transacGrp", "termCompList", "ref", "xref", "language"})
_PAIR_NUMBER = re.compile(r"^(c[0-9a-f]{12})\.\d+$")
"""Our Weblate glossary numbers the pairs of an entry."""
_UNDECIDED = MarkField("status", "status", Status.CANDIDATE)


def read(path: Path, request: Request) -> Iterator[Item]:
    units = stream_units(path, _CONCEPTS, request.encoding)
    records = [_record(element, path, line, f"#{number}") for number, (line, element) in enumerate(units, 1)]
    return read_records(records, str(path), request)


def _record(element: Element, path: Path, line: int, position: str) -> Record:
    is_ours = any(local_name(child) == "note" and (child.text or "").startswith(OWN_NOTE) for child in element)
    concept = _Level(element, _LANGUAGES, is_ours)
    record = Record(line, _PAIR_NUMBER.sub(r"\1", element.get("id") or position), concept.fields, is_ours=is_ours)
    for section in concept.parts:
        tag, language = _tag(section, path, line), _Level(section, _TERMS, is_ours)
        record.language_fields.setdefault(tag, []).extend(language.fields)
        for term in (_Level(part, frozenset(), is_ours) for part in language.parts):
            if term.own_notes and not any(field.role == "status" for field in term.fields):
                if FOUND_VARIANT in term.own_notes:
                    continue
                term.fields.append(_UNDECIDED)
            if term.text:
                record.terms.setdefault(tag, []).append(ListedTerm(term.text, term.fields))
            else:  # such as the empty translation of a term that is to stay as it is
                record.fields.extend(
                    field for field in term.fields if field.role in ("translatable", "translation_note")
                )
    if UNTRANSLATABLE in concept.own_notes:
        record.fields.append(MarkField(UNTRANSLATABLE, "untranslatable", "yes"))
    record.no_term = list(filter(None, map(normalise, _after(NO_TERM, concept.own_notes))))
    record.former = _after(FORMERLY, concept.own_notes)
    return record


class _Level:
    """What an element holds. DCA style names a field in an attribute, and DCT style in the element's name."""

    def __init__(self, element: Element, part_names: frozenset[str], keeps_lines: bool) -> None:
        self.text = ""
        self.fields = [
            _field(name, clean(value))
            for name, value in element.items()
            if name not in ("id", XML_LANG) and value.strip()
        ]
        self.own_notes: list[str] = []
        self.parts: list[Element] = []
        self._collect(element, part_names, keeps_lines)
        if self.own_notes:
            self.fields = [field for field in self.fields if not self._was_found(field)]

    def _was_found(self, field: MarkField) -> bool:
        """Tell what an export of ours had from the text. A value that has been changed since is a decision."""
        if field.role in ("part_of_speech", "gender"):
            return any(field.value in note.partition(FOUND)[2].split(", ") for note in self.own_notes)
        if field.role == "definition":
            return found_definition_mark(field.value) in self.own_notes
        return field.name in ("context", "source", "termType")

    def _collect(self, element: Element, part_names: frozenset[str], keeps_lines: bool) -> None:
        for child in element:
            name = local_name(child)
            if name in part_names:
                self.parts.append(child)
            elif name in _GROUPS:
                self._collect(child, part_names, keeps_lines)
            elif name not in _BOOKKEEPING:
                text = "".join(child.itertext()) if len(child) else child.text or ""
                # Other tools break lines to indent their XML.
                if text := clean_lines(text) if keeps_lines and name != "term" else clean(text):
                    self._add(child.get("type") or name if name != "term" else name, text)

    def _add(self, name: str, text: str) -> None:
        if name == "term":
            self.text = self.text or visible(text)
        elif name != "note" or not text.startswith(OWN_NOTE):
            self.fields.append(_field(name, text))
        elif (text := text.removeprefix(OWN_NOTE)).startswith((DEFINITION, NOTE)):
            self.fields.append(_field(*text.split(": ", 1)))
        else:
            self.own_notes.append(text)


def _field(name: str, value: str) -> MarkField:
    return MarkField(name, role_of(name), value)


def _after(start: str, notes: Sequence[str]) -> tuple[str, ...]:
    return tuple(note.removeprefix(start) for note in notes if note.startswith(start))


def _tag(section: Element, path: Path, line: int) -> str:
    names = [section.get(XML_LANG) or section.get("lang") or ""]
    if not names[0] and (label := section.find("{*}language")) is not None:
        names = [label.get(key, "") for key in ("lang", "locale", "type", "name")]
    if tag := next(filter(None, map(normalise, names)), None):
        return tag
    raise LexiloomError(f"{path}, line {line}: {names[0]!r} is not a language: give a code such as en or pt-BR")
