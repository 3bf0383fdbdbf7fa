"""The decisions that the entries of a glossary, or the edits to an export, amount to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.changes import Change, Draft, Standing
from lexiloom.curation.concepts import ACCEPTED, CANDIDATE, FORBIDDEN, REJECTED
from lexiloom.curation.curated import Extracted
from lexiloom.curation.editing import correct
from lexiloom.curation.fields import YES, Field, checked_name
from lexiloom.curation.index import NameIndex, Subject
from lexiloom.curation.matching import Group, grouped, match
from lexiloom.curation.overlay import classes_of
from lexiloom.curation.separating import separate
from lexiloom.curation.spellings import is_id, spelling_keys
from lexiloom.formats.entries import NO_DETAILS, Details, Entry, Status, Term
from lexiloom.formats.glossaries.fields import Item, joined
from lexiloom.lang.folding import spelling_key


class ImportCounts(NamedTuple):
    """Verdicts on translations, on synonyms, and on terms that have neither."""

    accepted: int = 0
    rejected: int = 0
    forbidden: int = 0
    overridden: int = 0
    """Earlier decisions that give way."""

    def __str__(self) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in zip(self._fields, self, strict=True))


class LineError(LexiloomError):
    """A mistake in a file. The message starts with the line."""


class Adoption:
    """Turns the entries of one file into one change."""

    def __init__(self, termbase: Extracted, index: NameIndex, items: Sequence[Item]) -> None:
        self.termbase, self.ledger, self.change = termbase, index.ledger, Change()
        self.changed: list[Item] = []
        """The entries that bring a new decision."""
        self._heads = Counter((_language(item.entry), item.entry.head.text) for item in items)
        self._ranks: Sequence[int] = ()
        """The extracted entries that the entry at hand stands for."""
        items = [item for item in items if self._says_anything(item)]
        for language in dict.fromkeys(_language(item.entry) for item in items):
            seen_from = index if language == index.language else NameIndex.of(self.ledger, language)
            groups = grouped([item for item in items if _language(item.entry) == language])
            match(seen_from, groups)
            for group in groups:
                self._adopt(seen_from, group)

    def counts(self) -> ImportCounts:
        counts: Counter[str] = Counter()
        for id, after in self.change.after.items():
            before, effects = self.change.before[id], list(self.change.effects(id))
            for _, _, was, now in effects:
                is_accepted = now in (Standing.PREFERRED, Standing.ALLOWED)
                counts[ACCEPTED if is_accepted else now] += not (
                    is_accepted and was in (Standing.PREFERRED, Standing.ALLOWED)
                )
                counts["overridden"] += was is not Standing.UNDECIDED and now is not Standing.PREFERRED
                counts["overridden"] += was in (Standing.FORBIDDEN, Standing.REJECTED) and now is Standing.PREFERRED
            if after.status is not before.status and (after.marked is not CANDIDATE or not effects):
                counts[after.status] += after.status is not ACCEPTED or not effects
            if after.marked is not before.marked:
                counts["overridden"] += before.status not in (CANDIDATE, after.status)
        return ImportCounts(*(counts[name] for name in ImportCounts._fields))

    def _says_anything(self, item: Item) -> bool:
        """Most rows of a large export are candidates that nobody has touched."""
        entry = item.entry
        is_own = item.exported is not None or is_id(entry.id)
        is_edited = item.exported is not None and item.exported is not entry
        return not is_own or is_edited or _has_statements(entry) or self._heads[_language(entry), entry.head.text] > 1

    def _adopt(self, index: NameIndex, group: Group) -> None:
        line, recorded = group.items[0].line, len(self.change.decisions)
        try:
            self._ranks = group.subject.ranks if group.subject else ()
            draft = self._draft(index, group)
            listed = [item.entry for item in group.items if not item.exported]
            if listed:
                self._list(draft, group, _pooled(listed))
            for item in group.items:
                line = item.line
                if item.exported:
                    draft = self._edit(draft, group, item.exported, item.entry)
        except LexiloomError as error:
            raise LineError(f"line {line}: {error}") from None
        if len(self.change.decisions) > recorded:
            self.changed += group.items

    def _draft(self, index: NameIndex, group: Group) -> Draft:
        """An entry that is new here takes the id that the file gives it, if that is free."""
        entry, subject = group.entry, group.subject
        is_free = is_id(entry.id) and entry.id not in self.change.after and not self.ledger.is_in_use(entry.id)
        names = spelling_keys([*entry.former, *(term.text for term in entry.terms[index.language])])
        origin = self.ledger.origins.get(entry.id)
        id = entry.id if is_free and (not origin or spelling_key(origin[1]) in names) else ""
        if not subject:
            return self.change.create(index, entry.head.text, group.is_sense, id)
        if subject.concept.id not in index.names and (id or subject.concept.id in self.change.after):
            return self.change.create(index, subject.head, id=id)
        return self.change.draft(index, subject)

    def _list(self, draft: Draft, group: Group, entry: Entry) -> None:
        """A glossary is taken as it stands, and overrides what was decided on the same terms."""
        if not group.subject and not group.is_sense and _is_bare(entry):
            for language, (term,) in list(entry.terms.items())[1:]:  # all that `_state` would come to
                draft.judge(language, term.text, ACCEPTED)
            draft.mark(ACCEPTED)
        elif _has_statements(entry):
            self._state(draft, group, entry)
        elif group.is_sense:
            _keep_as_sense(draft)
        if not draft.concept.in_glossary and (_has_verdicts(entry) or not is_id(entry.id)):
            draft.put(Field.GLOSSARY, YES)

    def _state(self, draft: Draft, group: Group, entry: Entry) -> None:
        language, head = draft.index.language, entry.head.text
        synonyms = [term.text for term in entry.terms[language][1:]]
        is_other_name = head in draft.index.names.get(draft.concept.id, ())[1:]
        is_respelt = not is_other_name and not draft.concept.is_spelt and _has_verdicts(entry)
        if is_respelt or draft.head in entry.former or (is_other_name and draft.head in synonyms):
            draft.correct(head)
        is_synonym = draft.head != head and draft.status(language, head) is not None
        for text in entry.former:
            if text != draft.head and text not in draft.concept.former and not draft.is_mirrored:
                draft.put(Field.FORMER, YES, language, checked_name(text))
        if group.is_sense:
            _keep_as_sense(draft)
        if is_synonym and entry.head.status is not CANDIDATE:
            draft.judge(language, head, entry.head.status)
            entry = _with_head(entry, replace(entry.head, status=CANDIDATE))
        self._differences(draft, Entry({language: [Term(head)]}), entry, promotes=not is_synonym)

    def _edit(self, draft: Draft, group: Group, before: Entry, after: Entry) -> Draft:
        """What a row says untouched counts only in a project that has never heard of the term, as a colleague's."""
        if draft.concept.id not in self.ledger.origins:
            if _has_statements(inherited := self._unheard(before)):
                self._state(draft, group, inherited)
            elif group.is_sense:
                _keep_as_sense(draft)
        if after is not before:
            if after.head.text != before.head.text:
                draft = correct(draft, checked_name(after.head.text), self.termbase.languages[1:])
            self._differences(draft, before, after)
        return draft

    def _differences(self, draft: Draft, before: Entry, after: Entry, promotes: bool = True) -> None:
        """Take the steps that turn one state of an entry into another, and touch nothing else."""
        source = draft.index.language
        if after.untranslatable != before.untranslatable:
            draft.set_untranslatable(after.untranslatable)
        for language, terms in after.terms.items():
            old, new = before.terms.get(language, ()), terms
            if language == source:
                old, new = old[1:], [term for term in new[1:] if term.text != draft.head]
            elif before.untranslatable or after.untranslatable:  # the head stands there for that mark alone
                heads = before.head.text, after.head.text
                old, new = ([term for term in listed if term.text not in heads] for listed in (old, new))
            if old or new:
                self._verdicts(draft, language, old, new)
            first, was = _preferred(terms), _preferred(before.terms.get(language, ()))
            if promotes and first and first != was and language != source and not after.untranslatable:
                draft.promote(language, checked_name(first))
            _describe(draft, language, before.terms.get(language, ()), terms)
        for language in {*before.no_term} ^ {*after.no_term}:
            draft.set_no_term(language, language in after.no_term)
        if after.classes or before.classes:
            holding = classes_of(draft.index, Subject(draft.concept, draft.head, ()))
            for name in {**dict.fromkeys(before.classes), **dict.fromkeys(after.classes)}:
                if (name in after.classes) not in (name in before.classes, name in holding):
                    draft.classify(name, name in after.classes)
        if after.head.status is not before.head.status:
            draft.mark(after.head.status)

    def _verdicts(self, draft: Draft, language: str, old: Sequence[Term], new: Sequence[Term]) -> None:
        was, now = ({term.text: term.status for term in terms} for terms in (old, new))
        if gone := [text for text in was if text not in now]:
            keys = set(spelling_keys(list(now)))
            for text in gone:
                if language == draft.index.language:
                    separate(draft, text, self.termbase)
                else:  # a new spelling takes over the evidence
                    draft.judge(language, text, CANDIDATE if spelling_key(text) in keys else REJECTED)
        found = None
        for text, status in now.items():
            if status is not was.get(text, CANDIDATE):
                if status in (FORBIDDEN, REJECTED) and found is None:
                    found = self._found(language, new)
                if language == draft.index.language and status is not REJECTED:
                    self._merge(draft, text)
                draft.judge(language, text, status, found.get(spelling_key(text), ()) if found else ())

    def _merge(self, draft: Draft, synonym: str) -> None:
        """A synonym brings its entry along, unless the file lists that on its own."""
        index = draft.index
        if (index.language, synonym) not in self._heads and draft.status(index.language, synonym) is None:
            others = [other for other in index.named(synonym) if other.head == synonym]
            if (
                len(others) == 1
                and others[0].concept.id in index.names
                and others[0].concept.id not in self.change.after
            ):
                draft.absorb(self.change.draft(index, others[0]), self.termbase.languages[1:])

    def _found(self, language: str, listed: Iterable[Term]) -> dict[str, list[Term]]:
        """Return by spelling key the candidates that the corpus and the file give."""
        extracted = (self.termbase.entry(rank).terms.get(language, ()) for rank in self._ranks)
        found: dict[str, list[Term]] = {}
        for term in (*(term for terms in extracted for term in terms), *listed):
            if term.status is CANDIDATE:
                found.setdefault(spelling_key(term.text), []).append(term)
        return found

    def _unheard(self, entry: Entry) -> Entry:
        """Leave out what a row may owe to decisions on its terms elsewhere, which may have changed since."""
        if not self._heard:
            return entry

        def unheard(language: str, term: Term) -> Term:
            is_heard = (language, spelling_key(term.text)) in self._heard and term is not entry.head
            status = CANDIDATE if is_heard and term.status is not ACCEPTED else term.status
            return replace(term, status=status, details=NO_DETAILS) if is_heard else term

        is_grown = (_language(entry), spelling_key(entry.head.text)) in self.ledger.grown
        terms = {language: [unheard(language, term) for term in terms] for language, terms in entry.terms.items()}
        return replace(entry, terms=terms, classes=() if is_grown else entry.classes)

    @cached_property
    def _heard(self) -> set[tuple[str, str]]:
        terms = [*self.ledger.origins.values(), *self.ledger.details, *self.ledger.grown]
        keys = spelling_keys([text for _, text in terms])
        return {(language, key) for (language, _), key in zip(terms, keys, strict=True)}


def _language(entry: Entry) -> str:
    return next(iter(entry.terms))


def _has_verdicts(entry: Entry) -> bool:
    return any(term.status is not CANDIDATE for terms in entry.terms.values() for term in terms)


def _has_statements(entry: Entry) -> bool:
    return bool(entry.classes or entry.untranslatable or entry.no_term or entry.former) or any(
        term.status is not CANDIDATE or any(term.details) for terms in entry.terms.values() for term in terms
    )


def _is_bare(entry: Entry) -> bool:
    """Tell whether an entry is one accepted term in each language and nothing more, as in most glossaries."""
    return not (entry.classes or entry.untranslatable or entry.no_term or entry.former) and all(
        len(terms) == 1 and terms[0].status is ACCEPTED and terms[0].details is NO_DETAILS
        for terms in entry.terms.values()
    )


def _keep_as_sense(draft: Draft) -> None:
    if not draft.concept.is_sense and not draft.is_mirrored:
        draft.put(Field.SENSE, YES)


def _preferred(terms: Sequence[Term]) -> str | None:
    return next((term.text for term in terms if term.status is ACCEPTED), None)


def _with_head(entry: Entry, head: Term) -> Entry:
    language = _language(entry)
    return replace(entry, terms={**entry.terms, language: [head, *entry.terms[language][1:]]})


def _describe(draft: Draft, language: str, old: Sequence[Term], new: Sequence[Term]) -> None:
    was = {term.text: term.details for term in old}
    for place, term in enumerate(new):
        is_head = language == draft.index.language and place == 0
        before = old[0].details if is_head else was.get(term.text, NO_DETAILS)
        if term.details != before:
            pairs = zip(Details._fields, before, term.details, strict=True)
            text = draft.head if is_head and draft.status(language, term.text) is None else term.text
            draft.describe(language, text, {name: now for name, then, now in pairs if now != then})


def _pooled(entries: Sequence[Entry]) -> Entry:
    """Make one entry of several rows. A ban outweighs any other verdict on the same term."""
    if len(entries) == 1:
        return entries[0]
    listed: dict[str, dict[str, list[Term]]] = {}
    for entry in entries:
        for language, terms in entry.terms.items():
            for term in terms:
                listed.setdefault(language, {}).setdefault(term.text, []).append(term)
    return replace(
        entries[0],
        terms={language: list(map(_one, terms.values())) for language, terms in listed.items()},
        classes=list({name: None for entry in entries for name in entry.classes}),
        untranslatable=any(entry.untranslatable for entry in entries),
        no_term=[language for entry in entries for language in entry.no_term],
    )


_WEIGHTS: Mapping[Status, int] = {CANDIDATE: 0, REJECTED: 1, ACCEPTED: 2, FORBIDDEN: 3}


def _one(terms: Sequence[Term]) -> Term:
    definitions, notes, *grammar = zip(*(term.details for term in terms), strict=True)
    details = Details(joined(definitions), joined(notes), *(next(filter(None, values), "") for values in grammar))
    return Term(terms[0].text, status=max((term.status for term in terms), key=_WEIGHTS.__getitem__), details=details)
