"""Everything a person can decide about an entry."""

from collections.abc import Iterable, Mapping, Sequence

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.curated import Curated
from lexiloom.curation.decisions import Action
from lexiloom.curation.fields import CORRECTED, MERGED, NO, YES, Decision, Field
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import USABLE, Entry, Status
from lexiloom.lang.folding import spelling_key

Terms = str | Iterable[str]
"""One term of the first language, or a selection."""


class Editor(Curated):
    """A curated termbase that can be changed.

    Each method is one action: on disk when it returns, and taken back whole by `decisions.undo(action.id)`. It returns
    None if there was nothing to decide.
    """

    def accept(self, terms: Terms) -> Action | None:
        """Accept entries, and in each language their best translation."""
        decisions = []
        entries = self._entries(terms)
        for entry in entries:
            decisions.append(self._on(entry, Field.STATUS, Status.ACCEPTED))
            for language in [] if entry.untranslatable else self.languages[1:]:
                decisions += [
                    self._on(entry, Field.TRANSLATION, Status.ACCEPTED, language, best.text)
                    for best in entry.terms[language][:1]
                    if best.status in USABLE
                ]
        return self.decisions.record(f"Accept {_name(entries)}", decisions)

    def reject(self, terms: Terms) -> Action | None:
        """Mark entries as noise."""
        return self._set("Reject {}", terms, Field.STATUS, Status.REJECTED)

    def reset(self, terms: Terms) -> Action | None:
        """Make entries and their translations candidates again. Notes, corrections and merges stay."""
        decisions = []
        entries = self._entries(terms)
        for entry in entries:
            decisions += [self._on(entry, Field.STATUS, ""), self._on(entry, Field.UNTRANSLATABLE, "")]
            for language, verdicts in self._concept(entry.head.text).verdicts.items():
                if language != self.languages[0]:
                    decisions += [self._on(entry, Field.TRANSLATION, Status.CANDIDATE, language, t) for t in verdicts]
        return self.decisions.record(f"Reset {_name(entries)}", decisions)

    def judge(self, term: str, language: str, translation: str, status: Status | str) -> Action | None:
        """Give a verdict on one translation, listed or typed. In the first language, it is on a synonym."""
        (entry,) = self._entries(term)
        return self.decisions.record(
            f"Mark {translation} as {status} for {entry.head.text}", self._verdict(entry, language, translation, status)
        )

    def choose(self, term: str, language: str, translation: str) -> Action | None:
        """Accept a translation, listed or typed, and put it first."""
        (entry,) = self._entries(term)
        decisions = self._verdict(entry, language, translation, Status.ACCEPTED)
        decisions.append(self._on(entry, Field.PREFERRED, YES, language, translation))
        return self.decisions.record(f"Choose {translation} for {entry.head.text}", decisions)

    def add(self, term: str, translations: Mapping[str, str] | None = None) -> Action | None:
        """Accept a term that the corpus need not have, with a translation for any of the other languages."""
        source = self.languages[0]
        decisions = [Decision(source, term, Field.STATUS, Status.ACCEPTED)]
        for language, text in (translations or {}).items():
            if text.strip():
                decisions.append(
                    Decision(source, term, Field.TRANSLATION, Status.ACCEPTED, self._known(language), text)
                )
                decisions.append(Decision(source, term, Field.PREFERRED, YES, language, text))
        return self.decisions.record(f"Add {term}", decisions)

    def correct(self, term: str, text: str) -> Action | None:
        """Change the head of an entry, which keeps all that it has. If `text` has an entry, the two become one."""
        (entry,) = self._entries(term)
        decisions = [self._on(entry, Field.MOVED, CORRECTED, self.languages[0], text)]
        if self._concept(text).status is Status.REJECTED:
            decisions.append(Decision(self.languages[0], text, Field.STATUS, entry.head.status))
        return self.decisions.record(f"Correct {entry.head.text} to {text}", decisions)

    def merge(self, term: str, synonyms: Terms) -> Action | None:
        """Make synonyms or acronyms, listed or typed, part of a term's entry. Their translations are pooled."""
        (entry,) = self._entries(term)
        source, head = self.languages[0], entry.head.text
        texts = [clean(text) for text in _listed(synonyms) if clean(text) != head]
        decisions = []
        for text in texts:
            decisions.append(self._on(entry, Field.SYNONYM, Status.ACCEPTED, source, text))
            if spelling_key(text) != spelling_key(head):
                decisions.append(Decision(source, text, Field.MOVED, MERGED, source, head))
        return self.decisions.record(f"Merge {', '.join(texts)} into {head}", decisions)

    def separate(self, term: str, synonym: str) -> Action | None:
        """Take a synonym out of a term's entry, and give it back its own."""
        (entry,) = self._entries(term)
        source = self.languages[0]
        decisions = [self._on(entry, Field.SYNONYM, "", source, synonym)]
        if spelling_key(synonym) in self._concept(term).members:
            decisions.append(Decision(source, synonym, Field.MOVED, "", source, entry.head.text))
        return self.decisions.record(f"Separate {synonym} from {entry.head.text}", decisions)

    def set_untranslatable(self, terms: Terms, value: bool = True) -> Action | None:
        """Say that terms stay as they are in every language, or take that back."""
        description = "Do not translate {}" if value else "Translate {}"
        return self._set(description, terms, Field.UNTRANSLATABLE, YES if value else "")

    def describe(
        self,
        term: str,
        language: str | None = None,
        *,
        definition: str | None = None,
        note: str | None = None,
        part_of_speech: str | None = None,
        gender: str | None = None,
    ) -> Action | None:
        """Set the given fields of a term of any language, by default the first. An empty text clears a field."""
        language = self._known(language or self.languages[0])
        fields = {
            Field.DEFINITION: definition,
            Field.NOTE: note,
            Field.PART_OF_SPEECH: part_of_speech,
            Field.GENDER: gender,
        }
        decisions = [Decision(language, term, field, value) for field, value in fields.items() if value is not None]
        return self.decisions.record(f"Describe {term}", decisions)

    def classify(self, terms: Terms, name: str, member: bool = True) -> Action | None:
        """Put entries into a class or take them out of it, whatever a later `grow` finds."""
        entries = self._entries(terms)
        decisions = [self._on(entry, Field.CLASS, YES if member else NO, other=name) for entry in entries]
        return self.decisions.record(f"Put {_name(entries)} {'in' if member else 'outside'} {name}", decisions)

    def _verdict(self, entry: Entry, language: str, text: str, status: Status | str) -> list[Decision]:
        field = Field.SYNONYM if self._known(language) == self.languages[0] else Field.TRANSLATION
        decisions = [self._on(entry, field, status, language, text)]
        if status == Status.ACCEPTED and entry.head.status is Status.REJECTED:
            decisions.append(self._on(entry, Field.STATUS, status))
        if status == Status.FORBIDDEN and field is Field.TRANSLATION:
            # Forbidding a typed "Email" must not reach the listed "E-Mail", so that gets a verdict of its own.
            decisions += [
                self._on(entry, field, Status.CANDIDATE, language, listed.text)
                for listed in entry.terms[language]
                if listed.status is Status.CANDIDATE
                and spelling_key(listed.text) == spelling_key(text)
                and listed.text.casefold() != clean(text).casefold()
            ]
        return decisions

    def _set(self, description: str, terms: Terms, field: Field, value: str) -> Action | None:
        entries = self._entries(terms)
        decisions = [self._on(entry, field, value) for entry in entries]
        return self.decisions.record(description.format(_name(entries)), decisions)

    def _on(self, entry: Entry, field: Field, value: str, other_language: str = "", other: str = "") -> Decision:
        return Decision(self.languages[0], entry.head.text, field, value, other_language, other)

    def _entries(self, terms: Terms) -> list[Entry]:
        entries = []
        for text in _listed(terms):
            if (entry := self.entry(text)) is None:
                raise LexiloomError(f"the termbase has no entry for {text!r}: add the term first")
            entries.append(entry)
        return entries

    def _known(self, language: str) -> str:
        if language not in self.languages:
            raise LexiloomError(f"the termbase has no language {language!r}: use one of {', '.join(self.languages)}")
        return language


def _listed(terms: Terms) -> Iterable[str]:
    return [terms] if isinstance(terms, str) else terms


def _name(entries: Sequence[Entry]) -> str:
    return entries[0].head.text if len(entries) == 1 else f"{len(entries):,} terms"
