"""The kernels against slow, obvious twins."""

import math
from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.align.sentences import lattice
from lexiloom.align.sentences.anchors import mark_longest_rise
from lexiloom.align.sentences.joins import equal_keys
from lexiloom.align.sentences.model import SHAPES
from lexiloom.align.sentences.search import band_of
from lexiloom.core.arrays import offsets_of

WORDS = 6
cases = st.tuples(st.integers(1, 4), st.integers(1, 5), st.integers(0, 999))


def random_run(chance, size):
    offsets = offsets_of(chance.integers(0, 5, size))
    return lattice.Run(
        offsets,
        chance.integers(0, WORDS, offsets[-1], np.int32),
        offsets_of(chance.integers(10, 30, size)).astype(float),
        chance.integers(0, 2, size, np.int32),
        np.zeros(size, np.int32),
        chance.normal(2, 1, (size + 1, lattice.LONGEST + 1)),
        chance.normal(size=size),
    )


def scored(rows, columns, seed):
    chance = np.random.default_rng(seed)
    source, target = random_run(chance, rows), random_run(chance, columns)
    offsets = offsets_of(chance.integers(0, 3, len(source.ids)))
    numbers = (chance.uniform(0.1, 9, size).astype(np.float32) for size in (offsets[-1], len(source.ids), WORDS))
    matches = lattice.WordMatches(offsets, chance.integers(0, WORDS, offsets[-1], np.int32), *numbers)
    rules = lattice.BeadRules(SHAPES, chance.normal(size=len(SHAPES)), chance.normal(size=(2, 2)), 2.0, 0.8, -1.5, -0.3)
    low, high = np.zeros(rows + 1, np.int64), np.full(rows + 1, columns)
    low[-1], high[0] = seed % 2, columns - seed % 3 // 2
    band = band_of(low, high)
    scores = np.full((band.size, len(SHAPES)), -np.inf, np.float32)
    lattice.score_beads(source, target, matches, rules, band, scores)
    return source, target, matches, rules, band, scores


def inside(band, i, j):
    return 0 <= i < len(band.low) and band.low[i] <= j < band.high[i]


def slow_score(source, target, matches, rules, i, j, k):
    a, b = SHAPES[k]
    left, right = source.places[i] - source.places[i - a], target.places[j] - target.places[j - b]
    spread, freedom = rules.variance * (left + right) / 2, lattice.LENGTH_FREEDOM
    score = math.log(
        (1 + (left - right) ** 2 / spread / freedom) ** (-(freedom + 1) / 2) / (2 * math.pi * spread) ** 0.5
    )
    score += rules.priors[k] + source.spans[i, a] + target.spans[j, b]
    score += rules.endings[source.endings[i - 1], target.endings[j - 1]]
    if score < lattice.HOPELESS:
        return -math.inf
    ps, qs = range(source.offsets[i - a], source.offsets[i]), range(target.offsets[j - b], target.offsets[j])
    size, shares = (len(ps) + len(qs)) / 2, np.zeros((len(ps), len(qs)))
    for (x, p), (y, q) in product(enumerate(ps), enumerate(qs)):
        known = slice(matches.offsets[p], matches.offsets[p + 1])
        width = rules.drift * size**0.5
        distance = ((x + 0.5) / len(ps) - (y + 0.5) / len(qs)) * size / width
        near = 1 / (1 + distance**2) ** 2 / width / math.atan(size / width)
        ratio = matches.ratios[known][matches.words[known] == target.ids[q]].sum()
        shares[x, y] = ratio * (lattice.SCATTER / size + (1 - lattice.SCATTER) * near)
    odds = [*(matches.source_misses[ps] + shares.sum(1)), *(matches.target_misses[target.ids[qs]] + shares.sum(0))]
    return score + lattice.WORD_WEIGHT * np.log(odds).sum()


def every_path(source, target, rules, band, scores, i=0, j=0, last="bead"):
    """Yield the score and the beads of each way from (i, j) to the end."""
    if (i, j) == (len(source.skips), len(target.skips)):
        yield 0.0, ()
    steps = [
        (i + a, j + b, "bead", scores[band.base[i + a] + j + b, k], ((i + a, j + b, k),))
        for k, (a, b) in enumerate(SHAPES)
        if inside(band, i + a, j + b)
    ]
    if last != "target" and inside(band, i + 1, j):
        steps.append(
            (i + 1, j, "source", source.skips[i] + (rules.gap_extend if last == "source" else rules.gap_open), ())
        )
    if inside(band, i, j + 1):
        steps.append(
            (i, j + 1, "target", target.skips[j] + (rules.gap_extend if last == "target" else rules.gap_open), ())
        )
    for row, column, kind, score, bead in steps:
        for rest, beads in every_path(source, target, rules, band, scores, row, column, kind):
            yield float(score) + rest, bead + beads


@given(cases)
def test_scores(case):
    source, target, matches, rules, band, scores = scored(*case)
    for i, j, k in product(range(case[0] + 1), range(case[1] + 1), range(len(SHAPES))):
        if inside(band, i, j):
            possible = inside(band, i - SHAPES[k, 0], j - SHAPES[k, 1])
            expected = slow_score(source, target, matches, rules, i, j, k) if possible else -math.inf
            assert scores[band.base[i] + j, k] == pytest.approx(expected, abs=1e-4)


@given(cases)
def test_probabilities_and_the_best_path(case):
    source, target, _, rules, band, scores = scored(*case)
    paths = list(every_path(source, target, rules, band, scores))
    total, chances = sum(math.exp(score) for score, _ in paths), Counter()
    for score, beads in paths:
        chances.update(dict.fromkeys(beads, math.exp(score) / total))

    lattice.weigh_beads(source.skips, target.skips, rules, band, scores, *np.full((2, band.size, 4), -np.inf))
    assert {(i, j, k): math.exp(scores[band.base[i] + j, k]) for i, j, k in chances} == pytest.approx(chances, abs=1e-5)

    def worth(beads):
        return sum(chances[tuple(bead)] - lattice.WORTH for bead in beads)

    chosen = np.empty((len(band.low), 3), np.int64)
    count = lattice.choose_beads(SHAPES, band, scores, chosen)
    assert worth(chosen[:count]) == pytest.approx(max(worth(beads) for _, beads in paths), abs=1e-4)


@given(st.lists(st.integers(0, 6), max_size=9))
def test_longest_rise(values):
    def rises(run):
        return all(a < b for a, b in pairwise(run))

    marks = np.zeros(len(values), bool)
    mark_longest_rise(np.array(values, np.int64), marks)
    assert rises(np.array(values)[marks])
    assert not any(map(rises, combinations(values, marks.sum() + 1)))


def test_the_rarest_keys_get_the_budget():
    source, target = np.array([7, 1, 7, 2, 9]), np.array([2, 7, 7, 1, 2])
    assert set(zip(*equal_keys(source, target, 6), strict=True)) == {(1, 3), (3, 0), (3, 4)}
    assert len(equal_keys(source, target, 7)[0]) == 7
