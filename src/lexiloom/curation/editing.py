"""Everything a person can decide about an entry."""

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self

from lexiloom.core.errors import LexiloomError
from lexiloom.core.garbage import collector_paused
from lexiloom.curation.changes import Change, Draft
from lexiloom.curation.concepts import ACCEPTED, CANDIDATE, FORBIDDEN, NOTHING, REJECTED
from lexiloom.curation.curated import Curated, DecidedTermbase, Extracted, listed
from lexiloom.curation.decisions import Action, Decisions
from lexiloom.curation.fields import YES, Decision, Field, checked_name, checked_value
from lexiloom.curation.index import NameIndex, Subject
from lexiloom.curation.ledger import EVERYWHERE
from lexiloom.curation.notices import name_of, notice
from lexiloom.curation.separating import separate
from lexiloom.curation.spellings import uncapitalised
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import USABLE, Status, Term

Terms = str | Iterable[str]
"""One entry or a selection, each by its id or by a name in the first language."""


class Question(LexiloomError):  # noqa: N818, it is no error
    """An action that the person should confirm first. Nothing was saved."""

    def __init__(self, text: str, kind: str, entries: Sequence[str]) -> None:
        super().__init__(text)
        self.kind = kind
        """`reject`, `untranslatable`, `exists` or `rejected`."""
        self.entries = entries
        """The ids of the entries to show."""


class Editor(Curated):
    """A curated termbase that can be changed.

    Each method is one action: on disk when it returns, and taken back whole by `decisions.undo(action.id)`. It returns
    None if nothing would change.
    """

    def __init__(self, termbase: Extracted | DecidedTermbase, decisions: Decisions) -> None:
        super().__init__(termbase, decisions)
        self.shown, self.asks = self.languages[1:], False
        self._others = [
            code for code in dict.fromkeys(self.languages + decisions.languages) if code != self.languages[0]
        ]
        """The project's other languages, also those that the termbase leaves out."""

    def showing(self, languages: Iterable[str] | None, asks: bool = False) -> Self:
        """Return an editor for a person who sees only some of the other languages, or with None all.

        If it `asks`, an action that might surprise raises a `Question`, and can be repeated without asking.
        """
        editor = copy.copy(self)
        wanted = self.languages if languages is None else [self._known(language) for language in languages]
        editor.shown, editor.asks = [language for language in self.languages[1:] if language in wanted], asks
        return editor

    def accept(self, terms: Terms, highlighted: Mapping[str, str] | None = None) -> Action | None:
        """Accept entries. A language that is shown takes its highlighted translation, or if unreviewed its first."""
        chosen = {self._target(language): text for language, text in (highlighted or {}).items()}
        with self._editing() as (index, change):
            subjects = self._subjects(index, terms)
            for subject in subjects:
                draft, entry = change.draft(index, subject), self.overlay(subject)
                for language in {**dict.fromkeys(self.shown), **chosen}:
                    if language in chosen:
                        draft.use(language, chosen[language])
                    elif not draft.concept.is_reviewed(language) and (first := _first(entry.terms[language])):
                        draft.use(language, first)
                draft.mark(ACCEPTED)
            return self._save(f"Accept {name_of(subjects)}", change)

    def choose(self, term: str, language: str, translation: str) -> Action | None:
        """Prefer a translation, listed or typed. The one that was preferred is a candidate again."""
        with self._editing() as (index, change):
            (subject,) = self._subjects(index, term)
            change.draft(index, subject).use(self._target(language), translation)
            return self._save(subject.head, change)

    def allow(self, term: str, language: str, translation: str) -> Action | None:
        """Accept a translation beside the preferred one. If there is none yet, the first translation becomes it."""
        with self._editing() as (index, change):
            (subject,) = self._subjects(index, term)
            draft = change.draft(index, subject)
            if not draft.concept.preferred(self._known(language)):
                draft.use(language, _first(self.overlay(subject).terms[language]) or translation)
            draft.judge(language, translation, ACCEPTED)
            return self._save(subject.head, change)

    def judge(self, term: str, language: str, translation: str, status: Status | str) -> Action | None:
        """Give a verdict on one translation, listed or typed, and no other. In the first language it is a synonym."""
        verdict = Status(checked_value(Field.STATUS, status, translation) or CANDIDATE)
        with self._editing() as (index, change):
            (subject,) = self._subjects(index, term)
            found = self.overlay(subject).terms[self._known(language)]
            change.draft(index, subject).judge(language, translation, verdict, found)
            is_head = (language, clean(translation)) == (index.language, subject.head)
            return self._save(f"Mark {subject.head} as {verdict}" if is_head else subject.head, change)

    def forbid(self, term: str, language: str | None = None) -> Action | None:
        """Forbid a term of any language, by default the first, wherever it appears."""
        language, text = self._known(language or self.languages[0]), checked_name(term)
        with self._editing() as (index, change):
            index = index if language == index.language else NameIndex.of(index.ledger, language)
            named = [subject for subject in index.named(text) if subject.concept.language == language]
            for draft in [change.draft(index, subject) for subject in named] or [change.create(index, text)]:
                draft.judge(language, text, FORBIDDEN)
            return self._save(f"Forbid {text} ({language}) everywhere", change)

    def set_no_term(self, terms: Terms, language: str, value: bool = True) -> Action | None:
        """Say that entries have no term in a language, which makes it reviewed, or take that back."""
        with self._editing() as (index, change):
            subjects = self._subjects(index, terms)
            for subject in subjects:
                change.draft(index, subject).set_no_term(self._target(language), value)
            title = "No term in {} for {}" if value else "Review {} again for {}"
            return self._save(title.format(language, name_of(subjects)), change)

    def reject(self, terms: Terms, *, create: bool = False) -> Action | None:
        """Mark entries as noise, in every language. With `create`, a term need not have an entry yet."""
        with self._editing() as (index, change):
            subjects = self._subjects(index, terms, change if create else None)
            self._ask_about_hidden_work(subjects, "reject", "Reject {} in every language?")
            for subject in subjects:
                change.draft(index, subject).mark(REJECTED)
            return self._save(f"Reject {name_of(subjects)}", change)

    def reset(self, terms: Terms) -> Action | None:
        """Take back the verdicts on entries, and on their translations that are shown. Notes and merges stay."""
        with self._editing() as (index, change):
            subjects = self._subjects(index, terms)
            for subject in subjects:
                draft = change.draft(index, subject)
                for language in sorted(self.shown, key=lambda language: language == subject.concept.language):
                    draft.reset(language)
                concept = draft.concept
                if concept.untranslatable and not any(map(concept.stays_as_is, self._others)):
                    draft.set_untranslatable(False)
                if concept.marked is not ACCEPTED or not any(map(concept.is_reviewed, self._others)):
                    draft.mark(CANDIDATE)
            return self._save(f"Reset {name_of(subjects)}", change)

    def set_untranslatable(self, terms: Terms, value: bool = True, *, create: bool = False) -> Action | None:
        """Say that terms stay as they are in every language, or take that back. See `reject` for `create`."""
        with self._editing() as (index, change):
            subjects = self._subjects(index, terms, change if create else None)
            if value:
                self._ask_about_hidden_work(subjects, "untranslatable", "Leave {} untranslated in every language?")
            for subject in subjects:
                change.draft(index, subject).set_untranslatable(value)
            return self._save(f"{'Do not translate' if value else 'Translate'} {name_of(subjects)}", change)

    def add(self, term: str, translations: Mapping[str, str] | None = None) -> Action | None:
        """Accept a term that the corpus need not have, with a translation for any of the other languages.

        If it has an entry, that is accepted, and a translation is allowed where another is preferred already.
        """
        term = checked_name(term)
        typed = {self._target(language): text for language, text in (translations or {}).items() if text.strip()}
        with self._editing() as (index, change):
            if subject := _meant(index, term):
                self._ask_whether_it_is_meant(index, subject, term, "Add to it?")
                draft = change.draft(index, subject)
                if term not in index.names.get(subject.concept.id, ()):
                    draft.correct(term)
            else:
                draft = change.create(index, term)
            draft.mark(ACCEPTED)
            for language, text in typed.items():
                draft.judge(language, text, ACCEPTED)
            return self._save(f"Add {draft.head}", change)

    def propose(self, notes: Mapping[str, str]) -> Action | None:
        """Add terms as candidates, each with a note that says where it is from. Those with an entry are left alone."""
        with self._editing() as (index, change):
            for term, note in {checked_name(term): note for term, note in notes.items()}.items():
                subject = _meant(index, term)
                if not subject or not (subject.ranks or subject.concept.stands_alone):
                    draft = change.draft(index, subject) if subject else change.create(index, term)
                    draft.describe(index.language, draft.head, {Field.NOTE: note.strip() or "Added for review"})
            count = len(change.after)
            return self._save(f"Add {count:,} {'term' if count == 1 else 'terms'} for review", change)

    def split(self, term: str, translations: Mapping[str, Terms] | None = None, definition: str = "") -> Action | None:
        """Give a term one more sense, which takes these translations, listed or typed, with it."""
        with self._editing() as (index, change):
            (subject,) = self._subjects(index, term)
            old, new = change.draft(index, subject), change.create(index, subject.head, is_sense=True)
            new.put(Field.SENSE, YES)
            for text in () if old.is_mirrored else old.concept.former:
                new.put(Field.FORMER, YES, index.language, text)
            if not old.concept.is_sense:
                old.put(Field.SENSE, YES)
            for language, texts in (translations or {}).items():
                for text in filter(None, map(clean, _several(texts))):
                    new.judge(self._target(language), text, ACCEPTED)
                    new.describe(language, text, old.concept.details.get((language, text), NOTHING))
                    if old.status(language, text) is ACCEPTED:
                        old.judge(language, text, CANDIDATE)
            new.describe(index.language, new.head, {Field.DEFINITION: definition})
            return self._save(f"New sense of {subject.head}", change)

    def correct(self, term: str, text: str) -> Action | None:
        """Change the head of an entry, which keeps all that it has.

        The head changes places with a synonym that is spelt so. If `text` has another entry, this one joins it.
        """
        text = checked_name(text)
        with self._editing() as (index, change):
            (subject,) = self._subjects(index, term)
            is_own = text == subject.head or text in index.names.get(subject.concept.id, ())
            if other := None if is_own else next(iter(index.named(text)), None):
                self._ask_whether_it_is_meant(index, other, text, f"Merge {subject.head} into it?")
            corrected = correct(change.draft(index, subject), text, self._others)
            is_swap = corrected.status(index.language, subject.head) is not None and text != subject.head
            title = (
                f"Make {text} the head, and {subject.head} its synonym"
                if is_swap
                else f"Correct {subject.head} to {text}"
            )
            return self._save(title, change, corrected.concept.id, index.language)

    def merge(self, term: str, synonyms: Terms) -> Action | None:
        """Make synonyms or acronyms, listed or typed, part of a term's entry. Their translations are pooled."""
        with self._editing() as (index, change):
            (subject,) = self._subjects(index, term)
            if self.asks and subject.concept.marked is REJECTED:
                question = f"{subject.head} is rejected. Bring it back, and merge into it?"
                raise Question(question, "rejected", [subject.concept.id])
            draft, names, joined = change.draft(index, subject), [], {subject.concept.id}
            for text in map(checked_name, _several(synonyms)):
                other = next(iter(index.find(text)), None)
                if other and other.concept.id not in joined and text in (other.concept.id, *_spelt(index, other, text)):
                    joined.add(other.concept.id)
                    draft.absorb(change.draft(index, other), self._others)
                    names.append(other.head)
                elif text != subject.head and text not in joined:
                    draft.judge(index.language, text, ACCEPTED)
                    names.append(text)
            if names and draft.concept.marked is REJECTED:
                draft.mark(CANDIDATE)
            return self._save(
                f"Merge {', '.join(names)} into {subject.head}", change, subject.concept.id, index.language
            )

    def separate(self, term: str, synonym: str) -> Action | None:
        """Take a synonym out of a term's entry. Each of the two gets back what it brought."""
        with self._editing() as (index, change):
            (subject,) = self._subjects(index, term)
            synonym, draft = clean(synonym), change.draft(index, subject)
            name = index.ledger.origins.get(synonym, ("", synonym))[1]
            if not separate(draft, synonym, self.termbase):
                raise LexiloomError(f"{name!r} is not a synonym of {subject.head!r}: name one of its synonyms")
            return self._save(f"Separate {name} from {subject.head}", change, but=index.language)

    def describe(
        self,
        term: str,
        language: str | None = None,
        *,
        entry: str | None = None,
        definition: str | None = None,
        note: str | None = None,
        part_of_speech: str | None = None,
        gender: str | None = None,
    ) -> Action | None:
        """Set the given fields of a term of any language, by default the first. An empty text clears a field.

        They hold in the one `entry`. Without it, those of a translation hold in every entry that has it.
        """
        language, text = self._known(language or self.languages[0]), checked_name(term)
        given = {"definition": definition, "note": note, "part_of_speech": part_of_speech, "gender": gender}
        fields = {name: value for name, value in given.items() if value is not None}
        with self._editing() as (index, change):
            if entry is None and language != index.language:
                _describe_everywhere(index, change, language, text, fields)
            else:
                subjects = self._subjects(index, entry) if entry else index.find(text)
                draft = change.draft(index, subjects[0]) if subjects else change.create(index, text)
                if language == index.language and text != draft.head and not draft.status(language, text):
                    text = draft.head
                draft.describe(language, text, fields)
            changed = dict.fromkeys(decision.field.replace("_", " ") for decision in change.decisions)
            return self._save(f"Describe {text}: {', '.join(changed)}", change)

    def classify(self, terms: Terms, name: str, member: bool | None = True, *, create: bool = False) -> Action | None:
        """Put entries into a class or take them out, whatever a later `grow` finds, or with None leave it to `grow`.

        For `create`, see `reject`.
        """
        with self._editing() as (index, change):
            name = self.class_named(checked_name(name))
            subjects = self._subjects(index, terms, change if create else None)
            if not member and name not in (known := self.class_names()):
                remedy = f"choose one of {', '.join(known)}" if known else "put terms into it first"
                raise LexiloomError(f"there is no class called {name!r}: {remedy}")
            if member is None:
                for concept in (subject.concept for subject in subjects if name in subject.concept.classes):
                    change.put(concept, Field.CLASS, text=name)
                return self._save(f"Leave it open whether {name} has {name_of(subjects)}", change)
            for subject in subjects:
                change.draft(index, subject).classify(name, member)
            return self._save(f"Put {name_of(subjects)} {'in' if member else 'outside'} {name}", change)

    def remove_class(self, name: str) -> Action | None:
        """Take away a class's seeds, its members, and what was put into it or taken out. The entries stay."""
        with self._editing() as (index, change):
            name = self.class_named(name)
            for field, classes in (Field.SEED, self.decisions.seeds()), (Field.MEMBER, self.decisions.members()):
                change.decisions += [Decision(EVERYWHERE, *term, field, "", "", name) for term in classes.get(name, ())]
            for concept in index.ledger.concepts.values():
                if name in concept.classes:
                    change.put(concept, Field.CLASS, text=name)
            return self._save(f"Remove the class {name}", change)

    @contextmanager
    def _editing(self) -> Iterator[tuple[NameIndex, Change]]:
        with self.decisions.transaction(), self.current() as index, collector_paused():
            yield index, Change()

    def _save(self, title: str, change: Change, only: str = "", but: str = "") -> Action | None:
        return self.decisions.record(notice(title, change, only, but), change.decisions)

    def _subjects(self, index: NameIndex, terms: Terms, creating: Change | None = None) -> list[Subject]:
        subjects: dict[str, Subject] = {}
        for term in dict.fromkeys(_several(terms)):
            if not (found := listed(index, term)) and creating:
                term = checked_name(term)
                found = [_meant(index, term) or Subject(creating.create(index, term).concept, term, ())]
            if not found:
                if len(spellings := index.spellings(term)) > 1:
                    raise LexiloomError(f"{term!r} could be {' or '.join(spellings)}: spell it as its entry does")
                raise LexiloomError(f"the termbase has no entry for {term!r}: add the term first")
            subjects[found[0].concept.id] = found[0]
        return list(subjects.values())

    def _ask_about_hidden_work(self, subjects: Sequence[Subject], kind: str, question: str) -> None:
        if not self.asks:
            return
        work = [
            (subject, language)
            for subject in subjects
            for language in dict.fromkeys([*self._others, *subject.concept.verdicts])
            if language != self.languages[0] and language not in self.shown and subject.concept.marked is not REJECTED
            if (preferred := subject.concept.preferred(language)) and (kind == "reject" or preferred != subject.head)
        ]
        if affected := list({subject.concept.id: subject for subject, _ in work}.values()):
            languages = ", ".join(dict.fromkeys(language for _, language in work))
            fact = f"{name_of(affected)} {'is' if len(affected) == 1 else 'are'} accepted in {languages}."
            raise Question(f"{fact} {question.format(name_of(subjects))}", kind, [s.concept.id for s in affected])

    def _ask_whether_it_is_meant(self, index: NameIndex, subject: Subject, text: str, question: str) -> None:
        if self.asks and (subject.ranks or subject.concept.stands_alone):
            fact = "has an entry already" if text == subject.head else f"belongs to the entry {subject.head}"
            raise Question(f"{text} {fact}. {question}", "exists", [subject.concept.id])

    def _known(self, language: str) -> str:
        if language not in self.languages:
            raise LexiloomError(f"the termbase has no language {language!r}: use one of {', '.join(self.languages)}")
        return language

    def _target(self, language: str) -> str:
        if self._known(language) == self.languages[0]:
            raise LexiloomError(
                f"{language} is the first language: translations are in {', '.join(self.languages[1:])}"
            )
        return language


def correct(draft: Draft, text: str, languages: Sequence[str]) -> Draft:
    """Correct an entry's head, and return the entry that has the text then: another, if that is decided on."""
    index = draft.index
    is_own = text == draft.head or text in index.names.get(draft.concept.id, ())
    others = [] if is_own else [other for other in index.named(text) if not other.concept.is_blank]
    if not others:
        draft.correct(text)
        return draft
    target = draft.change.draft(index, others[0])
    target.absorb(draft, languages, is_misspelling=True)
    return target


def _meant(index: NameIndex, text: str) -> Subject | None:
    """Return the entry that a typed term is: one with that name, or the only fit if nobody has spelt that otherwise."""
    if named := index.named(text):
        return named[0]
    return next((subject for subject in index.find(text)[:1] if not subject.concept.is_spelt), None)


def _spelt(index: NameIndex, subject: Subject, text: str) -> Sequence[str]:
    """Return the texts that stand for an entry: its names, and any that fits if nobody has spelt it."""
    return index.names[subject.concept.id] if subject.concept.is_spelt else [text]


def _describe_everywhere(index: NameIndex, change: Change, language: str, text: str, fields: Mapping[str, str]) -> None:
    everywhere = index.ledger.details.get((language, uncapitalised(text)), NOTHING)
    describing = [concept for concept in index.ledger.concepts.values() if (language, text) in concept.details]
    for name, value in fields.items():
        if (value := checked_value(name, value, text)) != everywhere.get(name, ""):
            change.decisions.append(Decision(EVERYWHERE, language, text, name, value))
        for concept in describing:
            if concept.details[language, text].get(name, value) != value:
                change.put(concept, Field(name), value, language, text)


def _first(terms: Sequence[Term]) -> str | None:
    return terms[0].text if terms and terms[0].status in USABLE else None


def _several(terms: Terms) -> Iterable[str]:
    return [terms] if isinstance(terms, str) else terms
