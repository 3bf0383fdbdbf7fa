"""Training the segmenter for Thai, from the treebank and PyThaiNLP's list of words."""

from importlib.metadata import distribution

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from lexiloom.lang.registry import language_of
from lexiloom.text.boundaries import FEATURES, ROWS, describe_gaps, word_keys
from lexiloom.text.tagger import FOLDER
from lexiloom.text.token_rules import automaton_for
from lexiloom.text.tokeniser import tokenise
from tagger_training.treebank import read_spelt_out

WORD_LISTS = {"th": ("pythainlp", "pythainlp/corpus/words_th.txt")}
PENALTY = 0.5
STEPS_PER_NAT = 8


def train_segmenter(data, code):
    automaton = automaton_for(language_of(code))
    package, path = WORD_LISTS[code]
    words = distribution(package).locate_file(path).read_text("utf-8-sig").splitlines()
    dictionary = word_keys(tokenise("".join(f"{word}\n" for word in words if " " not in word), automaton))

    sentences = read_spelt_out(data, code, "train")
    block = tokenise("".join(text + "\n" for text, _ in sentences), automaton)
    gaps, rows = describe_gaps(block, dictionary)
    places = zip(np.searchsorted(block.offsets, gaps, "right") - 1, block.starts[gaps].tolist(), strict=True)
    is_cut = np.array([sentences[s][1][start] is not sentences[s][1][start - 1] for s, start in places])
    evidence = csr_array((np.ones(rows.size), rows.ravel(), np.arange(len(rows) + 1) * FEATURES), (len(rows), ROWS))

    def loss(weights):
        scores = evidence @ weights
        total = (np.logaddexp(0, scores) - is_cut * scores).sum() + PENALTY / 2 * weights @ weights
        return total, evidence.T @ (expit(scores) - is_cut) + PENALTY * weights

    weights = minimize(loss, np.zeros(ROWS), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    weights = np.round(weights * STEPS_PER_NAT).clip(-127, 127).astype(np.int8)
    np.savez_compressed(FOLDER / f"{code}-words.npz", steps=np.diff(dictionary, prepend=np.int32(0)), weights=weights)
