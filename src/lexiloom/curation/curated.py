"""The termbase as a person has decided it."""

import functools
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from lexiloom.curation.concepts import DETAIL_FIELDS, Concept, Concepts
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.fields import Field, Record
from lexiloom.curation.overlay import decided_pairs, overlay
from lexiloom.formats.entries import Entry, Pair, Status
from lexiloom.lang.folding import spelling_key

_SEEN_IN_OTHER_ENTRIES = frozenset({Field.STATUS, Field.MOVED, *DETAIL_FIELDS})


class Extracted(Protocol):
    """What is needed of `lexiloom.terms.termbase.Termbase`."""

    @property
    def languages(self) -> Sequence[str]: ...
    def entry(self, index: int, examples: int = 0) -> Entry: ...
    def entries(self) -> Iterable[Entry]: ...
    def find(self, text: str, /) -> int | None: ...


class Summary(NamedTuple):
    """What a list shows of an entry that decisions have touched."""

    text: str
    ranks: Sequence[int]
    """The extracted entries that it stands for, best first: none if it was added or has dropped out of the ranking."""
    status: Status
    classes: Sequence[str]
    in_glossary: bool


class Curated:
    """Extracted entries overlaid with decisions. Nothing is loaded in advance, and every answer is current."""

    def __init__(self, termbase: Extracted, decisions: Decisions) -> None:
        self.termbase, self.decisions = termbase, decisions
        self.languages = list(termbase.languages)
        self._summaries: dict[str, Summary] = {}
        self._summarised = 0
        self._lock = threading.Lock()

    def entry(self, text: str, examples: int = 0) -> Entry | None:
        """Return the entry that a term heads or was merged into. What was rejected is in it, marked so."""
        concepts = _as_needed(self.decisions)
        concept = concepts.concept(self.languages[0], text)
        ranks = self._ranks(concept)
        return self._overlay(concepts, concept, ranks, examples) if ranks or concept.stands_alone else None

    def entries(self, *, accepted: bool = False, new: bool = False, decided: bool = False) -> Iterator[Entry]:
        """Yield the accepted entries and then the others, each in rank order, without what was rejected.

        `accepted` leaves out candidates, `new` the entries that an imported glossary has, and `decided` the entries
        that no decision names.
        """
        records = self.decisions.by_key()
        concepts = Concepts(lambda key: records.get(key, ()))
        touched = [(self._ranks(concept), concept) for concept in self._concepts(concepts, records)]
        replaced = {key for _, concept in touched for key in concept.members}
        first, ranked, last = [], {}, []
        for ranks, concept in sorted(touched, key=lambda item: (not item[0], item[0])):
            if concept.status is Status.REJECTED or (new and concept.in_glossary):
                continue
            if concept.status is Status.ACCEPTED:
                first.append((ranks, concept))
            elif ranks:
                ranked[ranks[0]] = ranks, concept
            elif concept.stands_alone:
                last.append((ranks, concept))
        hidden = {Status.REJECTED, Status.CANDIDATE} if accepted else {Status.REJECTED}

        def shown(ranks: Sequence[int], concept: Concept) -> Entry:
            return _without(self._overlay(concepts, concept, ranks), hidden)

        yield from (shown(*item) for item in first)
        if accepted:
            return
        if decided:
            yield from (shown(*item) for item in (*ranked.values(), *last))
            return
        judged = self._judged_translations(records)
        for rank, entry in enumerate(self.termbase.entries()):
            if rank in ranked:
                yield shown(*ranked[rank])
            elif replaced and spelling_key(entry.head.text) in replaced:
                continue
            elif judged and any(
                spelling_key(t.text) in keys for code, keys in judged for t in entry.terms.get(code, ())
            ):
                yield shown([rank], concepts.concept(self.languages[0], entry.head.text))
            else:
                yield entry
        yield from (shown(*item) for item in last)

    def summaries(self) -> Mapping[str, Summary]:
        """Return the entries that decisions have touched, by the spelling key of their head.

        An extracted entry whose rank is in no summary is a plain candidate. Later calls read only what has changed,
        and return the same object while nothing has.
        """
        with self._lock:
            revision = self.decisions.revision
            if revision == self._summarised:
                return self._summaries
            if self._summarised:
                concepts = _as_needed(self.decisions)
                records = concepts.around(self.decisions.keys_changed(self._summarised))
            else:
                records = self.decisions.by_key()
                concepts = Concepts(lambda key: records.get(key, ()))
            summaries = dict(self._summaries)
            for key in records:
                summaries.pop(key, None)
            for concept in self._concepts(concepts, records):
                ranks = self._ranks(concept)
                if ranks or concept.stands_alone:
                    text = concept.spelling or concept.members[concept.key]
                    summaries[concept.key] = Summary(text, ranks, concept.status, concept.classes, concept.in_glossary)
            self._summaries, self._summarised = summaries, revision
            return summaries

    def _concept(self, text: str) -> Concept:
        return _as_needed(self.decisions).concept(self.languages[0], text)

    def _concepts(self, concepts: Concepts, records: Mapping[str, Sequence[Record]]) -> Iterator[Concept]:
        """Yield once each concept of the first language that the records touch."""
        language, seen = self.languages[0], set[str]()
        for key, rows in records.items():
            if key not in seen and (text := next(filter(None, (self._named(row, key) for row in rows)), "")):
                concept = concepts.concept(language, text)
                seen.update(concept.members)
                yield concept

    def _named(self, row: Record, key: str) -> str:
        """Return the term of the first language that a decision names with this key, if it does."""
        if row.key == key and (row.language == self.languages[0] or row.field == Field.UNTRANSLATABLE):
            return row.text
        return row.other if row.other_key == key and row.other_language == self.languages[0] else ""

    def _judged_translations(self, records: Mapping[str, Sequence[Record]]) -> list[tuple[str, set[str]]]:
        """Return, for the other languages, the terms with decisions that show wherever they are a translation."""
        judged: dict[str, set[str]] = {language: set() for language in self.languages[1:]}
        for rows in records.values():
            for row in rows:
                if row.language in judged and row.field in _SEEN_IN_OTHER_ENTRIES:
                    judged[row.language].add(row.key)
        return [(language, keys) for language, keys in judged.items() if keys]

    def _ranks(self, concept: Concept) -> list[int]:
        return sorted({rank for text in concept.members.values() if (rank := self.termbase.find(text)) is not None})

    def _overlay(self, concepts: Concepts, concept: Concept, ranks: Sequence[int], examples: int = 0) -> Entry:
        return overlay(concepts, concept, [self.termbase.entry(rank, examples) for rank in ranks], self.languages)


def apply_to_translations(
    decisions: Decisions, source: str, pairs: Sequence[Pair], languages: Sequence[str]
) -> list[Pair]:
    """Put the accepted translations of a term first, and leave out the rejected and forbidden ones."""
    if not decisions.revision:
        return list(pairs)
    return decided_pairs(_as_needed(decisions), source, pairs, languages)


def _as_needed(decisions: Decisions) -> Concepts:
    return Concepts(functools.cache(decisions.about))


def _without(entry: Entry, hidden: set[Status]) -> Entry:
    if all(term.status not in hidden for terms in entry.terms.values() for term in terms):
        return entry
    terms = {language: [term for term in terms if term.status not in hidden] for language, terms in entry.terms.items()}
    return replace(entry, terms=terms)
