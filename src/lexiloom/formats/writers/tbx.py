"""TBX-Basic 2008, which CAT tools import."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TextIO

from lexiloom.formats.entries import NO_DETAILS, Entry, Status, Term, printable

OWN_NOTE = "Lexiloom: "
"""Starts the notes that carry what TBX-Basic has no field for."""
UNTRANSLATABLE = "do not translate"
DEFINITION = "definition: "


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
_2008 = Dialect(_START, "martif", "termEntry", "langSet", "tig")


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO, dialect: Dialect = _2008) -> None:
    start, root, entry_tag, language_tag, term_tag = dialect
    codes = {language: _escape(language).replace('"', "&quot;") for language in languages}
    openings = [(language, f' <{language_tag} xml:lang="{code}">\n') for language, code in codes.items()]
    closing, candidate = f" </{language_tag}>\n", Status.CANDIDATE
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{start.format(language=codes[languages[0]])}\n<text><body>\n')
    for number, entry in enumerate(entries, 1):
        xml = f'<{entry_tag} id="c{number}">\n <note>{OWN_NOTE}score {entry.score:.2f}</note>\n'
        if entry.classes or entry.untranslatable:
            xml += _concept_fields(entry)
        for language, opening in openings:
            if not (terms := entry.terms.get(language)):
                continue
            xml += opening
            first = terms[0]
            if first.details.definition:
                xml += f'  <descrip type="definition">{_escape(first.details.definition)}</descrip>\n'
            for term in terms:
                plain = term.status is candidate and term.details is NO_DETAILS and not term.examples
                xml += (
                    f"  <{term_tag}><term>{_escape(term.text)}</term>{'' if plain else _fields(term, term is first)}"
                    f"<note>{OWN_NOTE}{term.status!s}, confidence {term.confidence:.2f}, count {term.count}</note>"
                    f"</{term_tag}>\n"
                )
            xml += closing
        file.write(f"{xml}</{entry_tag}>\n")
    file.write(f"</body></text>\n</{root}>\n")


def _concept_fields(entry: Entry) -> str:
    xml = "".join(f' <descrip type="subjectField">{_escape(name)}</descrip>\n' for name in entry.classes)
    return xml + (f" <note>{OWN_NOTE}{UNTRANSLATABLE}</note>\n" if entry.untranslatable else "")


def _fields(term: Term, is_first: bool) -> str:
    """Return what follows a term, in the order that the schemas demand."""
    definition, note, part_of_speech, gender = term.details
    status = {
        Status.CANDIDATE: "",
        Status.ACCEPTED: "preferredTerm-admn-sts" if is_first else "admittedTerm-admn-sts",
    }.get(term.status, "deprecatedTerm-admn-sts")
    term_notes = {"partOfSpeech": part_of_speech, "grammaticalGender": gender, "administrativeStatus": status}
    xml = [f'<termNote type="{kind}">{_escape(value)}</termNote>' for kind, value in term_notes.items() if value]
    xml += [f'<descrip type="context">{_escape(example.target.text)}</descrip>' for example in term.examples]
    if note:
        xml.append(f"<note>{_escape(note)}</note>")
    if definition and not is_first:  # TBX-Basic has one definition for a language, and the first term's is there
        xml.append(f"<note>{OWN_NOTE}{DEFINITION}{_escape(definition)}</note>")
    return "".join(xml)


def _escape(text: str) -> str:
    return printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
