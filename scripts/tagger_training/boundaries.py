"""Learning where words end: in Thai from a treebank and PyThaiNLP's word list, and in Vietnamese from a treebank."""

from importlib.metadata import distribution

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from lexiloom.lang.registry import language_of
from lexiloom.text.boundaries import FEATURES, ROWS, describe_gaps, word_keys
from lexiloom.text.perceptron import describe
from lexiloom.text.syllables import pairs_in
from lexiloom.text.tagger import FOLDER
from lexiloom.text.token_rules import automaton_for
from lexiloom.text.tokeniser import tokenise
from tagger_training.treebank import read_spelt_out

WORD_LISTS = {"th": ("pythainlp", "pythainlp/corpus/words_th.txt")}
PENALTY = 0.5
STEPS_PER_NAT = 8


def _read(data, code):
    sentences = read_spelt_out(data, code, "train")
    return sentences, tokenise("".join(text + "\n" for text, _ in sentences), automaton_for(language_of(code)))


def _are_cuts(sentences, block, gaps):
    """Tell whether a word of the treebank begins at each of some tokens."""
    places = zip(np.searchsorted(block.offsets, gaps, "right") - 1, block.starts[gaps].tolist(), strict=True)
    return np.array([sentences[s][1][start] is not sentences[s][1][start - 1] for s, start in places])


def list_pairs(data, code):
    """List the pairs of syllables that are mostly within a word, and those that are mostly not."""
    sentences, block = _read(data, code)
    _, keys, adjoin = pairs_in(block, describe(block.words))
    keys, kinds = np.unique(keys[adjoin], return_inverse=True)
    votes = np.bincount(kinds, np.where(_are_cuts(sentences, block, np.flatnonzero(adjoin)), -1, 1))
    np.savez_compressed(FOLDER / f"{code}-words.npz", joined=keys[votes > 0], apart=keys[votes < 0])


def train_segmenter(data, code):
    automaton = automaton_for(language_of(code))
    package, path = WORD_LISTS[code]
    words = distribution(package).locate_file(path).read_text("utf-8-sig").splitlines()
    dictionary = word_keys(tokenise("".join(f"{word}\n" for word in words if " " not in word), automaton))

    sentences, block = _read(data, code)
    gaps, rows = describe_gaps(block, dictionary)
    is_cut = _are_cuts(sentences, block, gaps)
    evidence = csr_array((np.ones(rows.size), rows.ravel(), np.arange(len(rows) + 1) * FEATURES), (len(rows), ROWS))

    def loss(weights):
        scores = evidence @ weights
        total = (np.logaddexp(0, scores) - is_cut * scores).sum() + PENALTY / 2 * weights @ weights
        return total, evidence.T @ (expit(scores) - is_cut) + PENALTY * weights

    weights = minimize(loss, np.zeros(ROWS), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    weights = np.round(weights * STEPS_PER_NAT).clip(-127, 127).astype(np.int8)
    np.savez_compressed(FOLDER / f"{code}-words.npz", steps=np.diff(dictionary, prepend=np.int32(0)), weights=weights)
