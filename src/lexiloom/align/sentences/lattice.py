"""The search: every way to cut two texts into beads, within a band.

Node (i, j) stands for "i source and j target sentences are done", and a bead is a step from one node to another.
Scores are logarithms of likelihood ratios against the two texts being unrelated.
"""

import math
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Floats, Ids, Offsets
from lexiloom.core.kernels import kernel, subkernel

LONGEST = 4
"""The most sentences on one side of a bead."""
LENGTH_FREEDOM = 5.0
"""Degrees of freedom of the Student distribution of length differences."""
SCATTER = 0.2
"""The share of words whose translation may stand anywhere in the bead."""
WORD_WEIGHT = 0.4
"""Under a half, because both languages' words are scored and neighbouring words tell the same story."""
HOPELESS = -14.0
"""A bead that scores less before its words are looked at is not considered."""
WORTH = 0.1
"""A bead must be this likely to be chosen over leaving its sentences unmatched."""

_BEAD, _SOURCE, _TARGET, _ANY = range(4)
_SKIP_TARGET, _SKIP_SOURCE = -1, -2


class Band(NamedTuple):
    """Row i has the nodes (i, j) for `low[i] <= j < high[i]`. Node (i, j) is cell `base[i] + j` of `size` cells."""

    low: Offsets
    high: Offsets
    base: Offsets
    size: int


class Run(NamedTuple):
    """Consecutive sentences of one language."""

    offsets: Offsets
    """Sentence s has the tokens `offsets[s] : offsets[s + 1]`."""
    ids: Ids
    places: Array
    """The length of the text before each sentence, in a unit common to both languages."""
    endings: Ids
    documents: Ids
    spans: Array
    """[i, n]: what the n sentences before node i add to the score of any bead."""
    skips: Array
    """What each sentence adds to the score when it is left unmatched."""


class WordMatches(NamedTuple):
    """Source token p may be translated by the target words `words[offsets[p] : offsets[p + 1]]`."""

    offsets: Offsets
    words: Ids
    ratios: Floats
    """How much likelier than by chance the two words are to stand in one bead."""
    source_misses: Floats
    """For each source token, the chance that it has none of its known translations."""
    target_misses: Floats
    """The same for each target word."""


class BeadRules(NamedTuple):
    shapes: Offsets
    """[k]: the numbers of source and target sentences in a bead of shape k."""
    priors: Array
    """[k]: the score of the shape."""
    endings: Array
    """[source ending, target ending]: the score of a bead that ends so."""
    variance: float
    """Of the difference in length, for each unit of length."""
    drift: float
    """How far a word typically stands from its place on the diagonal, in a bead of one token."""
    gap_open: float
    gap_extend: float


@kernel
def score_beads(source: Run, target: Run, matches: WordMatches, rules: BeadRules, band: Band, scores: Floats) -> None:
    """Fill `scores[cell, shape]`, which starts as minus infinity, for the beads that end at each cell.

    A word scores by the ratios of its translations on the other side, each weighted by its nearness to the diagonal.
    """
    # Each target word heads a chain through the matches that name it, the latest source token first.
    heads = np.zeros(len(matches.target_misses), np.int64)
    chain = np.zeros(len(matches.words) + 1, np.int64)
    owners = np.zeros(len(matches.words) + 1, np.int64)
    masses = np.zeros(len(source.ids), np.float64)
    for i in range(1, len(band.low)):
        for p in range(source.offsets[i - 1], source.offsets[i]):
            for match in range(matches.offsets[p], matches.offsets[p + 1]):
                chain[match + 1], owners[match + 1] = heads[matches.words[match]], p
                heads[matches.words[match]] = match + 1
        for j in range(band.low[i], band.high[i]):
            for k in range(len(rules.shapes)):
                a, b = rules.shapes[k, 0], rules.shapes[k, 1]
                if a > i or not band.low[i - a] <= j - b < band.high[i - a]:
                    continue
                if source.documents[i - 1] != target.documents[j - 1]:
                    continue
                score = rules.priors[k] + source.spans[i, a] + target.spans[j, b]
                score += _length_score(
                    source.places[i] - source.places[i - a], target.places[j] - target.places[j - b], rules.variance
                )
                score += rules.endings[source.endings[i - 1], target.endings[j - 1]]
                if score < HOPELESS:
                    continue
                p0, p1, q0, q1 = source.offsets[i - a], source.offsets[i], target.offsets[j - b], target.offsets[j]
                size = (p1 - p0 + q1 - q0) / 2
                width = rules.drift * math.sqrt(size)
                flat, peak = SCATTER / size, (1 - SCATTER) / width / math.atan(size / width)
                source_step, target_step = size / width / (p1 - p0), size / width / (q1 - q0)
                first, odds, words = matches.offsets[p0], 1.0, 0.0
                for q in range(q0, q1):
                    link, mass = heads[target.ids[q]], 0.0
                    while link > first:
                        p = owners[link]
                        distance = (p - p0 + 0.5) * source_step - (q - q0 + 0.5) * target_step
                        share = matches.ratios[link - 1] * (flat + peak / (1 + distance * distance) ** 2)
                        mass += share
                        masses[p] += share
                        link = chain[link]
                    odds *= matches.target_misses[target.ids[q]] + mass
                    if not 1e-100 < odds < 1e100:
                        odds, words = 1.0, words + math.log(odds)
                for p in range(p0, p1):
                    odds *= matches.source_misses[p] + masses[p]
                    masses[p] = 0.0
                    if not 1e-100 < odds < 1e100:
                        odds, words = 1.0, words + math.log(odds)
                scores[band.base[i] + j, k] = score + WORD_WEIGHT * (words + math.log(odds))


@subkernel
def _length_score(source: float, target: float, variance: float) -> float:
    """Gale and Church's (1993) density of the difference in length, with heavier tails."""
    spread = variance * (source + target) / 2
    tail = math.log(1 + (source - target) ** 2 / spread / LENGTH_FREEDOM)
    return -(math.log(2 * math.pi * spread) + (LENGTH_FREEDOM + 1) * tail) / 2


@subkernel
def _add(a: float, b: float) -> float:
    """Add two numbers that are given as logarithms."""
    if a < b:
        a, b = b, a
    return a + math.log(1 + math.exp(b - a)) if b > a - 20 else a


@kernel
def weigh_beads(
    source_skips: Array,
    target_skips: Array,
    rules: BeadRules,
    band: Band,
    scores: Floats,
    forward: Array,
    backward: Array,
) -> None:
    """Turn `scores` into the logarithm of each bead's probability, by the forward-backward algorithm.

    `forward` and `backward`, by [cell, state], start as minus infinity. A path is just after a bead, or is skipping
    source or target sentences. The source's come first, so that they are counted in one order only.
    """
    rows = len(band.low)
    forward[0, _BEAD] = 0.0
    for i in range(rows):
        for j in range(band.low[i], band.high[i]):
            cell = band.base[i] + j
            for k in range(len(rules.shapes)):
                if scores[cell, k] > -math.inf:
                    start = band.base[i - rules.shapes[k, 0]] + j - rules.shapes[k, 1]
                    forward[cell, _BEAD] = _add(forward[cell, _BEAD], forward[start, _ANY] + scores[cell, k])
            if i and j < band.high[i - 1]:
                up = band.base[i - 1] + j
                opened, extended = forward[up, _BEAD] + rules.gap_open, forward[up, _SOURCE] + rules.gap_extend
                forward[cell, _SOURCE] = _add(opened, extended) + source_skips[i - 1]
            if j > band.low[i]:
                opened = _add(forward[cell - 1, _BEAD], forward[cell - 1, _SOURCE]) + rules.gap_open
                forward[cell, _TARGET] = (
                    _add(opened, forward[cell - 1, _TARGET] + rules.gap_extend) + target_skips[j - 1]
                )
            forward[cell, _ANY] = _add(_add(forward[cell, _BEAD], forward[cell, _SOURCE]), forward[cell, _TARGET])
    backward[band.size - 1, _ANY] = -forward[band.size - 1, _ANY]
    for i in range(rows - 1, -1, -1):
        for j in range(band.high[i] - 1, band.low[i] - 1, -1):
            cell = band.base[i] + j
            onward, down, right = backward[cell, _ANY], -math.inf, -math.inf
            if i + 1 < rows and j >= band.low[i + 1]:
                down = backward[band.base[i + 1] + j, _SOURCE] + source_skips[i]
            if j + 1 < band.high[i]:
                right = backward[cell + 1, _TARGET] + target_skips[j]
            backward[cell, _TARGET] = _add(onward, right + rules.gap_extend)
            onward = _add(onward, right + rules.gap_open)
            backward[cell, _SOURCE] = _add(onward, down + rules.gap_extend)
            onward = _add(onward, down + rules.gap_open)
            for k in range(len(rules.shapes)):
                if scores[cell, k] > -math.inf:
                    start = band.base[i - rules.shapes[k, 0]] + j - rules.shapes[k, 1]
                    backward[start, _ANY] = _add(backward[start, _ANY], onward + scores[cell, k])
                    scores[cell, k] = forward[start, _ANY] + onward + scores[cell, k]


@kernel
def choose_beads(shapes: Offsets, band: Band, chances: Floats, beads: Array) -> int:
    """Find the path with the most beads expected to be right. Write (i, j, shape) of each, last first, and count."""
    totals = np.zeros(band.size, np.float64)
    steps = np.zeros(band.size, np.int64)
    for i in range(len(band.low)):
        for j in range(band.low[i], band.high[i]):
            cell, best, step = band.base[i] + j, -1.0, _SKIP_TARGET
            if j > band.low[i]:
                best = totals[cell - 1]
            if i and j < band.high[i - 1] and totals[band.base[i - 1] + j] > best:
                best, step = totals[band.base[i - 1] + j], _SKIP_SOURCE
            for k in range(len(shapes)):
                if chances[cell, k] > math.log(WORTH):
                    total = totals[band.base[i - shapes[k, 0]] + j - shapes[k, 1]] + math.exp(chances[cell, k]) - WORTH
                    if total > best:
                        best, step = total, k
            totals[cell], steps[cell] = best if cell else 0.0, step
    i, j, count = len(band.low) - 1, band.high[-1] - 1, 0
    while i and j:
        step = steps[band.base[i] + j]
        if step == _SKIP_TARGET:
            j -= 1
        elif step == _SKIP_SOURCE:
            i -= 1
        else:
            beads[count, 0], beads[count, 1], beads[count, 2] = i, j, step
            i, j, count = i - shapes[step, 0], j - shapes[step, 1], count + 1
    return count
