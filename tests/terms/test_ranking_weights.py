"""Each weight of the ranking, on two terms of a model-written text that differ in its feature."""

from functools import cache

import numpy as np
import pytest

from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.project.building import build
from lexiloom.terms.candidates import find_candidates
from lexiloom.terms.canonical_form import name_terms
from lexiloom.terms.features import profile_candidates, translation_features
from lexiloom.terms.ranking import WEIGHTS, score
from lexiloom.terms.spans import Side
from lexiloom.terms.vocabulary import build_lexicon

PARTS = [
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
FRAMES = [
    "The turbine drives the {}.",
    "The third {} is fixed to the {}.",
    "A new {} is sent with the {}.",
    "The selected {} is behind the {}.",
    "The EU {} is near the {}.",
    "Use the {} when the {} is cold.",
]
ENGLISH = [
    *(f"The gasket is made of rubber {number}." for number in range(6)),
    *(frame.format(part, PARTS[i - 1]) for i, part in enumerate(PARTS) for frame in FRAMES),
    *(f"The {part} stores a floating point number." for part in PARTS[:6]),
    *(f"The amount of oil is shown on the {part}." for part in PARTS[:4]),
    *(f"They quickly adjust the {part}." for part in PARTS[:6]),
    "An aeroturbine stands by the hedgerow.",
    "A hydraulic valve is on the gearbox.",
    "The threaded spindle is red.",
    "It is a quickly rotating spindle.",
    "The gearbox oil temperature gauge is red.",
    "We saw the house and the school bus.",
    "The crankshaft journal is worn.",
    "The unit Dx is near the R2b.",
    "It was made in Wolfratshausen last year.",
    *("The press is hot.", "They press it.", "We press the lever.", "You must press it.", "They will press it."),
    'Clean the inlet-"B" filter.',
    *(f"He said that the weather was nice on day {day}, and that they would all come home." for day in range(60)),
    "The sprocket is sold here.",
    *(f"She wrote to us on day {day}, and we were all very glad to hear from her." for day in range(60)),
    "A sprocket was found.",
]
TEXTS = {
    "en": ENGLISH,
    "ru": ["Насос стоит рядом с домом.", "Откройте toolbar и выберите насос.", "Это очень хороший клапан."],
}
CASES = {
    "frequent": ("turbine", "hedgerow"),
    "independent": ("gearbox oil temperature gauge", "temperature gauge"),
    "well_tagged": ("turbine", "press"),
    "bound": ("turbine", "point number"),
    "phrase": ("crankshaft journal", "crankshaft"),
    "long": ("temperature gauge", "gearbox oil temperature gauge"),
    "key_word": ("gasket", "house"),
    "key_phrase": ("crankshaft journal", "school bus"),
    "everyday_word": ("hedgerow", "house"),
    "everyday_phrase": ("crankshaft journal", "school bus"),
    "cohesive": ("crankshaft journal", "hydraulic valve"),
    "loose_adjective": ("hydraulic valve", "new valve"),
    "loose_participle": ("threaded spindle", "selected valve"),
    "loose_acronym": ("hydraulic valve", "EU valve"),
    "loose_adverb": ("threaded spindle", "quickly rotating"),
    "generic": ("hydraulic valve", "third valve"),
    "linked": ("crankshaft journal", "amount of oil"),
    "symbol": ("hedgerow", "R2b"),
    "label": ("school bus", "unit Dx"),
    "foreign": ("клапан", "toolbar", "ru"),
    "broken_off": ("hedgerow", "inlet"),
    "proper": ("hedgerow", "Wolfratshausen"),
    "adjective": ("hedgerow", "hydraulic"),
    "participle": ("hedgerow", "threaded"),
    "verb": ("hedgerow", "adjust"),
    "other_shape": ("hedgerow", "quickly"),
    "family": ("aeroturbine", "hedgerow"),
    "best_family": ("aeroturbine", "hedgerow"),
    "spread": ("sprocket", "gasket"),
    "context": ("turbine", "weather"),
    "bursty": ("gasket", "sprocket"),
    "capitalised": ("hedgerow", "Wolfratshausen"),
    "governs": ("hedgerow", "amount"),
}
TRANSLATED_CASES = {
    "steady": ("pump", "device"),
    "nominal": ("pump", "outside"),
    "compound": ("oil filter", "safe distance"),
}


def by_term(terms, features):
    return {term: {name: values[[row]] for name, values in features.items()} for term, row in terms}


@cache
def features_in(language):
    text = encode(Strings.of(TEXTS[language]), language, Threads(1))
    side = Side(text, build_lexicon(text))
    candidates = find_candidates(side, np.ones(len(text), bool), 1, Threads(1), any_class=True)
    names = name_terms(side, candidates.spans)[0]
    return by_term(
        zip(names, range(len(names)), strict=True), profile_candidates(side, candidates, by_topic=True).features
    )


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    frames = {"The {} is here.": "{} ist hier.", "The {} is good.": "{} ist gut.", "The {} is new.": "{} ist neu."}
    steady = {"pump": "Die Pumpe", "oil filter": "Der Ölfilter", "safe distance": "Der sichere Abstand"}
    pairs = [(en.format(term), de.format(other)) for term, other in steady.items() for en, de in frames.items()]
    devices = "Das Gerät", "Der Apparat", "Die Vorrichtung"
    pairs += [(en.format("device"), de.format(other)) for (en, de), other in zip(frames.items(), devices, strict=True)]
    pairs += [(en.format("outside"), de.format("Draußen")) for en, de in frames.items()]
    segments = [{"en": en, "de": de} for en, de in pairs]
    termbase = build(segments, tmp_path_factory.mktemp("ranked"), ["en", "de"]).extracted()
    ones = np.ones(len(termbase.translations["de"].offsets) - 1)
    features = translation_features([termbase.translations["de"]], ones, [ones])
    return by_term(zip(termbase.terms, termbase.rows, strict=True), features)


def assert_counts(feature, better, worse):
    assert score({feature: better[feature]})[0] > 1.02 * score({feature: worse[feature]})[0]


def test_every_weight_has_a_case():
    assert {*CASES, *TRANSLATED_CASES} == set(WEIGHTS)


@pytest.mark.parametrize("feature", CASES)
def test_a_feature_of_the_text_favours_the_better_term(feature):
    better, worse, language = (*CASES[feature], "en")[:3]
    assert_counts(feature, features_in(language)[better], features_in(language)[worse])


@pytest.mark.parametrize("feature", TRANSLATED_CASES)
def test_a_feature_of_the_translations_favours_the_better_term(translated, feature):
    assert_counts(feature, *(translated[term] for term in TRANSLATED_CASES[feature]))
