"""From a model's counts to the probability of each link, in both directions.

The score of two words says how much likelier they are to translate each other than two words picked by chance.
That is symmetric, so one table serves both directions.
"""

import math
from typing import NamedTuple

import numpy as np

from lexiloom.align.words.blocks import BlockSide
from lexiloom.align.words.grids import VIEWS, Grid, fill_scores
from lexiloom.align.words.hmm import KINDS, Jumps, forward_backward
from lexiloom.align.words.model import Model
from lexiloom.align.words.tables import PairCounter, Rows, WordPairs
from lexiloom.align.words.vocabulary import Vocabulary
from lexiloom.core.arrays import Array, Floats, Ids
from lexiloom.core.index import Index
from lexiloom.core.workers import Workers

# These constants were chosen by the dev parts of the sets whose test parts `benchmarks/alignment.py` scores.
VIEW_WEIGHTS = (0.25, 0.5, 0.3)
"""Of whole words, stems and heads."""
DISCOUNT = 2.0
"""A count c is scaled by c / (c + DISCOUNT), so that a rare pair does not vouch for itself."""
LEAST_SCORE = 0.01
NOVELTY = 0.1
"""Its square is the score of a pair that was never seen. It is 1 higher for a word that has had no link yet."""
COGNATE_WEIGHT = 0.3
NULL_WEIGHT = 0.08
_RARITY_POWER = 0.35
_FEWEST_TOKENS = 3000  # so that spelling still counts in a handful of sentences
_NULL_SMOOTHING = 3
_FREQUENCY_BANDS = 7

WORD = np.dtype(
    [
        ("spelling", np.int64),
        ("units", np.int32, VIEWS),  # each view has its own range of numbers
        ("size", np.float32),  # half the number of bits in the spelling, smoothed
        ("rarity", np.float32),  # how much a similar spelling counts
        ("novelty", np.float32),
        ("null", np.float32),  # the score of having no link
        ("kind", np.int32),  # the commonest words are each a kind, the others go by frequency
        ("linked", np.float32),  # how many links an occurrence tends to have
    ]
)


def profile(vocabulary: Vocabulary) -> Array:
    """Return a `WORD` for each word, with the fields that training does not change."""
    frequencies, forms = vocabulary.frequencies, vocabulary.forms
    words = np.zeros(len(frequencies), WORD)
    stems = Index()
    words["units"][:, 0] = np.arange(len(words))
    words["units"][:, 1] = stems.add(forms.stems) + len(words)
    words["units"][:, 2] = Index().add(forms.heads) + len(words) + stems.size
    words["spelling"], words["size"] = forms.spellings, np.bitwise_count(forms.spellings.view(np.uint64)) / 2 + 0.25
    tokens = max(frequencies.sum(dtype=float), _FEWEST_TOKENS)
    words["rarity"] = math.sqrt(COGNATE_WEIGHT * tokens) / (frequencies + 1) ** _RARITY_POWER
    words["kind"] = np.minimum(1 + np.log2(np.maximum(frequencies, 1)).astype(np.int32) // 2, _FREQUENCY_BANDS)
    repeated = np.flatnonzero(frequencies > 1)
    commonest = repeated[np.argsort(-frequencies[repeated], kind="stable")[: KINDS - _FREQUENCY_BANDS - 1]]
    words["kind"][commonest] = np.arange(len(commonest)) + _FREQUENCY_BANDS + 1
    return words


class Scorer(NamedTuple):
    """A model in the form that the kernels read."""

    source: Array
    """A `WORD` for each word, as is `target`."""
    target: Array
    table: Rows
    jumps: tuple[Jumps, Jumps]
    ordered: bool
    """Whether word order has been learnt. Until then, links near the diagonal are favoured, and every word has one."""

    @classmethod
    def of(cls, model: Model, source: Array, target: Array, workers: Workers, ordered: bool = True) -> "Scorer":
        """`source` and `target` are the profiles of the model's vocabularies. They are updated in place."""
        pairs = model.translations
        _fit_words(source, model.source.frequencies, pairs.source, pairs.counts, ordered)
        _fit_words(target, model.target.frequencies, pairs.target, pairs.counts, ordered)
        left, right = np.flatnonzero(model.source.frequencies), np.flatnonzero(model.target.frequencies)
        views = (
            _View(
                WordPairs(source["units"][pairs.source, view], target["units"][pairs.target, view], pairs.counts),
                (source["units"][left, view], target["units"][right, view]),
                view,
            )
            for view in reversed(range(VIEWS))  # the quickest last
        )
        frequencies = model.source.frequencies[left], model.target.frequencies[right]
        *scored, values = map(np.concatenate, zip(*workers.here.map(_score_view, frequencies, views), strict=True))
        table = Rows.of(WordPairs(*scored), values, source["units"][:, -1].max(initial=0) + 1)
        forward, backward = (Jumps.fit(counts) if ordered else Jumps.flat() for counts in model.jumps)
        return cls(source, target, table, (forward, backward), ordered)

    def score(self, source: BlockSide, target: BlockSide) -> tuple[Array, Array, Grid]:
        """Return a `WORD` for each source and each target token, and their scores."""
        grid = Grid.of(source.offsets, target.offsets)
        words = self.source.take(source.ids), self.target.take(target.ids)
        fill_scores(grid, *words, *self.table, not self.ordered)
        return *words, grid

    def infer(self, source: Array, target: Array, scores: Grid) -> tuple[Grid, Grid]:
        """Turn what `score` returns into probabilities: in place for the source tokens, and anew for the target's."""
        backward = scores.transposed()
        forward_backward(scores, source, self.jumps[0])
        forward_backward(backward, target, self.jumps[1])
        return scores, backward


def _fit_words(words: Array, frequencies: Floats, linked_words: Ids, counts: Floats, ordered: bool) -> None:
    linked = np.bincount(linked_words, counts, len(words)).astype(np.float32)
    usual = float(np.clip(linked.sum(dtype=float) / (frequencies.sum(dtype=float) + 1), 0.05, 0.95))
    words["novelty"] = np.float32(NOVELTY) + (linked == 0)
    if ordered:
        words["linked"] = share = (linked + _NULL_SMOOTHING * usual) / (frequencies + _NULL_SMOOTHING)
        unlinked = np.maximum(1 - share, _NULL_SMOOTHING * (1 - usual) / (frequencies + _NULL_SMOOTHING))
        words["null"] = NULL_WEIGHT * usual / (1 - usual) * unlinked / share


class _View(NamedTuple):
    pairs: WordPairs
    """Of units, with repeats."""
    units: tuple[Ids, Ids]
    """Of the source and the target words that have a frequency."""
    number: int


def _score_view(frequencies: tuple[Floats, Floats], view: _View) -> tuple[Array, ...]:
    """Return the fields of the view's `WordPairs`, and their scores: the ratio of joint to independent probability."""
    pairs = view.pairs
    if view.number:  # whole words have no repeats
        pairs = PairCounter(pairs).pairs()
    links = float(pairs.counts.sum(dtype=float))
    values = pairs.counts * pairs.counts / (pairs.counts + DISCOUNT) * (VIEW_WEIGHTS[view.number] * links)
    for units, counts, paired in zip(view.units, frequencies, pairs[:2], strict=True):
        values /= np.bincount(units, counts).take(paired) * (links / max(counts.sum(dtype=float), 1)) + 1
    kept = np.flatnonzero(values > LEAST_SCORE)
    return tuple(part.take(kept) for part in (*pairs, values))
