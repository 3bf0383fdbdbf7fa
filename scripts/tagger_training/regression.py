"""Multinomial logistic regression from a word's clues to its labels, fitted by AdaGrad (Duchi et al. 2011)."""

import numba
import numpy as np
from scipy.special import softmax

EPOCHS = 10
RATE = 0.12
DROPOUT = 0.25
PRIOR_WEIGHT = 3
"""How many sightings in the treebank the regression's estimate is worth."""


def fit(evidence, counts, parts=None):
    """Return weights [clue, label], given counts [word, label]. Labels share the weights of their `parts`."""
    parts = np.eye(counts.shape[1]) if parts is None else np.hstack([np.eye(counts.shape[1]), parts])
    totals = counts.sum(axis=1, keepdims=True)
    targets = (counts / np.maximum(totals, 1) * np.minimum(totals, 9) ** 0.5).astype(np.float32)
    weights = np.zeros((evidence.shape[1], parts.shape[1]), np.float32)
    rows = evidence.indptr, evidence.indices, evidence.data
    _descend(*rows, np.flatnonzero(totals), targets, np.argwhere(parts), weights)
    return weights @ parts.T.astype(np.float32)


def predict(evidence, weights):
    return softmax(evidence @ weights, axis=1)


def blend(counts, guesses):
    """Mix what the treebank says of the first words with the estimates for all."""
    mixed = guesses.copy()
    mixed[: len(counts)] *= PRIOR_WEIGHT
    mixed[: len(counts)] += counts
    return mixed / mixed.sum(axis=1, keepdims=True)


@numba.njit(cache=True, fastmath=True)
def _descend(offsets, clues, values, seen, targets, parts, weights):
    np.random.seed(0)
    squares = np.full(len(weights), 0.3, np.float32)  # one for each clue
    sums, scores = np.empty(weights.shape[1], np.float32), np.empty(targets.shape[1], np.float32)
    for _ in range(EPOCHS):
        for word in np.random.permutation(seen):
            places = np.arange(offsets[word], offsets[word + 1])
            places = places[np.random.random(len(places)) > DROPOUT]
            sums[:] = scores[:] = 0
            for place in places:
                row, value = weights[clues[place]], values[place] / np.float32(1 - DROPOUT)
                for column in range(len(sums)):
                    sums[column] += row[column] * value
            for label, column in parts:
                scores[label] += sums[column]
            shares = np.exp(scores - scores.max())
            errors = shares * (targets[word].sum() / shares.sum()) - targets[word]
            sums[:] = 0
            for label, column in parts:
                sums[column] += errors[label]
            size = np.square(errors).sum()
            for place in places:
                squares[clues[place]] += size * values[place] ** 2
                row, step = weights[clues[place]], np.float32(2 * RATE * values[place] / squares[clues[place]] ** 0.5)
                for column in range(len(sums)):
                    row[column] -= step * sums[column]
