"""Laying what was decided over what was extracted."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lexiloom.curation.concepts import ACCEPTED, CANDIDATE, FORBIDDEN, NOTHING, REJECTED, Concept, Verdicts
from lexiloom.curation.index import NameIndex, Subject
from lexiloom.formats.entries import NO_DETAILS, Entry, Status, Term
from lexiloom.lang.folding import spelling_key

_ORDER = {ACCEPTED: 0, CANDIDATE: 1, FORBIDDEN: 2, REJECTED: 3}


def overlay(index: NameIndex, subject: Subject, extracted: Sequence[Entry], languages: Sequence[str]) -> Entry:
    """Make one entry of a concept and the extracted entries that it stands for. Rejected terms come last in it."""
    concept = subject.concept
    source, *targets = languages
    terms = {source: _names(index, subject, [entry.head for entry in extracted])}
    for target in targets:
        terms[target] = translations(index, subject, target, _pooled(extracted, target))
    return Entry(
        terms,
        max((entry.score for entry in extracted), default=0.0),
        classes_of(index, subject) if concept.classes or index.ledger.grown else (),
        concept.untranslatable and not concept.translated,
        id=concept.id,
        no_term=tuple(target for target in targets if target in concept.no_term),
        former=concept.former if concept.language == source else (),
    )


def head_status(index: NameIndex, concept: Concept) -> Status:
    """Seen from another language, a concept is headed by a term that it accepts."""
    return concept.status if concept.language == index.language else ACCEPTED


def classes_of(index: NameIndex, subject: Subject) -> tuple[str, ...]:
    """Return the classes that were grown around any name of an entry, as a person has amended them."""
    concept, grown = subject.concept, index.ledger.grown
    names = [(index.language, text) for text in index.names.get(concept.id, [subject.head])]
    places = (
        grown.get((code, spelling_key(text)), NOTHING) for code, text in [*names, (concept.language, concept.head)]
    )
    found = {name: True for place in places for (name, _), text in place.items() if text}
    return tuple(name for name, is_member in {**found, **concept.classes}.items() if is_member)


def translations(index: NameIndex, subject: Subject, language: str, found: Iterable[Term]) -> list[Term]:
    """Return the translations that were found and those that were typed: accepted, candidate, forbidden, rejected."""
    concept, ledger = subject.concept, index.ledger
    verdicts = _verdicts(index, subject, language)
    terms = _respelt(list(found), verdicts)
    elsewhere = index.accepted_by_senses(subject.head).get(language, ())
    if elsewhere or concept.stays_as_is(language):
        terms = {
            text: term
            for text, term in terms.items()
            if text in verdicts or not (concept.stays_as_is(language) or spelling_key(text) in elsewhere)
        }
    listed = [
        terms.pop(text) if text in terms else Term(text) for text, status in verdicts.items() if status is ACCEPTED
    ]
    listed += terms.values()
    listed += [Term(text) for text, status in verdicts.items() if status is FORBIDDEN and text not in terms]
    judged = []
    for term in listed:
        status = verdicts.get(term.text, CANDIDATE)
        if status is CANDIDATE and ledger.ruled_out_terms():
            status = ledger.ruled_out(language, term.text) or status
        judged.append(_judged(index, concept, language, term, status))
    return sorted(judged, key=_order)


def _verdicts(index: NameIndex, subject: Subject, language: str) -> Verdicts:
    """A verdict against a pair holds from both of its sides."""
    own = subject.concept.terms(language)
    if not (against := index.against.get(subject.head)) or subject.concept.language != index.language:
        return own
    concepts = ((index.ledger.concepts[id], status) for id, status in sorted(against.items()))
    return {**own, **{c.head: status for c, status in concepts if c.language == language and c.head not in own}}


def _respelt(found: Sequence[Term], verdicts: Verdicts) -> dict[str, Term]:
    """Give what was found the spelling in which it was judged, where that is not found itself and no other fits."""
    terms = {term.text: term for term in found}
    if not terms or all(text in terms for text in verdicts):
        return terms
    spellings: dict[str, list[str]] = {}
    for text in verdicts:
        spellings.setdefault(spelling_key(text), []).append(text)
    respelt: dict[str, Term] = {}
    for term in found:
        fitting = spellings.get(spelling_key(term.text), ())
        text = fitting[0] if len(fitting) == 1 and fitting[0] not in terms else term.text
        respelt[text] = _sum(respelt[text], term) if text in respelt else replace(term, text=text)
    return respelt


def _names(index: NameIndex, subject: Subject, found: Sequence[Term]) -> list[Term]:
    """Return the head and the synonyms. The head counts the occurrences of its former spellings too."""
    concept, language = subject.concept, index.language
    verdicts = concept.verdicts.get(language, NOTHING)
    if not verdicts and (not found or (len(found) == 1 and found[0].text == subject.head)):  # as in most entries
        return [
            _judged(index, concept, language, found[0] if found else Term(subject.head), head_status(index, concept))
        ]
    synonyms = {text: status for text, status in verdicts.items() if text != subject.head and status is not CANDIDATE}
    evidence = _respelt(found, {subject.head: ACCEPTED, **synonyms})
    named = [
        _judged(index, concept, language, evidence.pop(text, Term(text)), status) for text, status in synonyms.items()
    ]
    head, *spellings = sorted(evidence.values(), key=lambda term: term.text != subject.head) or [Term(subject.head)]
    if spellings or head.text != subject.head:
        head = replace(functools.reduce(_sum, spellings, head), text=subject.head, confidence=head.confidence)
    return [_judged(index, concept, language, head, head_status(index, concept)), *sorted(named, key=_order)]


def _judged(index: NameIndex, concept: Concept, language: str, term: Term, status: Status) -> Term:
    details = term.details
    if (concept.details or index.ledger.details) and (fields := index.details(concept, language, term.text)):
        details = details._replace(**fields)
        details = details if any(details) else NO_DETAILS
    if status is term.status and details is term.details:
        return term
    # This is several times as quick as `replace`.
    return Term(term.text, term.count, term.confidence, status, term.examples, details, term.forms, term.found)


def _order(term: Term) -> int:
    return _ORDER[term.status]


def _pooled(entries: Sequence[Entry], language: str) -> Sequence[Term]:
    """Pool the translations of merged entries, each weighing as much as its head is frequent."""
    if len(entries) == 1:
        return entries[0].terms.get(language, ())
    total = sum(entry.head.count for entry in entries) or 1
    pooled: dict[str, Term] = {}
    for entry in entries:
        for term in entry.terms.get(language, ()):
            term = replace(term, confidence=term.confidence * entry.head.count / total)
            pooled[term.text] = _sum(pooled[term.text], term) if term.text in pooled else term
    return sorted(pooled.values(), key=lambda term: -term.confidence)


def _sum(first: Term, second: Term) -> Term:
    confidence = min(1.0, first.confidence + second.confidence)
    examples = (*first.examples, *second.examples)
    return replace(first, count=first.count + second.count, confidence=confidence, examples=examples)
