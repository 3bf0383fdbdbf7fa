"""From the spans that a term's occurrences chose to its translations: named, joined, and ordered by confidence."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Floats, Hashes, Offsets, offsets_of
from lexiloom.core.ragged import Groups, enumerate_runs
from lexiloom.core.workers import Workers
from lexiloom.lang.folding import spelling_key
from lexiloom.terms.canonical_form import SAMPLE, name_translations
from lexiloom.terms.compound_parts import own_part
from lexiloom.terms.confidence import Support, confidences, describe
from lexiloom.terms.flags import SHARES_END, SHARES_START
from lexiloom.terms.grouping import group_records
from lexiloom.terms.spans import Side
from lexiloom.terms.termbase import Translations
from lexiloom.terms.written_form import FormOutcome

CLOSE = 0.3
"""A translation with this share of the best one's votes may overtake it."""
_MADE_UP = 0.7  # how much a translation counts whose dictionary form is not among its occurrences
_MOSTLY_SHARED = 0.7


class Selection(NamedTuple):
    """Which of a term's translations to keep, besides the best one."""

    most: int
    least_count: int = 1
    least_share: float = 0.0

    def admits(self, ranks: Array, counts: Array, shares: Array) -> Bools:
        is_rival = (ranks < self.most) & (counts >= self.least_count) & (shares >= self.least_share)
        marks: Bools = is_rival | (ranks == 0)
        return marks


class Described(NamedTuple):
    """Named translations, by term and by their votes. All but `places` go by translation."""

    terms: Offsets
    forms: list[str]
    keys: Hashes
    shares: Array
    counts: Offsets
    features: Array
    may_lead: Bools
    places: Offsets
    """For each of the choices, the translation that it became."""


class Choices(NamedTuple):
    """`Translations` that have no dictionary forms yet, with the contenders that `selection` will drop if they lose."""

    source: Side
    target: Side
    stretch: float
    """How many letters a translation has for each letter of its source."""
    selection: Selection
    offsets: Offsets
    keys: Hashes
    shares: Floats
    evidence: Groups
    are_copies: Bools
    exclusiveness: Array
    fits: Array
    """The mean logarithm of the score that each occurrence's own segment gave it."""

    def named(self, of_plurals: Bools, workers: Workers, folder: Path | None = None) -> Translations:
        """`of_plurals` marks the terms whose translations are wanted in the plural. Evidence goes in `folder`, if any.

        A term's translations that come out as one form are joined.
        """
        found = self.described(of_plurals, workers)
        chances = confidences(found.features, found.terms, found.may_lead)
        order = np.lexsort((-chances, found.terms))
        _, ranks = enumerate_runs(np.bincount(found.terms))
        kept = order[self.selection.admits(ranks, found.counts[order], found.shares[order])]
        places = np.full(len(order), -1)
        places[kept] = np.arange(len(kept))
        return Translations(
            offsets_of(np.bincount(found.terms[kept], minlength=len(of_plurals))),
            [found.forms[i] for i in kept.tolist()],
            found.keys[kept],
            chances[kept],
            group_records(self.evidence.records, places[found.places], len(kept), folder and folder / "evidence"),
            found.shares[kept].astype(np.float32),
        )

    def described(self, of_plurals: Bools, workers: Workers) -> Described:
        """Name and join the translations, and give each the features that its confidence rests on."""
        terms, _ = enumerate_runs(np.diff(self.offsets))
        forms, outcomes = name_translations(self.source, self.target, self.evidence, of_plurals[terms], workers.here)
        sample = self.evidence.sample(SAMPLE)
        outcomes[self._cut_compounds(sample, forms, terms)] |= np.uint8(FormOutcome.CHANGED | FormOutcome.CUT)
        firsts: dict[tuple[int, str], int] = {}
        spellings = zip(terms.tolist(), map(spelling_key, forms), strict=True)
        joined = np.array([firsts.setdefault(key, i) for i, key in enumerate(spellings)], np.int64)
        shares: Array = np.bincount(
            joined, self.shares * np.where(outcomes & FormOutcome.CHANGED, _MADE_UP, 1), len(joined)
        )
        shares = shares / np.bincount(terms, shares)[terms] * np.bincount(terms, self.shares)[terms]
        kept = np.array(list(firsts.values()), np.int64)
        kept = kept[np.lexsort((-shares[kept], terms[kept]))]
        places = np.zeros(len(joined), np.int64)
        places[kept] = np.arange(len(kept))
        counts = np.bincount(joined, self.evidence.sizes, len(joined)).astype(np.int64)[kept]
        forms = [forms[i] for i in kept.tolist()]
        support = Support(
            terms[kept], forms, shares[kept], counts, outcomes[kept], self.exclusiveness[kept], self.fits[kept]
        )
        features = describe(self.source, self.target, sample.select(kept), support, self.stretch)
        # The votes for a word that is left as it is were discounted already. If it leads even so, it stays first.
        terms, shares, leaders = terms[kept], shares[kept], np.searchsorted(terms[kept], terms[kept])
        is_loan = self.are_copies[kept] & (sample.records["length"][sample.offsets[kept]] == 1)
        may_lead = np.where(is_loan[leaders], is_loan, are_close(terms, shares))
        return Described(terms, forms, self.keys[kept], shares, counts, features, may_lead, places[joined])

    def _cut_compounds(self, sample: Groups, forms: list[str], terms: Offsets) -> list[int]:
        """Where a translation is a compound that the term nearly always shares, leave its part. Return the places."""
        source, lexicon, cut = self.source, self.target.lexicon, []
        starts, ends = (
            sample.sums(sample.records["flags"] & flag > 0) > _MOSTLY_SHARED * sample.sizes
            for flag in (SHARES_START, SHARES_END)
        )
        places = np.flatnonzero(starts | ends)
        records = sample.records[sample.offsets[places]]
        span, step = enumerate_runs(records["length"])
        words = source.text.ids[source.positions(records["segment"], records["start"])[span] + step]
        expected = np.bincount(span, source.lexicon.letters[words], len(places)) * self.stretch
        for i, letters in zip(places.tolist(), expected.tolist(), strict=True):
            if " " not in forms[i] and (lexicon.grammar.has_compounds or "-" in forms[i]):
                known = set(map(lexicon.grammar.lower, forms[self.offsets[terms[i]] : self.offsets[terms[i] + 1]]))
                part = own_part(forms[i], starts[i], ends[i], letters, known, lexicon.morphology)
                cut += [i] * (part != forms[i])
                forms[i] = part
        return cut


def are_close(terms: Array, votes: Array) -> Bools:
    """Mark the translations that may turn out to be their term's best."""
    marks: Bools = votes >= CLOSE * largest_of_term(terms, votes)
    return marks


def largest_of_term(terms: Array, values: Array) -> Array:
    """For each translation, return the largest value among those of its term."""
    largest = np.zeros(terms.max(initial=0) + 1)
    np.maximum.at(largest, terms, values)
    return largest[terms]
