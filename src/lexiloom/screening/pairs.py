"""Whether two texts translate each other, judged by what all the other segments say about their words.

The aligner links the rare words of any pair, for want of anything better. So a link counts only as far as other
segments confirm it, and a word that is usually confirmed counts against a pair in which it is not.
"""

from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.align.sentences.lengths import length_evidence
from lexiloom.core.arrays import Array, Bools, Floats, Ids, Offsets, cut_blocks
from lexiloom.core.index import Index, Keys
from lexiloom.core.kernels import kernel
from lexiloom.core.odds import sigmoid
from lexiloom.core.workers import Workers
from lexiloom.terms.spans import Side

FEATURES = ("bias", "gain", "shortfall", "missed", "linked", "lengths", "words")
WEIGHTS = np.array([4.9, -0.28, 3.97, 1.46, -9.17, -0.64, -1.93])
"""Of the logit that a pair is misaligned. `python benchmarks/audit.py DATA --fit` gives them."""
_FEW_WORDS, _BENEFIT_OF_DOUBT = 13, 4.5
"""A label such as "Day of Week" gives other segments next to nothing to confirm, so it takes more to reject one."""
_LEAST_WEIGHT = 0.25
_SAME_SPELLING = 0.5  # the chance that a word is translated by itself, where it stands on both sides
_SUREST = 0.9
_BLOCK_LINKS = 1 << 18


class _Words(NamedTuple):
    """One side of some segments. A word's kind is the same for its inflections, and in both languages."""

    kinds: Ids
    """For each word of the vocabulary."""
    ids: Ids
    offsets: Offsets
    counts: Floats
    """For each kind, over the whole side."""


def misalignment(features: Array) -> Array:
    """Return how likely each pair is to be misaligned."""
    brevity = np.maximum(np.log(_FEW_WORDS) - features[:, FEATURES.index("words")], 0)
    return sigmoid((features * WEIGHTS).sum(axis=1) - _BENEFIT_OF_DOUBT * brevity)


def describe_pairs(source: Side, target: Side, links: Links, usable: Bools, workers: Workers) -> Array:
    """Return [segment, feature] for the `usable` segments."""
    keys, kinds = np.unique(np.concatenate([source.lexicon.keys, target.lexicon.keys]), return_inverse=True)
    rows, sides = np.flatnonzero(usable), []
    for text, own in zip((source.text, target.text), np.split(kinds, [len(source.text.words)]), strict=True):
        side = _Words(own.astype(np.int32), text.ids, text.offsets, np.zeros(len(keys), np.float32))
        _count_words(side, rows)
        sides.append(side)
    one, other = sides
    blocks = [rows[slice(*np.searchsorted(rows, span))] for span in cut_blocks(links.offsets, _BLOCK_LINKS)]
    index, sightings = Index(), np.zeros(0, np.int64)
    for block in blocks:
        found = np.bincount(index.add(_pair_keys(one, other, links, block, True)), minlength=index.size)
        sightings = found + np.pad(sightings, (0, len(found) - len(sightings)))

    def confirm(_: None, block: Offsets) -> tuple[Array, Array]:
        sums, by_kind = np.zeros((len(block), 2), np.float32), np.zeros((2, len(keys), 2), np.float32)
        seen = sightings[index.find(_pair_keys(one, other, links, block, False))]
        _confirm(one, other, links, block, seen, sums, by_kind)
        return sums, by_kind

    sums, by_kind = [np.zeros((0, 2), np.float32)], np.zeros((2, len(keys), 2))
    for block_sums, block_by_kind in workers.here.map(confirm, None, blocks):
        sums.append(block_sums)
        by_kind += block_by_kind
    gains, weights = np.concatenate(sums).T
    expected = np.zeros((len(rows), 2))
    for side, totals in zip(sides, by_kind, strict=True):
        usual = totals / (side.counts[:, None] + 1)
        _add_up(side, rows, np.column_stack([usual[:, 0], -np.log1p(-_SUREST * usual[:, 1])]), expected)
    left, right = (np.diff(side.text.segments.offsets)[rows] - 1 for side in (source, target))
    words = sum(np.diff(side.offsets)[rows] for side in sides)
    columns = [
        np.ones(len(rows)),
        np.log1p(gains),
        np.maximum(np.log((expected[:, 0] + 2) / (gains + 2)), -0.5),
        np.log1p(expected[:, 1]),
        2 * weights / words,
        length_evidence(left, right) if len(rows) else np.zeros(0),
        np.log(words),
    ]
    return np.column_stack(columns)


@kernel
def _count_words(side: _Words, rows: Offsets) -> None:
    for row in rows:
        for token in range(side.offsets[row], side.offsets[row + 1]):
            side.counts[side.kinds[side.ids[token]]] += 1


@kernel
def _add_up(side: _Words, rows: Offsets, values: Array, sums: Array) -> None:
    """Add `values[kind]` of each token to `sums[place of its row]`."""
    for place, row in enumerate(rows):
        for token in range(side.offsets[row], side.offsets[row + 1]):
            kind = side.kinds[side.ids[token]]
            sums[place, 0] += values[kind, 0]
            sums[place, 1] += values[kind, 1]


@kernel
def _pair_keys(source: _Words, target: _Words, links: Links, rows: Offsets, once: bool) -> Keys:
    """Return a key for the two kinds of each strong link: `once` in a segment, or as often as it occurs."""
    keys, size = np.empty(links.offsets[rows[-1] + 1] - links.offsets[rows[0]] if len(rows) else 0, np.int64), 0
    for row in rows:
        first = size
        for link in range(links.offsets[row], links.offsets[row + 1]):
            if links.weight[link] >= _LEAST_WEIGHT:
                left = source.kinds[source.ids[source.offsets[row] + links.source[link]]]
                right = target.kinds[target.ids[target.offsets[row] + links.target[link]]]
                keys[size] = np.int64(left) << 32 | right
                earlier = first if once else size
                while keys[earlier] != keys[size]:
                    earlier += 1
                size += earlier == size
    return keys[:size]


@kernel
def _confirm(
    source: _Words, target: _Words, links: Links, rows: Offsets, sightings: Offsets, sums: Array, by_kind: Array
) -> None:
    """Add up how far above chance each token's best link is in the other segments, which saw it `sightings` times.

    `sums` is [row, (gain, weight of links)], and `by_kind` is [side, kind, (gain, tokens confirmed)].
    """
    sides, totals, seen = (source, target), (source.counts.sum(), target.counts.sum()), 0
    for place, row in enumerate(rows):
        sizes = source.offsets[row + 1] - source.offsets[row], target.offsets[row + 1] - target.offsets[row]
        gains = np.zeros((2, max(sizes)), np.float32)
        for link in range(links.offsets[row], links.offsets[row + 1]):
            sums[place, 1] += links.weight[link]
            if links.weight[link] >= _LEAST_WEIGHT:
                at = links.source[link], links.target[link]
                kinds = (
                    source.kinds[source.ids[source.offsets[row] + at[0]]],
                    target.kinds[target.ids[target.offsets[row] + at[1]]],
                )
                for own, other in (0, 1), (1, 0):
                    share = max(
                        (sightings[seen] - 1) / sides[own].counts[kinds[own]], _SAME_SPELLING * (kinds[0] == kinds[1])
                    )
                    by_chance = min(sizes[other] * sides[other].counts[kinds[other]] / totals[other], 1)
                    gains[own, at[own]] = max(gains[own, at[own]], share / by_chance)
                seen += 1
        for own in range(2):
            side = sides[own]
            for token in range(sizes[own]):
                if gains[own, token] > 1:
                    kind, gain = side.kinds[side.ids[side.offsets[row] + token]], np.log(gains[own, token])
                    sums[place, 0] += gain
                    by_kind[own, kind, 0] += gain
                    by_kind[own, kind, 1] += 1
