"""Numbering the entries of a curated termbase, and choosing among them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Ids
from lexiloom.curation.curated import Summary
from lexiloom.curation.editing import Editor
from lexiloom.formats.entries import Entry, Status, Term
from lexiloom.lang.folding import spelling_key
from lexiloom.project.browsing.columns import Columns
from lexiloom.project.browsing.evidence import Evidence, stand_alone
from lexiloom.project.browsing.inconsistencies import Variants
from lexiloom.project.browsing.mirror import Mirror
from lexiloom.project.browsing.search import needles
from lexiloom.terms.termbase import Termbase

_CODES = {status: code for code, status in enumerate(Status)}
_LAYER = 500  # decided entries whose columns are made together, so that one more decision remakes few


@dataclass(frozen=True)
class Filter:
    """Which entries to list. Every condition that is set must hold."""

    search: str = ""
    """Part of a term or a translation. Whole matches come first."""
    status: Status | None = None
    """`FORBIDDEN` also finds the entries that have a forbidden translation."""
    language: str | None = None
    """Only entries with a translation in this language. The other conditions then look at it alone."""
    class_name: str | None = None
    confidence: tuple[float, float] | None = None
    """The range of the best translation's confidence, in the language where that is lowest."""
    inconsistent: bool = False
    new: bool = False
    """Only terms that no imported glossary has."""
    by_cost: bool = False
    """Only inconsistent entries, the most costly first."""


class _Layer(NamedTuple):
    """Decided entries as they were at one time. Each holds for as long as its summary does."""

    entries: dict[str, tuple[Summary, Entry]]
    columns: Columns


class Catalogue:
    """Entries keep their numbers for as long as this lives: the extracted ones by rank, the others after them."""

    def __init__(self, termbase: Termbase, decisions: Mirror) -> None:
        self.termbase, self.decisions, self.editor = termbase, decisions, Editor(termbase, decisions)
        self.evidence = Evidence(termbase)
        self._layers: list[_Layer] = []
        self._unranked: dict[str, int] = {}
        self._unranked_terms: list[str] = []
        self._lay_out({})

    def __len__(self) -> int:
        """Count the numbers given out, also to entries that have since been merged or taken back."""
        return len(self._listed)

    @cached_property
    def extracted(self) -> Columns:
        return Columns.extracted(self.termbase)

    def catch_up(self) -> None:
        self.decisions.catch_up()
        if (summaries := self.editor.summaries()) is not self._summaries:
            self._lay_out(summaries)

    def term(self, number: int) -> str:
        """Return a text under which an entry is found, also after it was corrected or merged."""
        beyond = number - len(self.termbase)
        return self.termbase.terms[number] if beyond < 0 else self._unranked_terms[beyond]

    def number(self, head: str) -> int | None:
        number = self._numbers.get(spelling_key(head))
        return self.termbase.find(head) if number is None else number

    def ranks(self, head: str) -> Sequence[int]:
        """Return the extracted entries that an entry stands for."""
        if summary := self._summaries.get(spelling_key(head)):
            return summary.ranks
        return [] if (rank := self.termbase.find(head)) is None else [rank]

    def variants(self, entries: Sequence[Entry], languages: Sequence[str]) -> dict[str, Variants]:
        def count_alone(language: str, entry: Entry, term: Term) -> int:
            if language not in self.termbase.translations:
                return 0
            occurrences = self.evidence.occurrences(self.ranks(entry.head.text), language, term.text)
            return int(np.count_nonzero(stand_alone(occurrences)))

        return {language: Variants.of(entries, language, partial(count_alone, language)) for language in languages}

    def count(self, status: Status) -> int:
        return int(np.count_nonzero(self._listed & (self._statuses == _CODES[status])))

    def classes(self) -> list[str]:
        return sorted({name for summary in self._summaries.values() for name in summary.classes})

    def has_glossary(self) -> bool:
        return any(summary.in_glossary for summary in self._summaries.values())

    def select(self, wanted: Filter, keep: int | None = None) -> Ids:
        """Return the numbers of the entries that pass a filter, in its order. `keep` passes in any case."""
        targets = [wanted.language] if wanted.language else self.termbase.languages[1:]
        passes, priorities = self._listed.copy(), None
        for condition in self._conditions(wanted, targets):
            passes &= condition
        if sought := needles(wanted.search):
            priorities = self._ask(lambda columns: columns.matches(targets, sought))
            passes &= priorities > 0
        if wanted.inconsistent or wanted.by_cost:
            costs = self._ask(lambda columns: columns.costs(targets))
            passes &= costs > 0
            priorities = costs if wanted.by_cost else priorities
        if keep is not None:
            passes[keep] = True
        # Added terms have no rank, and nobody would find them behind thousands of candidates.
        numbers = np.roll(np.flatnonzero(passes).astype(np.int32), np.count_nonzero(passes[len(self.termbase) :]))
        return numbers if priorities is None else numbers[np.argsort(-priorities[numbers], kind="stable")]

    def add_layer(self) -> bool:
        """Make columns for some of the decided entries that lack them. Tell whether there were any."""
        covered = {key for layer in self._layers for key in self._holding(layer)}
        missing = [key for key in self._summaries if key not in covered][:_LAYER]
        if missing:
            has_room = self._layers and len(self._layers[-1].entries) < _LAYER
            entries = self._holding(self._layers.pop()) if has_room else {}
            for key in missing:
                entry = self.editor.entry(self._summaries[key].text)
                assert entry, "a summary is of an entry"
                entries[key] = self._summaries[key], entry
            self._layers = [layer for layer in self._layers if self._holding(layer)]
            columns = Columns.of(self.variants([entry for _, entry in entries.values()], self.termbase.languages))
            self._layers.append(_Layer(entries, columns))
        return bool(missing)

    def _conditions(self, wanted: Filter, targets: Sequence[str]) -> Iterator[Bools]:
        if wanted.status is Status.FORBIDDEN:
            yield (self._statuses == _CODES[wanted.status]) | self._ask(lambda columns: columns.has_forbidden(targets))
        elif wanted.status:
            yield self._statuses == _CODES[wanted.status]
        if wanted.language or wanted.confidence:
            least, most = np.array(wanted.confidence or (0, 1), np.float32)
            confidences = self._ask(lambda columns: columns.confidences(targets))
            yield (least <= confidences) & (confidences <= most)
        if wanted.class_name:
            yield self._decided(lambda summary: wanted.class_name in summary.classes)
        if wanted.new:
            yield ~self._decided(lambda summary: summary.in_glossary)

    def _decided(self, test: Callable[[Summary], bool]) -> Bools:
        marks = np.zeros(len(self), np.bool_)
        marks[[self._numbers[key] for key, summary in self._summaries.items() if test(summary)]] = True
        return marks

    def _ask(self, question: Callable[[Columns], Array]) -> Array:
        """Answer for every entry: from the extracted columns, or from its layer if decisions have touched it."""
        while self.add_layer():
            pass
        answers = np.pad(question(self.extracted), (0, len(self._unranked)))
        for layer in self._layers:
            holding = self._holding(layer)
            holds = [key in holding for key in layer.entries]
            answers[[self._numbers[key] for key in holding]] = question(layer.columns)[holds]
        return answers

    def _holding(self, layer: _Layer) -> dict[str, tuple[Summary, Entry]]:
        return {key: kept for key, kept in layer.entries.items() if self._summaries.get(key) is kept[0]}

    def _lay_out(self, summaries: Mapping[str, Summary]) -> None:
        self._summaries = summaries
        self._numbers = {key: s.ranks[0] if s.ranks else self._place(key, s.text) for key, s in summaries.items()}
        numbers = list(self._numbers.values())
        self._listed = np.arange(len(self.termbase) + len(self._unranked)) < len(self.termbase)
        self._listed[numbers] = True
        self._listed[[rank for summary in summaries.values() for rank in summary.ranks[1:]]] = False
        self._statuses = np.full(len(self), _CODES[Status.CANDIDATE], np.int8)
        self._statuses[numbers] = [_CODES[summary.status] for summary in summaries.values()]

    def _place(self, key: str, text: str) -> int:
        if key not in self._unranked:
            self._unranked[key] = len(self.termbase) + len(self._unranked)
            self._unranked_terms.append(text)
        return self._unranked[key]
