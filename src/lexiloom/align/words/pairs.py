"""Aligning pairs of segments as they come: with repeats, untranslated copies and overlong ones among them."""

import logging
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from lexiloom.align.links import Links
from lexiloom.align.words.aligner import USUAL_TRAINING, Training, link_blocks, train
from lexiloom.align.words.bitext import Sentence, tokens_of
from lexiloom.align.words.blocks import too_long
from lexiloom.align.words.grids import MAX_LENGTH
from lexiloom.align.words.model import Model
from lexiloom.core.arrays import Bools, Ids, Offsets
from lexiloom.core.index import MIXER, Index, Keys
from lexiloom.core.kernels import kernel
from lexiloom.core.workers import Threads, Workers
from lexiloom.corpus.tokens import Tokens

Alignment = list[tuple[int, int]]

_NAMED_PAIRS = 5


def train_aligner(pairs: Iterable[tuple[Sentence, Sentence]], *, workers: Workers | None = None) -> Model:
    """Learn from pairs of source and target sentences. The model can be saved, and passed to `align_words`."""
    return train_on_evidence(*_sides(pairs), workers or Threads())


def align_words(
    pairs: Iterable[tuple[Sentence, Sentence]], model: Model | None = None, *, workers: Workers | None = None
) -> list[Alignment]:
    """Return for each pair its links, as (source position, target position). Without a model, learn from the pairs."""
    (source, target), workers = _sides(pairs), workers or Threads()
    alignments = []
    for links in sure_links(model or train_on_evidence(source, target, workers), source, target, workers):
        positions = list(zip(links.source.tolist(), links.target.tolist(), strict=True))
        alignments += [positions[first:stop] for first, stop in pairwise(links.offsets.tolist())]
    return alignments


def train_on_evidence(source: Tokens, target: Tokens, workers: Workers, training: Training = USUAL_TRAINING) -> Model:
    """Train on each distinct pair once, and not on those whose sides are the same."""
    return train(source, target, workers, _evidence(source, target), training)


def distinct_translations(source: Keys, target: Keys) -> Bools:
    """Given a hash of each side of some pairs, mark the first of each kind, unless its sides are the same."""
    marks = np.zeros(len(source), np.bool_)
    marks[Index().add_new(source * MIXER + target)[1]] = True
    marks &= source != target
    return marks


def sure_links(model: Model, source: Tokens, target: Tokens, workers: Workers) -> Iterator[Links]:
    """Yield the alignment of every pair, many pairs at a time, and warn of those that are too long."""
    if len(skipped := np.flatnonzero(too_long(source, target)) + 1):
        named = ", ".join(map(str, skipped[:_NAMED_PAIRS])) + (", ..." if len(skipped) > _NAMED_PAIRS else "")
        logging.getLogger("lexiloom").warning(
            f"{len(skipped):,} of {len(source):,} pairs got no links (line {named}): "
            f"split those with more than {MAX_LENGTH:,} tokens on a side into sentences"
        )
    return map(Links.sure, link_blocks(model, source, target, workers))


def _sides(pairs: Iterable[tuple[Sentence, Sentence]]) -> tuple[Tokens, Tokens]:
    pairs = list(pairs)
    return tokens_of(source for source, _ in pairs), tokens_of(target for _, target in pairs)


def _evidence(source: Tokens, target: Tokens) -> Bools:
    left, right = np.empty((2, len(source)), np.int64)
    for text, hashes in ((source, left), (target, right)):
        words = np.fromiter(map(hash, map(str.lower, text.words)), np.int64, len(text.words))
        _fingerprint(words, text.ids, text.offsets, hashes)
    return distinct_translations(left, right)


@kernel
def _fingerprint(words: Keys, ids: Ids, offsets: Offsets, hashes: Keys) -> None:
    for s in range(len(hashes)):
        value = 0
        for token in range(offsets[s], offsets[s + 1]):
            value = (value + words[ids[token]] + 1) * MIXER
            value ^= value >> 29
        hashes[s] = value
