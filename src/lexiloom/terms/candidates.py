"""The spans of a text that may be terms."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Hashes
from lexiloom.core.ragged import Groups
from lexiloom.core.workers import Workers
from lexiloom.terms.spans import KeyIndex, Side, count_candidates, locate

NOUN_SHARE = 0.1
"""A word that is tagged as a noun less often than this is taken to be none."""
_OTHER_SHAPES = "[AVBR]|R[AV]|[NAVB][NB]|NNN|[AV]?N[LP]D?[AVM]?N[AV]?|B([LP]?D|[LP])N"
"""Besides a language's noun phrases: any content word, phrases with any preposition or with a verb, and what a noun
phrase looks like when the tagger has slipped."""


class Candidates(NamedTuple):
    keys: Hashes
    spans: Groups
    """The `SPAN`s of each key, whatever their tags."""
    fitting: Array
    """How many of them are tagged as a noun phrase."""

    @property
    def are_nouns(self) -> Bools:
        marks: Bools = self.fitting >= NOUN_SHARE * self.spans.sizes
        return marks


def find_candidates(
    side: Side, usable: Bools, min_count: int, workers: Workers, folder: Path | None = None, *, any_class: bool = False
) -> Candidates:
    """Find the noun phrases that occur `min_count` times, and with `any_class` the verbs, adjectives and others too.

    The spans are kept in `folder`, or else in memory.
    """
    keys, fitting, _ = count_candidates(side, usable, workers)
    if any_class:
        nouns, noun_counts = KeyIndex.of(keys), np.append(fitting, 0)
        keys, counts, _ = count_candidates(side, usable, workers, f"{side.lexicon.grammar.pattern}|{_OTHER_SHAPES}")
        keys = keys[counts >= min_count]
        fitting = noun_counts[nouns.find(keys)]
    else:
        keys, fitting = keys[fitting >= min_count], fitting[fitting >= min_count]
    return Candidates(keys, locate(side, KeyIndex.of(keys), usable, workers, folder), fitting)
