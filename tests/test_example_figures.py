"""Figures on the bundled example, pinned a little below what they are. `benchmarks/floors.py` has those on real data.

example_terms.tsv is model-labelled: the example's leading entries, without the fragments and with the mistakes mended.
"""

import csv
from pathlib import Path

import pytest

import lexiloom

with Path(__file__).with_name("example_terms.tsv").open(encoding="utf-8", newline="") as file:
    TERMS = {row["en"]: row for row in csv.DictReader(file, delimiter="\t")}
FRAGMENTS = {
    *("axial", "best efficiency", "centrifugal", "dry", "feeler", "first pump", "horizontal", "mechanical"),
    *("operating", "permissible", "permissible operating", "stainless", "standby", "submersible", "wet"),
}


@pytest.fixture(scope="module")
def entries(built_example):
    return {entry.head.text: entry for entry in built_example.termbase()}


def is_right(term, language, answers):
    return bool(answers) and answers[0] in TERMS[term][language].split("|")


@pytest.mark.parametrize(("first", "least"), [(50, 49), (100, 95), (150, 136)])
def test_terms_lead_the_ranking(entries, first, least):
    assert len(TERMS.keys() & list(entries)[:first]) >= least


def test_fragments_stay_behind(entries):
    assert len(FRAGMENTS.intersection(list(entries)[:160])) <= 3


@pytest.mark.parametrize("language", ["de", "fr"])
def test_entries_have_the_right_translation_in_dictionary_form(entries, language):
    listed = {term: [found.text for found in entries[term].terms[language]] for term in TERMS if term in entries}
    assert sum(is_right(term, language, answers) for term, answers in listed.items()) >= len(TERMS) - 5


@pytest.mark.parametrize("language", ["de", "fr"])
def test_so_has_what_is_looked_up(built_example, language):
    found = lexiloom.translate(built_example, TERMS, ["en", language], top=1)
    right = sum(is_right(term, language, [pair.target for pair in pairs]) for term, pairs in found.items())
    assert right >= len(TERMS) - 5
