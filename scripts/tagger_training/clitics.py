"""Learning which words have clitics, and listing the common ones.

A log-linear model weighs the ways to part a word, mostly by how common wordfreq finds what would remain.
"""

from collections import Counter, defaultdict
from itertools import groupby, islice
from math import log10

import numpy as np
import regex
from scipy.optimize import minimize
from scipy.sparse import csr_array

from lexiloom.core.arrays import offsets_of
from lexiloom.lang.registry import language_of
from lexiloom.lang.tags import Tag
from lexiloom.text.clitics import cuts_of, guess, options_of, prefix_chains
from lexiloom.text.perceptron import MARKS, WORD, describe
from lexiloom.text.tagger import FOLDER, WordClasses, key_of
from tagger_training.treebank import read_spelt_out
from tagger_training.vocabulary import dictionary_of, word_frequencies

MAX_WORDS = 150_000
PENALTY = 1.0
PRIOR_WEIGHT = 1.0
"""How many sightings in the treebank the model's estimate is worth."""
_FLOOR = 1e-8


class Options:
    """The clues for each way to part a word."""

    def __init__(self, code):
        self.language = language_of(code)
        self.frequencies, self._dictionary = word_frequencies(code), dict(dictionary_of(code).items())
        self._chains = [("".join(chain), chain) for chain in prefix_chains(self.language)]

    def _zipf(self, word):
        return log10(self.frequencies.get(word, _FLOOR) / _FLOOR)

    def clues(self, word, cut, host):
        article, last = self.language.article_prefix, "".join(cut.before[-1:])
        kind = f"{bool(cut.before)} {bool(cut.after)}"
        zipf, definite, lemma = self._zipf(host), self._zipf(article + host), self._dictionary.get(host)
        with_prefixes = sum(self._zipf(before + host) for before, chain in self._chains if len(chain) == 1)
        names = [
            f"before {cut.before}",
            f"after {cut.after} {cut.restores_end}",
            f"length {min(len(host), 6)} {kind}",
            f"start {host[:1]} {last}",
            f"start {host[:2]} {kind}",
            f"end {host[-2:]} {kind}",
            f"listed {lemma is None} {lemma == host} {kind}",
            f"listed {lemma is None} {lemma is not None and lemma[0] == host[0]} {last}",
            f"gain {round(2 * (zipf - self._zipf(word)))} {kind}",
            f"article {round(definite - zipf)} {definite > 0} {kind}",
            f"has article {host.startswith(article)} {last} {bool(cut.after)}",
        ]
        values = {
            "zipf": zipf,
            f"zipf {last} {cut.after}": zipf / 4,
            "definite": definite,
            "prefixed": with_prefixes / 4,
        }
        return dict.fromkeys(names, 1.0) | values


def sightings(sentences, language):
    """Count how the treebank parts each word: by the letters before its host and after it."""
    prefixes, counts = {part for slot in language.attached.before for part in slot.split()}, defaultdict(Counter)
    for text, owners in sentences:
        for match in regex.finditer(r"[\p{L}\p{M}]+", text):
            runs = groupby(range(*match.span()), lambda place, owners=owners: id(owners[place]))
            parts = [
                (MARKS.sub("", text[run[0] : run[-1] + 1]), owners[run[0]].tag) for run in (list(r) for _, r in runs)
            ]
            before = ""
            while len(parts) > 1 and parts[0][0] in prefixes:
                before += parts.pop(0)[0]
            after = parts[-1][0] if len(parts) > 1 and parts[-1][1] == Tag.PRON else ""
            counts[MARKS.sub("", match[0])][before, after] += 1
    return counts


def train_splitter(data, code):
    options = Options(code)
    seen = sightings(read_spelt_out(data, code, "train"), options.language)
    words = [word for word in dict.fromkeys([*seen, *islice(options.frequencies, MAX_WORDS)]) if word.isalpha()]
    choices = {
        word: found for word in words if len(found := options_of(word, options.language, options.frequencies)) > 1
    }
    names, columns, values, sizes, counts = {}, [], [], [], []
    for word, found in choices.items():
        for cut, host in found:
            clues = options.clues(word, cut, host)
            columns += [names.setdefault(name, len(names)) for name in clues]
            values += clues.values()
            sizes.append(len(clues))
            counts.append(seen[word]["".join(cut.before), cut.after] if word in seen else 0)
    evidence, counts = csr_array((values, columns, offsets_of(np.array(sizes)))), np.array(counts)
    offsets = offsets_of(np.array([len(found) for found in choices.values()]))
    taught = offsets[: sum(word in seen for word in choices) + 1]
    weights = _fit(evidence[: taught[-1]], counts[: taught[-1]], taught)
    scores = np.split(counts + PRIOR_WEIGHT * _shares(evidence @ weights, offsets), offsets[1:-1])
    best = {word: found[own.argmax()][0] for (word, found), own in zip(choices.items(), scores, strict=True)}

    numbers = {cut: n for n, cut in enumerate(cuts_of(options.language))}
    listed = {word: numbers[cut] + 1 for word, cut in best.items() if cut != guess(word, options.language)}
    keys, first = np.unique(key_of(describe(list(listed))[: len(listed), WORD]), return_index=True)
    lexicon = WordClasses(keys, np.array(list(listed.values()))[first])
    np.savez_compressed(FOLDER / f"{code}-clitics.npz", lexicon=lexicon.packed())


def _totals(values, offsets):
    return np.add.reduceat(values, offsets[:-1]).repeat(np.diff(offsets))


def _shares(scores, offsets):
    odds = np.exp(scores - np.maximum.reduceat(scores, offsets[:-1]).repeat(np.diff(offsets)))
    return odds / _totals(odds, offsets)


def _fit(evidence, counts, offsets):
    targets = counts / np.maximum(_totals(counts, offsets), 1)

    def loss(weights):
        shares = _shares(evidence @ weights, offsets)
        gradient = evidence.T @ (shares * _totals(targets, offsets) - targets) + PENALTY * weights
        return PENALTY / 2 * weights @ weights - targets @ np.log(shares + 1e-12), gradient

    return minimize(loss, np.zeros(evidence.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
