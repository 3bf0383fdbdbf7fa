"""Aligning sentences: a first search by lengths and spelling, then others with what the last one taught."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexiloom.align.sentences.band import PAIRS_PER_SENTENCE, band_of, chain_anchors, equal_keys, rhythm, row_bounds
from lexiloom.align.sentences.lattice import Band, Rules, Run, choose_beads, score_beads, weigh_beads
from lexiloom.align.sentences.lexicon import Lessons, Lexicon, cognates, lexicon_of, match_words, no_lessons, study
from lexiloom.align.sentences.model import SHAPES, Model, first_model, refit, run_of, usual_length
from lexiloom.align.sentences.side import Paragraphs, Side, read_side
from lexiloom.core.arrays import Array, Ids, Offsets
from lexiloom.core.progress import track
from lexiloom.core.workers import Threads, Workers

BLOCK = 4000
"""About this many sentences of both languages are searched at a time."""
STUDIED = 120_000
"""The lexicon is learnt from at most this many source tokens, or a twentieth of them all."""
SMALL = 3000
PASSES = 4
LEARN = 0.5


class Beads(NamedTuple):
    spans: Offsets
    """[bead]: its first source sentence and the one after its last, and the same in the target."""
    confidences: Array


class Alignment(NamedTuple):
    """Beads whose sentences are numbered within their document."""

    documents: Ids
    spans: Offsets
    confidences: Array


class _Block(NamedTuple):
    corner: Offsets
    source: Run
    target: Run
    lessons: Lessons
    band: Band


def find_beads(
    sources: Sequence[Paragraphs], targets: Sequence[Paragraphs], languages: tuple[str, str], workers: Workers
) -> Alignment:
    """Align each source document with its target, with one lexicon for them all."""
    source, target = read_side(sources, languages[0], workers), read_side(targets, languages[1], workers)
    spelling = cognates(source, target)
    lessons = no_lessons(source, target)
    lexicon = lexicon_of(source, target, spelling, lessons, np.zeros(len(target.counts)))
    guide = _guide(source, target, _anchors(source, target, spelling))
    model = first_model(source, target, _length_ratio(source, target, guide))
    small = len(source.lengths) < SMALL
    beads = _search(source, target, model, lexicon, lessons, guide, 4, 16 if small else 3, workers)
    for _ in range(PASSES - 1 if small else 1):
        lessons, target_seen, drifts = study(source, target, _sample(source, beads), workers)
        lexicon = lexicon_of(source, target, spelling, lessons, target_seen)
        model = refit(model, source, target, beads.spans, drifts)
        sure = beads.spans[beads.confidences > 0.9]
        guide = _guide(source, target, np.concatenate([sure[:, ::2], sure[:, 1::2]]))
        beads = _search(source, target, model, lexicon, lessons, guide, 8 if small else 1, 16, workers)
    documents = source.documents[beads.spans[:, 0]]
    corners = np.column_stack([source.starts, target.starts]).repeat(2, axis=1)
    return Alignment(documents, beads.spans - corners[documents], beads.confidences)


def _sample(source: Side, beads: Beads) -> Offsets:
    spans = beads.spans[beads.confidences > LEARN]
    share = min(max(STUDIED / (len(source.stems) + 1), 0.05), 1)
    return spans[np.diff(np.floor(np.arange(len(spans) + 1) * share)) > 0]


def _anchors(source: Side, target: Side, pairs: csr_array) -> Offsets:
    """Pair sentences of one document that share a rare word or a rhythm, and keep the pairs that line up."""
    budget = PAIRS_PER_SENTENCE * (len(source.lengths) + len(target.lengths))
    likely = pairs.tocoo()
    strong = likely.data > 0.3 * np.maximum(source.counts[likely.row], target.counts[likely.col])
    partner = np.full(len(source.counts), -1)
    partner[likely.row[strong]] = likely.col[strong]
    beats = int(np.diff(source.starts).max()).bit_length() + 1
    places, keys = [], []
    for side, words in ((source, partner[source.stems]), (target, target.stems)):
        known = (words >= 0) & np.isin(words, likely.col[strong])
        sentences = np.repeat(np.arange(len(side.lengths)), np.diff(side.tokens.offsets))[known]
        places.append(np.append(sentences, np.arange(len(side.lengths))))
        key = np.append(words[known], len(target.counts) + rhythm(side.lengths, beats))
        keys.append(side.documents[places[-1]].astype(np.int64) << 32 | key)
    left, right = equal_keys(keys[0], keys[1], budget)
    return chain_anchors(places[0][left], places[1][right])


def _guide(source: Side, target: Side, nodes: Offsets) -> Offsets:
    """Add the corners of the documents to nodes that rise in both languages."""
    nodes = np.concatenate([nodes, np.column_stack([source.starts, target.starts])])
    return nodes[np.unique(nodes.sum(axis=1), return_index=True)[1]]


def _length_ratio(source: Side, target: Side, guide: Offsets) -> float:
    """Compare the lengths between anchors, where a missing chapter does not count."""
    left, right = (np.diff(np.append(0, np.cumsum(s.lengths))[at]) for s, at in zip((source, target), guide.T))
    steps = np.diff(guide, axis=0)
    even = steps.max(axis=1) <= 1.5 * steps.min(axis=1)
    return float(right[even].sum() + 3 * target.lengths.mean()) / float(left[even].sum() + 3 * source.lengths.mean())


def _search(
    source: Side,
    target: Side,
    model: Model,
    lexicon: Lexicon,
    lessons: Lessons,
    guide: Offsets,
    margin: int,
    shapes: int,
    workers: Workers,
) -> Beads:
    low, high = row_bounds(guide, margin)
    low[1:] = np.maximum(low[1:], target.starts[source.documents])
    high[:-1] = np.minimum(high[:-1], target.starts[source.documents + 1])
    cuts = guide[np.unique(guide[:-1].sum(axis=1) // BLOCK, return_index=True)[1]]
    corners = [*cuts.tolist(), guide[-1].tolist()]
    usual = usual_length(source), usual_length(target)

    def blocks() -> Iterator[_Block]:
        for (i0, j0), (i1, j1) in pairwise(corners):
            yield _Block(
                np.array([i0, i0, j0, j0]),
                run_of(source, model.source, i0, i1, usual[0]),
                run_of(target, model.target, j0, j1, usual[1]),
                lessons.block(*source.tokens.offsets[[i0, i1]]),
                band_of(*(np.clip(bound[i0 : i1 + 1], j0, j1) - j0 for bound in (low, high))),
            )

    rules = model.rules._replace(shapes=SHAPES[:shapes])
    found = track(workers.map(_search_block, (rules, lexicon), blocks()), "Aligning sentences", len(cuts))
    return Beads(*map(np.concatenate, zip(*found, strict=True)))


def _search_block(shared: tuple[Rules, Lexicon], block: _Block) -> Beads:
    (rules, lexicon), (corner, source, target, lessons, band) = shared, block
    scores = np.full((band.size, len(rules.shapes)), -np.inf, np.float32)
    score_beads(source, target, match_words(lexicon, source.ids, source.offsets, lessons), rules, band, scores)
    weigh_beads(source.skips, target.skips, rules, band, scores, np.full((2, band.size, 4), -np.inf))
    chosen = np.empty((len(band.low), 3), np.int64)
    i, j, shape = chosen[: choose_beads(rules.shapes, band, scores, chosen)][::-1].T
    spans = np.column_stack([i - rules.shapes[shape, 0], i, j - rules.shapes[shape, 1], j]) + corner
    return Beads(spans, np.minimum(np.exp(scores[band.base[i] + j, shape]), 1))
