import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.align.links import collect_links
from lexiloom.align.words.aligner import align_blocks
from lexiloom.align.words.bitext import tokens_of
from lexiloom.align.words.grids import MAX_LENGTH
from lexiloom.align.words.parts import Parts, align_parts
from lexiloom.align.words.vocabulary import fold
from lexiloom.core.workers import Threads

words = st.lists(
    st.sampled_from(["tinte", "behälter", "Öl", "n", "-", "/", "3", "'", "字"]), min_size=1, max_size=4
).map("".join)
texts = st.lists(st.lists(words, max_size=6), max_size=6)


def parts_of(sentences, has_compounds=True):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        return Parts.of(tokens_of(sentences), has_compounds, Threads(2), Path(folder, "parts"))


def spelt(parts):
    return [parts.tokens.words[word] for word in parts.tokens.ids]


def test_compounds_are_split_where_a_language_has_them_and_hyphens_everywhere():
    sentences = ["Tinte Flasche Tintenflasche CD-Flasche Ein- a/flasche"]
    rest = ["cd", "flasche", "ein-", "a/flasche"]
    assert spelt(parts_of(sentences)) == ["tinte", "flasche", "tinten", "flasche", *rest]
    assert spelt(parts_of(sentences, has_compounds=False)) == ["tinte", "flasche", "tintenflasche", *rest]


def test_a_segment_does_not_grow_too_long_to_be_aligned():
    parts = parts_of([["a-b"] * MAX_LENGTH, ["a-b"]])
    assert spelt(parts) == ["b"] * MAX_LENGTH + ["a", "b"]


@given(texts, st.booleans())
def test_the_parts_of_a_word_spell_it(sentences, has_compounds):
    parts = parts_of(sentences, has_compounds)
    owned = list(zip(spelt(parts), parts.owners, strict=True))
    for sentence, (first, stop) in zip(sentences, pairwise(parts.tokens.offsets), strict=True):
        for place, word in enumerate(sentence):
            joined = "".join(part for part, owner in owned[first:stop] if owner == place)
            assert joined.replace("-", "") == fold([word])[0][0].replace("-", "")


def test_two_words_get_the_strongest_link_of_their_parts(corpus):
    def hyphenated(sentence, size):
        return ["-".join(sentence[at : at + size]) for at in range(0, len(sentence), size)]

    source, target = (parts_of([hyphenated(pair[side], 2 + side) for pair in corpus.pairs]) for side in (0, 1))
    usable = np.ones(len(corpus.pairs), np.bool_)
    fine = collect_links(align_blocks(source.tokens, target.tokens, Threads(1)))
    coarse = collect_links(align_parts(source, target, Threads(1), usable))
    for segment in range(len(usable)):
        expected = {}
        for i, j, weight in zip(*fine.block(segment, segment + 1)[1:], strict=True):
            expected[i // 2, j // 3] = max(weight, expected.get((i // 2, j // 3), 0))
        found = zip(*coarse.block(segment, segment + 1)[1:], strict=True)
        assert [((i, j), weight) for i, j, weight in found] == sorted(expected.items())
