"""Scores for whole pairs of sentences, by which a corpus can be filtered."""

import math
from typing import NamedTuple

import numpy as np

from lexiloom.align.words.aligner import Linker
from lexiloom.align.words.blocks import BitextBlock, Blocks
from lexiloom.align.words.hmm import Jumps, forward_backward
from lexiloom.align.words.model import Model
from lexiloom.core.arrays import Array
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens


class Likelihood(NamedTuple):
    """Of one side of each pair, given the other side. A pair that cannot be aligned has minus infinity."""

    log_probability: Array
    lengths: Array
    expected_lengths: Array

    def cost_per_token(self) -> Array:
        """eflomal's score: lower is better."""
        costs: Array = -self.log_probability / np.maximum(self.lengths, 1)
        return costs

    def with_length(self) -> Array:
        """fast_align's score, which includes a Poisson model of the length: higher is better."""
        log_factorials = np.array([math.lgamma(length + 1) for length in self.lengths.tolist()])
        log_poisson = self.lengths * np.log(self.expected_lengths) - self.expected_lengths - log_factorials
        scores: Array = self.log_probability + log_poisson
        return scores


def likelihoods(
    model: Model, source: Tokens, target: Tokens, workers: Workers, ordered: bool = True
) -> tuple[Likelihood, Likelihood]:
    """Score each target given its source, and each source given its target: unless `ordered`, by IBM model 1."""
    linker = Linker.for_texts(model, source, target, workers)
    if not ordered:
        linker = linker._replace(scorer=linker.scorer._replace(jumps=(Jumps.flat(), Jumps.flat())))
    counts = model.source.frequencies, model.target.frequencies
    sizes = [max(side.sum(dtype=float), 1) for side in counts]
    unigrams = [  # a word that the model lacks counts as seen once
        np.log(np.pad(np.maximum(side, 1), (0, len(words) - len(side)), constant_values=1) / size)
        for side, words, size in zip(counts, linker.scorer[:2], sizes, strict=True)
    ]
    blocks = workers.map(_score_block, (linker, unigrams), Blocks(source, target, None).every())
    of_source, of_target = np.concatenate([np.empty((2, 0)), *blocks], axis=1)
    n, m, ratio = np.diff(source.offsets), np.diff(target.offsets), sizes[1] / sizes[0]
    return Likelihood(of_target, m, 0.05 + n * ratio), Likelihood(of_source, n, 0.05 + m / ratio)


def _score_block(task: tuple[Linker, list[Array]], block: BitextBlock) -> Array:
    """A score is a probability over that of chance, so the words' own frequencies turn it back into a probability."""
    (scorer, places, _), unigrams = task
    sides = block.sides(*places)
    *words, grid = scorer.score(*sides)
    sums = np.full((2, len(block.wanted)), -np.inf)
    for k, rows in enumerate((grid, grid.transposed())):
        logs = unigrams[k].take(sides[k].ids) - np.log(forward_backward(rows, words[k], scorer.jumps[k]), dtype=float)
        # Likeness of spelling comes on top of the table, and may take a short pair beyond certainty.
        sums[k, block.wanted] = np.minimum(np.add.reduceat(logs, sides[k].offsets[:-1]), 0)
    return sums
