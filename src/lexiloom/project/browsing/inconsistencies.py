"""What it would cost to make a memory consistent: the occurrences of a term that depart from its translation."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets, offsets_of
from lexiloom.formats.entries import Entry, Status
from lexiloom.terms.tables import enumerate_runs, runs_of
from lexiloom.terms.termbase import Translations

# A rarer or less certain variant is more often a slip of the word alignment than a translator's choice.
LEAST_RIVAL_COUNT = 2
LEAST_RIVAL_CONFIDENCE = 0.08


class Variants(NamedTuple):
    """Term t has the translations `offsets[t] : offsets[t + 1]`, the one to use first. Rejected terms count nothing."""

    offsets: Offsets
    forms: Sequence[str]
    counts: Offsets
    confidences: Array
    undecided: Bools
    forbidden: Bools

    @classmethod
    def single(cls, forms: Sequence[str]) -> Self:
        """Make a group of each form."""
        ones = np.ones(len(forms), np.int64)
        return cls(offsets_of(ones), forms, ones, ones, ones > 0, ones < 0)

    @classmethod
    def extracted(cls, found: Translations) -> Self:
        everywhere = np.ones(len(found.forms), np.bool_)
        return cls(found.offsets, found.forms, found.evidence.sizes, found.confidences, everywhere, ~everywhere)

    @classmethod
    def of(cls, entries: Sequence[Entry], language: str) -> Self:
        groups = [entry.terms.get(language, ()) for entry in entries]
        sizes = np.array([len(group) for group in groups], np.int64)
        is_kept = np.array([entry.head.status is not Status.REJECTED for entry in entries], np.bool_)
        terms = [term for group in groups for term in group]
        return cls(
            offsets_of(sizes),
            [term.text for term in terms],
            np.array([term.count for term in terms], np.int64) * np.repeat(is_kept, sizes),
            np.array([term.confidence for term in terms], np.float32),
            np.array([term.status is Status.CANDIDATE for term in terms], np.bool_),
            np.array([term.status is Status.FORBIDDEN for term in terms], np.bool_),
        )

    def departures(self) -> Offsets:
        """Count, for each translation, the occurrences that would have to change.

        They are those of forbidden translations, and of undecided rivals of the first. A variant that contains the
        first or is part of it (Datei, Quelldatei) is no rival: the sentence says more or less, in the same words.
        """
        _, places = enumerate_runs(np.diff(self.offsets))
        is_rival = self.undecided & (places > 0)
        is_rival &= (self.counts >= LEAST_RIVAL_COUNT) & (self.confidences >= np.float32(LEAST_RIVAL_CONFIDENCE))
        rivals = np.flatnonzero(is_rival)
        is_rival[rivals] = [
            not _overlap(self.forms[rival].casefold(), self.forms[first].casefold())
            for rival, first in zip(rivals.tolist(), (rivals - places[rivals]).tolist(), strict=True)
        ]
        return np.where(is_rival | self.forbidden, self.counts, 0)

    def costs(self) -> Offsets:
        """Add up the departures of each term."""
        return runs_of(np.diff(self.offsets)).sums(self.departures())


def _overlap(one: str, other: str) -> bool:
    return one in other or other in one
