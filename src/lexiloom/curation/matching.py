"""Which entry each entry of a file is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lexiloom.curation.concepts import ACCEPTED, Concept
from lexiloom.curation.index import NameIndex, Subject
from lexiloom.curation.spellings import is_id, uncapitalised
from lexiloom.formats.entries import Entry
from lexiloom.formats.glossaries.fields import Item


@dataclass(slots=True)
class Group:
    """The rows of a file that are about one concept."""

    items: list[Item]
    subject: Subject | None = None
    """The entry that it is, unless it is new."""
    is_sense: bool = False
    """The file has other concepts with its head."""

    @property
    def entry(self) -> Entry:
        """The first row, before anyone edited it."""
        return self.items[0].exported or self.items[0].entry

    def accepted(self) -> set[tuple[str, str]]:
        return {pair for item in self.items for pair in _accepted(item.exported or item.entry)}


def grouped(items: Sequence[Item]) -> list[Group]:
    """Pool the rows that have one head, unless their ids or definitions tell that they are different senses."""
    by_head: dict[str, dict[str, Group]] = {}
    groups, loose = [], []
    for item in items:
        entry = item.exported or item.entry
        senses = by_head.setdefault(entry.head.text, {})
        if not (sense := entry.id or (entry.head.details.definition if any(_accepted(entry)) else "")):
            loose.append(item)
        elif sense in senses:
            senses[sense].items.append(item)
        else:
            senses[sense] = Group([item])
    for item in loose:
        senses = by_head[(item.exported or item.entry).head.text]
        if senses:
            next(iter(senses.values())).items.append(item)
        else:
            senses[""] = Group([item])
    for senses in by_head.values():
        for group in senses.values():
            group.items.sort(key=lambda item: item.line)
            group.is_sense = len(senses) > 1
            groups.append(group)
    return sorted(groups, key=lambda group: group.items[0].line)


def match(index: NameIndex, groups: Sequence[Group]) -> None:
    """Find each group's entry, by the surest sign first. Groups with different heads or senses get different ones."""
    taken: set[str] = set()
    finder = _Finder(index)
    groups = [group for group in groups if finder.may_know(group.entry)]
    for candidates in finder.by_id, finder.by_translation, finder.by_head, finder.by_other_spelling:
        for group in groups:
            if not group.subject:
                group.subject = next((found for found in candidates(group) if found.concept.id not in taken), None)
                taken.add(group.subject.concept.id if group.subject else "")
    for group in groups:
        if not group.subject and not group.is_sense:
            found = next(finder.by_other_name(group), None)
            if found and not (is_id(group.entry.id) and found.concept.id in taken):
                group.subject = found


class _Finder:
    """The lists that it keeps are used up as they are read, so thousands of senses of one term cost no more each."""

    def __init__(self, index: NameIndex) -> None:
        self.index = index
        self._headed: dict[str, Iterator[Subject]] = {}
        self._accepting: dict[str, dict[tuple[str, str], list[Subject]]] = {}

    def may_know(self, entry: Entry) -> bool:
        """Most of a new glossary fits no entry in any way, which one look tells."""
        return bool(
            entry.former
            or entry.id in self.index.ledger.origins
            or is_id(entry.head.text)
            or self.index.spellings(entry.head.text)
        )

    def by_id(self, group: Group) -> Iterator[Subject]:
        """Ids are made of spellings, so another project may have given this one to a twin: mW there, MW here."""
        entry, index = group.entry, self.index
        if entry.id in index.ledger.origins and (id := index.ledger.root(entry.id)) in index.names:
            names = {*entry.former, *(term.text for term in entry.terms[index.language])}
            if index.ledger.origins[entry.id][1] in names or not names.isdisjoint(index.names[id]):
                yield index.subject(id)

    def by_translation(self, group: Group) -> Iterator[Subject]:
        head = group.entry.head.text
        if head not in self._accepting:
            accepting = self._accepting[head] = {}
            for subject in self._senses(head) if self.index.is_ambiguous(head) or group.is_sense else ():
                for pair in _judged(subject.concept):
                    accepting.setdefault(pair, []).append(subject)
        for pair in sorted(group.accepted()) if self._accepting[head] else ():
            subjects = self._accepting[head].get(pair, [])
            while subjects:
                yield subjects.pop(0)

    def by_head(self, group: Group) -> Iterator[Subject]:
        head = group.entry.head.text
        return self._headed.get(head) or self._headed.setdefault(head, iter(self._senses(head)))

    def by_other_spelling(self, group: Group) -> Iterator[Subject]:
        """A spelling that a person has chosen is another term, unless just a capital parts two that agree."""
        entry, index = group.entry, self.index
        head = entry.head.text
        if not index.has_name(head):
            for subject in index.find(head)[:1]:
                is_same = uncapitalised(subject.head) == uncapitalised(head)
                if not subject.concept.is_spelt or (is_same and _agree(group, subject.concept)):
                    yield subject
        for text in entry.former:
            yield from (subject for subject in index.named(text)[:1] if subject.head == text)

    def by_other_name(self, group: Group) -> Iterator[Subject]:
        head = group.entry.head.text
        return (subject for subject in self.index.named(head) if subject.head != head)

    def _senses(self, head: str) -> list[Subject]:
        return [subject for subject in self.index.named(head) if subject.head == head]


def _accepted(entry: Entry) -> Iterator[tuple[str, str]]:
    for language, terms in list(entry.terms.items())[1:]:
        yield from ((language, term.text) for term in terms if term.status is ACCEPTED)


def _judged(concept: Concept) -> Iterator[tuple[str, str]]:
    for language in {concept.language, *concept.verdicts}:
        yield from ((language, text) for text, status in concept.terms(language).items() if status is ACCEPTED)


def _agree(group: Group, concept: Concept) -> bool:
    """Tell whether rows accept a translation that a concept does, or none in a language in which it has any."""
    known = {(language, uncapitalised(text)) for language, text in _judged(concept)}
    stated = {(language, uncapitalised(text)) for language, text in group.accepted()}
    return not known.isdisjoint(stated) or {language for language, _ in known}.isdisjoint(code for code, _ in stated)
