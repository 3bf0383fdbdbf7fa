"""TBX as Weblate reads it: an entry for each pair, with marks that TBX-Basic does not allow."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry, Status, Term
from lexiloom.formats.writers.checksums import XML_NOTICE, write_xml
from lexiloom.formats.writers.tbx import OWN_NOTE, escape, escape_lines, with_ids

_START = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="{language}">
<martifHeader><fileDesc><sourceDesc><p>{notice}</p></sourceDesc></fileDesc></martifHeader>
<text><body>
"""


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    write_xml(_pieces(entries, languages), file)


def _pieces(entries: Iterable[Entry], languages: Sequence[str]) -> Iterator[str]:
    source, target = languages[:2]
    yield (_START.format(language=escape(source), notice=XML_NOTICE))
    for id, entry in with_ids(entries):
        definition, note = entry.head.details[:2]
        fields = '<descrip type="Translation needed">No</descrip>' if entry.untranslatable else ""
        fields += f'<descrip type="definition">{escape_lines(definition)}</descrip>' if definition else ""
        fields += f'<descrip type="Usage note">{escape_lines(note)}</descrip>' if note else ""
        for number, (term, translation) in enumerate(_pairs(entry, source, target)):
            flags = ' weblate-flags="forbidden"' if translation.status is Status.FORBIDDEN else ""
            yield (f'<termEntry id="{id}{f".{number}" if number else ""}"{flags}>{"" if flags else fields}\n')
            yield (_language(source, Term(term.text, status=term.status)) + _language(target, translation))
            yield ("</termEntry>\n")
    yield ("</body></text>\n</martif>\n")


def _pairs(entry: Entry, source: str, target: str) -> Iterator[tuple[Term, Term]]:
    """Weblate has no ranks, so of the candidates only the best is given, and only if nothing is accepted."""
    by_status = {status: [term for term in entry.terms.get(target, ()) if term.status is status] for status in Status}
    offered = by_status[Status.ACCEPTED] or by_status[Status.CANDIDATE][: target not in entry.no_term]
    for term in entry.terms[source]:
        if term.status is not Status.REJECTED:
            yield from ((term, translation) for translation in (*offered, *by_status[Status.FORBIDDEN]))


def _language(code: str, term: Term) -> str:
    fields = {
        Status.FORBIDDEN: '<termNote type="administrativeStatus">forbidden</termNote>',
        Status.CANDIDATE: f"<note>{OWN_NOTE}candidate</note>",
    }.get(term.status, "")
    if term.details.note:
        fields += f'<note from="translator">{escape_lines(term.details.note)}</note>'
    return f' <langSet xml:lang="{escape(code)}"><tig><term>{escape(term.text)}</term>{fields}</tig></langSet>\n'
