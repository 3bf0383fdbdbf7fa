"""A document that is to be translated, with its terms, while a person settles them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from lexiloom.core.errors import LexiloomError
from lexiloom.curation.curated import Summary
from lexiloom.curation.decisions import Action
from lexiloom.formats.entries import USABLE, Entry, Status, Term
from lexiloom.formats.inputs import Report
from lexiloom.formats.writers.registry import write_entries
from lexiloom.lang.folding import spelling_key
from lexiloom.project.browsing.browser import Edition
from lexiloom.project.browsing.directions import editor_for
from lexiloom.project.glossary.job import Place
from lexiloom.project.glossary.listing import APPROVED, decided_terms, list_terms, origin_of
from lexiloom.project.glossary.reading import OtherLanguageError, read_job
from lexiloom.project.selecting import CandidateFilter

MOST_SEGMENTS = 200_000
REJECTED = "rejected"
"""Beside the origins: a listed term that has since been marked as none. It stays in sight for second thoughts."""
VERDICTS = "approve", "reject", "keep", "reopen"


class TermRow(NamedTuple):
    number: int
    text: str
    origin: str
    occurrences: int
    translation: str


class Part(NamedTuple):
    """Some words of a term that have an entry of their own."""

    text: str
    translation: str


class TermCard(NamedTuple):
    row: TermRow
    entry: str
    """Its id, if it has one."""
    translations: Sequence[Term]
    definition: str
    parts: list[Part]
    places: list[Place]


class Sentence(NamedTuple):
    text: str
    marks: list[tuple[int, int, int]]
    """From and to which character each term stands, with its number. They may overlap."""
    file: str
    """Only where a file begins."""


@dataclass(slots=True)
class _Listed:
    text: str
    entry: Entry
    places: list[Place]
    from_corpus: Sequence[Term] = ()
    """The translations of a term that the termbase lacks."""
    version: int = 0


class OpenJob:
    """Terms keep their numbers, and follow the decisions. Without a `language`, the documents' own is taken."""

    def __init__(self, edition: Edition, folder: Path, language: str = "", target: str = "") -> None:
        self.project, self.folder, self.report = edition.project, folder, Report()
        first, *others = edition.languages
        language = language if language in edition.languages else ""
        try:
            self._job = read_job(self.project, [folder], language or first, self.report, most=MOST_SEGMENTS)
        except OtherLanguageError as error:
            if language:
                raise
            self.report = Report()
            self._job = read_job(self.project, [folder], error.language, self.report, most=MOST_SEGMENTS)
        self.language, self.paths = self._job.language, self._job.paths
        targets = others if self.language == first else [first]
        self.target = target if target in targets else next(iter(targets), "")
        self._languages = [self.language, *filter(None, [self.target])]
        self._editor = editor_for(edition, self.language, self.target)
        self.version, self._seen = 0, self._editor.summaries()
        self._terms: list[_Listed] = []
        self._marks: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        self._numbers: dict[str, list[int]] = defaultdict(list)
        """By id, and by the key of the spelling."""
        for entry, places in list_terms(self.project, self._job, self._editor, self._languages):
            self._add(entry, places)

    def __len__(self) -> int:
        return len(self._job.segments)

    def rows(self, since: int = -1) -> list[TermRow]:
        """Return the terms that have changed since a `version`."""
        self._catch_up()
        return [self._row(number) for number, term in enumerate(self._terms) if term.version > since]

    def sentences(self, first: int, stop: int) -> list[Sentence]:
        segments, sentences = self._job.segments, []
        for number in range(max(first, 0), min(stop, len(segments))):
            texts, file, *_ = segments[number]
            begins = not number or file != segments[number - 1].file
            sentences.append(Sentence(texts[self.language], self._marks.get(number, []), file if begins else ""))
        return sentences

    def card(self, number: int) -> TermCard:
        term = self._term(number)
        entry = self._current(term, examples=1)
        translations = [own for own in entry.terms.get(self.target, ()) if own.status is not Status.REJECTED]
        definition = entry.head.details.definition or entry.head.found.definition
        return TermCard(self._row(number), entry.id, translations, definition, self._parts(term.text), term.places)

    def settle(self, term: int | str, verdict: str, translation: str = "", asks: bool = False) -> Action | None:
        """Decide on a listed term or on any text, whether or not it has an entry. `keep` leaves it untranslated."""
        if verdict not in VERDICTS:
            raise LexiloomError(f"there is no verdict {verdict!r}: choose one of {', '.join(VERDICTS)}")
        key = term if isinstance(term, str) else self._term(term).entry.id or self._term(term).text
        editor = self._editor.showing(self._languages[1:], asks and verdict != "approve")
        if verdict == "reject":
            return editor.reject(key, create=True)
        if verdict == "keep":
            return editor.set_untranslatable(key, create=True)
        if verdict == "reopen":
            return editor.reset(key) if editor.summary(key) else None
        if self.target and not translation.strip():
            raise LexiloomError("type a translation first")
        typed = {self.target: translation} if self.target else {}
        return editor.accept(key, typed) if editor.summary(key) else editor.add(key, typed)

    def write(self, path: Path, format: str, only_approved: bool = False) -> int:
        """Write the glossary as `lexiloom glossary` would now, and count its entries."""
        listed = (entry for entry, _ in list_terms(self.project, self._job, self._editor, self._languages))
        wanted = (entry for entry in listed if entry.origin == APPROVED or not only_approved)
        entries = list(CandidateFilter(format).among(wanted, self._languages))
        write_entries(entries, path, self._languages, format)
        return len(entries)

    def _term(self, number: int) -> _Listed:
        self._catch_up()
        if not 0 <= number < len(self._terms):
            raise LexiloomError("the job has no such term: choose one from the list")
        return self._terms[number]

    def _row(self, number: int) -> TermRow:
        term = self._terms[number]
        entry = term.entry
        origin = REJECTED if entry.head.status is Status.REJECTED else origin_of(entry, self._languages[1:])
        return TermRow(number, term.text, origin, len(term.places), self._translation(entry))

    def _translation(self, entry: Entry | None) -> str:
        terms = entry.terms.get(self.target, ()) if entry and entry.head.status is not Status.REJECTED else ()
        return terms[0].text if terms and terms[0].status in USABLE else ""

    def _parts(self, text: str) -> list[Part]:
        """Cut a term into the longest runs of words that have a translation, to suggest one for the whole."""
        words, parts, start = text.split(), [], 0
        while start < len(words):
            for stop in range(len(words) - (not start), start, -1):
                if translation := self._translation(self._editor.entry(run := " ".join(words[start:stop]))):
                    parts.append(Part(run, translation))
                    start = stop - 1
                    break
            start += 1
        return parts

    def _add(self, entry: Entry, places: list[Place]) -> None:
        is_unlisted = self._editor.termbase.find(text := entry.head.text) is None
        from_corpus = [term for term in entry.terms.get(self.target, ()) if is_unlisted and term.count]
        term = _Listed(text, entry, places, from_corpus, self.version)
        if not self.target:  # the head's count is the job's by now, and the origin goes by the memory's
            term.entry = self._current(term)
        for segment, start, end in places:
            self._marks[segment].append((start, end, len(self._terms)))
        for name in filter(None, {entry.id, spelling_key(text)}):
            self._numbers[name].append(len(self._terms))
        self._terms.append(term)

    def _current(self, term: _Listed, examples: int = 0) -> Entry:
        found = (self._editor.entry(key, examples) for key in (term.entry.id, term.text) if key)
        entry = next(filter(None, found), None) or Entry({self.language: [Term(term.text)]})
        if term.from_corpus and self.target not in entry.no_term:
            own = {own.text: own for own in entry.terms.get(self.target, ())}
            counted = {t.text: replace(t, status=own[t.text].status) if t.text in own else t for t in term.from_corpus}
            ordered = sorted((own | counted).values(), key=lambda own: own.status not in USABLE)
            entry = replace(entry, terms={**entry.terms, self.target: ordered})
        return entry

    def _catch_up(self) -> None:
        """Read again the entries that decisions have touched, and look in the text for those that are not listed."""
        if (summaries := self._editor.summaries()) is self._seen:
            return
        changed, self._seen, self.version = _changed(self._seen, summaries), summaries, self.version + 1
        unlisted = []
        for summary in changed:
            names = summary.id, *map(spelling_key, [summary.text, *summary.concept.terms(self.language)])
            numbers = {number for name in names for number in self._numbers.get(name, ())}
            for term in map(self._terms.__getitem__, numbers):
                term.entry, term.version = self._current(term), self.version
            if not numbers and summary.id in summaries and summary.status is not Status.REJECTED:
                unlisted.append(summary.id)
        for entry, places in decided_terms(self._job, filter(None, map(self._editor.entry, unlisted))):
            self._add(entry, places)


def _changed(old: Mapping[str, Summary], new: Mapping[str, Summary]) -> list[Summary]:
    return [own for id, own in new.items() if old.get(id) is not own] + [old[id] for id in old.keys() - new.keys()]
