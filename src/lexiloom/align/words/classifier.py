"""Deciding on links: a small neural network weighs the two directions, the neighbouring links and the words' habits.

It sees no text, so it serves any language. `scripts/train_link_classifier.py` makes its weights.
"""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from lexiloom.align.words.blocks import BlockSide
from lexiloom.align.words.grids import Cells, Grid, select, unsigned
from lexiloom.align.words.hmm import BAND, Jumps
from lexiloom.align.words.scoring import Scorer
from lexiloom.align.words.vocabulary import Vocabulary
from lexiloom.core.arrays import Array, Floats, Ids, Offsets
from lexiloom.core.kernels import kernel
from lexiloom.core.simd import WIDTH, load, rectify, repeat, total

HIDDEN = 2 * WIDTH
CELL_FEATURES = 24
TOKEN_FEATURES = 17
FEATURES = CELL_FEATURES + 2 * TOKEN_FEATURES
LABEL_WORDS = 3
"""In a segment this short, nearly every word has a link."""
WEIGHTS_FILE = "link_classifier/weights.npz"

_LEAST_CANDIDATE = 0.05
_STRONG = 0.4  # a link, by the geometric mean of its two probabilities
_COVERED = 0.6  # a word, by the sum of that mean over its links
_HABITS = 7


class Network(NamedTuple):
    """One hidden layer. The last row of `hidden` (FEATURES + 1, HIDDEN) and the last item of `output` are biases."""

    hidden: Floats
    output: Floats


@cache
def shipped_network() -> Network:
    with (resources.files("lexiloom") / "data" / WEIGHTS_FILE).open("rb") as file:
        return Network(**np.load(file))


def habits(vocabulary: Vocabulary, words: Array, jumps: Jumps) -> Floats:
    """Describe each word by numbers near 0 to 1, given its `WORD`."""
    frequencies, kinds = vocabulary.frequencies, words["kind"]
    columns = [  # the first two are shown to the neighbouring words too
        np.log1p(frequencies * np.float32(2000 / (frequencies.sum(dtype=float) + 1))) / 4,
        np.minimum(words["linked"], 2),
        1 / np.sqrt(np.maximum(frequencies, 1)),
        vocabulary.forms.signs,
        np.minimum(vocabulary.forms.lengths, 20) / 10,
        (3 * jumps.into[:, BAND]).take(kinds),  # it shares a link with the word before
        (np.minimum(3 * jumps.out_of[:, BAND] * jumps.into[:, BAND].mean(), 3)).take(kinds),  # or with the next
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


class LinkCandidates(NamedTuple):
    cells: Cells
    features: Floats
    """Of shape (cells, CELL_FEATURES)."""
    source: Floats
    """Of shape (tokens, TOKEN_FEATURES), as is `target`."""
    target: Floats


def candidates(
    scorer: Scorer, word_habits: tuple[Floats, Floats], source: BlockSide, target: BlockSide
) -> LinkCandidates:
    """Find the cells that either direction favours, and those that would attach a stray word to a neighbour's link."""
    source_words, target_words, grid = scorer.score(source, target)
    scores = grid.cells.copy()
    forward, backward = scorer.infer(source_words, target_words, grid)
    cells = select(forward, backward, _LEAST_CANDIDATE)
    left, right = (np.zeros((len(side.ids), TOKEN_FEATURES), np.float32) for side in (source, target))
    _describe_tokens(word_habits[0], *source, cells.source, cells.forward, cells.backward, left)
    _describe_tokens(word_habits[1], *target, cells.target, cells.backward, cells.forward, right)
    _nominate(forward, backward, cells, left, right)
    cells = select(forward, backward, _LEAST_CANDIDATE)
    features = np.empty((len(cells.source), CELL_FEATURES), np.float32)
    _describe_cells(forward, backward, scores, cells, features)
    ours, theirs = source_words["spelling"].take(cells.source), target_words["spelling"].take(cells.target)
    shared, either = np.bitwise_count(np.stack([ours & theirs, ours | theirs]).view(np.uint64))
    features[:, 0] = shared / either
    return LinkCandidates(cells, features, left, right)


def classify(network: Network, found: LinkCandidates) -> Floats:
    """Return the probability of each candidate."""
    weights = np.empty(len(found.features), np.float32)
    _classify(*network, found.cells.source, found.cells.target, *found[1:], weights)
    return weights


@kernel
def _describe_tokens(
    word_habits: Floats, ids: Ids, offsets: Offsets, tokens: Ids, own: Floats, other: Floats, features: Floats
) -> None:
    """Give each token its links (agreed, chosen, received), its habits, some of its neighbours', and a label mark."""
    for k in range(len(tokens)):
        features[tokens[k], 0] += np.sqrt(own[k] * other[k])
        features[tokens[k], 1] += own[k]
        features[tokens[k], 2] += other[k]
    for s in range(len(offsets) - 1):
        for token in range(offsets[s], offsets[s + 1]):
            features[token, 2] = min(features[token, 2], np.float32(4))
            features[token, TOKEN_FEATURES - 1] = offsets[s + 1] - offsets[s] <= LABEL_WORDS
            for habit in range(_HABITS):
                features[token, 3 + habit] = word_habits[ids[token], habit]
            if token > offsets[s]:
                for place, shown in enumerate((0, 3, 4)):
                    features[token, 3 + _HABITS + place] = features[token - 1, shown]
                    features[token - 1, 6 + _HABITS + place] = features[token, shown]


@kernel
def _nominate(forward: Grid, backward: Grid, cells: Cells, source: Floats, target: Floats) -> None:
    """Make candidates of the cells beside a strong link whose other word has none."""
    rows, columns, widths, places, values = forward
    least = np.float32(1.01 * _LEAST_CANDIDATE)
    for s in range(len(widths)):
        for k in range(cells.offsets[s], cells.offsets[s + 1]):
            if cells.forward[k] * cells.backward[k] > _STRONG**2:
                row, column = cells.source[k], cells.target[k]
                i, j = row - rows[s] + 1, column - columns[s] + 1
                at, turned = places[s] + i * widths[s] + j, backward.places[s] + j * backward.widths[s] + i
                for step in range(-1, 2, 2):
                    if rows[s] <= row + step < rows[s + 1] and source[row + step, 0] < _COVERED:
                        values[at + step * widths[s]] = max(values[at + step * widths[s]], least)
                    if columns[s] <= column + step < columns[s + 1] and target[column + step, 0] < _COVERED:
                        beside = turned + step * backward.widths[s]
                        backward.cells[beside] = max(backward.cells[beside], least)


@kernel
def _describe_cells(forward: Grid, backward: Grid, scores: Floats, cells: Cells, features: Floats) -> None:
    """Give each cell, from feature 1 on, its probabilities and score, and those of the cells around it."""
    rows, columns, widths, places, values = forward
    for s in range(len(widths)):
        width, height = widths[s], backward.widths[s]
        for k in range(cells.offsets[s], cells.offsets[s + 1]):
            i, j = cells.source[k] - rows[s] + 1, cells.target[k] - columns[s] + 1
            at, turned = places[s] + i * width + j, backward.places[s] + j * height + i
            there, back, score = cells.forward[k], cells.backward[k], scores[at]
            features[k, 1], features[k, 2], features[k, 3] = there, back, np.sqrt(there * back)
            features[k, 4], features[k, 5] = np.sqrt(there), np.sqrt(back)
            features[k, 6], features[k, 7] = score / (score + np.float32(2)), score / (score + np.float32(50))
            for side in range(4):
                down, right = (side & 1) * (side - 2), (1 - (side & 1)) * (side - 1)
                near = unsigned(at + down * width + right)
                features[k, 8 + side] = values[near]
                features[k, 12 + side] = backward.cells[unsigned(turned + right * height + down)]
                features[k, 16 + side] = scores[near] / (scores[near] + np.float32(10))
                down, right = down + right, right - down  # the corner next to that side
                corner = values[unsigned(at + down * width + right)]
                features[k, 20 + side] = corner + backward.cells[unsigned(turned + right * height + down)]


@kernel
def _classify(
    hidden: Floats, output: Floats, rows: Ids, columns: Ids, cells: Floats, source: Floats, target: Floats, out: Floats
) -> None:
    for k in range(len(out)):
        low, high = load(hidden, FEATURES * HIDDEN), load(hidden, FEATURES * HIDDEN + WIDTH)
        row, column = unsigned(rows[k]), unsigned(columns[k])
        for feature in range(CELL_FEATURES):
            value, at = repeat(cells[k, feature]), feature * HIDDEN
            low, high = low + value * load(hidden, at), high + value * load(hidden, at + WIDTH)
        for feature in range(TOKEN_FEATURES):
            left, at = repeat(source[row, feature]), (CELL_FEATURES + feature) * HIDDEN
            right, to = repeat(target[column, feature]), at + TOKEN_FEATURES * HIDDEN
            low += left * load(hidden, at) + right * load(hidden, to)
            high += left * load(hidden, at + WIDTH) + right * load(hidden, to + WIDTH)
        result = rectify(low) * load(output, 0) + rectify(high) * load(output, WIDTH)
        out[k] = total(result) + output[HIDDEN]
    # The logistic function by way of (1 + x / 64) ** 64, since `exp` differs from one system to the next.
    for k in range(len(out)):
        odds = max(1 + out[k] / 64, 0.0)
        for _ in range(6):
            odds *= odds
        out[k] = 1 - 1 / (1 + odds)
