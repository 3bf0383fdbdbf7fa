"""What it would cost to make a memory consistent: the occurrences of a term that depart from its translation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets, offsets_of
from lexiloom.formats.entries import Entry, Status, Term
from lexiloom.project.browsing.evidence import stand_alone
from lexiloom.project.browsing.search import fold
from lexiloom.terms.tables import enumerate_runs, runs_of
from lexiloom.terms.termbase import Translations

# A rarer or less certain variant is more often a slip of the word alignment than a translator's choice.
LEAST_RIVAL_COUNT = 2
LEAST_RIVAL_CONFIDENCE = 0.08
_LONGEST_PREFIX = 3  # letters that make another word (Ansaugleitung, Saugleitung) and not a compound


class Variants(NamedTuple):
    """Term t has the translations `offsets[t] : offsets[t + 1]`, the one to use first. Rejected terms count nothing."""

    offsets: Offsets
    forms: Sequence[str]
    counts: Offsets
    alone: Offsets
    """Of those, the ones where the term is not part of a longer run of nouns."""
    confidences: Array
    undecided: Bools
    forbidden: Bools

    @classmethod
    def single(cls, forms: Sequence[str]) -> Self:
        """Make a group of each form."""
        ones = np.ones(len(forms), np.int64)
        return cls(offsets_of(ones), forms, ones, ones, ones, ones > 0, ones < 0)

    @classmethod
    def extracted(cls, found: Translations) -> Self:
        everywhere = np.ones(len(found.forms), np.bool_)
        alone = found.evidence.sums(stand_alone(found.evidence.records))
        return cls(found.offsets, found.forms, found.evidence.sizes, alone, found.confidences, everywhere, ~everywhere)

    @classmethod
    def of(cls, entries: Sequence[Entry], language: str, count_alone: Callable[[Entry, Term], int]) -> Self:
        groups = [entry.terms.get(language, ()) for entry in entries]
        sizes = np.array([len(group) for group in groups], np.int64)
        is_kept = np.array([entry.head.status is not Status.REJECTED for entry in entries], np.bool_)
        terms = [term for group in groups for term in group]
        alone = [
            count_alone(entry, term) if len(group) > 1 else term.count
            for entry, group in zip(entries, groups, strict=True)
            for term in group
        ]
        return cls(
            offsets_of(sizes),
            [term.text for term in terms],
            np.array([term.count for term in terms], np.int64) * np.repeat(is_kept, sizes),
            np.array(alone, np.int64),
            np.array([term.confidence for term in terms], np.float32),
            np.array([term.status is Status.CANDIDATE for term in terms], np.bool_),
            np.array([term.status is Status.FORBIDDEN for term in terms], np.bool_),
        )

    def departures(self) -> Offsets:
        """Count, for each translation, the occurrences that would have to change.

        They are those of forbidden translations, and of undecided rivals of the first. What translates only longer
        terms ("valve" as Rückschlagventil in "check valve") is no rival, and has none unless it was chosen.
        """
        _, places = enumerate_runs(np.diff(self.offsets))
        firsts = np.arange(len(places)) - places
        is_rival = self.undecided & (places > 0) & ((self.alone > 0) | ~self.undecided)[firsts]
        is_rival &= (self.alone >= LEAST_RIVAL_COUNT) & (self.confidences >= np.float32(LEAST_RIVAL_CONFIDENCE))
        pairs = zip(np.flatnonzero(is_rival).tolist(), firsts[is_rival].tolist(), strict=True)
        is_rival[is_rival.copy()] = [_are_other_words(self.forms[rival], self.forms[first]) for rival, first in pairs]
        return np.where(is_rival | self.forbidden, self.counts, 0)

    def costs(self) -> Offsets:
        """Add up the departures of each term."""
        return runs_of(np.diff(self.offsets)).sums(self.departures())


def _are_other_words(one: str, other: str) -> bool:
    """If one contains the other (Datei, Quelldatei), the sentence says more or less, but in the same words."""
    shorter, longer = sorted([fold(one), fold(other)], key=len)
    prefix = longer.removesuffix(shorter)
    is_derived = prefix != longer and len(prefix) <= _LONGEST_PREFIX and prefix.isalpha() and prefix.islower()
    return shorter not in longer or is_derived
