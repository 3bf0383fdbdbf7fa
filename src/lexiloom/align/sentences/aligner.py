"""Aligning sentences: a first search by lengths and spelling, then others with what the last one taught."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexiloom.align.sentences.anchors import find_anchors
from lexiloom.align.sentences.cognates import find_cognates
from lexiloom.align.sentences.lexicon import lexicon_of, no_lessons, study
from lexiloom.align.sentences.model import SHAPES, first_model, refit
from lexiloom.align.sentences.search import Beads, Reach, guide_through, search
from lexiloom.align.sentences.side import Paragraphs, SentenceSide, read_side
from lexiloom.core.arrays import Floats, Ids, Offsets
from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Threads, Workers
from lexiloom.formats.cleaning import clean
from lexiloom.lang.codes import require, split_languages

SMALL = 3000
"""Under this many sentences the lexicon is thin and time is no object, so passes are thorough and there is one more."""
THOROUGH = Reach(margin=6, leeway=60, shapes=len(SHAPES))
ROUGH = Reach(margin=3, leeway=20, shapes=3)
FINE = Reach(margin=1, leeway=4, shapes=len(SHAPES))
ROUNDS = 4
"""The most searches along anchors, before the last one."""
ASTRAY = 6
"""A search is repeated if it missed this many of the new anchors in a row."""
STUDIED_TOKENS, STUDIED_SHARE = 100_000, 0.05
"""The lexicon is learnt from this many source tokens, spread evenly, or from this share of them if that is more."""
LIKELY, SURE = 0.5, 0.9
"""Likely beads are learnt from, and sure ones guide the last search."""


class Bead(NamedTuple):
    """Sentences that translate each other, by their places in the two lists. One side may be empty."""

    source: tuple[int, ...]
    target: tuple[int, ...]
    confidence: float
    """The probability that exactly these sentences translate each other. It is 0 if a side is empty."""


class Alignment(NamedTuple):
    """`Beads` whose sentences are numbered within their document."""

    documents: Ids
    spans: Offsets
    confidences: Floats


def align_sentences(
    source: Sequence[str], target: Sequence[str], languages: Sequence[str], workers: Workers | None = None
) -> list[Bead]:
    """Align two lists of sentences. Each sentence is in one bead, in order; blank ones are in none."""
    languages = split_languages(languages)
    if len(languages) != 2:
        raise LexiloomError(f"{languages!r} is not two languages: give the code of each side")
    first, second = map(require, languages)
    left, right = ({n: s for n, line in enumerate(lines) if (s := clean(line))} for lines in (source, target))
    rows, columns, beads = tuple(left), tuple(right), []
    matched = []
    if left and right:
        found = find_beads([[list(left.values())]], [[list(right.values())]], (first, second), workers or Threads())
        matched = list(zip(found.spans.tolist(), found.confidences.tolist(), strict=True))
    i = j = 0
    for (i0, i1, j0, j1), confidence in [*matched, ([len(rows)] * 2 + [len(columns)] * 2, 0.0)]:
        beads += [Bead((row,), (), 0.0) for row in rows[i:i0]]
        beads += [Bead((), (column,), 0.0) for column in columns[j:j0]]
        beads.append(Bead(rows[i0:i1], columns[j0:j1], confidence))
        i, j = i1, j1
    return beads[:-1]


def find_beads(
    sources: Sequence[Paragraphs], targets: Sequence[Paragraphs], languages: tuple[str, str], workers: Workers
) -> Alignment:
    """Align each source document with its target, with one lexicon for them all."""
    source, target = read_side(sources, languages[0], workers), read_side(targets, languages[1], workers)
    small = len(source.lengths) < SMALL
    cognates = find_cognates(source, target)
    lessons = no_lessons(source, target)
    lexicon = lexicon_of(source, target, cognates, lessons)
    guide = guide_through(find_anchors(source, target, cognates), source, target)
    model = first_model(source, target, guide)
    for number in range(1, ROUNDS + 1):
        beads = search(source, target, model, lexicon, lessons, guide, THOROUGH if small else ROUGH, workers)
        lessons = study(source, target, _sample(source, beads), workers)
        lexicon = lexicon_of(source, target, cognates, lessons)
        model = refit(model, source, target, beads.spans, lessons.drift)
        guide = guide_through(find_anchors(source, target, cognates + lexicon.confirmed), source, target)
        sure = beads.spans[beads.confidences > SURE]
        path = guide_through(np.concatenate([sure[:, ::2], sure[:, 1::2]]), source, target)
        if number >= (2 if small else 1) and not _astray(path, guide):
            break
    beads = search(source, target, model, lexicon, lessons, path, THOROUGH if small else FINE, workers)
    documents = source.documents[beads.spans[:, 0]]
    corners = np.column_stack([source.starts, target.starts]).repeat(2, axis=1)
    return Alignment(documents, beads.spans - corners[documents], beads.confidences)


def _sample(source: SentenceSide, beads: Beads) -> Offsets:
    spans = beads.spans[beads.confidences > LIKELY]
    share = max(STUDIED_TOKENS / (len(source.stems) + 1), STUDIED_SHARE)
    return np.compress(np.diff(np.floor(np.arange(len(spans) + 1) * share)) > 0, spans, axis=0)


def _astray(path: Offsets, guide: Offsets) -> bool:
    """Is there a stretch of the guide that the path does not come near?"""
    far = np.abs(np.interp(guide.sum(axis=1), path.sum(axis=1), path[:, 0]) - guide[:, 0]) > THOROUGH.margin
    return bool(np.convolve(far, np.ones(ASTRAY)).max() == ASTRAY)
