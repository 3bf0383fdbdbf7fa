"""From a concept as any glossary lays it out, with fields at three levels, to an entry."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from lexiloom.formats.entries import NO_DETAILS, USABLE, Details, Entry, Status, Term
from lexiloom.formats.glossaries.fields import Item, Request, joined, project_languages
from lexiloom.formats.glossaries.marks import MarkField, MarkReader, Said
from lexiloom.formats.glossaries.vocabulary import details

_T = TypeVar("_T")
_NOTHING = Said()
_PASTED_SPACE = re.compile(r"\xa0(?<=[^\W\d]\xa0)(?=[^\W\d])")
"""A no-break space between two words, which would keep other tools from finding the term."""


class ListedTerm(NamedTuple):
    """A term with its own fields."""

    text: str
    fields: list[MarkField]


@dataclass(slots=True)
class Record:
    line: int
    id: str = ""
    fields: list[MarkField] = field(default_factory=list)
    language_fields: dict[str, list[MarkField]] = field(default_factory=dict)
    terms: dict[str, list[ListedTerm]] = field(default_factory=dict)
    """The source first. No list is empty."""
    is_ours: bool = False
    """One of our exports wrote it, so its order is meant and its notes hide no marks."""
    no_term: Sequence[str] = ()
    former: Sequence[str] = ()


class Judged(NamedTuple):
    text: str
    status: Status
    said: Said


def read_records(
    records: Sequence[Record], place: str, request: Request, default: Status = Status.ACCEPTED
) -> Iterator[Item]:
    """Read records that have the file's own language tags."""
    # Only the whole file tells whether pt-PT stands in for pt-BR or stands beside it.
    tags = list(dict.fromkeys(tag for record in records for tag in (*record.terms, *record.no_term)))
    languages, marks = project_languages(tags, request.wanted), MarkReader(place, request.marks)
    for record in records:
        if record.terms:
            record.terms = _renamed(record.terms, languages)
            record.language_fields = record.language_fields and _renamed(record.language_fields, languages)
            record.no_term = tuple(languages[tag] for tag in record.no_term)
            if default is Status.ACCEPTED and _is_bare(record):
                yield _read_bare(record, request.wanted)
            else:
                yield _read_record(record, marks, default, request.wanted)
    marks.finish()


def _renamed(by_tag: Mapping[str, list[_T]], languages: Mapping[str, str]) -> dict[str, list[_T]]:
    renamed: dict[str, list[_T]] = {}
    for tag, listed in by_tag.items():
        renamed.setdefault(languages.get(tag, tag), []).extend(listed)
    return renamed


def _is_bare(record: Record) -> bool:
    """Tell whether another tool's record is nothing but a term in each language, as most are."""
    has_more = record.is_ours or record.fields or any(record.language_fields.values())
    return not has_more and all(len(terms) == 1 and not terms[0].fields for terms in record.terms.values())


def _read_bare(record: Record, order: Sequence[str]) -> Item:
    """Do what `_read_record` would, in a fifth of the time."""
    terms = {
        language: [Term(_PASTED_SPACE.sub(" ", record.terms[language][0].text), status=Status.ACCEPTED)]
        for language in _in_order(record.terms, order)
    }
    return Item(record.line, Entry(terms, 0.0, [], False, record.id, record.no_term, record.former), presumed=True)


def _in_order(languages: Collection[str], order: Sequence[str]) -> list[str]:
    return list(dict.fromkeys([*filter(languages.__contains__, order), *languages]))


def _read_record(record: Record, marks: MarkReader, default: Status, order: Sequence[str]) -> Item:
    """Give each term its own status, else its language's, else the concept's, else `default`.

    A status on the concept is about its translations, if it has any. A concept has no source of its own unless it
    has such a status, so its languages are put in `order`. What is said of the whole goes to the first of these.
    """

    def read(fields: Sequence[MarkField] | None) -> Said:
        return marks.read(fields, record.line, record.is_ours) if fields else _NOTHING

    concept = read(record.fields)
    languages = {language: read(record.language_fields.get(language)) for language in record.terms}
    listed = {
        language: [(text if record.is_ours else _PASTED_SPACE.sub(" ", text), read(own)) for text, own in terms]
        for language, terms in record.terms.items()
    }
    levels = [concept, *languages.values(), *(said for terms in listed.values() for _, said in terms)]
    if not record.is_ours:
        _weigh_notes(levels, marks, record.line)
    untranslatable = any(said.untranslatable for said in levels)
    source, *targets = record.terms
    judged: dict[str, list[Judged]] = {}
    for language in (*targets, source):
        inherited = concept.status
        if language == source and targets:
            is_used = any(term.status is Status.ACCEPTED for terms in judged.values() for term in terms)
            inherited = Status.ACCEPTED if is_used or (inherited or default) is Status.ACCEPTED else Status.CANDIDATE
        above = _under(inherited, languages[language].status) or default
        terms = [Judged(text, _under(above, said.status) or above, said) for text, said in listed[language]]
        judged[language] = _ranked(terms, keep_head=record.is_ours and language == source)
    ordered = _in_order(record.terms, () if record.is_ours else order)
    entry_terms = {
        language: _terms(judged[language], [concept] * (language == ordered[0]) + [languages[language]])
        for language in (record.terms if concept.status not in (None, *USABLE) else ordered)
    }
    classes = dict.fromkeys(one.value for said in levels for one in said.texts if one.role == "class")
    # A pair that is only there to be forbidden is no sense of its own.
    only_forbids = bool(targets) and all(term.status not in USABLE for code in targets for term in judged[code])
    id = "" if only_forbids and not record.is_ours else record.id
    entry = Entry(entry_terms, 0.0, list(classes), untranslatable, id, record.no_term, record.former)
    if record.is_ours and _is_undecided(entry, levels):
        return Item(record.line, entry, exported=entry)
    return Item(record.line, entry, presumed=default is Status.ACCEPTED and not any(said.status for said in levels))


def _is_undecided(entry: Entry, levels: Sequence[Said]) -> bool:
    is_open = all(term.status is Status.CANDIDATE for terms in entry.terms.values() for term in terms)
    return is_open and not (entry.untranslatable or entry.no_term or entry.former or any(said.texts for said in levels))


def _weigh_notes(levels: Sequence[Said], marks: MarkReader, line: int) -> None:
    """A note that says "forbidden" is the status if there is no other. Beside a forbidden term, it is about that."""
    statuses = {said.status for said in levels if said.status}
    for said in levels:
        if said.remark and not statuses:
            said.judge(said.remark[0])
        elif said.remark and statuses <= USABLE:
            marks.resolve(said.remark[1], said, line)
        elif said.hint and not statuses:
            marks.resolve(said.hint, said, line)


def _under(above: Status | None, own: Status | None) -> Status | None:
    """A level's own status holds, unless the one above forbids or rejects all that it has."""
    return own if own and (above is None or above in USABLE or own not in USABLE) else above


def _ranked(terms: list[Judged], keep_head: bool) -> list[Judged]:
    if len(terms) == 1:
        return terms
    unique: dict[str, Judged] = {}
    for term in terms:
        if term.text not in unique or term.status is Status.FORBIDDEN:
            unique[term.text] = term
    if keep_head:
        return sorted(unique.values(), key=lambda term: not term.said.preferred)
    order = [Status.ACCEPTED, Status.CANDIDATE, Status.FORBIDDEN, Status.REJECTED]
    return sorted(unique.values(), key=lambda term: (order.index(term.status), not term.said.preferred))


def _terms(terms: Sequence[Judged], above: Sequence[Said]) -> list[Term]:
    """The first term takes the details of the levels above it."""
    return [
        Term(text, status=status, details=_details([said] if place else [*above, said]))
        for place, (text, status, said) in enumerate(terms)
    ]


def _details(levels: Iterable[Said]) -> Details:
    texts: dict[str, list[str]] = {}
    for said in levels:
        for _, role, value in said.texts:
            texts.setdefault(role, []).append(value)
    return details({role: joined(values) for role, values in texts.items()}) if texts else NO_DETAILS
