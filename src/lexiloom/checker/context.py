"""Whether a word, where it stands, is a noun, a verb or something else.

A tagger that learnt from prose errs on "Print range" and "the loop ends". The corpus's translations show what each
word was taken for, so a logistic regression on them corrects the tagger for this kind of text.
"""

from enum import IntEnum

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, Bytes, Floats, Hashes, Ids, Offsets
from lexiloom.core.kernels import kernel
from lexiloom.corpus.text import Text
from lexiloom.lang.registry import language_of
from lexiloom.lang.tags import Tag
from lexiloom.text.perceptron import CLASS, SHAPE, WORD, describe
from lexiloom.text.tagger import load_tagger


class Use(IntEnum):
    NOUN = 0
    VERB = 1
    OTHER = 2
    """An adjective, a part of an idiom, or a name or code that translators copy."""


USE_OF_TAG = np.full(len(Tag), Use.OTHER, np.uint8)
USE_OF_TAG[[Tag.NOUN, Tag.PROPN, Tag.X, Tag.WORD, Tag.CODE, Tag.SYM, Tag.NUM, Tag.PUNCT]] = Use.NOUN
USE_OF_TAG[[Tag.VERB, Tag.AUX]] = Use.VERB

_TRUST = 4.0
"""The log-odds of the tagger's choice before anything is learnt."""
_BITS, _RATE, _PASSES = 19, 0.1, 2
_CAUTION = 3.0
"""Keeps the first steps on a feature short, so that a word or two in a small corpus do not overrule the tagger."""
_TWO_LIKELIEST = 0x1FF  # of a word's ambiguity class
_FEATURES = (
    # Each part is a word (w), its tag (t), its case (c) or the tags that it can have (a), and its distance.
    "w0",
    "w0 t0",
    "w0 c0 t-1",
    "w0 t1",
    "w0 w-1",
    "w0 w1",
    "t0 w-1",
    "t0 w1",
    "t0 t-1 t1",
    "t0 w-1 t1",
    "t0 t-1 w1",
    "t0 t-1 t-2",
    "t0 w-1 t-2",
    "t0 t1 t2",
    "t0 c0 c-1 c1",
    "t0 c0 t-1 t1",
    "t0 a0 w-1",
    "t0 a0 c0 t-1",
    "t0 a0 t1",
    "t0 a0 t-1 t1",
)


def has_tagger(language: str) -> bool:
    """Tell whether a language's tags come from the tagger that this model corrects."""
    return bool(language_of(language).tagger) and language_of(language).is_tagged


def untrained() -> Floats:
    return np.zeros((1 << _BITS, len(Use)), np.float32)


def train(text: Text, tokens: Offsets, uses: Bytes) -> Floats:
    """Return the weights, [feature, use], that predict the uses of some tokens."""
    weights, features = untrained(), _features(text, tokens)
    order = np.tile(np.random.default_rng(0).permutation(len(tokens)), _PASSES)
    _descend(weights, features, USE_OF_TAG[text.tags[tokens]], uses, order)
    return weights


def predict(weights: Floats, text: Text, tokens: Array) -> Floats:
    """Return the probabilities [token, use]."""
    scores = weights[_features(text, tokens)].sum(axis=1)
    scores[np.arange(len(tokens)), USE_OF_TAG[text.tags[tokens]]] += _TRUST
    odds = np.exp(scores)
    probabilities: Floats = odds / odds.sum(axis=1, keepdims=True)
    return probabilities


def _features(text: Text, tokens: Array) -> Ids:
    """Return the rows of the weights, [token, feature]."""
    traits = describe(text.words)
    load_tagger(str(language_of(text.language).tagger)).lexicon.classify(traits)
    traits[:, CLASS] &= _TWO_LIKELIEST
    words, cases, classes = traits[:, [WORD, SHAPE, CLASS]].T.astype(np.uint64)
    segments = np.searchsorted(text.offsets, tokens, "right") - 1
    firsts, lasts = text.offsets[segments], text.offsets[segments + 1] - 1
    around: dict[str, Hashes] = {}
    for distance in range(-2, 3):
        places = np.clip(tokens + distance, firsts, lasts)
        ids, is_inside = text.ids[places], places == tokens + distance
        for kind, values in ("w", words[ids]), ("c", cases[ids]), ("a", classes[ids]), ("t", text.tags[places]):
            around[f"{kind}{distance}"] = (values + np.uint64(1)) * is_inside
    features = np.empty((len(tokens), len(_FEATURES)), np.int32)
    for number, parts in enumerate(_FEATURES):
        keys = np.full(len(tokens), number + 1, np.uint64) * HASH_FACTOR
        for part in parts.split():
            keys = (keys ^ keys >> 29 ^ around[part]) * HASH_FACTOR
        features[:, number] = keys >> 64 - _BITS
    return features


@kernel
def _descend(weights: Floats, features: Ids, tagged: Bytes, uses: Bytes, order: Array) -> None:
    """AdaGrad on the examples in `order`. `features` is [example, feature], and `tagged` has the tagger's uses."""
    squares, odds = np.zeros(weights.shape, np.float32), np.zeros(weights.shape[1])
    for example in order:
        total = 0.0
        for use in range(len(odds)):
            score = _TRUST * (use == tagged[example])
            for feature in range(features.shape[1]):
                score += weights[features[example, feature], use]
            odds[use] = np.exp(score)
            total += odds[use]
        for use in range(len(odds)):
            error = odds[use] / total - (use == uses[example])
            for feature in range(features.shape[1]):
                row = features[example, feature]
                squares[row, use] += error * error
                weights[row, use] -= _RATE * error / np.sqrt(squares[row, use] + _CAUTION)
