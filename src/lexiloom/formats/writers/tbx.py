"""TBX-Basic 2008, which CAT tools import."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TextIO

from lexiloom.formats.entries import (
    ACRONYM,
    FULL_FORM,
    GENDERS,
    NO_DETAILS,
    SPELLING,
    USABLE,
    Entry,
    Status,
    Term,
    printable,
)
from lexiloom.formats.writers.checksums import XML_NOTICE, write_xml

OWN_NOTE = "Lexiloom: "
"""Starts the notes that carry what TBX-Basic has no field for."""
UNTRANSLATABLE = "do not translate"
DEFINITION, NOTE, NO_TERM, FORMERLY = "definition: ", "note: ", "no term in ", "formerly: "
FOUND, FOUND_VARIANT = "; found: ", "found as a variant"
"""These mark what nobody has decided, so that an import leaves it out."""
_TERM_TYPES = {ACRONYM: "acronym", FULL_FORM: "fullForm", SPELLING: "variant"}
_ID = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)


class Dialect(NamedTuple):
    """What the versions of TBX-Basic do not share: the start of the file, and the names of elements."""

    start: str
    root: str
    entry: str
    language: str
    term: str


_START = """<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX-Basic" xml:lang="{language}">
<martifHeader>
 <fileDesc><sourceDesc><p>{notice}</p></sourceDesc></fileDesc>
 <encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
</martifHeader>"""
TBX_2008 = Dialect(_START, "martif", "termEntry", "langSet", "tig")


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, dialect: Dialect = TBX_2008) -> None:
    write_xml(_pieces(entries, languages, dialect), file)


def _pieces(entries: Iterable[Entry], languages: Sequence[str], dialect: Dialect) -> Iterator[str]:
    start, root, entry_tag, language_tag, term_tag = dialect
    codes = {language: escape(language).replace('"', "&quot;") for language in languages}
    openings = [(language, f' <{language_tag} xml:lang="{code}">\n') for language, code in codes.items()]
    closing, candidate = f" </{language_tag}>\n", Status.CANDIDATE
    header = start.format(language=codes[languages[0]], notice=XML_NOTICE)
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n{header}\n<text><body>\n'
    for id, entry in with_ids(entries):
        xml = warnings = ""
        for language, opening in openings:
            terms, listed = "", entry.terms.get(language, ())
            for term in listed:
                if terms and term.status is candidate and term.details is NO_DETAILS and not term.examples:
                    fields, found = _grammar("", "", term.found.part_of_speech, term.found.gender)
                elif term.status is Status.REJECTED:
                    continue
                else:
                    fields, found = _fields(term, is_first=not terms, is_source=language == languages[0])
                    if term.status is Status.FORBIDDEN:  # OmegaT offers every term alike, but shows an entry's notes
                        warnings += _own_note(f"never use in {language}: {term.text}")
                    if term.details.definition and not terms:
                        terms = f'  <descrip type="definition">{escape_lines(term.details.definition)}</descrip>\n'
                    elif term.found.definition and not terms:
                        terms = f"  {_sourced('definition', term.found.definition, term.found.definition_source)}\n"
                        terms += " " + _own_note(found_definition_mark(term.found.definition))
                terms += (
                    f"  <{term_tag}><term>{escape(term.text)}</term>{fields}"
                    f"<note>{OWN_NOTE}{term.status!s}, confidence {term.confidence:.2f}, count {term.count}{found}"
                    f"</note></{term_tag}>\n"
                )
            if terms and listed[0].found.variants and listed[0].status in USABLE:
                terms += _variants(listed, term_tag)
            xml += terms and opening + terms + closing
        has_fields = entry.classes or entry.untranslatable or entry.no_term or entry.former or entry.proposal
        yield (
            f'<{entry_tag} id="{id}">\n{warnings} <note>{OWN_NOTE}score {entry.score:.2f}</note>\n'
            f"{_concept_fields(entry, languages) if has_fields else ''}{xml}</{entry_tag}>\n"
        )
    yield f"</body></text>\n</{root}>\n"


def with_ids(entries: Iterable[Entry]) -> Iterator[tuple[str, Entry]]:
    """Yield the entries that are not rejected, each with an id that XML allows: its own, or else its number."""
    used: set[str] = set()
    for number, entry in enumerate(entries, 1):
        if entry.head.status is not Status.REJECTED:
            id = entry.id if _ID.fullmatch(entry.id) else f"c{number}"
            while id in used:
                id = f"{id}_{number}"
            used.add(id)
            yield id, entry


def _concept_fields(entry: Entry, languages: Sequence[str]) -> str:
    notes = [UNTRANSLATABLE] if entry.untranslatable else []
    notes += [NO_TERM + language for language in languages if language in entry.no_term]
    notes += [FORMERLY + text for text in entry.former]
    notes += [f"proposed: {proposal}"] if (proposal := entry.proposal) else []
    classes = [f' <descrip type="subjectField">{escape(name)}</descrip>\n' for name in entry.classes]
    return "".join([*classes, *map(_own_note, notes)])


def _own_note(text: str) -> str:
    return f" <note>{OWN_NOTE}{escape(text)}</note>\n"


def found_definition_mark(definition: str) -> str:
    """Name a definition as found, in a way that no longer fits once a person has reworded it."""
    return f"definition found in the text ({zlib.crc32(''.join(filter(str.isalnum, definition)).encode()):08x})"


def _variants(terms: Sequence[Term], tag: str) -> str:
    listed = {term.text for term in terms}
    return "".join(
        f'  <{tag}><term>{escape(text)}</term><termNote type="termType">{_TERM_TYPES[kind]}</termNote>'
        f"<note>{OWN_NOTE}{FOUND_VARIANT}</note></{tag}>\n"
        for text, kind in terms[0].found.variants
        if kind in _TERM_TYPES and text not in listed
    )


@lru_cache(256)
def _grammar(part_of_speech: str, gender: str, found_part: str, found_gender: str) -> tuple[str, str]:
    """Return the fields, and the end of a note that tells which of their values were only found."""
    found_gender = found_gender and (found_gender if found_gender in GENDERS else "other")
    values = {"partOfSpeech": part_of_speech or found_part, "grammaticalGender": gender or found_gender}
    xml = "".join(f'<termNote type="{kind}">{escape(value)}</termNote>' for kind, value in values.items() if value)
    found = ", ".join(filter(None, ["" if part_of_speech else found_part, "" if gender else found_gender]))
    return xml, found and FOUND + found


def _sourced(kind: str, text: str, source: str) -> str:
    return (
        f'<descripGrp><descrip type="{kind}">{escape(text)}</descrip>'
        f'<admin type="source">{escape(source)}</admin></descripGrp>'
    )


def _fields(term: Term, is_first: bool, is_source: bool) -> tuple[str, str]:
    """Return what follows a term, in the order that the schemas demand, and the mark of what was only found."""
    (definition, note, part_of_speech, gender), found = term.details, term.found
    xml, mark = _grammar(part_of_speech, gender, found.part_of_speech, found.gender)
    if term.status is not Status.CANDIDATE:
        status = "deprecated" if term.status is not Status.ACCEPTED else "preferred" if is_first else "admitted"
        xml += f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote>'
    for example in term.examples:
        xml += f'<descrip type="context">{escape((example.source if is_source else example.target).text)}</descrip>'
    if found.context and not term.examples:
        xml += _sourced("context", found.context, found.context_source)
    if note:
        xml += f"<note>{OWN_NOTE + NOTE if note.startswith(OWN_NOTE) else ''}{escape_lines(note)}</note>"
    if definition and not is_first:  # TBX-Basic has one definition for a language, and the first term's is there
        xml += f"<note>{OWN_NOTE}{DEFINITION}{escape_lines(definition)}</note>"
    return xml, mark


def escape(text: str) -> str:
    return printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_lines(text: str) -> str:
    return "&#10;".join(map(escape, text.split("\n")))
