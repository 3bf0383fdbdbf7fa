"""Training a word aligner, and linking words with it.

Each pass runs both directions, and counts a pair of words by how far they agree (Liang, Taskar and Klein 2006).
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.align.words.blocks import BitextBlock, Blocks
from lexiloom.align.words.classifier import Network, candidates, classify, habits, shipped_network
from lexiloom.align.words.grids import select
from lexiloom.align.words.hmm import count_jumps
from lexiloom.align.words.model import JUMPS_SHAPE, Model
from lexiloom.align.words.priors import Priors
from lexiloom.align.words.scoring import Scorer, profile
from lexiloom.align.words.tables import PairCounter, WordPairs
from lexiloom.align.words.vocabulary import Vocabulary, fold
from lexiloom.core.arrays import Array, Bools, Floats, Ids, Offsets, offsets_of
from lexiloom.core.progress import track
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens

SAMPLE_BLOCKS = 64
"""From this size on (about 20,000 segments), the early passes read a sample that is spread over the whole corpus.

The last pass reads every segment. A word that is new to it starts with a high score for every partner, so it is
linked by elimination, and rare terms come out as well as with seven whole passes.
"""
LEAST_COUNT = 0.025
"""A link that the directions agree on less is not counted, which keeps the table small."""
LEAST_WEIGHT = 0.1
"""Weaker links are left out."""

Places = tuple[Ids, Ids]
"""Where a model's vocabularies have each word of a source and of a target text."""


class Training(NamedTuple):
    unordered_passes: int = 4
    ordered_passes: int = 3
    priors: Priors = Priors.of([])

    @property
    def passes(self) -> int:
        return self.unordered_passes + self.ordered_passes

    def lasting(self, passes: int) -> "Training":
        """Share out another number of passes in the same proportion."""
        ordered = round(passes * self.ordered_passes / self.passes)
        return self._replace(unordered_passes=passes - ordered, ordered_passes=ordered)


USUAL_TRAINING = Training()


def train(
    source: Tokens, target: Tokens, workers: Workers, usable: Bools | None = None, training: Training = USUAL_TRAINING
) -> Model:
    """Learn from the segments that are `usable`: by default, all."""
    return _train(source, target, Blocks(source, target, usable), workers, training)[0]


def align_blocks(source: Tokens, target: Tokens, workers: Workers, usable: Bools | None = None) -> Iterator[Links]:
    """Learn from the segments that are `usable`, and yield their links, many segments at a time."""
    blocks = Blocks(source, target, usable)
    return _link_blocks(Linker.of(*_train(source, target, blocks, workers, USUAL_TRAINING), workers), blocks, workers)


def link_blocks(model: Model, source: Tokens, target: Tokens, workers: Workers) -> Iterator[Links]:
    """Yield the links of all segments, many segments at a time. The model need not know their words."""
    return _link_blocks(Linker.for_texts(model, source, target, workers), Blocks(source, target, None), workers)


def _train(
    source: Tokens, target: Tokens, blocks: Blocks, workers: Workers, training: Training
) -> tuple[Model, Places]:
    unordered, passes, priors = training.unordered_passes, training.passes, training.priors
    step = len(blocks) // SAMPLE_BLOCKS + 1
    left = _collect(source.words, blocks.count(0), blocks.count(0, step), priors.source, priors.counts, workers)
    right = _collect(target.words, blocks.count(1), blocks.count(1, step), priors.target, priors.counts, workers)
    places, profiles = (left.places, right.places), (profile(left.whole), profile(right.whole))
    known = WordPairs(left.prior_places, right.prior_places, priors.counts)
    model = Model(left.sampled, right.sampled, PairCounter(known).pairs(), np.zeros(JUMPS_SHAPE, np.float32))
    for number in track(range(passes), "Learning to align words", passes):
        last = number + 1 == passes
        scorer = Scorer.of(model, *profiles, workers, ordered=number >= unordered)
        task = _Counting(scorer, places, number + 1 >= unordered)
        counter, jumps = PairCounter(known), np.zeros(JUMPS_SHAPE)
        # A sample is counted in less time than it takes to send the table to other machines.
        counters, read = (workers, blocks.every()) if last or step == 1 else (workers.here, blocks.every(step))
        for pairs, block_jumps in counters.map(_count, task, read):
            counter.add(pairs)
            jumps += block_jumps
        vocabularies = (left.whole, right.whole) if last else (left.sampled, right.sampled)
        model = Model(*vocabularies, counter.pairs(), jumps.astype(np.float32))
    return model, places


class _Words(NamedTuple):
    """One language of a corpus and its priors."""

    whole: Vocabulary
    sampled: Vocabulary
    """The same words, with the frequencies of the sample."""
    places: Ids
    prior_places: Ids


def _collect(
    written: list[str], counts: Offsets, sample: Offsets, prior: list[str], prior_counts: Floats, workers: Workers
) -> _Words:
    """Make the vocabulary of the words that have a count. A prior's links count as occurrences too."""
    seen = np.flatnonzero(counts)
    words, found = fold(chain(map(written.__getitem__, seen.tolist()), prior))
    frequencies, sampled = (
        np.bincount(found, np.append(part[seen], prior_counts)).astype(np.float32) for part in (counts, sample)
    )
    places = np.zeros(len(counts), np.int32)
    places[seen] = found[: len(seen)]
    whole = Vocabulary.of(words, frequencies, workers)
    return _Words(whole, replace(whole, frequencies=sampled), places, found[len(seen) :])


class _Counting(NamedTuple):
    scorer: Scorer
    places: Places
    learns_order: bool


def _count(task: _Counting, block: BitextBlock) -> tuple[WordPairs, Array]:
    source, target = block.sides(*task.places)
    source_words, target_words, scores = task.scorer.score(source, target)
    forward, backward = task.scorer.infer(source_words, target_words, scores)
    cells = select(forward, backward, 2 * LEAST_COUNT)
    jumps = np.zeros(JUMPS_SHAPE)
    if task.learns_order:
        jumps[0] = count_jumps(forward, source_words, cells.source, cells.target, cells.forward)
        jumps[1] = count_jumps(backward, target_words, cells.target, cells.source, cells.backward)
    counts = np.sqrt(cells.forward * cells.backward)
    if task.scorer.ordered:  # the directions are now sure enough to be held to closer agreement
        counts *= np.sqrt(counts)
    kept = np.flatnonzero(counts > LEAST_COUNT)
    pairs = WordPairs(
        source.ids.take(cells.source.take(kept)), target.ids.take(cells.target.take(kept)), counts.take(kept)
    )
    return pairs, jumps


class Linker(NamedTuple):
    """A model made ready for a pair of texts."""

    scorer: Scorer
    places: Places
    habits: tuple[Floats, Floats]

    @classmethod
    def of(cls, model: Model, places: Places, workers: Workers) -> "Linker":
        scorer = Scorer.of(model, profile(model.source), profile(model.target), workers)
        source = habits(model.source, scorer.source, scorer.jumps[0])
        return cls(scorer, places, (source, habits(model.target, scorer.target, scorer.jumps[1])))

    @classmethod
    def for_texts(cls, model: Model, source: Tokens, target: Tokens, workers: Workers) -> "Linker":
        left, source_places = model.source.including(source.words, workers)
        right, target_places = model.target.including(target.words, workers)
        return cls.of(replace(model, source=left, target=right), (source_places, target_places), workers)


def _link_blocks(linker: Linker, blocks: Blocks, workers: Workers) -> Iterator[Links]:
    return track(workers.map(_link, (linker, shipped_network()), blocks.every()), "Aligning words", len(blocks))


def _link(task: tuple[Linker, Network], block: BitextBlock) -> Links:
    linker, network = task
    source, target = block.sides(*linker.places)
    found = candidates(linker.scorer, linker.habits, source, target)
    weights = classify(network, found)
    kept = np.flatnonzero(weights >= LEAST_WEIGHT)
    sizes = np.zeros(len(block.wanted), np.int64)
    sizes[block.wanted] = wanted_sizes = np.diff(np.searchsorted(kept, found.cells.offsets))
    rows = found.cells.source.take(kept) - source.offsets[:-1].repeat(wanted_sizes)
    columns = found.cells.target.take(kept) - target.offsets[:-1].repeat(wanted_sizes)
    return Links(offsets_of(sizes), rows.astype(np.uint16), columns.astype(np.uint16), weights.take(kept))
