"""Training the tagger of parts of speech."""

from random import Random

import numba
import numpy as np

from lexiloom.core.arrays import numbered, offsets_of
from lexiloom.lang.tags import Tag
from lexiloom.text.perceptron import (
    CHOICES,
    CLASS,
    END5,
    ROWS,
    STAND_INS,
    UNTAGGED,
    WORD,
    describe,
    find_rows,
    new_workspace,
    next_clause,
)
from tagger_training.augment import CONTENT, MessageWriter, roughen
from tagger_training.lexicon import ending_lexicon, with_words
from tagger_training.regression import blend, fit, predict
from tagger_training.vocabulary import lower

# Chosen with benchmarks/tagging.py.
EPOCHS = 8
FOLDS = 4
MESSAGES_PER_SENTENCE = 1.0
MIN_MESSAGES = 4000
UNSEEN_SHARE = 0.3
"""The share of content words that are shown as if the treebank lacked them."""
UNLISTED_SHARE = 0.06
"""The share shown as if the dictionary lacked them too."""
MARGIN = 30
LEVELS = 40
"""Weights are rounded to this many steps either side of 0."""
PRUNED = 1.5
"""Weights of fewer steps are dropped. They are most of the file and little of the accuracy."""
SECOND_TAG_SHARES = (0.02, 0.08, 0.25)
THIRD_TAG_SHARE = 0.06
COMMON = 1e-5
"""A rarer word is listed only if its ending misleads about its two likeliest tags."""
NOUN, PROPN = CHOICES.index(Tag.NOUN), CHOICES.index(Tag.PROPN)


def classes_of(probabilities):
    """Pack each row's likeliest tags into an ambiguity class. Names count as nouns, and have a bit of their own."""
    shares = probabilities.copy()
    is_name = (shares[:, PROPN] > shares[:, NOUN]) & (shares[:, PROPN] > 0.2)
    shares[:, NOUN] += shares[:, PROPN]
    shares[:, PROPN] = 0
    order = np.argsort(-shares, axis=1, kind="stable")[:, :3]
    ranked = np.take_along_axis(shares, order, axis=1)
    level = np.searchsorted(SECOND_TAG_SHARES, ranked[:, 1])
    second = np.where(level > 0, order[:, 1], order[:, 0])
    third = np.where(ranked[:, 2] > THIRD_TAG_SHARE, order[:, 2], order[:, 0])
    return (order[:, 0] + 1 | second << 5 | level << 9 | is_name << 11 | third << 12).astype(np.uint16)


def _gist(classes):
    """Keep the likeliest tag of each class, and the second where it is a serious rival."""
    return classes & np.where(classes & 0x400, 0x5FF, 0x1F)


class Evidence:
    """What is known of words. Each fold of the treebank gets classes learnt from the others, as new text would."""

    def __init__(self, vocabulary, sentences, listed_words):
        self.vocabulary = vocabulary
        size, taught = len(sentences), vocabulary.evidence[: vocabulary.taught]
        folds = [self._count(sentences[size * i // FOLDS : size * (i + 1) // FOLDS]) for i in range(FOLDS)]
        counts = sum(folds) + self._count([listed_words])
        fits = [fit(taught, counts - fold) for fold in folds]
        guesses = [predict(taught, weights) for weights in fits]
        self.seen_classes = np.array([classes_of(blend(counts - f, g)) for f, g in zip(folds, guesses, strict=True)])
        self.unseen_classes = np.array([classes_of(guess) for guess in guesses])
        probabilities = blend(counts, predict(vocabulary.evidence, np.mean(fits, axis=0)))
        self.endings = ending_lexicon(vocabulary.traits, probabilities, classes_of)
        classes, defaults = classes_of(probabilities), self.endings.look_up(vocabulary.traits, END5)
        needed = np.where(vocabulary.frequencies > COMMON, classes != defaults, _gist(classes) != _gist(defaults))
        self.lexicon = with_words(self.endings, vocabulary, classes, needed)

    def _count(self, sentences):
        """Return how often each word has each tag: [word, choice]."""
        counts = np.zeros((self.vocabulary.taught, len(CHOICES)), np.float32)
        for sentence in sentences:
            for token in sentence:
                if not token.fixed:
                    counts[self.vocabulary.numbers[lower(token.word)], CHOICES.index(token.tag)] += 1
        return counts

    def traits(self, words, tags, fixed, folds, random):
        """Return a row of traits for each token, with some of what is known hidden."""
        distinct, ids = numbered(words)
        types = describe(distinct)
        traits = np.concatenate([types[ids], types[-len(STAND_INS) :]])
        listed = np.array([self.vocabulary.numbers.get(lower(word), -1) for word in distinct])[ids]
        listed[listed >= self.vocabulary.taught] = -1
        chance = np.where(np.isin(tags, CONTENT), random.random(len(ids)), 1)
        unseen = chance < UNSEEN_SHARE
        classes = np.where(unseen, self.unseen_classes[folds, listed], self.seen_classes[folds, listed])
        traits[: len(ids), CLASS] = np.where((chance < UNLISTED_SHARE) | (listed < 0) | fixed, 0, classes)
        self.endings.classify(traits, END5)
        traits[np.flatnonzero(unseen), WORD] = 0
        return traits


@numba.njit
def learn(traits, offsets, tags, answers, weights, totals, clock, space):
    """Tag once through, moving the weights wherever the answer does not win by the margin."""
    ids = np.arange(len(tags))
    for segment in range(len(offsets) - 1):
        first, stop, clause = offsets[segment], offsets[segment + 1], 0
        for token in range(first, stop):
            if tags[token] == UNTAGGED:
                find_rows(traits, ids, tags, first, token, stop, clause, space)
                scores = np.zeros(len(CHOICES))
                for row in space.rows:
                    for choice in range(len(CHOICES)):
                        scores[choice] += weights[row, choice]
                tags[token] = CHOICES[scores.argmax()]
                answer = answers[token]
                scores[answer] -= MARGIN
                rival = scores.argmax()
                if rival != answer:
                    for row in space.rows:
                        weights[row, answer] += 1
                        weights[row, rival] -= 1
                        totals[row, answer] += clock + token
                        totals[row, rival] -= clock + token
            clause = next_clause(clause, tags[token])


def train_tags(language, sentences, vocabulary, writer: MessageWriter):
    """Return the lexicon and the weights."""
    random, generator = Random(0), np.random.default_rng(0)
    evidence = Evidence(vocabulary, sentences, writer.listed_words)
    messages = max(MIN_MESSAGES, int(MESSAGES_PER_SENTENCE * len(sentences)))
    weights, totals, clock = np.zeros((ROWS, len(CHOICES))), np.zeros((ROWS, len(CHOICES))), 0
    for _ in range(EPOCHS):
        lessons = [(i * FOLDS // len(sentences), sentence) for i, sentence in enumerate(sentences)]
        lessons += [(random.randrange(FOLDS), writer.write()) for _ in range(messages)]
        random.shuffle(lessons)
        variants = [roughen(sentence, language, random) for _, sentence in lessons]
        lengths = np.array([len(variant) for variant in variants])
        words, gold, _, fixed = zip(*(token for variant in variants for token in variant), strict=True)
        gold, fixed = np.fromiter(gold, np.uint8), np.array(fixed)
        traits = evidence.traits(words, gold, fixed, np.repeat([fold for fold, _ in lessons], lengths), generator)
        tags = np.where(fixed, gold, UNTAGGED).astype(np.uint8)
        learn(
            traits, offsets_of(lengths), tags, np.searchsorted(CHOICES, gold), weights, totals, clock, new_workspace()
        )
        clock += len(words)
    averages = weights - totals / clock
    steps = averages * LEVELS / np.abs(averages).max()
    return evidence.lexicon, np.where(np.abs(steps) < PRUNED, 0, np.round(steps)).astype(np.int8)
