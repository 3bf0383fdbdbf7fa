"""Far more words than a treebank has, each with the clues to its tags and features.

The clues are a word's ending, and which related forms exist in simplemma's dictionary and how common wordfreq finds
them: "mounted" and "mounts" beside "mount".
"""

import heapq
from collections import Counter
from contextlib import suppress

import numba
import numpy as np
import wordfreq
from scipy.sparse import csr_array
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from lexiloom.core.arrays import offsets_of
from lexiloom.lang.registry import language_of
from lexiloom.text.perceptron import MULTIPLIER, describe
from lexiloom.text.tokeniser import code_points

MAX_WORDS = 120_000
UNLISTED_WORDS = 30_000
"""So many of the commonest words count even if the dictionary lacks them."""
MAX_RELATIVES = 24
RARE = 1e-8
UNATTESTED_SHARE = 0.002
"""A form that wordfreq lacks ranks as if it had this share of its lemma's uses."""
CLUE_BITS = 22
LONGEST_AFFIX = 3


def word_frequencies(code):
    code = language_of(code).wordfreq_code or code
    return wordfreq.get_frequency_dict(code) if code in wordfreq.available_languages() else {}


def dictionary_of(code):
    with suppress(ValueError):
        return DefaultDictionaryFactory().get_dictionary(language_of(code).simplemma_code or code)
    return {}


def lower(word):
    return word.replace("İ", "i").lower()


class Vocabulary:
    """The treebank's words and then the commonest others, in lower case."""

    def __init__(self, language, treebank_words):
        dictionary, frequencies = dictionary_of(language), word_frequencies(language)
        self.words = list(dict.fromkeys([*treebank_words, *_commonest(dictionary, frequencies)]))
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.taught = len(treebank_words)
        self.frequencies = np.array([frequencies.get(word.casefold(), RARE) for word in self.words])
        self.traits = describe(self.words)[: len(self.words)]
        self.evidence = self._tabulate(dictionary)
        """[word, clue], for the clues that several of the treebank's words have."""

    def _tabulate(self, dictionary):
        heads = [word.rpartition("-")[2] or word for word in self.words]
        strings = {}  # the heads, and then their lemmas and parts

        def number(string):
            return strings.setdefault(string, len(strings))

        own = np.array([number(head) for head in heads])
        found = [(dictionary.get(head), dictionary.get(head.capitalize())) for head in heads]
        lemmas = np.array([[number(lower(lemma)) if lemma else -1 for lemma in pair] for pair in found])
        lemmas[lemmas[:, 0] == lemmas[:, 1], 1] = -1
        casing = np.array([bool(small) + 2 * bool(big and big.istitle()) for small, big in found])
        cuts = range(1, LONGEST_AFFIX + 1)
        stems = np.array([[number(head[:-n]) if len(head) - n > 2 else -1 for n in cuts] for head in heads])
        rests = np.array([[strings.get(head[n:], -1) if len(head) - n > 2 else -1 for n in cuts] for head in heads])
        text = code_points("".join(strings)), offsets_of(np.array([len(string) for string in strings]))
        frequencies = np.full(len(strings), RARE)
        np.maximum.at(frequencies, own, self.frequencies * ["-" not in word for word in self.words])
        families = [_families(keys, own, frequencies) for keys in (lemmas, stems, rests)]
        offsets, clues, values = _clues(text, own, lemmas, casing, stems, rests, frequencies, *families)
        useful = np.bincount(clues[: offsets[self.taught]], minlength=1 << CLUE_BITS) > 2
        kept = useful[clues]
        columns = (np.cumsum(useful, dtype=np.int32) - 1)[clues[kept]]
        return csr_array((values[kept], columns, offsets_of(kept)[offsets].astype(np.int32)))


def _commonest(dictionary, frequencies):
    """Return the commonest words. wordfreq folds ß and ς, so their spelling is the dictionary's."""
    ranks, uses = {}, Counter()
    for form, lemma in dictionary.items():
        if frequency := frequencies.get(form.casefold()):
            ranks[lower(form)] = frequency
            uses[lemma] += frequency
    listed = {word.casefold() for word in ranks}
    ranks |= {w: f for w, f in list(frequencies.items())[:UNLISTED_WORDS] if w not in listed and not w[0].isdigit()}
    if len(ranks) < MAX_WORDS:
        for form, lemma in dictionary.items():
            if lemma in uses:
                ranks.setdefault(lower(form), min(RARE, UNATTESTED_SHARE * RARE * uses[lemma] ** 0.1))
    return heapq.nlargest(MAX_WORDS, (word for word in ranks if "\n" not in word), key=ranks.get)


def _families(keys, own, frequencies):
    """Group the strings `own` by each of their `keys`, the commonest first. Return offsets and members."""
    rows, columns = np.nonzero(keys >= 0)
    keys, members = np.divmod(np.unique(keys[rows, columns] * len(frequencies) + own[rows]), len(frequencies))
    order = np.lexsort((-frequencies[members], keys))
    return offsets_of(np.bincount(keys, minlength=len(frequencies))), members[order]


@numba.njit(cache=True)
def _hash(seed, letters):
    for letter in letters:
        seed = (seed ^ (seed >> 31) ^ letter) * MULTIPLIER
    return seed * MULTIPLIER + 1


@numba.njit(cache=True)
def _change(word, other):
    stem = 0
    while stem < min(len(word), len(other)) and word[stem] == other[stem]:
        stem += 1
    return _hash(_hash(1, word[stem:]), other[stem:])


@numba.njit(cache=True)
def _clues(text, own, lemmas, casing, stems, rests, frequencies, by_lemma, by_stem, by_rest):
    """Return the rows of a sparse matrix of hashed clues."""
    letters, bounds = text
    offsets, clues, values = np.zeros(len(own) + 1, np.int64), [np.int32(0)][:0], [np.float32(0)][:0]

    def spell(string):
        return letters[bounds[string] : bounds[string + 1]]

    def add(kind, key, value):
        clues.append(np.int32(((key * 64 + kind) * MULTIPLIER >> 40) & ((1 << CLUE_BITS) - 1)))
        values.append(np.float32(value))

    def relatives(family, key):
        first = family[0][key]
        return family[1][first : min(family[0][key + 1], first + MAX_RELATIVES) if key >= 0 else 0]

    for row, string in enumerate(own):
        word, frequency = spell(string), frequencies[string]
        add(0, 0, 1)
        add(1, round(np.log10(frequency)), 1)
        add(2, min(len(word), 7), 1)
        add(3, casing[row], 1)
        for length in range(1, min(len(word), 6)):
            add(4, _hash(0, word[-length:]), 1)
        for length in range(1, min(len(word), 4)):
            add(5, _hash(0, word[:length]), 1 if length == 2 else 0.5)
        for lemma in lemmas[row]:
            if lemma >= 0:
                change = _change(word, spell(lemma))
                add(6, change, 1)
                add(7, _hash(int(lemma == string), spell(lemma)[-2:]), 1)
                add(8, _hash(change, spell(lemma)[-3:]), 1)
                add(9, _hash(0, spell(lemma)[-1:]), 1)
                add(10, int(lemma == string), 1)
                add(11, lemma, 1)
                for relative in relatives(by_lemma, lemma):
                    change = _change(word, spell(relative))
                    add(12, change, 0.3)
                    add(13, change, 1.5 * (frequencies[relative] / (frequencies[relative] + frequency)) ** 0.5)
                    add(14, _hash(0, spell(relative)[-3:]), 0.3)
        for stem in (string, stems[row, 0]):
            for relative in relatives(by_stem, stem):
                change = _change(word, spell(relative))
                add(15, change, 0.3)
                add(13, change, (frequencies[relative] / (frequencies[relative] + frequency)) ** 0.5)
        for relative in relatives(by_rest, string):
            prefix = _hash(0, spell(relative)[: -len(word)])
            add(16, prefix, 0.3)
            add(17, prefix, 1.5 * (frequencies[relative] / (frequencies[relative] + frequency)) ** 0.5)
        for length in np.flatnonzero(rests[row] >= 0):
            add(18, _hash(0, word[: length + 1]), 0.5)
        offsets[row + 1] = len(clues)
    return offsets, np.array(clues), np.array(values)
