"""One pass over all the documents: a band around a guide, cut into blocks that are searched side by side.

Sentences are numbered through all the documents of a language, so many short documents cost no more than a long one.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexiloom.align.sentences.joins import ranges
from lexiloom.align.sentences.lattice import Band, BeadRules, Run, choose_beads, score_beads, weigh_beads
from lexiloom.align.sentences.lexicon import Lessons, StemCounts, match_words
from lexiloom.align.sentences.model import SHAPES, SentenceModel, run_of
from lexiloom.align.sentences.side import SentenceSide
from lexiloom.core.arrays import Floats, Offsets, offsets_of
from lexiloom.core.progress import track
from lexiloom.core.workers import Workers

BLOCK = 4000
"""About this many sentences of both languages are searched at a time."""
SPARE_CELLS = 600_000
"""The boxes that are too large for the leeway share this many more cells, so a short text is searched whole."""


class Beads(NamedTuple):
    spans: Offsets
    """[bead]: its first source sentence and the one after its last, then the same in the target."""
    confidences: Floats


class Reach(NamedTuple):
    margin: int
    """How far from a node of the guide the path may pass, in sentences."""
    leeway: int
    """How far it may stray from the straight line between two nodes, in sentences of each language."""
    shapes: int
    """How many of `SHAPES` are tried."""


class _Block(NamedTuple):
    corner: Offsets
    source: Run
    target: Run
    lessons: Lessons
    band: Band


def guide_through(nodes: Offsets, source: SentenceSide, target: SentenceSide) -> Offsets:
    """Add the corners of the documents to nodes (i, j) that never fall in either language."""
    nodes = np.concatenate([nodes, np.column_stack([source.starts, target.starts])])
    return nodes[np.unique(nodes.sum(axis=1), return_index=True)[1]]


def search(
    source: SentenceSide,
    target: SentenceSide,
    model: SentenceModel,
    lexicon: StemCounts,
    lessons: Lessons,
    guide: Offsets,
    reach: Reach,
    workers: Workers,
) -> Beads:
    """Return the best beads near `guide`. Sentences that are in none are unmatched."""
    guide = _subdivide(guide)
    low, high = _row_bounds(guide, reach.margin, reach.leeway)
    low[1:] = np.maximum(low[1:], target.starts[source.documents])
    high[:-1] = np.minimum(high[:-1], target.starts[source.documents + 1])
    cuts = guide[np.unique(guide[:-1].sum(axis=1) // BLOCK, return_index=True)[1]]

    def blocks() -> Iterator[_Block]:
        for (i0, j0), (i1, j1) in pairwise([*cuts.tolist(), guide[-1].tolist()]):
            yield _Block(
                np.array([i0, i0, j0, j0]),
                run_of(source, model.source, i0, i1),
                run_of(target, model.target, j0, j1),
                lessons.block(*source.tokens.offsets[[i0, i1]]),
                band_of(*(np.clip(bound[i0 : i1 + 1], j0, j1) - j0 for bound in (low, high))),
            )

    shared = model.rules._replace(shapes=SHAPES[: reach.shapes]), lexicon
    found = track(workers.map(_search_block, shared, blocks()), "Aligning sentences", len(cuts))
    return Beads(*map(np.concatenate, zip(*found, strict=True)))


def band_of(low: Offsets, high: Offsets) -> Band:
    """Number the nodes of each row from `low` to `high`, both included."""
    offsets = offsets_of(high + 1 - low)
    return Band(low, high + 1, offsets[:-1] - low, int(offsets[-1]))


def _subdivide(guide: Offsets) -> Offsets:
    """Where nothing guides the path for longer than a block, put nodes on the straight line, to bound the memory."""
    steps = np.diff(guide, axis=0, append=guide[-1:])
    parts = steps.min(axis=1) // BLOCK + 1
    box = np.repeat(np.arange(len(guide)), parts)
    return np.asarray(guide[box] + steps[box] * ranges(np.zeros_like(parts), parts)[:, None] // parts[box, None])


def _row_bounds(guide: Offsets, margin: int, leeway: int) -> tuple[Offsets, Offsets]:
    """Return the lowest and highest column of each row: the boxes between the nodes of `guide`, and a margin."""
    rows, columns = guide.T
    row = np.arange(rows[-1] + 1)
    before = np.maximum(np.searchsorted(rows, row, "left") - 1, 0)
    after = np.minimum(np.searchsorted(rows, row, "right"), len(rows) - 1)
    steps = np.diff(guide, axis=0)
    leeway += SPARE_CELLS // (2 * steps[steps.min(axis=1) > leeway].sum() + rows[-1])
    low = np.maximum(columns[before], np.interp(row - leeway, rows, columns).astype(np.int64) - leeway)
    high = np.minimum(columns[after], np.interp(row + leeway, rows, columns).astype(np.int64) + leeway)
    return low[np.maximum(row - margin, 0)] - margin, high[np.minimum(row + margin, rows[-1])] + margin


def _search_block(shared: tuple[BeadRules, StemCounts], block: _Block) -> Beads:
    (rules, lexicon), (corner, source, target, lessons, band) = shared, block
    scores = np.full((band.size, len(rules.shapes)), -np.inf, np.float32)
    score_beads(source, target, match_words(lexicon, source.ids, source.offsets, lessons), rules, band, scores)
    forward, backward = np.full((2, band.size, 4), -np.inf)
    weigh_beads(source.skips, target.skips, rules, band, scores, forward, backward)
    chosen = np.empty((len(band.low), 3), np.int64)
    i, j, shape = chosen[: choose_beads(rules.shapes, band, scores, chosen)][::-1].T
    spans = np.column_stack([i - rules.shapes[shape, 0], i, j - rules.shapes[shape, 1], j]) + corner
    return Beads(spans, np.minimum(np.exp(scores[band.base[i] + j, shape]), 1))
