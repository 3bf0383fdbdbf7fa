"""Worked examples, on tiny corpora whose tags and links are given."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from lexiloom.align.links import Links
from lexiloom.core.arrays import offsets_of
from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.lang.tags import Tag
from lexiloom.pivot.answers import Sources
from lexiloom.pivot.candidates import paper_candidates, pmi
from lexiloom.pivot.context import ContextMethod, chi_square
from lexiloom.pivot.phrase import PhraseMethod
from lexiloom.pivot.pivot_corpus import join_halves
from lexiloom.pivot.units import find_units
from lexiloom.terms.spans import KeyIndex, Side, locate
from lexiloom.terms.translations import Bitext
from lexiloom.terms.vocabulary import build_lexicon

WORKERS = Threads(1)
TAGS = {"the": Tag.DET, "de": Tag.ADP, "fiscal": Tag.ADJ, "très": Tag.ADV}


def side(language, lines):
    text = encode(Strings.of(lines), language, WORKERS)
    text = replace(text, tags=np.array([TAGS.get(text.words[word], Tag.NOUN) for word in text.ids], np.uint8))
    return Side(text, build_lexicon(text))


def bitext(language, rows):
    """Each row is "own text = English text", linked word by word."""
    own, english = zip(*(row.split(" = ") for row in rows), strict=True)
    sizes = np.array([min(len(a.split()), len(b.split())) for a, b in zip(own, english, strict=True)])
    places = np.concatenate([np.arange(size) for size in sizes]).astype(np.uint16)
    links = Links(offsets_of(sizes), places, places.copy(), np.ones(len(places), np.float32))
    return Bitext(side(language, own), side("en", english), links, np.ones(len(rows), np.bool_))


def run(method, first, second, source, candidates, **options):
    halves = join_halves(bitext("de", first), bitext("fr", second), WORKERS)
    sources = Sources([source], halves[0].bitext.source.read([source])[0], 7, [[]])
    [pairs] = method(halves[0], sources, **options).translate(halves[1], halves[1].bitext.source.read(candidates)[0], 5)
    return {pair.target: pair for pair in pairs}


def test_phrase_method_is_equation_one():
    # P(tax|Steuer) = 3/4 and P(duty|Steuer) = 1/4. Each pivot has two translations, each with 1/2.
    first = ["Steuer = tax"] * 3 + ["Steuer = duty"]
    second = ["impôt = tax", "taxe = tax", "taxe = duty", "devoir = duty"]
    found = run(PhraseMethod, first, second, "Steuer", ["impôt", "taxe", "devoir"])
    assert [(target, pair.score) for target, pair in found.items()] == [
        ("taxe", 4 / 8),
        ("impôt", 3 / 8),
        ("devoir", 1 / 8),
    ]
    assert found["taxe"].pivots == ("tax", "duty")
    # The denominator runs over the candidates.
    found = run(PhraseMethod, first, second, "Steuer", ["impôt", "taxe"])
    assert [pair.score for pair in found.values()] == pytest.approx([4 / 7, 3 / 7])


CONTEXT_FIRST = ["Steuersystem = the tax system", "Steuersystem = the tax", "Haus = house", "Hund = dog"]
CONTEXT_SECOND = ["régime fiscal = tax system", "régime = system", "chien = dog", "maison = the house"]


def test_context_method_is_the_cosine_of_chi_square_vectors():
    # Over (tax, system): Steuersystem = (4, 4/3), régime fiscal = (4, 4/3) and régime = (4/3, 4). "The" does not count.
    found = run(ContextMethod, CONTEXT_FIRST, CONTEXT_SECOND, "Steuersystem", ["régime fiscal", "régime", "chien"])
    assert {target: pair.score for target, pair in found.items()} == pytest.approx({"régime fiscal": 1, "régime": 0.6})
    assert found["régime fiscal"].words[0] == "tax"


def test_components_add_their_cosines_to_that_of_the_whole():
    candidates = ["régime fiscal", "régime"]
    found = run(ContextMethod, CONTEXT_FIRST, CONTEXT_SECOND, "Steuersystem", candidates, components=True)
    assert [pair.score for pair in found.values()] == pytest.approx([1 + 0.6 + 1, 0.6])


def test_chi_square_is_pearsons_for_attraction_and_zero_for_repulsion():
    expected = chi2_contingency([[8, 2], [12, 78]], correction=False).statistic
    assert chi_square(np.array([8.0, 1.0]), np.array([10.0]), np.array([20.0]), 100) == pytest.approx([expected, 0])


@pytest.mark.parametrize("most", [1, 3, 100])
def test_units_keep_an_even_sample_of_all_occurrences(most):
    french = side("fr", ["chat chien", "chat", "point de vue chat"] * 7)
    keys, usable = french.read(["chat", "zèbre", "point de vue", "chat"])[0], np.arange(21) != 4
    units, every = find_units(french, usable, keys, most, WORKERS), locate(french, KeyIndex.of(keys), usable, WORKERS)
    assert units.counts.tolist() == [20, 0, 7, 20]
    assert units.spans.records.tolist() == every.sample(most).records.tolist()


def test_pmi():
    assert pmi(np.array([4]), np.array([0, 0]), np.array([8, 4]), 64) == pytest.approx([3])


def test_the_papers_candidates_are_frequent_associated_and_of_its_patterns():
    lines = ["régime fiscal", "point de vue", "très fiscal", "point de vue fiscal", "chat chien"] * 3
    french = side(
        "fr", [*lines, *["carte bleue"] * 2, *["chat", "chien"] * 40, *["portemine", "portemine", "porte mine"] * 3]
    )
    expected = french.read(["régime fiscal", "point de vue", "vue fiscal"])[0]
    assert set(paper_candidates(french, np.ones(len(french.text), np.bool_), WORKERS)) == set(expected)


def test_korean_candidates_follow_table_one():
    pytest.importorskip("kiwipiepy")
    text = encode(Strings.of(["가치 판단은 새로운 세금의 문제입니다."] * 3), "ko", WORKERS)
    korean = Side(text, build_lexicon(text))
    expected = korean.read(["가치 판단", "새로운 세금", "세금의 문제"])[0]
    assert set(paper_candidates(korean, np.ones(3, np.bool_), WORKERS)) == set(expected)
