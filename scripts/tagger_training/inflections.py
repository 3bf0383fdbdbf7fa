"""Training the tagger of case, number and gender.

A regression estimates how likely each reading of each word is. Words with like estimates make a class, by k-means.
"""

from collections import Counter
from functools import cache
from random import Random

import numba
import numpy as np
from scipy.sparse import csr_array

from lexiloom.core.arrays import numbered, offsets_of
from lexiloom.lang.features import CASE, FIELDS, Case, parse_features
from lexiloom.lang.tags import Tag
from lexiloom.text.inflection_tagger import (
    CONTEXT_ROWS,
    FIRST_COLUMNS,
    GROUP_OF_TAG,
    GROUPS,
    PAIR_ROWS,
    READINGS,
    TaggedWords,
    Weights,
    best_path,
    column_of,
    fill_lattice,
    find_context,
    new_lattice,
    pair_rows,
    verbs_around,
)
from lexiloom.text.perceptron import END5, WORD, describe
from lexiloom.text.tagger import Inflections
from tagger_training.augment import noun_phrases, roughen
from tagger_training.lexicon import ending_lexicon, with_words
from tagger_training.regression import blend, fit, predict
from tagger_training.vocabulary import lower

# Chosen with benchmarks/tagging.py.
EPOCHS = 8
FOLDS = 4
CLASSES = 1024
CLUSTERED_WORDS = 25_000
MIN_READING_COUNT = 2
MIN_READING_SHARE = 0.004
UNSEEN_SHARE = 0.3
NAT = 24
"""The score of one unit of log probability."""
STEP = 1.0
MARGIN = 30
TOLERANCE = 0.06
"""A common word is listed if its own class fits it better than its ending's by this squared distance."""

_parse = cache(parse_features)
_FIELDS = len(FIELDS)


class Readings:
    """The labels of the regression: each group with each of its readings, and last the words without features."""

    def __init__(self, sentences):
        counts = Counter(self._label(token) for s in sentences for token in s if GROUP_OF_TAG[token.tag] >= 0)
        self.labels = sorted(label for label, count in counts.items() if count >= MIN_READING_COUNT)
        self._numbers = {label: number for number, label in enumerate(self.labels)}
        self.groups, self.bits = np.array(self.labels).T

    @staticmethod
    def _label(token):
        return int(GROUP_OF_TAG[token.tag]), _parse(token.features)

    def count(self, sentences, vocabulary):
        counts = np.zeros((vocabulary.taught, len(self.labels)), np.float32)
        for token in (token for sentence in sentences for token in sentence if not token.fixed):
            if (number := self._numbers.get(self._label(token))) is not None:
                counts[vocabulary.numbers[lower(token.word)], number] += 1
        return counts

    def parts(self):
        """Return [label, part]: the group, each value, and the case with the number."""
        values = [self.groups, *(field.of(self.bits) for field in FIELDS), self.bits & 0x7F]
        return np.hstack([column[:, None] == np.unique(column) for column in values])

    def shortlists(self, probabilities):
        """Return the likeliest readings of each class in each group, and their scores."""
        readings = np.zeros((len(probabilities), len(GROUPS), READINGS), np.uint16)
        priors = np.ones(readings.shape, np.int16)
        priors[:, :, 0] = 0
        for group in np.unique(self.groups):
            shares = probabilities[:, self.groups == group] + 1e-12
            order = np.argsort(-shares, axis=1, kind="stable")[:, :READINGS]
            shares = np.take_along_axis(shares, order, axis=1) / shares.max(axis=1, keepdims=True)
            kept = shares > MIN_READING_SHARE
            readings[:, group, : order.shape[1]] = self.bits[self.groups == group][order] * kept
            priors[:, group, : order.shape[1]] = np.where(kept, np.round(4 * np.log(shares)) * NAT // 4, 1)
        return readings, priors


class Clusters:
    """Classes of words whose probabilities are close by Hellinger's distance. Class 0 is for unknown words."""

    def __init__(self, probabilities, taught, random):
        others = random.choice(len(probabilities), CLUSTERED_WORDS)
        sample = probabilities[np.concatenate([np.arange(taught), others])]
        size = min(CLASSES, 8 * probabilities.shape[1])
        self.means = sample[random.choice(len(sample), size)]
        for _ in range(5):
            nearest = self.nearest(sample)
            members = csr_array(
                (np.ones(len(sample), np.float32), (nearest, np.arange(len(sample)))), (size, len(sample))
            )
            sizes = members.sum(axis=1)[:, None]
            misfits = sample[np.argsort(-self.distances(sample, nearest))[:size]]  # they start the empty classes anew
            self.means = np.where(sizes > 0, members @ sample / np.maximum(sizes, 1), misfits)
            self.means[0] = probabilities.mean(axis=0)

    def nearest(self, probabilities):
        roots, pieces = np.sqrt(self.means).T, np.array_split(probabilities, len(probabilities) // 4096 + 1)
        return np.concatenate([(np.sqrt(piece) @ roots).argmax(axis=1) for piece in pieces]).astype(np.uint16)

    def distances(self, probabilities, classes):
        return 2 - 2 * np.sqrt(probabilities * self.means[classes]).sum(axis=1)


@numba.njit
def _nudge(weights, totals, place, amount, clock):
    weights[place] += amount
    totals[place] += amount * clock


@numba.njit
def learn(words, offsets, answers, weights, totals, lattice, clock):
    """Tag once through with a handicap on the answers, and move the weights from what is chosen towards them."""
    chosen = answers.copy()
    for segment in range(len(offsets) - 1):
        first, stop, now = offsets[segment], offsets[segment + 1], clock + segment
        steps = fill_lattice(words, first, stop, weights, lattice)
        reachable = np.zeros(steps, np.bool_)
        for step in range(steps):
            for i in range(lattice.sizes[step]):
                if lattice.readings[step, i] == answers[lattice.tokens[step]]:
                    lattice.scores[step, i] -= MARGIN
                    reachable[step] = True
        best_path(lattice, steps, weights.pairs, chosen)
        earliest, latest = verbs_around(words.tags, first, stop)
        for step in range(steps):
            token, before = lattice.tokens[step], lattice.tokens[max(step - 1, 0)]
            if not reachable[step]:
                continue
            find_context(words, first, token, stop, (earliest < token) + 2 * (latest > token), lattice.rows)
            for path, amount in ((answers, STEP), (chosen, -STEP)):
                for row in lattice.rows[: len(lattice.rows) * (chosen[token] != answers[token])]:
                    for field in range(_FIELDS):
                        _nudge(weights.context[row], totals[0][row], column_of(path[token], field), amount, now)
                if step and reachable[step - 1]:
                    for row in pair_rows(lattice.relations[step], np.int64(path[before]), np.int64(path[token])):
                        _nudge(weights.pairs, totals[1], row, 2 * amount, now)


def labels_of(sentence):
    """Yield the noun phrases that could stand alone, as labels and headings do."""
    for phrase in noun_phrases([sentence]):
        if CASE.of(_parse(next(token for token in phrase if token.tag == Tag.NOUN).features)) == Case.NOM:
            yield phrase


def train_inflections(language, sentences, vocabulary):
    random, generator = Random(0), np.random.default_rng(0)
    readings = Readings(sentences)
    if not readings.bits.any():
        return None
    size, taught = len(sentences), vocabulary.evidence[: vocabulary.taught]
    folds = [readings.count(sentences[size * i // FOLDS : size * (i + 1) // FOLDS], vocabulary) for i in range(FOLDS)]
    counts = sum(folds)
    fits = [fit(taught, counts - fold, readings.parts()) for fold in folds]
    probabilities = blend(counts, predict(vocabulary.evidence, np.mean(fits, axis=0)))
    clusters = Clusters(probabilities, vocabulary.taught, generator)
    guesses = [predict(taught, weights) for weights in fits]
    seen = np.array([clusters.nearest(blend(counts - f, g)) for f, g in zip(folds, guesses, strict=True)])
    unseen = np.array([clusters.nearest(guess) for guess in guesses])

    context, pairs = np.zeros((CONTEXT_ROWS, FIRST_COLUMNS[-1])), np.zeros(PAIR_ROWS)
    weights = Weights(*readings.shortlists(clusters.means), context, pairs)
    totals, clock = (context.copy(), pairs.copy()), 0
    lessons = [(i * FOLDS // size, part) for i, s in enumerate(sentences) for part in (s, *labels_of(s))]
    for _ in range(EPOCHS):
        random.shuffle(lessons)
        variants = [roughen(sentence, language, random) for _, sentence in lessons]
        offsets = offsets_of(np.array([len(variant) for variant in variants]))
        spellings, tags, columns, _ = zip(*(token for variant in variants for token in variant), strict=True)
        distinct, ids = numbered(spellings)
        listed = np.array([vocabulary.numbers.get(lower(word), 0) for word in distinct])[ids] % vocabulary.taught
        tags, fold = np.fromiter(tags, np.uint8), np.repeat([fold for fold, _ in lessons], np.diff(offsets))
        hidden = (generator.random(len(ids)) < UNSEEN_SHARE) & np.isin(GROUP_OF_TAG[tags], (0, 1))
        traits = describe(distinct)[ids]
        traits[hidden, WORD] = 0
        classes = np.where(hidden, unseen[fold, listed], seen[fold, listed]).astype(np.int32)
        words = TaggedWords(traits, classes, np.arange(len(ids), dtype=np.int32), tags)
        answers = np.fromiter(map(_parse, columns), np.uint16)
        learn(words, offsets, answers, weights, totals, new_lattice(offsets, np.float64), clock)
        clock += len(lessons)
    context, pairs = (_rounded(last - total / clock) for last, total in zip((context, pairs), totals, strict=True))
    return Inflections(_lexicon(vocabulary, probabilities, clusters), weights._replace(context=context, pairs=pairs))


def _rounded(weights):
    return np.where(np.abs(weights) < 1.5, 0, np.round(weights)).clip(-127, 127).astype(np.int8)


def _lexicon(vocabulary, probabilities, clusters):
    endings = ending_lexicon(vocabulary.traits, probabilities, clusters.nearest)
    classes, defaults = clusters.nearest(probabilities), endings.look_up(vocabulary.traits, END5)
    gain = clusters.distances(probabilities, defaults) - clusters.distances(probabilities, classes)
    rarity = np.clip(-np.log10(vocabulary.frequencies) - 4, 1, None)
    return with_words(endings, vocabulary, classes, gain > TOLERANCE * rarity)
