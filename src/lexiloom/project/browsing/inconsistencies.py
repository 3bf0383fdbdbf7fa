"""What it would cost to make a memory consistent: the occurrences of a term that depart from its translation."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Bools, Floats, Offsets, offsets_of
from lexiloom.core.ragged import enumerate_runs, runs_of
from lexiloom.formats.entries import USABLE, Entry, Status
from lexiloom.lang.folding import spelling_key
from lexiloom.project.browsing.evidence import stand_alone
from lexiloom.project.browsing.search import fold
from lexiloom.terms.termbase import Translations

# A rarer or less certain variant is more often a slip of the word alignment than a translator's choice.
LEAST_RIVAL_COUNT = 2
LEAST_RIVAL_CONFIDENCE = 0.08
_LONGEST_PREFIX = 3  # letters that make another word (Ansaugleitung, Saugleitung) and not a compound


class Variants(NamedTuple):
    """Term t has the translations `offsets[t] : offsets[t + 1]`, the one to use first."""

    offsets: Offsets
    forms: Sequence[str]
    counts: Offsets
    """Zero where the term is not to be translated into the language at all."""
    alone: Offsets
    """Of those, the ones where the term is not part of a longer run of nouns."""
    confidences: Array
    undecided: Bools

    @classmethod
    def extracted(cls, found: Translations) -> Self:
        everywhere = np.ones(len(found.forms), np.bool_)
        alone = found.evidence.sums(stand_alone(found.evidence.records))
        return cls(found.offsets, found.forms, found.evidence.sizes, alone, found.confidences, everywhere)

    @classmethod
    def of(cls, entries: Sequence[Entry], language: str, alone: Sequence[Mapping[str, int]]) -> Self:
        """`alone` has, for each entry, those counts by spelling key."""
        groups = [entry.terms.get(language, ()) for entry in entries]
        sizes = np.array([len(group) for group in groups], np.int64)
        is_open = [entry.head.status in USABLE and language not in entry.no_term for entry in entries]
        terms = [term for group in groups for term in group]
        counts = [
            found.get(spelling_key(term.text), 0) if found else 0
            for found, group in zip(alone, groups, strict=True)
            for term in group
        ]
        return cls(
            offsets_of(sizes),
            [term.text for term in terms],
            np.array([term.count for term in terms], np.int64) * np.repeat(np.array(is_open, np.bool_), sizes),
            np.array(counts, np.int64),
            np.array([term.confidence for term in terms], np.float32),
            np.array([term.status is Status.CANDIDATE for term in terms], np.bool_),
        )

    def best_confidences(self) -> Floats:
        """Return the confidence of each term's first translation, or NaN if it has none."""
        best = np.append(self.confidences, np.float32(0))[self.offsets[:-1]]
        return np.where(np.diff(self.offsets) > 0, best, np.float32("nan"))

    def departures(self) -> Offsets:
        """Count the occurrences of each translation that is an undecided rival of the first.

        What translates only longer terms ("valve" as Rückschlagventil in "check valve") is no rival, and has none
        unless it was chosen.
        """
        _, places = enumerate_runs(np.diff(self.offsets))
        firsts = np.arange(len(places)) - places
        is_rival = self.undecided & (places > 0) & ((self.alone > 0) | ~self.undecided)[firsts]
        is_rival &= (self.alone >= LEAST_RIVAL_COUNT) & (self.confidences >= np.float32(LEAST_RIVAL_CONFIDENCE))
        pairs = zip(np.flatnonzero(is_rival).tolist(), firsts[is_rival].tolist(), strict=True)
        is_rival[is_rival.copy()] = [_are_other_words(self.forms[rival], self.forms[first]) for rival, first in pairs]
        return np.where(is_rival, self.counts, 0)

    def costs(self) -> Offsets:
        """Add up the departures of each term."""
        return runs_of(np.diff(self.offsets)).sums(self.departures())


def _are_other_words(one: str, other: str) -> bool:
    """If one contains the other (Datei, Quelldatei), the sentence says more or less, but in the same words."""
    shorter, longer = sorted([fold(one), fold(other)], key=len)
    prefix = longer.removesuffix(shorter)
    is_derived = prefix != longer and len(prefix) <= _LONGEST_PREFIX and prefix.isalpha() and prefix.islower()
    return shorter not in longer or is_derived
