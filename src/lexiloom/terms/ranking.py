"""How much a terminologist wants each candidate: a weighted sum of features, each of which answers one question."""

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.core.odds import sigmoid
from lexiloom.terms.features import Features

_SET = {
    "frequent": 1.7,
    "independent": 0.12,  # it stands on its own, not only inside longer terms
    "well_tagged": 0.8,  # it is a noun phrase wherever it occurs
    "bound": -1.4,
    "phrase": 0.45,
    "long": -0.1,
    "key_word": 0.3,  # it is commoner here than in everyday language
    "key_phrase": 0.2,
    "everyday_word": -1.8,
    "everyday_phrase": -0.3,  # even its rarest word is common
    "cohesive": 0.17,  # its words seldom occur without each other
    "loose_adjective": -0.4,  # it has a modifier that goes with anything: "new file", "selected file", "EU policy"
    "loose_participle": -1.0,
    "loose_acronym": -1.6,
    "loose_adverb": -1.0,
    "generic": -3.5,  # it has a modifier that only picks out a thing: "second end", "plurality of holes"
    "linked": -0.55,
    "symbol": -1.0,
    "label": -1.2,  # it has a name from a formula or a drawing: "R2b", "data unit Dx"
    "foreign": -2.5,  # it was left in English, in a text with a script of its own
    "broken_off": -5.0,  # it is part of a written word: of a Korean one, or the first half in "Ein-/Ausgabe"
    "proper": -0.7,  # it names a person, a place or a brand
    "steady": 0.8,
    "nominal": 1.0,
    "compound": 0.4,
    "adjective": -1.0,
    "participle": -2.0,
    "verb": -2.0,
    "other_shape": -3.0,  # an adverb, or a phrase that the language's pattern does not allow
}
"""Set by reading the lists that `benchmarks/terms.py` scores. A fit to its gold alone puts acronyms first."""
FITTED = {
    "family": 0.46,  # it is a word that shares its stem with the text's key words
    "best_family": 0.22,
    "spread": 0.44,  # it is met all over the text, as far as its count allows
    "context": 1.04,  # it stands among key words
    "bursty": 1.33,  # each of its words comes again soon, as a topic does
    "capitalised": -0.99,
    "governs": -0.43,  # a preposition follows, as after "amount" or "implementation"
}
"""Fitted by `scripts/fit_ranking.py`, beside the sum of the others."""
WEIGHTS = _SET | FITTED
_MIDPOINT = 1.0  # the sum that gives a score of one half


def score(features: Features) -> Array:
    """Return scores from 0 to 1."""
    return sigmoid(np.sum([WEIGHTS[name] * values for name, values in features.items()], axis=0) - _MIDPOINT)
