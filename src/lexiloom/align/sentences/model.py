"""What beads look like apart from their words: shapes, lengths and endings. Each pass learns them from the last.

The constants are what is assumed before that. Text+Berg's development document and the news with gaps chose them:
see `benchmarks/sentences.py`.
"""

from typing import NamedTuple

import numpy as np

from lexiloom.align.sentences.joins import ranges
from lexiloom.align.sentences.lattice import LENGTH_FREEDOM, LONGEST, BeadRules, Run
from lexiloom.align.sentences.side import ENDINGS, MARKS, SentenceSide
from lexiloom.core.arrays import Array, Offsets

SHAPES = np.array(sorted(np.ndindex(LONGEST, LONGEST), key=sum)) + 1
"""The numbers of source and target sentences in a bead: 1-1, 1-2, 2-1, and so on."""
SPLIT, KNOT = 0.12, 0.05
"""How much rarer a bead is with one more sentence on one side, and on both."""
GAP_OPEN, GAP_EXTEND = 0.005, 0.95
"""What the first of a run of unmatched sentences costs, and each further one: a missing chapter is cheap."""
OPTIMISM = 0.3
"""What a model gains for each sentence by being fitted to the text, even to unrelated text. Gaps are given as much."""
VARIANCE = 2.5
DRIFT = 1.0
"""Also the least that is learnt: a narrower diagonal rewards merging sentences for a lucky fit."""
SAME_ENDING = 1.4
"""How much likelier than by chance the two sides of a bead are to end with the same mark."""
ASSUMED_BEADS, ASSUMED_SENTENCES = 50, 6
"""How much text the assumptions weigh: those about all beads, and those about one ending or the mean length."""
VARIATION = 0.4
"""The variance of a sentence's length, over the square of its mean."""
DRIFT_PER_MEDIAN = 4.5
"""The word aligner prefers the diagonal, so its links drift less than words do."""
MEDIAN_SQUARE = 0.53
"""Of Student's distribution with `LENGTH_FREEDOM`."""


class Habits(NamedTuple):
    """What is particular to one language."""

    scale: float
    """Turns its characters into the common unit of length, which is the wordier language's character."""
    mean: float
    """Of a sentence's length, in that unit."""
    variation: float
    joins: Array
    """For each ending, the score of a bead going on after it."""
    skips: Array
    """For each ending, the score of a sentence with it being left unmatched."""


class SentenceModel(NamedTuple):
    rules: BeadRules
    source: Habits
    target: Habits


def first_model(source: SentenceSide, target: SentenceSide, guide: Offsets) -> SentenceModel:
    """Take the ratio of lengths from the even stretches of the guide, so that a missing chapter does not count."""
    steps = np.diff(guide, axis=0)
    stretches = np.column_stack([guide[:-1, 0], guide[1:, 0], guide[:-1, 1], guide[1:, 1]])
    left, right = _lengths(source, target, stretches[steps.max(axis=1) <= 1.5 * steps.min(axis=1)])
    ratio = (right.sum() + target.lengths.mean()) / (left.sum() + source.lengths.mean())
    return _fit(source, target, stretches[:0], ratio, DRIFT)


def refit(
    model: SentenceModel, source: SentenceSide, target: SentenceSide, spans: Offsets, drift: float
) -> SentenceModel:
    """Learn from beads, and from the `drift` of their word links."""
    left, right = _lengths(source, target, spans)
    assumed = model.source.mean * ASSUMED_SENTENCES
    ratio = (right.sum() + assumed / model.target.scale) / (left.sum() + assumed / model.source.scale)
    return _fit(source, target, spans, ratio, max(DRIFT_PER_MEDIAN * drift, DRIFT))


def run_of(side: SentenceSide, habits: Habits, first: int, stop: int) -> Run:
    """Prepare the sentences `first:stop` for the search."""
    endings, documents = side.endings[first:stop], side.documents[first:stop]
    places, joins = _running(side.lengths[first:stop]) * habits.scale, _running(habits.joins[endings])
    spans = np.full((stop - first + 1, LONGEST + 1), -np.inf)
    for n in range(1, min(LONGEST, stop - first) + 1):
        by_chance = _chance_length(places[n:] - places[:-n], n * habits.mean, habits.variation / n)
        within = documents[n - 1 :] == documents[: len(documents) - n + 1]
        spans[n:, n] = np.where(within, joins[n - 1 : -1] - joins[:-n] - by_chance / 2, -np.inf)
    offsets = side.tokens.offsets[first : stop + 1]
    stems = side.stems[offsets[0] : offsets[-1]]
    return Run(offsets - offsets[0], stems, places, endings, documents, spans, habits.skips[endings])


def _fit(source: SentenceSide, target: SentenceSide, spans: Offsets, ratio: float, drift: float) -> SentenceModel:
    """`ratio` is the number of target characters for a source character."""
    habits = _habits(source, spans[:, :2], max(ratio, 1.0)), _habits(target, spans[:, 2:], max(1 / ratio, 1.0))
    left, right = _lengths(source, target, spans)
    left, right = left * habits[0].scale, right * habits[1].scale
    variance = np.median(2 * (left - right) ** 2 / (left + right)) / MEDIAN_SQUARE if len(left) else 0
    rules = BeadRules(
        SHAPES,
        _shape_priors(spans),
        _ending_scores(source, target, spans),
        _blend(variance, len(left), VARIANCE, ASSUMED_BEADS),
        drift,
        np.log(GAP_OPEN),
        np.log(GAP_EXTEND) + OPTIMISM * bool(len(spans)),
    )
    return SentenceModel(rules, *habits)


def _shape_priors(spans: Offsets) -> Array:
    assumed = SPLIT ** np.abs(SHAPES[:, 0] - SHAPES[:, 1]) * KNOT ** (SHAPES.min(axis=1) - 1)
    seen = np.zeros((LONGEST + 1, LONGEST + 1))
    np.add.at(seen, (spans[:, 1] - spans[:, 0], spans[:, 3] - spans[:, 2]), 1)
    counts = seen[SHAPES[:, 0], SHAPES[:, 1]] + ASSUMED_BEADS * assumed / assumed.sum()
    return np.asarray(np.log(counts / counts.sum()))


def _ending_scores(source: SentenceSide, target: SentenceSide, spans: Offsets) -> Array:
    seen = np.zeros((ENDINGS, ENDINGS))
    np.add.at(seen, (source.endings[spans[:, 1] - 1], target.endings[spans[:, 3] - 1]), 1)
    marks = np.arange(ENDINGS) % MARKS
    assumed = np.where(marks[:, None] == marks, SAME_ENDING, 1 / SAME_ENDING)
    by_chance = np.outer(_shares(source), _shares(target))
    return _surprise(seen, len(spans) * by_chance, assumed / np.sum(assumed * by_chance))


def _habits(side: SentenceSide, spans: Offsets, scale: float) -> Habits:
    sizes = spans[:, 1] - spans[:, 0]
    joined = side.endings[ranges(spans[:, 0], sizes - 1)]
    skipped = np.delete(side.endings, ranges(spans[:, 0], sizes))
    joins, skips = (_surprise(np.bincount(e, minlength=ENDINGS), len(e) * _shares(side)) for e in (joined, skipped))
    mean = side.lengths.mean()
    variation = _blend(side.lengths.var() / mean**2, len(side.lengths), VARIATION, ASSUMED_SENTENCES)
    return Habits(scale, mean * scale, variation, joins, skips)


def _chance_length(lengths: Array, mean: float, variation: float) -> Array:
    """The log density of the length of unrelated sentences: log-normal, with the same tails as within a bead."""
    spread = np.log1p(variation)
    squares = (np.log(lengths / mean) + spread / 2) ** 2 / spread
    tail = (LENGTH_FREEDOM + 1) * np.log1p(squares / LENGTH_FREEDOM)
    return np.asarray(-(np.log(2 * np.pi * spread * lengths**2) + tail) / 2)


def _surprise(seen: Array, by_chance: Array, assumed: Array | float = 1.0) -> Array:
    """The logarithm of how much more often something was seen than by chance."""
    return np.asarray(np.log((seen + ASSUMED_SENTENCES * assumed) / (by_chance + ASSUMED_SENTENCES)))


def _blend(seen: float, count: int, assumed: float, weight: int) -> float:
    return float(seen * count + assumed * weight) / (count + weight)


def _shares(side: SentenceSide) -> Array:
    return np.bincount(side.endings, minlength=ENDINGS) / len(side.endings)


def _lengths(source: SentenceSide, target: SentenceSide, spans: Offsets) -> tuple[Array, Array]:
    """Return the characters on each side of the spans. Equal ones are left out: they may be untranslated copies."""
    left, right = _running(source.lengths)[spans[:, :2]], _running(target.lengths)[spans[:, 2:]]
    left, right = left[:, 1] - left[:, 0], right[:, 1] - right[:, 0]
    return left[left != right], right[left != right]


def _running(values: Array) -> Array:
    return np.append(0, np.cumsum(values))
