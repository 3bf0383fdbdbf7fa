"""The paper's terms, patterns and dictionary, from hand-made tags and links."""

from dataclasses import replace

import numpy as np
import pytest

from lexiloom.align.links import Links
from lexiloom.bootstrap.heads import WordHeads
from lexiloom.bootstrap.inventory import Inventory, load_dictionary, take_inventory
from lexiloom.core.arrays import offsets_of
from lexiloom.core.workers import Threads
from lexiloom.corpus.encode import encode
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.strings import Strings
from lexiloom.lang.tags import Tag
from lexiloom.terms.spans import Side
from lexiloom.terms.translations import Bitext
from lexiloom.terms.vocabulary import build_lexicon

ROWS = [
    (
        "Verfahren/NOUN zur/ADP selektiven/ADJ Flüssigphasenhydrierung/NOUN",
        "the/DET process/NOUN for/ADP selective/ADJ liquid/ADJ phase/NOUN hydrogenation/NOUN",
        "0-0 0-1 1-2 2-3 3-4 3-5 3-6",
    ),
    (
        "Verfahren/NOUN zur/ADP selektiven/ADJ Oxidation/NOUN",
        "the/DET process/NOUN for/ADP selective/ADJ oxidation/NOUN",
        "0-0 0-1 1-2 2-3 3-4",
    ),
    ("ein/DET Gas/NOUN im/ADP Verfahren/NOUN", "a/DET gas/NOUN in/ADP the/DET method/NOUN", "0-0 1-1 2-2 3-4"),
]


def side_of(language, sentences):
    tokens = [[token.split("/") for token in sentence.split()] for sentence in sentences]
    text = encode(Strings.of([" ".join(word for word, _ in row) for row in tokens]), language, Threads(1), tagged=False)
    text = replace(text, tags=np.array([Tag[tag] for row in tokens for _, tag in row], np.uint8))
    return Side(text, build_lexicon(text))


@pytest.fixture(scope="module")
def bitext():
    german, english, links = zip(*ROWS, strict=True)
    i, j = np.array([link.split("-") for row in links for link in row.split()]).astype(np.uint16).T.copy()
    linked = Links(offsets_of(np.array([row.count("-") for row in links])), i, j, np.ones(len(i), np.float32))
    return Bitext(side_of("de", german), side_of("en", english), linked, np.ones(len(ROWS), np.bool_))


def keys_of(terms):
    return hash_strings([term.replace(" ", "") for term in terms])[0]


@pytest.mark.parametrize(("tag_filter", "process"), [(True, "process"), (False, "the process")])
def test_german_defines_terms_and_english_ones_are_aligned_to_them(bitext, tmp_path, tag_filter, process):
    take_inventory([bitext], tag_filter, 7, Threads(1), tmp_path)
    german, english = Inventory.load(tmp_path / "de"), Inventory.load(tmp_path / "en")
    terms = keys_of([process, "method", "liquid phase hydrogenation", "oxidation"])
    assert set(english.keys) == set(terms)
    assert set(german.keys) == set(keys_of(["verfahren", "flüssigphasenhydrierung", "oxidation"]))  # "Gas" is too short
    translations = load_dictionary(tmp_path, "de", "en").toarray()[german.find(keys_of(["verfahren"]))[0]]
    assert translations[english.find(terms)].tolist() == [2, 1, 0, 0]


def test_patterns_are_the_rest_of_a_phrase_and_have_two_terms_or_more(bitext, tmp_path):
    take_inventory([bitext], True, 7, Threads(1), tmp_path)
    expected = {
        bitext.source.language: {"selektiven X", "zur selektiven X", "Verfahren zur selektiven X"},
        # "process for selective X" is no phrase, because "the" is linked to "Verfahren" too.
        bitext.target.language: {"selective X", "for selective X", "the process for selective X", "the X"},
    }
    for side in bitext.source, bitext.target:
        inventory = Inventory.load(tmp_path / side.language)
        assert {inventory.describe(i, side.text) for i in range(len(inventory.examples))} == expected[side.language]
        assert set(inventory.by_pattern.sum(1)) == {2}


@pytest.mark.parametrize(
    ("language", "common", "heads"),
    [
        ("de", "Datei Arbeit Speicher Größe", {"dateigröße": "größe", "arbeitsspeichergröße": "größe"}),
        ("de", "Export Export Export Ort Exp", {"pdf-export": "export", "export": "export"}),
        ("sv", "fil storlek", {"filstorlek": "storlek"}),
        ("en", "form transform formation", {"transformation": "transformation", "add-on": "add-on"}),
    ],
)
def test_heads_of_compounds(language, common, heads):
    words = [*common.split() * 8, *(word.capitalize() for word in heads)]
    side = side_of(language, [" ".join(f"{word}/NOUN" for word in words)])
    found = WordHeads.of(side.lexicon)
    by_word = {word.lower(): found.names[head] for word, head in zip(side.text.words, found.of_word, strict=True)}
    assert {word: by_word[word] for word in heads} == heads
