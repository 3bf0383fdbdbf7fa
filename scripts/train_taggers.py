"""Train the taggers in src/lexiloom/data/taggers from the treebanks in DATA/ud."""

import argparse
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random

import numba
import numpy as np
from tagger_training.augment import CONTENT, MessageWriter, foreign_as_names, roughen
from tagger_training.lexicon import Vocabulary, blend, classes_of, ending_lexicon, full_lexicon
from tagger_training.treebank import read_part

from lexiloom.core.arrays import offsets_of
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
from lexiloom.text.tagger import TAGGED_LANGUAGES, Tagger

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


class Evidence:
    """What is known of words. Each fold of the treebank gets classes learnt from the others, as new text would."""

    def __init__(self, language, sentences):
        words = list(dict.fromkeys(token.word.lower() for s in sentences for token in s if not token.fixed))
        self.vocabulary = vocabulary = Vocabulary(language, words)
        size = len(sentences)
        folds = [vocabulary.count(sentences[size * i // FOLDS : size * (i + 1) // FOLDS]) for i in range(FOLDS)]
        counts = sum(folds)
        guesses = [vocabulary.guess(counts - fold) for fold in folds]
        self.seen_classes = np.array([classes_of(blend(counts - f, g)) for f, g in zip(folds, guesses, strict=True)])
        self.unseen_classes = np.array([classes_of(guess) for guess in guesses])
        probabilities = blend(counts, np.mean(guesses, axis=0))
        self.endings = ending_lexicon(vocabulary.words, probabilities)
        self.lexicon = full_lexicon(vocabulary.words, probabilities)

    def traits(self, tokens, folds, random):
        """Return a row of traits for each token, with some of what is known hidden."""
        numbers = defaultdict(count().__next__)
        ids = np.array([numbers[token.word] for token in tokens])
        types = describe(list(numbers))
        traits = np.concatenate([types[ids], types[-len(STAND_INS) :]])
        listed = np.array([self.vocabulary.numbers.get(word.lower(), -1) for word in numbers])[ids]
        fixed = np.array([token.fixed for token in tokens])
        chance = np.where([token.tag in CONTENT for token in tokens], random.random(len(tokens)), 1)
        unseen = chance < UNSEEN_SHARE
        classes = np.where(unseen, self.unseen_classes[folds, listed], self.seen_classes[folds, listed])
        traits[: len(tokens), CLASS] = np.where((chance < UNLISTED_SHARE) | (listed < 0) | fixed, 0, classes)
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


def train(language, sentences, evidence):
    random, generator = Random(0), np.random.default_rng(0)
    writer = MessageWriter(language, sentences, random)
    messages = max(MIN_MESSAGES, int(MESSAGES_PER_SENTENCE * len(sentences)))
    weights, totals, clock = np.zeros((ROWS, len(CHOICES))), np.zeros((ROWS, len(CHOICES))), 0
    for _ in range(EPOCHS):
        lessons = [(i * FOLDS // len(sentences), sentence) for i, sentence in enumerate(sentences)]
        lessons += [(random.randrange(FOLDS), writer.write()) for _ in range(messages)]
        random.shuffle(lessons)
        variants = [roughen(sentence, language, random) for _, sentence in lessons]
        lengths = np.array([len(variant) for variant in variants])
        tokens = [token for variant in variants for token in variant]
        traits = evidence.traits(tokens, np.repeat([fold for fold, _ in lessons], lengths), generator)
        tags = np.array([token.tag if token.fixed else UNTAGGED for token in tokens], np.uint8)
        answers = np.searchsorted(CHOICES, np.array([token.tag for token in tokens], np.uint8))
        learn(traits, offsets_of(lengths), tags, answers, weights, totals, clock, new_workspace())
        clock += len(tokens)
    averages = weights - totals / clock
    return Tagger(evidence.lexicon, np.round(averages * LEVELS / np.abs(averages).max()).astype(np.int8))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("languages", nargs="*", default=TAGGED_LANGUAGES)
    arguments = parser.parse_args()
    for language in arguments.languages:
        sentences = foreign_as_names(tokens for _, tokens in read_part(arguments.data, language, "train"))
        train(language, sentences, Evidence(language, sentences)).save(language)
        print(f"{language}: {len(sentences)} sentences")


if __name__ == "__main__":
    main()
