"""What beads look like apart from their words: shapes, lengths and endings. Each pass learns them from the last."""

from typing import NamedTuple

import numpy as np

from lexiloom.align.sentences.band import ranges
from lexiloom.align.sentences.lattice import LENGTH_FREEDOM, LONGEST, Rules, Run
from lexiloom.align.sentences.side import ENDINGS, MARKS, Side
from lexiloom.core.arrays import Array, Offsets

SHAPES = np.array(sorted(np.ndindex(LONGEST, LONGEST), key=sum)) + 1
"""The numbers of source and target sentences in a bead: 1-1, 1-2, 2-1, and so on."""
SPLIT = 0.12
"""Until the text says otherwise, a sentence more on one side makes a bead this much rarer,"""
KNOT = 0.03
"""and one more on both sides this much."""
VARIANCE = 2.5
DRIFT = 0.6
DRIFT_SCALE = 2.5
SCATTER = 0.15
WORD_WEIGHT = 0.5
"""Both languages' words are scored, and they tell the same story."""
GAP_OPEN = -5.0
GAP_EXTEND = -0.7
SHAPE_PRIOR = 30
"""The values above count as much as this many beads."""
ENDING_PRIOR = 3.0
SAME_ENDING = 2.0


class Habits(NamedTuple):
    """What is particular to one language."""

    scale: float
    """Turns its characters into the common unit of length."""
    joins: Array
    """For each ending, the score of a bead going on after it."""
    skips: Array
    """For each ending, the score of a sentence with it being left unmatched."""


class Model(NamedTuple):
    rules: Rules
    source: Habits
    target: Habits


def first_model(source: Side, target: Side, ratio: float) -> Model:
    return _fit(source, target, np.zeros((0, 4), np.int64), ratio, DRIFT)


def refit(model: Model, source: Side, target: Side, beads: Offsets, drifts: Array) -> Model:
    left, right = _lengths(source, beads[:, :2]), _lengths(target, beads[:, 2:])
    ratio = (right.sum() / model.source.scale + 100 / model.target.scale) / ((left.sum() + 100) / model.source.scale)
    ratio = (right.sum() + 200 / model.target.scale) / (left.sum() + 200 / model.source.scale)
    return _fit(
        source, target, beads, ratio, DRIFT_SCALE * float(np.median(np.append(drifts, [DRIFT / DRIFT_SCALE] * 99)))
    )


def _fit(source: Side, target: Side, beads: Offsets, ratio: float, drift: float) -> Model:
    """`ratio` is the number of target characters for a source character. The wordier language sets the unit."""
    scales = max(ratio, 1), max(1 / ratio, 1)
    left, right = _lengths(source, beads[:, :2]) * scales[0], _lengths(target, beads[:, 2:]) * scales[1]
    squares = 2 * (left - right) ** 2 / (left + right)
    # Half of the squares of Student's distribution are under 0.53.
    typical = np.median(squares) / 0.53 if len(beads) else 0
    variance = (len(beads) * typical + SHAPE_PRIOR * VARIANCE) / (len(beads) + SHAPE_PRIOR)

    expected = SPLIT ** np.abs(SHAPES[:, 0] - SHAPES[:, 1]) * KNOT ** (SHAPES.min(axis=1) - 1)
    sizes = beads[:, 1::2] - beads[:, ::2]
    seen = np.bincount(sizes @ (LONGEST + 1, 1), minlength=(LONGEST + 1) ** 2)[SHAPES @ (LONGEST + 1, 1)]
    priors = np.log((seen + SHAPE_PRIOR * expected / expected.sum()) / (len(beads) + SHAPE_PRIOR))

    last = source.endings[beads[:, 1] - 1], target.endings[beads[:, 3] - 1]
    endings = _surprise(
        np.bincount(last[0] * ENDINGS + last[1], minlength=ENDINGS**2).reshape(ENDINGS, ENDINGS),
        len(beads) * np.outer(_shares(source), _shares(target)),
        np.where(np.equal.outer(*[np.arange(ENDINGS) % MARKS] * 2), SAME_ENDING**0.5, SAME_ENDING**-0.5),
    )
    rules = Rules(SHAPES, priors, endings, float(variance), drift, SCATTER, WORD_WEIGHT, GAP_OPEN, GAP_EXTEND)
    return Model(rules, _habits(source, beads[:, :2], scales[0]), _habits(target, beads[:, 2:], scales[1]))


def _habits(side: Side, spans: Offsets, scale: float) -> Habits:
    sizes = spans[:, 1] - spans[:, 0]
    joined = np.bincount(side.endings[ranges(spans[:, 0], sizes - 1)], minlength=ENDINGS)
    skipped = np.bincount(np.delete(side.endings, ranges(spans[:, 0], sizes)), minlength=ENDINGS) * bool(len(spans))
    return Habits(scale, *(_surprise(seen, seen.sum() * _shares(side), 1.0) for seen in (joined, skipped)))


def _surprise(seen: Array, by_chance: Array, guess: Array | float) -> Array:
    """The logarithm of how much more often something was seen than by chance, drawn towards a guess."""
    return np.log((seen + ENDING_PRIOR * guess) / (by_chance + ENDING_PRIOR))


def _shares(side: Side) -> Array:
    return np.bincount(side.endings, minlength=ENDINGS) / len(side.endings)


def _lengths(side: Side, spans: Offsets) -> Array:
    places = np.append(0, np.cumsum(side.lengths))
    return places[spans[:, 1]] - places[spans[:, 0]]


def run_of(side: Side, habits: Habits, first: int, stop: int, usual: tuple[float, float]) -> Run:
    """Prepare the sentences `first:stop` for the search. `usual` is from `usual_length`."""
    offsets, endings, documents = (
        side.tokens.offsets[first : stop + 1],
        side.endings[first:stop],
        side.documents[first:stop],
    )
    places = np.append(0, np.cumsum(side.lengths[first:stop])) * habits.scale
    joins = np.append(0, np.cumsum(habits.joins[endings]))
    spans = np.full((stop - first + 1, LONGEST + 1), -np.inf)
    for n in range(1, min(LONGEST, stop - first) + 1):
        by_chance = _chance_length(places[n:] - places[:-n], n * usual[0] * habits.scale, usual[1] / n)
        within = documents[n - 1 :] == documents[: len(documents) - n + 1]
        spans[n:, n] = np.where(within, joins[n - 1 : -1] - joins[:-n] - by_chance / 2, -np.inf)
    return Run(
        offsets - offsets[0],
        side.stems[offsets[0] : offsets[-1]],
        places,
        endings,
        documents,
        spans,
        habits.skips[endings],
    )


def usual_length(side: Side) -> tuple[float, float]:
    """Return the mean length of a sentence, and its variance over the mean's square."""
    mean = side.lengths.mean()
    return mean, (np.sum((side.lengths / mean - 1) ** 2) + 5 * 0.4) / (len(side.lengths) + 5)


def _chance_length(lengths: Array, mean: float, variation: float) -> Array:
    """The log density of the length of unrelated sentences: log-normal, with the same tails as within a bead."""
    spread = np.log1p(variation)
    squares = (np.log(lengths / mean) + spread / 2) ** 2 / spread
    return -(np.log(2 * np.pi * spread * lengths**2) + (LENGTH_FREEDOM + 1) * np.log1p(squares / LENGTH_FREEDOM)) / 2
