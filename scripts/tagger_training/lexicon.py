"""Ambiguity classes for far more words than a treebank has.

A logistic regression learns from the treebank's words how likely each tag is, given a word's ending and which related
forms exist in simplemma's dictionary and how common wordfreq finds them: "mounted" and "mounts" beside "mount".
"""

from collections import defaultdict
from os.path import commonprefix

import numpy as np
import wordfreq
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax, softmax
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from lexiloom.lang.tags import Tag
from lexiloom.text.perceptron import CHOICES, CLASS, END2, END5, WORD, describe
from lexiloom.text.tagger import Lexicon, key_of

MAX_WORDS = 120_000
MAX_RELATIVES = 30
PENALTY = 0.7
PRIOR_WEIGHT = 3
"""How many sightings in the treebank the regression's estimate is worth."""
MIN_WORDS_WITH_ENDING = 12
SECOND_TAG_SHARES = (0.02, 0.08, 0.25)
THIRD_TAG_SHARE = 0.06
NOUN, PROPN = CHOICES.index(Tag.NOUN), CHOICES.index(Tag.PROPN)


class Vocabulary:
    """The treebank's words and the commonest dictionary words, in lower case, with the evidence for their tags."""

    def __init__(self, language, treebank_words):
        dictionary = DefaultDictionaryFactory().get_dictionary(language)
        frequencies = wordfreq.get_frequency_dict(language)
        if language == "de":  # wordfreq folds ß
            frequencies = frequencies | {
                word.replace("ss", "ß"): frequency for word, frequency in frequencies.items() if "ss" in word
            }
        self._frequencies = frequencies
        self._lemmas = {word: lemmas for word in frequencies if (lemmas := _lemmas_of(word, dictionary))}
        self._relatives = defaultdict(list)
        common = sorted(self._lemmas, key=frequencies.get, reverse=True)
        for word in common:
            for key in [*self._lemmas[word], *(word[:-cut] + "-" for cut in (1, 2, 3) if len(word) - cut > 2)]:
                self._relatives[key].append(word)

        self.words = list(dict.fromkeys([*treebank_words, *common[:MAX_WORDS]]))
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.evidence = self._tabulate(len(treebank_words))

    def _tabulate(self, taught):
        """Return [word, clue], for the clues that one of the first `taught` words has."""
        numbers, columns, values, offsets = {}, [], [], [0]
        for row, word in enumerate(self.words):
            for clue, value in self._clues(word).items():
                if row < taught or clue in numbers:
                    columns.append(numbers.setdefault(clue, len(numbers)))
                    values.append(value)
            offsets.append(len(columns))
        table = csr_array((values, columns, offsets))
        return table[:, np.flatnonzero((table[:taught] != 0).sum(axis=0) > 2)]

    def _clues(self, word):
        word = word.rpartition("-")[2] or word
        frequency, lemmas = self._frequencies.get(word, 1e-8), self._lemmas.get(word, [])
        names = ["", f"zipf {np.log10(frequency):.0f}", f"length {min(len(word), 7)}", f"start {word[:2]}"]
        names += [f"end {word[-length:]}" for length in range(1, min(len(word), 6))]
        names.append(f"case {[lemma.istitle() for lemma in lemmas]}")
        for lemma in lemmas:
            names += [f"lemma {_change(word, lemma)}", f"lemma end {lemma[-2:]} {lemma == word}"]
        clues = dict.fromkeys(names, 1.0)
        keys = {"form": lemmas, "like": [word + "-", word[:-1] + "-"]}
        for kind, family in keys.items():
            for key in family:
                for relative in self._relatives.get(key, [])[:MAX_RELATIVES]:
                    share = self._frequencies[relative] / (self._frequencies[relative] + frequency)
                    change = _change(word, relative)
                    clues[f"{kind} {change}"] = 0.3
                    clues[f"share {change}"] = 1.5 * share**0.5
                    if kind == "form":
                        clues[f"form end {relative[-3:]}"] = 0.3
        return clues

    def count(self, sentences):
        """Return how often each word has each tag: [word, choice]."""
        counts = np.zeros((len(self.words), len(CHOICES)))
        for sentence in sentences:
            for token in sentence:
                if not token.fixed:
                    counts[self.numbers[token.word.lower()], CHOICES.index(token.tag)] += 1
        return counts

    def guess(self, counts):
        """Fit the regression to the words that have counts, and return every word's probabilities."""
        seen = np.flatnonzero(counts.any(axis=1))
        totals = counts[seen].sum(axis=1, keepdims=True)
        evidence, targets = self.evidence[seen], counts[seen] / totals * np.minimum(totals, 9) ** 0.5
        mass = targets.sum(axis=1, keepdims=True)

        def loss(flat):
            weights = flat.reshape(-1, len(CHOICES))
            logs = log_softmax(evidence @ weights, axis=1)
            gradient = evidence.T @ (np.exp(logs) * mass - targets) + PENALTY * weights
            return PENALTY / 2 * np.square(flat).sum() - (targets * logs).sum(), gradient.ravel()

        start = np.zeros(evidence.shape[1] * len(CHOICES))
        fit = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 50, "maxcor": 5})
        return softmax(self.evidence @ fit.x.reshape(-1, len(CHOICES)), axis=1)


def _lemmas_of(word, dictionary):
    return list(dict.fromkeys(filter(None, (dictionary.get(word), dictionary.get(word.capitalize())))))


def _change(word, other):
    stem = len(commonprefix([word, other.lower()]))  # noqa: RUF071 - these are words, not paths
    return f"{word[stem:]}>{other[stem:]}"


def blend(counts, guesses):
    return (counts + PRIOR_WEIGHT * guesses) / (counts.sum(axis=1, keepdims=True) + PRIOR_WEIGHT)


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


def ending_lexicon(words, probabilities):
    """Give each common ending the mean probabilities of the words that have it."""
    endings = describe(words)[: len(words), END5 : END2 + 1]
    rows, columns = np.nonzero(endings)
    keys, groups, sizes = np.unique(key_of(endings[rows, columns]), return_inverse=True, return_counts=True)
    means = csr_array((1 / sizes[groups], (groups, rows)), shape=(len(keys), len(words))) @ probabilities
    common = sizes >= MIN_WORDS_WITH_ENDING
    return Lexicon(keys[common], classes_of(means[common]))


def full_lexicon(words, probabilities):
    """Add to the endings each word whose ending would give it another class."""
    endings, classes = ending_lexicon(words, probabilities), classes_of(probabilities)
    traits = describe(words)[: len(words)]
    endings.classify(traits, END5)
    needed = (traits[:, CLASS] != classes) | np.array(["-" in word for word in words])
    keys, first = np.unique(np.concatenate([key_of(traits[needed, WORD]), endings.keys]), return_index=True)
    return Lexicon(keys, np.concatenate([classes[needed], endings.classes])[first])
