"""The decisions that the entries of a glossary, or the edits to an export, amount to."""

from collections.abc import Container, Iterator
from dataclasses import replace

from lexiloom.curation.fields import CORRECTED, MERGED, NO, YES, Decision, Field
from lexiloom.formats.entries import NO_DETAILS, Details, Entry, Status
from lexiloom.lang.folding import spelling_key


def statements(entry: Entry, own_entries: Container[tuple[str, str]] = ()) -> Iterator[Decision]:
    """Yield the decisions that would give an entry. A synonym in `own_entries`, by language and key, is not merged."""
    source, head = next(iter(entry.terms)), entry.head
    for language, terms in entry.terms.items():
        others = terms[1:] if language == source else terms
        judged = [
            term
            for term in others
            if term.status is not Status.CANDIDATE and not (entry.untranslatable and term.text == head.text)
        ]
        for term in judged:
            yield Decision(source, head.text, _link(source, language), term.status, language, term.text)
            is_synonym = language == source and (key := spelling_key(term.text)) != spelling_key(head.text)
            if is_synonym and term.status is not Status.REJECTED and (source, key) not in own_entries:
                yield Decision(source, term.text, Field.MOVED, MERGED, source, head.text)
        if language != source and (first := next((t for t in judged if t.status is Status.ACCEPTED), None)):
            yield Decision(source, head.text, Field.PREFERRED, YES, language, first.text)
        for term in terms:
            if term.details is not NO_DETAILS:
                for name, value in zip(Details._fields, term.details, strict=True):
                    if value:
                        yield Decision(language, term.text, Field(name), value)
    for name in entry.classes:
        yield Decision(source, head.text, Field.CLASS, YES, other=name)
    if entry.untranslatable:
        yield Decision(source, head.text, Field.UNTRANSLATABLE, YES)
    if head.status is not Status.CANDIDATE:
        yield Decision(source, head.text, Field.STATUS, head.status)


def edits(before: Entry, after: Entry) -> Iterator[Decision]:
    """Yield the decisions that turn one state of an entry into another, and touch nothing else."""
    source, head = next(iter(before.terms)), after.head.text
    if head != before.head.text:
        yield Decision(source, before.head.text, Field.MOVED, CORRECTED, source, head)
        renamed = [replace(before.head, text=head), *before.terms[source][1:]]
        before = replace(before, terms={**before.terms, source: renamed})
    # Whether a term is its own translation is a field of its own, so it must not hide or show other differences.
    stated = set(statements(replace(before, untranslatable=False)))
    yield from _retractions(before, after)
    yield from (decision for decision in statements(replace(after, untranslatable=False)) if decision not in stated)
    if after.untranslatable != before.untranslatable:
        yield Decision(source, head, Field.UNTRANSLATABLE, YES if after.untranslatable else "")


def _retractions(before: Entry, after: Entry) -> Iterator[Decision]:
    source, head = next(iter(before.terms)), after.head.text
    if after.head.status is Status.CANDIDATE is not before.head.status:
        yield Decision(source, head, Field.STATUS, "")
    for name in before.classes:
        if name not in after.classes:
            yield Decision(source, head, Field.CLASS, NO, other=name)
    for language, old in before.terms.items():
        new = after.terms[language]
        if old and new and old[0].text == new[0].text:
            for name, was, now in zip(Details._fields, old[0].details, new[0].details, strict=True):
                if was and not now:
                    yield Decision(language, new[0].text, Field(name), "")
        statuses, keys = {term.text: term.status for term in new}, {spelling_key(term.text) for term in new}
        for term in old[1:] if language == source else old:
            link = Decision(source, head, _link(source, language), "", language, term.text)
            if term.text in statuses:
                if statuses[term.text] is Status.CANDIDATE is not term.status:
                    yield link._replace(value=Status.CANDIDATE)
            elif spelling_key(term.text) in keys:  # respelt: the new form takes over the evidence
                yield link
            elif language == source:
                yield from (link, Decision(source, term.text, Field.MOVED, "", source, head))
            else:
                yield link._replace(value=Status.REJECTED)


def _link(source: str, language: str) -> Field:
    return Field.SYNONYM if language == source else Field.TRANSLATION
