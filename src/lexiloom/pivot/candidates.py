"""The terms that a lexicon may list, and where they occur."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Hashes, Ids, Offsets
from lexiloom.core.workers import Workers
from lexiloom.terms.grouping import group_records
from lexiloom.terms.naming import SAMPLE, name_terms
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.spans import KeyIndex, Side, count_candidates, locate
from lexiloom.terms.tables import Groups, enumerate_runs
from lexiloom.text.forms import spelling_key
from lexiloom.text.grammar import FUNCTION_ROLES
from lexiloom.text.languages import base_language

PAPER_MIN_COUNT = 3
_FRENCH = "NN|AN|NA|AAN|ANA|NAA|NNA|ANN|N[LP]N".replace("A", "[AV]")  # a participle is an adjective here
PAPER_PATTERNS = {"ko": "NN|NLN|BEN|AEN|NNN", "fr": _FRENCH, "es": _FRENCH}
"""Table 1 of Seo and Kim (2014), in `ROLE_LETTERS`. Other languages take the 2- and 3-grams of their own pattern."""
_WIDE_MIN_COUNT = 2


class Units(NamedTuple):
    """Words or phrases of one language, each with all or a sample of its `SPAN`s."""

    side: Side
    keys: Hashes
    counts: Offsets
    spans: Groups

    def select(self, units: Array) -> "Units":
        return Units(self.side, self.keys[units], self.counts[units], self.spans.select(units))

    def words(self) -> tuple[Offsets, Ids, Bools]:
        """Spell out one occurrence of each unit: for each token its unit, its word, and whether it has content."""
        present = np.flatnonzero(self.spans.sizes)
        span, ids, has_content = _spelt_out(self.side, self.spans.records[self.spans.offsets[present]])
        return present[span], ids, has_content

    def names(self, units: Array) -> list[str]:
        return name_terms(self.side, self.spans.select(units))[0]

    def wordings(self, units: Array) -> list[list[tuple[str, float]]]:
        """Return each unit's name with 1, and then the commonest wording with other function words, with its share.

        One key covers "nom de table" and "nom de la table", and a translator may want either.
        """
        spans, side = self.spans.select(units), self.side
        found = [[(name, 1.0)] for name in name_terms(side, spans)[0]]
        span, ids, has_content = _spelt_out(side, spans.records)
        fillers = np.bincount(span, (side.lexicon.folded[ids] + 1) * ~has_content, len(spans.records)).astype(np.int64)
        owners = enumerate_runs(spans.sizes)[0]
        _, first, kinds = np.unique(owners << 32 | fillers, return_index=True, return_inverse=True)
        records = spans.records.copy()
        records["group"] = kinds
        groups, owners = group_records(records, np.arange(len(first)), len(first)), owners[first]
        rivals = np.flatnonzero((np.bincount(owners)[owners] > 1) & (groups.sizes >= _WIDE_MIN_COUNT))
        rivals = rivals[np.argsort(-groups.sizes[rivals], kind="stable")]
        shares = groups.sizes[rivals] / spans.sizes[owners[rivals]]
        names = name_terms(side, groups.select(rivals))[0]
        for unit, name, share in zip(owners[rivals].tolist(), names, shares.tolist(), strict=True):
            if len(found[unit]) == 1 and spelling_key(name) != spelling_key(found[unit][0][0]):
                found[unit].append((name, share))
        return found


def find_units(
    side: Side, usable: Bools, keys: Hashes, most: int, workers: Workers, longest: int = LONGEST_TERM
) -> Units:
    """Count the occurrences of each key, and keep up to `most` of them, evenly spread over the corpus."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        spans = locate(side, KeyIndex.of(keys, longest), usable, workers, Path(folder))
        return Units(side, keys, spans.sizes, spans.sample(most))


def wide_candidates(side: Side, usable: Bools, workers: Workers) -> Hashes:
    """Return the keys of the nouns and noun phrases that a termbase chooses from."""
    keys, counts, _ = count_candidates(side, usable, workers)
    return keys[counts >= _WIDE_MIN_COUNT]


def paper_candidates(side: Side, usable: Bools, workers: Workers) -> Hashes:
    """Return the keys of the 2- and 3-grams that fit the paper's patterns, are frequent and have a PMI above 0."""
    keys, counts, lengths = count_candidates(side, usable, workers, PAPER_PATTERNS.get(base_language(side.language)))
    keys = keys[(counts >= PAPER_MIN_COUNT) & (lengths >= 2) & (lengths <= 3)]
    grams = find_units(side, usable, keys, SAMPLE, workers, longest=3)
    # Keys ignore spaces, so a single word that is now and then cut in two has the key of a 2-gram.
    is_gram = 2 * grams.spans.sums(grams.spans.records["length"] > 1) >= grams.spans.sizes
    _, kinds = np.unique(side.lexicon.keys, return_inverse=True)
    word_counts = np.bincount(kinds, side.lexicon.role_counts.sum(1) * side.lexicon.is_first)[kinds]
    gram, ids, _ = grams.words()
    associated: Hashes = keys[is_gram & (pmi(grams.counts, gram, word_counts[ids], len(side.text.ids)) > 0)]
    return associated


def single_nouns(side: Side, usable: Bools, workers: Workers) -> Hashes:
    """Return the keys of the paper's single-word units."""
    keys, counts, _ = count_candidates(side, usable, workers, "N")
    return keys[counts >= PAPER_MIN_COUNT]


def pmi(counts: Array, gram_of_word: Array, word_counts: Array, tokens: int) -> Array:
    """Pointwise mutual information of n-grams: log P(w1 ... wn) / (P(w1) ... P(wn))."""
    by_chance = np.bincount(gram_of_word, np.log2(word_counts / tokens), len(counts))
    information: Array = np.log2(np.maximum(counts, 1e-9) / tokens) - by_chance
    return information


def _spelt_out(side: Side, spans: Array) -> tuple[Offsets, Ids, Bools]:
    span, place = enumerate_runs(spans["length"])
    tokens = side.positions(spans["segment"], spans["start"])[span] + place
    ids = side.text.ids[tokens]
    return span, ids, side.lexicon.roles_of(ids, side.text.tags[tokens]) < FUNCTION_ROLES
