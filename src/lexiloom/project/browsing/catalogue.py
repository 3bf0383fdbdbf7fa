"""Counting the entries of a curated termbase, and choosing among them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import attrgetter

import numpy as np

from lexiloom.core.arrays import Array, Bools, Ids
from lexiloom.curation.curated import Summary
from lexiloom.curation.editing import Editor
from lexiloom.formats.entries import Entry, Status
from lexiloom.project.browsing.evidence import Evidence
from lexiloom.project.browsing.figures import Figures
from lexiloom.project.browsing.numbering import Numbering
from lexiloom.project.browsing.proposals import Proposals
from lexiloom.project.browsing.searching import Searcher
from lexiloom.project.browsing.trusted import Trusted
from lexiloom.terms.termbase import Termbase

_CODES = {status: code for code, status in enumerate(Status)}
_FACTS = attrgetter("status", "reviewed", "classes", "in_glossary")


@dataclass(frozen=True)
class Filter:
    """Which entries to list. Every condition that is set must hold."""

    search: str = ""
    """Part of a term or a translation, or an inflected form of one. Whole matches come first."""
    status: Status | None = None
    """`ACCEPTED` takes every language to be reviewed. `FORBIDDEN` also finds forbidden translations and synonyms."""
    language: str | None = None
    """The one language that the other conditions look at. Entries without a translation in it are listed too."""
    class_name: str | None = None
    confidence: tuple[float, float] | None = None
    """The range of the best translation's confidence, in the language where that is lowest."""
    inconsistent: bool = False
    new: bool = False
    """Only terms that no imported glossary has."""
    by_cost: bool = False
    """Only inconsistent entries, the most costly first."""
    synonyms: bool = False
    """Only entries that are proposed to take in a rarer term, those with the most occurrences to change first."""
    names: bool = False
    """Only names, and before them the terms that are proposed as not to be translated."""
    trusted: bool = False
    """Only entries with a translation that exports hold although nobody has read it."""


class Catalogue:
    """The entries by number. Numbers hold for as long as this lives."""

    def __init__(self, termbase: Termbase, editor: Editor, languages: Sequence[str]) -> None:
        self.termbase, self.editor, self.languages = termbase, editor, languages
        self.evidence, self.numbering = Evidence(termbase), Numbering(len(termbase))
        self.searcher = Searcher(termbase, languages, self.numbering)
        self.figures = Figures(editor, self.evidence, languages, self.numbering, self.entry)
        self.proposals = Proposals(termbase, self.numbering)
        self._trusted = Trusted(termbase, languages, self.figures, self.entry)
        self.revision = 0
        # Few combinations of the facts that filters ask about occur, so each has a number and one entry as a sample.
        self._kinds = np.zeros(len(termbase), np.int32)
        self._kind_numbers: dict[object, int] = {None: 0}
        self._samples: list[Summary] = []

    def __len__(self) -> int:
        """Count the numbers given out, also to entries that have since been merged or taken back."""
        return len(self.numbering)

    def catch_up(self) -> None:
        if (revision := self.editor.decisions.revision) == self.revision:
            return
        changed = self.numbering.update(self.editor.summaries())
        self._kinds = np.pad(self._kinds, (0, len(self) - len(self._kinds)))
        self._kinds[changed] = self._kinds_of(list(map(self.numbering.decided.get, changed)))
        self.searcher.forget(changed)
        self._trusted.forget(self.figures.forget(changed))
        self.proposals.forget()
        self.revision = revision

    def summary(self, number: int) -> Summary | None:
        """Return what is decided about an entry, if anything is."""
        return self.numbering.decided.get(number)

    def key(self, number: int) -> str:
        """Return the id or text by which an editor finds an entry, also after a rebuild. Empty if it was taken back."""
        if summary := self.summary(number):
            return summary.id
        return self.termbase.terms[number] if number < len(self.termbase) else ""

    def number(self, term: str) -> int | None:
        """Return the number of the entry that has an id or a name."""
        summary = self.editor.summary(term) if term else None
        return self.numbering.number(summary) if summary else None

    def entry(self, number: int, examples: int = 0) -> Entry | None:
        return self.editor.entry(key, examples) if (key := self.key(number)) else None

    def senses(self, entry: Entry) -> list[Entry]:
        """Return the entries that have an entry's head, if there are several."""
        with self.editor.current() as index:
            found = self.editor.senses(entry.head.text) if index.is_ambiguous(entry.head.text) else []
        senses = [sense for sense in found if sense.head.text == entry.head.text]
        return senses if len(senses) > 1 else []

    def statuses(self, targets: Sequence[str]) -> Array:
        """Return the place in `Status` of each entry's status, for a person who sees these languages."""
        return self._tabulate(lambda summary: _CODES[summary.status_in(targets)], _CODES[Status.CANDIDATE])

    def trusted(self, language: str) -> Bools:
        return self._trusted.of(language, self.numbering.listed & self.has_status(Status.CANDIDATE, [language]))

    def has_status(self, status: Status, targets: Sequence[str]) -> Bools:
        marks: Bools = self.statuses(targets) == _CODES[status]
        return marks

    def counts(self, targets: Sequence[str]) -> dict[Status, int]:
        counts = np.bincount(self.statuses(targets)[self.numbering.listed], minlength=len(Status))
        return dict(zip(Status, counts.tolist(), strict=True))

    def classes(self) -> list[str]:
        return sorted({name for summary in self._present() for name in summary.classes})

    def has_glossary(self) -> bool:
        return any(summary.in_glossary for summary in self._present())

    def select(self, wanted: Filter, keep: int | None = None) -> Ids:
        """Return the numbers of the entries that pass a filter, in its order. `keep` passes in any case."""
        targets = [wanted.language] if wanted.language else self.languages[1:]
        passes = reduce(np.logical_and, self._conditions(wanted, targets), self.numbering.listed.copy())
        if (priorities := self.searcher.grades(wanted.search, targets)) is not None:
            passes &= priorities > 0
        if wanted.inconsistent or wanted.by_cost:
            costs = self._combine(np.add, "cost", targets)
            passes &= (costs > 0) & ~self.has_status(Status.REJECTED, targets)
            priorities = costs if wanted.by_cost else priorities
        if wanted.synonyms or wanted.names:
            priorities = self.proposals.costs() if wanted.synonyms else self._name_kinds()
            passes &= priorities > 0
        if keep is not None:
            passes[keep] = True
        numbers = self.numbering.ordered(passes)
        return numbers if priorities is None else numbers[np.argsort(-priorities[numbers], kind="stable")]

    def _conditions(self, wanted: Filter, targets: Sequence[str]) -> Iterator[Bools]:
        if wanted.status is Status.FORBIDDEN:
            yield self._combine(np.logical_or, "has_forbidden", [self.languages[0], *targets])
        elif wanted.status:
            yield self.has_status(wanted.status, targets)
        if wanted.trusted:
            yield reduce(np.logical_or, map(self.trusted, targets), np.zeros(len(self), np.bool_))
        if wanted.confidence:
            least, most = np.array(wanted.confidence, np.float32)
            confidences = np.nan_to_num(self._combine(np.fmin, "confidence", targets))
            yield (least <= confidences) & (confidences <= most)
        if wanted.class_name:
            name = self.editor.class_named(wanted.class_name)
            yield self._tabulate(lambda summary: name in summary.classes, False)
        if wanted.new:
            yield self._tabulate(lambda summary: not summary.in_glossary, True)

    def _name_kinds(self) -> Array:
        kinds = self.termbase.name_kinds[self.termbase.rows].astype(np.int8)
        return np.pad(kinds, (0, len(self) - len(kinds)))

    def _combine(self, operation: np.ufunc, figure: str, languages: Sequence[str]) -> Array:
        """Where a project has one language, its figures stand in: no cost, and no confidence."""
        return reduce(operation, [self.figures.of(language)[figure] for language in languages or self.languages])

    def _tabulate(self, question: Callable[[Summary], int], undecided: int) -> Array:
        return np.array([undecided, *map(question, self._samples)])[self._kinds]

    def _present(self) -> list[Summary]:
        return [self._samples[kind] for kind in np.flatnonzero(np.bincount(self._kinds)[1:])]

    def _kinds_of(self, summaries: Sequence[Summary | None]) -> list[int]:
        facts = [summary and _FACTS(summary) for summary in summaries]
        for fact, summary in dict(zip(facts, summaries, strict=True)).items():
            if summary and fact not in self._kind_numbers:
                self._samples.append(summary)
                self._kind_numbers[fact] = len(self._samples)
        return list(map(self._kind_numbers.__getitem__, facts))
