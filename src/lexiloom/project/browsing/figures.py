"""What filters ask of every entry in each language: its cost, its confidence, and whether anything is forbidden."""

import itertools
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.curation.editing import Editor
from lexiloom.curation.spellings import uncapitalised
from lexiloom.formats.entries import Entry, Status
from lexiloom.lang.folding import spelling_key
from lexiloom.project.browsing.evidence import Evidence, stand_alone
from lexiloom.project.browsing.inconsistencies import Variants
from lexiloom.project.browsing.numbering import Numbering

FIGURES = np.dtype([("cost", "i8"), ("confidence", "f4"), ("has_forbidden", "?")])
_NONE = np.array((0, np.nan, False), FIGURES)
_BATCH = 200  # entries that are measured before another thread gets its turn


class Figures:
    """They start as extracted, and an entry is measured again once it has changed."""

    def __init__(
        self,
        editor: Editor,
        evidence: Evidence,
        languages: Sequence[str],
        numbering: Numbering,
        entry: Callable[[int], Entry | None],
    ) -> None:
        self._editor, self._evidence, self._numbering, self._entry = editor, evidence, numbering, entry
        self._termbase, self._languages = evidence.termbase, languages
        self._measured = {language: np.zeros(0, FIGURES) for language in languages}
        self._missing: set[int] = set()
        self._judged: list[tuple[str, set[str]]] = []
        self._judged_ranks: set[int] = set()

    @cached_property
    def extracted(self) -> dict[str, Array]:
        """By language, the `FIGURES` of each rank before any decision."""
        figures = {language: np.full(len(self._termbase), _NONE) for language in self._languages}
        for language in self._languages[1:]:
            variants, rows = Variants.extracted(self._termbase.translations[language]), self._termbase.rows
            figures[language]["cost"] = variants.costs()[rows]
            figures[language]["confidence"] = variants.best_confidences()[rows]
        return figures

    def of(self, language: str) -> Array:
        """Return the `FIGURES` of every entry."""
        while self.advance():
            pass
        return self._measured[language]

    def forget(self, numbers: Collection[int]) -> set[int]:
        """Note some entries as changed, with any that a verdict on a translation as such may reach. Return them all."""
        changed = {*numbers, *self._judged_ranks}
        with self._editor.current() as index:
            judged = index.judged_everywhere(self._languages[1:])
        if judged != self._judged:
            self._judged, self._judged_ranks = judged, {rank for each in judged for rank in self._having(*each)}
        changed |= self._judged_ranks
        self._missing |= changed
        return changed

    def advance(self) -> bool:
        """Measure some of the entries that have changed. Tell whether there were any."""
        for language, measured in self._measured.items():
            if len(measured) < len(self._numbering):
                known = measured if len(measured) else self.extracted[language]
                self._measured[language] = np.append(known, np.full(len(self._numbering) - len(known), _NONE))
        usual, others = list[int](), list[int]()
        while self._missing and len(others) < _BATCH and len(usual) < 20 * _BATCH:
            number = self._missing.pop()
            (usual if self._is_as_extracted(number) else others).append(number)
        for language, measured in self._measured.items():
            measured[usual] = self.extracted[language][usual]
        self._measure({number: entry for number in others if (entry := self._entry(number))})
        return bool(usual or others)

    def variants(self, entries: Sequence[Entry], ranks: Sequence[Sequence[int]], language: str) -> Variants:
        alone = [
            self._count_alone(listed, language) if len(entry.terms.get(language, ())) > 1 else {}
            for entry, listed in zip(entries, ranks, strict=True)
        ]
        return Variants.of(entries, language, alone)

    def _measure(self, entries: dict[int, Entry]) -> None:
        numbers, listed = list(entries), list(entries.values())
        ranks = [self._numbering.ranks(number) for number in numbers]
        for language, measured in self._measured.items() if entries else ():
            terms = (entry.terms.get(language, ()) for entry in listed)
            measured["has_forbidden"][numbers] = [any(t.status is Status.FORBIDDEN for t in each) for each in terms]
            if language != self._languages[0]:
                variants = self.variants(listed, ranks, language)
                measured["cost"][numbers] = variants.costs()
                measured["confidence"][numbers] = variants.best_confidences()

    def _is_as_extracted(self, number: int) -> bool:
        """Tell whether no more was decided than that first translations are right, as it is for most entries."""
        if number >= len(self._termbase) or number in self._judged_ranks:
            return False
        if not (summary := self._numbering.decided.get(number)):
            return True
        concept, row = summary.concept, self._row_of[number]
        if len(summary.ranks) > 1 or concept.language != self._languages[0] or summary.status is Status.FORBIDDEN:
            return False
        if concept.is_sense or concept.no_term or concept.untranslatable:
            return False
        for language, verdicts in concept.verdicts.items():
            if not (found := self._first_translations.get(language)) or verdicts != {found[row]: Status.ACCEPTED}:
                return False
        return True

    @cached_property
    def _row_of(self) -> list[int]:
        return list(self._termbase.rows.tolist())

    @cached_property
    def _first_translations(self) -> dict[str, list[str | None]]:
        return {
            language: [found.forms[i] if i < stop else None for i, stop in itertools.pairwise(found.offsets.tolist())]
            for language, found in self._termbase.translations.items()
        }

    def _count_alone(self, ranks: Sequence[int], language: str) -> dict[str, int]:
        found, counts = self._termbase.translations[language], dict[str, int]()
        offsets, records = found.evidence
        for i in self._evidence.translations(ranks, language):
            key = spelling_key(found.forms[i])
            counts[key] = counts.get(key, 0) + int(np.count_nonzero(stand_alone(records[offsets[i] : offsets[i + 1]])))
        return counts

    def _having(self, language: str, texts: Collection[str]) -> list[int]:
        """Return the ranks that have any of these translations."""
        found = self._termbase.translations[language]
        places = [i for i, form in enumerate(found.forms) if uncapitalised(form) in texts]
        rows = np.searchsorted(found.offsets, places, "right") - 1
        return list(np.flatnonzero(np.isin(self._termbase.rows, rows)).tolist())
