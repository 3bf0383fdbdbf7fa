"""TBX-Basic 2008, which CAT tools import."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TextIO

from lexiloom.formats.entries import NO_DETAILS, Entry, Status, Term, printable

OWN_NOTE = "Lexiloom: "
"""Starts the notes that carry what TBX-Basic has no field for."""
UNTRANSLATABLE = "do not translate"
DEFINITION, NOTE, NO_TERM, FORMERLY = "definition: ", "note: ", "no term in ", "formerly: "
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
 <fileDesc><sourceDesc><p>Made with Lexiloom</p></sourceDesc></fileDesc>
 <encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
</martifHeader>"""
TBX_2008 = Dialect(_START, "martif", "termEntry", "langSet", "tig")


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, dialect: Dialect = TBX_2008) -> None:
    start, root, entry_tag, language_tag, term_tag = dialect
    codes = {language: escape(language).replace('"', "&quot;") for language in languages}
    openings = [(language, f' <{language_tag} xml:lang="{code}">\n') for language, code in codes.items()]
    closing, candidate = f" </{language_tag}>\n", Status.CANDIDATE
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{start.format(language=codes[languages[0]])}\n<text><body>\n')
    for id, entry in with_ids(entries):
        xml = warnings = ""
        for language, opening in openings:
            terms = ""
            for term in entry.terms.get(language, ()):
                if term.status is candidate and term.details is NO_DETAILS and not term.examples:
                    fields = ""
                elif term.status is Status.REJECTED:
                    continue
                else:
                    fields = _fields(term, is_first=not terms, is_source=language == languages[0])
                    if term.status is Status.FORBIDDEN:  # OmegaT offers every term alike, but shows an entry's notes
                        warnings += _own_note(f"never use in {language}: {term.text}")
                    if term.details.definition and not terms:
                        terms = f'  <descrip type="definition">{escape_lines(term.details.definition)}</descrip>\n'
                terms += (
                    f"  <{term_tag}><term>{escape(term.text)}</term>{fields}"
                    f"<note>{OWN_NOTE}{term.status!s}, confidence {term.confidence:.2f}, count {term.count}</note>"
                    f"</{term_tag}>\n"
                )
            xml += terms and opening + terms + closing
        has_fields = entry.classes or entry.untranslatable or entry.no_term or entry.former
        file.write(
            f'<{entry_tag} id="{id}">\n{warnings} <note>{OWN_NOTE}score {entry.score:.2f}</note>\n'
            f"{_concept_fields(entry, languages) if has_fields else ''}{xml}</{entry_tag}>\n"
        )
    file.write(f"</body></text>\n</{root}>\n")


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
    classes = [f' <descrip type="subjectField">{escape(name)}</descrip>\n' for name in entry.classes]
    return "".join([*classes, *map(_own_note, notes)])


def _own_note(text: str) -> str:
    return f" <note>{OWN_NOTE}{escape(text)}</note>\n"


def _fields(term: Term, is_first: bool, is_source: bool) -> str:
    """Return what follows a term, in the order that the schemas demand."""
    definition, note, part_of_speech, gender = term.details
    status = {
        Status.CANDIDATE: "",
        Status.ACCEPTED: "preferredTerm-admn-sts" if is_first else "admittedTerm-admn-sts",
    }.get(term.status, "deprecatedTerm-admn-sts")
    term_notes = {"partOfSpeech": part_of_speech, "grammaticalGender": gender, "administrativeStatus": status}
    xml = [f'<termNote type="{kind}">{escape(value)}</termNote>' for kind, value in term_notes.items() if value]
    quotes = [example.source if is_source else example.target for example in term.examples]
    xml += [f'<descrip type="context">{escape(quote.text)}</descrip>' for quote in quotes]
    if note:
        xml.append(f"<note>{OWN_NOTE + NOTE if note.startswith(OWN_NOTE) else ''}{escape_lines(note)}</note>")
    if definition and not is_first:  # TBX-Basic has one definition for a language, and the first term's is there
        xml.append(f"<note>{OWN_NOTE}{DEFINITION}{escape_lines(definition)}</note>")
    return "".join(xml)


def escape(text: str) -> str:
    return printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_lines(text: str) -> str:
    return "&#10;".join(map(escape, text.split("\n")))
