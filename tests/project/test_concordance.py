"""Finding and translating a phrase in the few segments that have it gives what the whole corpus gives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.project.concordance import Concordancer
from lexiloom.terms.extraction import look_up
from lexiloom.terms.spans import KeyIndex, locate
from lexiloom.terms.translations import Selection


@pytest.fixture(scope="module")
def concordancer(built_example):
    return Concordancer(built_example)


@given(st.sampled_from(["en", "de", "fr"]), st.integers(0, 400), st.integers(0, 4), st.integers(1, 4))
def test_a_phrase_is_found_wherever_a_search_of_the_whole_text_finds_it(concordancer, language, segment, start, size):
    project = concordancer.project
    words = project.memory.texts[language][segment].split()[start : start + size]
    phrase, side = concordancer.find(" ".join(words), language), project.side(language)
    everywhere = np.ones(len(side.text), np.bool_)
    expected = locate(side, KeyIndex.of(np.array([phrase.key]), phrase.longest), everywhere, project.workers)
    assert phrase.spans.tolist() == expected.records.tolist()


@pytest.mark.parametrize(
    ("text", "source", "target"),
    [
        ("check valve", "en", "de"),
        ("wear rings", "en", "fr"),
        ("pump", "en", "de"),
        ("direction of flow", "en", "de"),
        ("Laufrad", "de", "en"),
        ("replace", "en", "de"),
    ],
)
def test_its_translations_are_those_of_the_whole_corpus(concordancer, text, source, target):
    project = concordancer.project
    whole, [place] = look_up(project.bitext(source, target), [text], 6, project.workers)
    found = concordancer.translate(concordancer.find(text, source), target, Selection(6))
    assert found.translations.terms(0) == whole.terms(place) != []


def test_a_common_phrase_is_translated_from_a_sample_unless_the_termbase_has_it(concordancer):
    pump, termbase = concordancer.find("pump", "en"), concordancer.project.extracted()
    sampled = concordancer.translate(pump, "de", Selection(3), sample=10)
    assert (sampled.is_sample, len(sampled.segments), sampled.translations.forms[0]) == (True, 10, "Pumpe")
    stored = concordancer.translate(pump, "de", Selection(3), sample=10, termbase=termbase)
    assert not stored.is_sample
    assert stored.translations.terms(0) == termbase.entry(termbase.find("pump")).terms["de"]


def test_letters_are_found_inside_words_after_letters_of_several_bytes(concordancer):
    text = concordancer.project.text("de")
    spans = concordancer.find_letters("schlagventil", "de")
    words = {text.words[text.ids[text.offsets[segment] + start]] for _, segment, start, *_ in spans.tolist()}
    assert "Rückschlagventil" in words
    assert all("schlagventil" in word for word in words)
