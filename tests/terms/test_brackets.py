import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiloom.terms.findings.brackets import introduced_at
from lexiloom.terms.findings.contexts import sentence_round

MINOR = {"the", "of", "and", "for", "de", "la", "der", "und", "на"}


def introduced(text):
    found = (introduced_at(text, bracket.start(), MINOR) for bracket in re.finditer(r"[(\[（]", text))
    return [(text[start:end], short) for short, start, end in filter(None, found)]


@pytest.mark.parametrize(
    ("text", "long", "short"),
    [
        ("Ask each European Central Bank (ECB) office.", "European Central Bank", "ECB"),
        ('the Food and Agriculture Organization (the "FAO")', "Food and Agriculture Organization", "FAO"),
        ("It is free of VAT (value added tax).", "value added tax", "VAT"),
        ("the vessels (blood-brain barrier, BBB)", "blood-brain barrier", "BBB"),
        ("a low odds ratio [OR, 0.4]", "odds ratio", "OR"),
        ("levels of 5-hydroxytryptamine (5-HT) fell", "5-hydroxytryptamine", "5-HT"),
        ("Ausbruch der Maul- und Klauenseuche (MKS)", "Maul- und Klauenseuche", "MKS"),
        ("selon l'Organisation mondiale de la santé (OMS)", "Organisation mondiale de la santé", "OMS"),
        ("dans les États-Unis (EU)", "États-Unis", "EU"),
        ("налог на добавленную стоимость (НДС)", "налог на добавленную стоимость", "НДС"),
    ],
)
def test_brackets_introduce_a_short_form(text, long, short):
    assert introduced(text) == [(long, short)]


@pytest.mark.parametrize(
    "text",
    ["Council Regulation (EC) No 1", "see Article 7 (A)", "the patients (n = 20)", "a pump (blue)", "poly(A)", "(AB)"],
)
def test_other_brackets_introduce_nothing(text):
    assert not introduced(text)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text('abABİß1 -,.()[]"', max_size=40))
def test_a_long_form_is_a_part_of_the_text_and_longer_than_its_short_form(text):
    assert all(long in text and len(long) > len(short) for long, short in introduced(text))


@pytest.mark.parametrize(
    ("before", "after", "context"),
    [
        ("The seal is old. " * 20 + "Then the ", " stops. " + "It is hot. " * 20, "Then the pump stops."),
        ("The ", " stops. It is hot.", "The pump stops. It is hot."),
    ],
)
def test_a_long_segment_is_cut_down_to_a_sentence(before, after, context):
    assert sentence_round(f"{before}pump{after}", len(before), len(before) + 4) == context


def test_a_long_sentence_is_cut_between_words():
    context = sentence_round("seals and " * 100 + "pump" + " and seals" * 100, 1000, 1004)
    assert set(context.strip("…").split()) == {"seals", "and", "pump"}
    assert (context[0], context[-1], len(context) < 420) == ("…", "…", True)
