from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.align.links import Links
from lexiloom.align.phrases.extraction import Hashing, Rules, count_phrase_pairs, linked_blocks
from lexiloom.core.arrays import offsets_of
from lexiloom.core.workers import Threads
from lexiloom.corpus.tokens import Tokens


def tokens_of(sentences):
    vocabulary = {}
    ids = [vocabulary.setdefault(word, len(vocabulary)) for sentence in sentences for word in sentence]
    return Tokens(list(vocabulary), np.array(ids, np.int32), offsets_of(np.array(list(map(len, sentences)))))


def bitext_of(rows, weight=1.0):
    """Each row is source words, target words and links."""
    sources, targets, links = zip(*rows, strict=True)
    i, j = np.array([link for row in links for link in row], np.uint16).reshape(-1, 2).T.copy()
    linked = Links(offsets_of(np.array(list(map(len, links)))), i, j, np.full(len(i), weight, np.float32))
    return tokens_of(sources), tokens_of(targets), linked, np.ones(len(rows), np.bool_)


def hashing_of(tokens):
    return Hashing.of(np.arange(len(tokens.words)))


def counted(rows, bitext=None, sources=None, **options):
    bitext = bitext or bitext_of(rows)
    rules = Rules(hashing_of(bitext[0]), hashing_of(bitext[1]), **options)
    pairs = count_phrase_pairs(linked_blocks(*bitext), rules, Threads(1), sources)
    return {
        (" ".join(rows[segment][0][i : i + length]), " ".join(rows[segment][1][j : j + size])): count
        for _, _, count, segment, i, j, length, size in pairs.tolist()
    }


def nltk_pairs(rows, longest):
    """NLTK's own length limit cuts target phrases short instead of dropping them, so the limit is applied here."""
    extract = pytest.importorskip("nltk.translate.phrase_based").phrase_extraction
    for source, target, links in rows:
        for (i, stop), (j, end), left, right in extract(" ".join(source), " ".join(target), links):
            if max(stop - i, end - j) <= longest:
                yield left, right, [(a - i, b - j) for a, b in links if i <= a < stop]


@st.composite
def linked_rows(draw):
    source, target = (draw(st.lists(st.sampled_from(words), min_size=1, max_size=8)) for words in ("abc", "xyz"))
    link = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    return source, target, sorted(draw(st.sets(link, max_size=7)))


CORPORA = st.lists(linked_rows(), min_size=1, max_size=4)
HOUSE = [(["das", "Haus"], ["the", "old", "house"], [(0, 0), (1, 2)])]


@given(CORPORA, st.integers(1, 8))
def test_pairs_and_counts_are_those_of_nltk(rows, longest):
    assert counted(rows, longest=longest) == Counter((left, right) for left, right, _ in nltk_pairs(rows, longest))


def test_tight_phrases_have_linked_ends():
    assert set(counted(HOUSE, tight=True)) == {("das", "the"), ("Haus", "house"), ("das Haus", "the old house")}


def test_only_the_sources_asked_for_are_counted():
    keys = hashing_of(bitext_of(HOUSE)[0]).keys
    assert counted(HOUSE, sources=keys[1:]) == {("Haus", "house"): 1, ("Haus", "old house"): 1}
    assert counted(HOUSE, sources=keys[:0]) == {}


def test_weak_links_and_unusable_segments_give_no_phrases():
    assert counted(HOUSE, bitext_of(HOUSE, weight=0.4)) == {}
    assert counted(HOUSE, (*bitext_of(HOUSE)[:3], np.zeros(1, np.bool_))) == {}
