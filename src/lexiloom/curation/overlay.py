"""Laying what was decided over what was extracted."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lexiloom.curation.concepts import REAL, Concept, Concepts, Verdict
from lexiloom.formats.entries import USABLE, Entry, Pair, Status, Term
from lexiloom.lang.folding import spelling_key

_ORDER = {status: rank for rank, status in enumerate([Status.ACCEPTED, Status.CANDIDATE, Status.FORBIDDEN])}


def overlay(concepts: Concepts, concept: Concept, extracted: Sequence[Entry], languages: Sequence[str]) -> Entry:
    """Make one entry of a concept and its members' extracted entries. Rejected terms are in it, and come last."""
    source, *targets = languages
    heads = {spelling_key(entry.head.text): entry.head for entry in extracted}
    synonyms = []
    for text, verdict in concept.verdicts.get(source, {}).items():
        if (key := spelling_key(text)) == concept.key:
            synonyms.append(Term(text, status=verdict.status))
        else:
            details = concepts.judged(source, text)[1]
            synonyms.append(replace(heads.pop(key, Term(text)), text=text, status=verdict.status, details=details))
    spellings = list(heads.values())
    head = Term(
        concept.spelling or (heads[concept.key].text if concept.key in heads else concept.members[concept.key]),
        sum(term.count for term in spellings),
        spellings[0].confidence if spellings else 1.0,
        concept.status,
        [example for term in spellings for example in term.examples] or (),
        concept.details,
    )
    terms = {source: [head, *sorted((term for term in synonyms if term.text != head.text), key=_rank)]}
    for target in targets:
        terms[target] = translations(concepts, concept, head.text, target, _pooled(extracted, target))
    score = max((entry.score for entry in extracted), default=0.0)
    return Entry(terms, score, tuple(concept.classes), concept.untranslatable)


def translations(concepts: Concepts, concept: Concept, head: str, language: str, found: Iterable[Term]) -> list[Term]:
    """Return the translations that were found and those that were typed: accepted, candidate, forbidden, rejected."""
    verdicts = concept.verdicts.get(language, {})
    if concept.untranslatable:
        verdicts = verdicts | {head: Verdict(Status.ACCEPTED, 0)}
    terms: dict[str, Term] = {}
    for term in found:
        text = concepts.corrected(language, term.text)
        if text not in verdicts:  # a verdict holds for other spellings too, unless they have their own
            key = spelling_key(text)
            text = next((judged for judged in verdicts if spelling_key(judged) == key), text)
        terms[text] = _sum(terms[text], term) if text in terms else replace(term, text=text)
    if concept.untranslatable:
        terms = {text: term for text, term in terms.items() if text in verdicts}
    terms |= {text: Term(text) for text in verdicts if text not in terms and verdicts[text].status in REAL}
    for text, term in terms.items():
        status, details = concepts.judged(language, text, verdicts.get(text))
        terms[text] = replace(term, status=status, details=details)
    first = spelling_key(head if concept.untranslatable else concept.preferred.get(language, ""))
    places = {text: -1 if spelling_key(text) == first else place for place, text in enumerate(verdicts)}
    return sorted(terms.values(), key=lambda t: (_rank(t), places[t.text] if t.status is Status.ACCEPTED else 0))


def decided_pairs(concepts: Concepts, source: str, pairs: Sequence[Pair], languages: Sequence[str]) -> list[Pair]:
    """Put a term's accepted translations first, with a score of 1, and leave out what must not be used."""
    concept = concepts.concept(languages[0], source)
    if concept.status is Status.REJECTED:
        return []
    found = [Term(pair.target, pair.count, pair.score) for pair in pairs]
    return [
        Pair(source, term.text, 1.0 if term.status is Status.ACCEPTED else term.confidence, term.count)
        for term in translations(concepts, concept, source, languages[1], found)
        if term.status in USABLE
    ]


def _rank(term: Term) -> int:
    return _ORDER.get(term.status, len(_ORDER))


def _pooled(entries: Sequence[Entry], language: str) -> Sequence[Term]:
    """Pool the translations of merged entries, each weighing as much as its head is frequent."""
    if len(entries) == 1:
        return entries[0].terms.get(language, ())
    total = sum(entry.head.count for entry in entries) or 1
    pooled: dict[str, Term] = {}
    for entry in entries:
        for term in entry.terms.get(language, ()):
            key, term = spelling_key(term.text), replace(term, confidence=term.confidence * entry.head.count / total)
            pooled[key] = _sum(pooled[key], term) if key in pooled else term
    return sorted(pooled.values(), key=lambda term: -term.confidence)


def _sum(first: Term, second: Term) -> Term:
    confidence = min(1.0, first.confidence + second.confidence)
    examples = (*first.examples, *second.examples)
    return replace(first, count=first.count + second.count, confidence=confidence, examples=examples)
