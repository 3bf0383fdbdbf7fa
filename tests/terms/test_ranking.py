"""What the use of words in a text says about its candidates."""

import numpy as np

from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.terms.candidates import find_candidates
from lexiloom.terms.canonical_form import name_terms
from lexiloom.terms.features import profile_candidates
from lexiloom.terms.spans import Side
from lexiloom.terms.vocabulary import build_lexicon

NOUNS = [
    "valve",
    "pipe",
    "shaft",
    "lever",
    "plate",
    "spring",
    "rod",
    "wheel",
    "frame",
    "housing",
    "screw",
    "sensor",
    "motor",
    "cable",
    "ring",
    "panel",
]


def features_of(sentences, feature):
    text = encode(Strings.of(sentences), "en", Threads(1))
    side = Side(text, build_lexicon(text))
    candidates = find_candidates(side, np.ones(len(text), bool), 1, Threads(1))
    values = profile_candidates(side, candidates, by_topic=True).features[feature]
    return dict(zip(name_terms(side, candidates.spans)[0], values.tolist(), strict=True))


def test_a_generic_modifier_is_known_by_its_use_and_may_still_make_a_term():
    frames = [
        "The third {} is fixed to the {}.",
        "A third hydraulic {} holds the {}.",
        "A plurality of {}s is near the {}.",
        "The {} is behind the {}.",
    ]
    sentences = [frame.format(noun, NOUNS[i - 1]) for frame in frames for i, noun in enumerate(NOUNS)]
    sentences += [f"A third party supplies the {noun}." for noun in NOUNS[:8]]
    generic = features_of(sentences, "generic")
    assert min(generic["third valve"], generic["plurality of valves"]) > 0.4
    assert max(generic["third party"], generic["hydraulic valve"]) < 0.15


def test_a_rare_word_gains_from_a_key_word_in_it():
    sentences = [f"The turbine drives the {noun}." for noun in NOUNS] + ["An aeroturbine stands by the hedgerow."]
    family = features_of(sentences, "family")
    assert family["aeroturbine"] > 1 > family["hedgerow"]
