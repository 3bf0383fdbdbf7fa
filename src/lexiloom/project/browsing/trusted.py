"""The entries whose translation exports hold although nobody has read it."""

from collections.abc import Callable, Sequence

import numpy as np

from lexiloom.core.arrays import Bools
from lexiloom.formats.entries import NOTHING_FOUND, Entry, Term
from lexiloom.project.browsing.figures import Figures
from lexiloom.terms.termbase import FOUND_BY_ROLE, Termbase
from lexiloom.terms.trust import TRUSTED, trusted_translation


class Trusted:
    """`trusted_translation` decides. It is asked once about each entry that could pass, and again once that changes."""

    def __init__(
        self, termbase: Termbase, languages: Sequence[str], figures: Figures, entry: Callable[[int], Entry | None]
    ) -> None:
        self._termbase, self._source, self._figures, self._entry = termbase, languages[0], figures, entry
        self._marks: dict[str, Bools] = {}
        self._stale: dict[str, set[int]] = {language: set() for language in languages[1:]}

    def forget(self, numbers: set[int]) -> None:
        for stale in self._stale.values():
            stale |= numbers

    def of(self, language: str, is_open: Bools) -> Bools:
        """Mark the entries that have a trusted translation in a language, among those still to review in it."""
        marks = self._marks[language] if language in self._marks else self._extracted(language)
        self._marks[language] = marks = np.pad(marks, (0, len(is_open) - len(marks)))
        stale = np.fromiter(self._stale[language], np.int64)
        for number in stale[is_open[stale]].tolist():  # any other is looked at once it is open again, and so stale
            marks[number] = bool((entry := self._entry(number)) and trusted_translation(entry, language))
        self._stale[language] = set()
        return marks & is_open

    def _extracted(self, language: str) -> Bools:
        termbase, source = self._termbase, self._source
        confidences = self._figures.extracted[language]["confidence"]
        least_confidence, least_score = np.array([TRUSTED.confidence, TRUSTED.score], np.float32)
        ranks = np.flatnonzero((confidences >= least_confidence) & (termbase.scores >= least_score))
        found, marks = termbase.translations[language], np.zeros(len(termbase), np.bool_)
        offsets, counts, sure = found.offsets.tolist(), found.evidence.sizes.tolist(), found.confidences.tolist()
        columns = termbase.rows, termbase.counts, termbase.scores, termbase.roles[termbase.rows]
        figures = (column[ranks].tolist() for column in columns)
        for rank, row, count, score, role in zip(ranks.tolist(), *figures, strict=True):
            terms = [Term(found.forms[i], counts[i], sure[i]) for i in range(offsets[row], offsets[row + 1])]
            head = Term(termbase.terms[rank], count, found=FOUND_BY_ROLE.get(role, NOTHING_FOUND))
            entry = Entry({source: [head], language: terms}, score)
            marks[rank] = trusted_translation(entry, language) is not None
        return marks
