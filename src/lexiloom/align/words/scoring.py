"""From a model's counts to the probability of each link, in both directions.

The score of two words says how much likelier they are to translate each other than two words picked by chance.
That is symmetric, so one table serves both directions.
"""

from typing import NamedTuple

import numpy as np

from lexiloom.align.words.blocks import Side
from lexiloom.align.words.grids import Grid, add_priors, add_table
from lexiloom.align.words.hmm import KINDS, Jumps, forward_backward
from lexiloom.align.words.model import Model
from lexiloom.align.words.tables import Index, PairCounter, Pairs, Rows
from lexiloom.align.words.vocabulary import Vocabulary
from lexiloom.core.arrays import Array, Floats, Ids
from lexiloom.core.workers import Threads

VIEW_WEIGHTS = (0.25, 0.5, 0.3)
"""Words are seen in three views, whose units are whole words, stems and heads."""
DISCOUNT = 2.0
"""A count c is scaled by c / (c + DISCOUNT), so that a rare pair does not vouch for itself."""
LEAST_SCORE = 0.01
NOVELTY = 0.1
"""Its square is the score of a pair that was never seen."""
COGNATE_WEIGHT = 0.3
NULL_WEIGHT = 0.08
_NULL_SMOOTHING = 3
_FREQUENCY_BANDS = 7

WORD = np.dtype(
    [
        ("spelling", np.int64),
        ("size", np.float32),  # half the number of bits in the spelling, smoothed
        ("rarity", np.float32),  # how much a similar spelling counts
        ("novelty", np.float32),
        ("null", np.float32),  # the score of having no link
        ("kind", np.int32),  # the commonest words are each a kind, the others go by frequency
        ("linked", np.float32),  # how many links an occurrence tends to have
    ]
)


class Profile(NamedTuple):
    """What stays the same for a language's words from pass to pass."""

    units: tuple[Ids, ...]
    """For each view, each word's unit."""
    words: Array

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "Profile":
        frequencies, forms = vocabulary.frequencies, vocabulary.forms
        words = np.zeros(len(frequencies), WORD)
        words["spelling"], words["size"] = forms.spellings, np.bitwise_count(forms.spellings.view(np.uint64)) / 2 + 0.25
        words["rarity"] = np.sqrt(COGNATE_WEIGHT * frequencies.sum(dtype=float) + 1) / (frequencies + 1) ** 0.35
        words["kind"] = np.minimum(1 + np.log2(np.maximum(frequencies, 1)) // 2, _FREQUENCY_BANDS)
        repeated = np.flatnonzero(frequencies > 1)
        commonest = repeated[np.argsort(-frequencies[repeated], kind="stable")[: KINDS - _FREQUENCY_BANDS - 1]]
        words["kind"][commonest] = np.arange(len(commonest)) + _FREQUENCY_BANDS + 1
        return cls((np.arange(len(words), dtype=np.int32), Index().add(forms.stems), Index().add(forms.heads)), words)


class Scorer(NamedTuple):
    """A model in the form that the kernels read."""

    source: Profile
    target: Profile
    tables: list[Rows]
    jumps: tuple[Jumps, Jumps]
    ordered: bool
    """Whether word order has been learnt. Until then, links near the diagonal are favoured, and every word has one."""

    @classmethod
    def of(cls, model: Model, source: Profile, target: Profile) -> "Scorer":
        ordered, pairs = bool(model.jumps.any()), model.translations
        source = _fit_words(source, model.source.frequencies, pairs.source, pairs.counts, ordered)
        target = _fit_words(target, model.target.frequencies, pairs.target, pairs.counts, ordered)
        views = zip(source.units, target.units, VIEW_WEIGHTS, strict=True)
        tables = list(Threads(1).map(_tabulate, model, views)) if len(pairs.counts) else []
        return cls(source, target, tables, (Jumps.fit(model.jumps[0]), Jumps.fit(model.jumps[1])), ordered)

    def score(self, source: Side, target: Side) -> tuple[Array, Array, Grid]:
        """Return a `WORD` for each source and each target token, and their scores."""
        grid = Grid.of(source.offsets, target.offsets)
        for rows, columns, table in zip(self.source.units, self.target.units, self.tables, strict=False):
            add_table(grid, rows.take(source.ids), columns.take(target.ids), *table)
        words = self.source.words.take(source.ids), self.target.words.take(target.ids)
        add_priors(grid, *words, not self.ordered)
        return *words, grid

    def infer(self, source: Array, target: Array, scores: Grid) -> tuple[Grid, Grid]:
        """Turn what `score` returns into probabilities: in place for the source tokens, and anew for the target's."""
        backward = scores.transposed()
        forward_backward(scores, source, self.jumps[0])
        forward_backward(backward, target, self.jumps[1])
        return scores, backward


def _fit_words(profile: Profile, frequencies: Floats, linked_words: Ids, counts: Floats, ordered: bool) -> Profile:
    words = profile.words.copy()
    linked = np.bincount(linked_words, counts, len(words)).astype(np.float32)
    usual = float(np.clip(linked.sum(dtype=float) / (frequencies.sum(dtype=float) + 1), 0.05, 0.95))
    words["novelty"] = NOVELTY + (linked == 0)
    words["linked"] = share = (linked + _NULL_SMOOTHING * usual) / (frequencies + _NULL_SMOOTHING)
    if ordered:
        unlinked = np.maximum(1 - share, _NULL_SMOOTHING * (1 - usual) / (frequencies + _NULL_SMOOTHING))
        words["null"] = NULL_WEIGHT * usual / (1 - usual) * unlinked / share
    return profile._replace(words=words)


def _tabulate(model: Model, view: tuple[Ids, Ids, float]) -> Rows:
    source, target, weight = view
    counter, pairs = PairCounter(), model.translations
    counter.add(Pairs(source.take(pairs.source), target.take(pairs.target), pairs.counts))
    pairs = counter.pairs()
    links = pairs.counts.sum(dtype=float)
    values = pairs.counts * pairs.counts / (pairs.counts + DISCOUNT) * np.float32(weight * links)
    for units, words, vocabulary in ((source, pairs.source, model.source), (target, pairs.target, model.target)):
        frequencies = np.bincount(units, vocabulary.frequencies)
        values /= (frequencies * (links / frequencies.sum()) + 1).astype(np.float32).take(words)
    kept = np.flatnonzero(values > LEAST_SCORE)
    return Rows.of(Pairs(*(part.take(kept) for part in pairs)), values.take(kept), source.max() + 1)
