"""The termbase as a person has decided it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, Protocol

from lexiloom.core.garbage import collector_paused
from lexiloom.curation.concepts import ACCEPTED, CANDIDATE, FORBIDDEN, REJECTED, Concept
from lexiloom.curation.decisions import Decisions
from lexiloom.curation.index import NameIndex, Subject
from lexiloom.curation.ledger import EVERYWHERE
from lexiloom.curation.overlay import classes_of, head_status, overlay
from lexiloom.curation.spellings import uncapitalised
from lexiloom.formats.cleaning import clean
from lexiloom.formats.entries import Entry, Status, Term
from lexiloom.lang.folding import spelling_key


class Extracted(Protocol):
    """What is needed of `lexiloom.terms.termbase.Termbase`."""

    @property
    def languages(self) -> Sequence[str]: ...
    @property
    def terms(self) -> Sequence[str]: ...
    def entry(self, index: int, examples: int = 0) -> Entry: ...
    def entries(self, ranks: slice = ...) -> Iterable[Entry]: ...
    def find(self, text: str, /) -> int | None: ...


class Summary(NamedTuple):
    """What a list shows of an entry."""

    id: str
    text: str
    ranks: Sequence[int]
    """The extracted entries that it stands for, best first: none if it was added or has dropped out of the ranking.
    The senses of a term share theirs."""
    status: Status
    classes: Sequence[str]
    in_glossary: bool
    reviewed: frozenset[str]
    """The other languages in which it has a preferred term, or is marked as having none."""
    concept: Concept
    """Its verdicts, for questions about many entries at once. It must not be changed."""

    def status_in(self, languages: Iterable[str]) -> Status:
        """Return the status for a person who sees some of the other languages: accepted once all are reviewed."""
        return CANDIDATE if self.status is ACCEPTED and not self.reviewed.issuperset(languages) else self.status


@dataclass
class _Summaries:
    """What `Curated.summaries` keeps between calls."""

    all: dict[str, Summary] = field(default_factory=dict)
    stale: dict[str, None] = field(default_factory=dict)
    undecided: Collection[str] = ()
    """The entries that are in it only for what was decided elsewhere."""


class DecidedTermbase:
    """A project's entries, with its decisions as they are whenever it is read."""

    def __init__(self, extracted: Extracted, folder: Path) -> None:
        self.extracted, self._folder = extracted, folder
        self.languages = list(extracted.languages)

    def __iter__(self) -> Iterator[Entry]:
        return self.entries()

    def entries(self, *, accepted: bool = False, rejected: bool = False) -> Iterator[Entry]:
        """Yield the accepted entries and then the others, each best first and with a list for every language.

        `accepted` leaves out candidates. What was rejected is left out, unless `rejected` asks for it.
        """
        with Decisions(self._folder) as decisions:
            for entry in Curated(self.extracted, decisions).entries(accepted=accepted, rejected=rejected):
                yield replace(entry, terms={language: entry.terms.get(language, []) for language in self.languages})


class Curated:
    """Extracted entries overlaid with decisions. Every answer is current. A `term` is an entry's id or name."""

    def __init__(self, termbase: Extracted | DecidedTermbase, decisions: Decisions) -> None:
        self.termbase = termbase.extracted if isinstance(termbase, DecidedTermbase) else termbase
        self.decisions, self.languages = decisions, list(termbase.languages)
        self._index = NameIndex(decisions.ledger, self.languages[0], self.termbase.terms)
        self._summaries = _Summaries()

    def entry(self, term: str, examples: int = 0) -> Entry | None:
        """Return the entry that a term heads or was merged into, or its first sense. What was rejected is marked so."""
        with self.current() as index:
            return next((self.overlay(subject, examples) for subject in listed(index, term)), None)

    def senses(self, term: str, examples: int = 0) -> list[Entry]:
        """Return every entry that a term names or, if it fits several spellings loosely, may name."""
        with self.current() as index:
            subjects = listed(index, term) or [s for text in index.spellings(clean(term)) for s in listed(index, text)]
            return [self.overlay(subject, examples) for subject in subjects]

    def accepting(self, translation: str, examples: int = 0) -> list[Entry]:
        """Return the entries that accept a translation, in any of the other languages."""
        translation = clean(translation)
        with self.current() as index:
            return [
                self.overlay(index.subject(id), examples)
                for id, concept in index.ledger.concepts.items()
                if id in index.names and concept.marked is not REJECTED
                if any(concept.terms(language).get(translation) is ACCEPTED for language in self.languages[1:])
            ]

    def entries(
        self,
        *,
        accepted: bool = False,
        new: bool = False,
        decided: bool = False,
        rejected: bool = False,
        only: Iterable[str] | None = None,
        part: slice = slice(None),
    ) -> Iterator[Entry]:
        """Yield the accepted entries and then the others, each in rank order.

        `accepted` leaves out candidates, `new` the entries that an imported glossary has, and `decided` the entries
        that no decision names. What was rejected is left out, unless `rejected` asks for it. `only` names the entries
        to choose from, and gives their order. `part` is a stretch of ranks: a whole listing can be made in parts, of
        which the first has the accepted entries and the last, which has no end, those without a rank.
        """
        if only is not None:
            wanted = {summary.id: summary for summary in map(self.summary, only) if summary}.values()
            kept = {ACCEPTED, *([REJECTED] if rejected else []), *([] if accepted else [CANDIDATE, FORBIDDEN])}
            yield from self._exported((s for s in wanted if s.status in kept), accepted, new, rejected)
            return
        with self.current() as index:
            summaries = sorted(self.summaries().values(), key=lambda s: (not s.ranks, s.ranks, self._age(s)))
        claimed = {rank for summary in summaries for rank in summary.ranks}
        first, last, ranked = list[Summary](), list[Summary](), dict[int, list[Summary]]()
        for summary in summaries:
            if summary.status is ACCEPTED or (accepted and rejected and summary.status is REJECTED):
                first.append(summary)
            elif rejected or summary.status is not REJECTED:
                (ranked.setdefault(summary.ranks[0], []) if summary.ranks else last).append(summary)

        shown = partial(self._exported, accepted=accepted, new=new, rejected=rejected)
        yield from shown(() if part.start else first)
        if accepted:
            return
        if decided:
            yield from shown(summary for listed in (*ranked.values(), last) for summary in listed)
            return
        judged = index.judged_everywhere(self.languages[1:])
        for rank, entry in enumerate(self.termbase.entries(part), part.start or 0):
            if rank in claimed:
                yield from shown(ranked.get(rank, ()))
            elif judged and any(uncapitalised(t.text) in texts for c, texts in judged for t in entry.terms.get(c, ())):
                yield from shown([self._summary(index.undecided(rank))])
            else:
                yield Entry(entry.terms, entry.score, id=index.id_of(rank))
        yield from shown(last if part.stop is None else ())

    def summary(self, term: str) -> Summary | None:
        with self.current() as index:
            return next((self._summary(subject) for subject in listed(index, term)), None)

    def summaries(self) -> Mapping[str, Summary]:
        """Return the entries that decisions have touched, by id.

        An extracted entry whose rank is in no summary is a plain candidate. Later calls read only what has changed,
        and return the same object while nothing has. So does each summary stay the same object.
        """
        with self.current() as index:
            if (kept := self._summaries).stale:
                with collector_paused():
                    kept.all, kept.stale = self._summarised(index), {}
            return kept.all

    def merged(self, term: str) -> list[Summary]:
        """Return the entries that were merged into one, as they would be on their own, but for their ranks."""
        with self.current() as index:
            members = (m for subject in listed(index, term)[:1] for m in index.ledger.members(subject.concept.id))
            concepts = map(index.ledger.replay, members)
            return [self._summary(Subject(c, c.preferred(index.language) or c.head, ())) for c in concepts]

    def class_names(self) -> list[str]:
        with self.current() as index:
            grown = {name for places in index.ledger.grown.values() for (name, _), text in places.items() if text}
            chosen = (concept.classes for concept in index.ledger.concepts.values() if concept.classes)
            return sorted(grown.union(name for classes in chosen for name, is_member in classes.items() if is_member))

    def class_named(self, name: str) -> str:
        """Return the name of the class that is meant, whatever its case. A new name comes back as it is."""
        name, known = clean(name), self.class_names()
        fitting = [other for other in known if spelling_key(other) == spelling_key(name)]
        return fitting[0] if len(fitting) == 1 else name

    @contextmanager
    def current(self) -> Iterator[NameIndex]:
        """Lend the index, with every decision made so far, to one thread at a time."""
        with self.decisions.lock:
            if self._index.is_behind(self.decisions.ledger):
                with collector_paused():
                    self._summaries.stale |= self._index.catch_up()
            yield self._index

    def overlay(self, subject: Subject, examples: int = 0) -> Entry:
        extracted = [self.termbase.entry(rank, examples) for rank in subject.ranks]
        return overlay(self._index, subject, extracted, self.languages)

    def _exported(self, summaries: Iterable[Summary], accepted: bool, new: bool, rejected: bool) -> Iterator[Entry]:
        for summary in summaries:
            if not (new and summary.in_glossary):
                with self.decisions.lock:
                    entry = self.overlay(Subject(summary.concept, summary.text, summary.ranks))
                yield as_exported(entry, accepted=accepted, rejected=rejected)

    def _age(self, summary: Summary) -> int:
        return self._index.ledger.first_place(summary.id)

    def _summarised(self, index: NameIndex) -> dict[str, Summary]:
        kept = self._summaries
        old, stale = kept.all, kept.stale
        summaries = dict(old)
        for id in kept.undecided:
            del summaries[id]
        for id in {**stale, **index.names} if EVERYWHERE in stale else stale:
            if id in index.names and ((subject := index.subject(id)).ranks or subject.concept.stands_alone):
                summary = self._summary(subject)
                summaries[id] = summary if id in stale or summary != old.get(id) else old[id]
            else:
                summaries.pop(id, None)
        undecided = {}
        for rank in index.touched_from_elsewhere():
            summary = self._summary(index.undecided(rank))
            undecided[summary.id] = old[summary.id] if summary == old.get(summary.id) else summary
        kept.undecided = undecided.keys()
        summaries.update(undecided)
        return summaries

    def _summary(self, subject: Subject) -> Summary:
        (concept, head, ranks), index = subject, self._index
        languages = tuple(filter(concept.is_reviewed, self.languages[1:]))
        status = ACCEPTED if languages and concept.marked is CANDIDATE else head_status(index, concept)
        classes = classes_of(index, subject) if concept.classes or index.ledger.grown else ()
        return Summary(concept.id, head, ranks, status, classes, concept.in_glossary, _shared(languages), concept)


@cache
def _shared(languages: tuple[str, ...]) -> frozenset[str]:
    return frozenset(languages)


def listed(index: NameIndex, term: str) -> list[Subject]:
    """Return the entries that a term names. One that a glossary merely lists, and the corpus lacks, is none."""
    return [subject for subject in index.find(clean(term)) if subject.ranks or subject.concept.stands_alone]


def as_exported(entry: Entry, *, accepted: bool = False, rejected: bool = False) -> Entry:
    """Leave out what was rejected, and the candidates of a language that has no term, or with `accepted` all."""
    hidden = {CANDIDATE} if accepted else set[Status]()
    if not rejected:
        hidden.add(REJECTED)
    is_whole = all(term.status not in hidden for terms in entry.terms.values() for term in terms)
    if is_whole and not entry.no_term and not accepted:
        return entry
    terms = {
        language: [
            _without_variants(term, terms, hidden) if term.found.variants else term
            for term in terms
            if term is entry.head
            or not (term.status in hidden or (term.status is CANDIDATE and language in entry.no_term))
        ]
        for language, terms in entry.terms.items()
    }
    return replace(entry, terms=terms)


def _without_variants(term: Term, judged: Iterable[Term], hidden: Collection[Status]) -> Term:
    """A variant that was found is a candidate, unless it has been judged."""
    statuses = {other.text: other.status for other in judged}
    kept = [variant for variant in term.found.variants if statuses.get(variant.text, CANDIDATE) not in hidden]
    return replace(term, found=term.found._replace(variants=kept))
