import gzip
import math
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lexiloom.align.links import Links
from lexiloom.align.phrases.extraction import Hashing, PhraseRules, extract_phrase_pairs, linked_blocks
from lexiloom.align.phrases.sorting import sort_rows
from lexiloom.align.phrases.table import Options, phrase_table
from lexiloom.core.arrays import offsets_of
from lexiloom.core.workers import Threads
from lexiloom.corpus.tokens import Tokens
from lexiloom.formats.moses import PhraseRows, TableWords, render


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


def counted(rows, bitext=None, **options):
    bitext = bitext or bitext_of(rows)
    [block] = linked_blocks(*bitext)
    pairs = extract_phrase_pairs(PhraseRules(hashing_of(bitext[0]), hashing_of(bitext[1]), **options), block)
    return Counter(
        (" ".join(rows[segment][0][i : i + length]), " ".join(rows[segment][1][j : j + size]))
        for *_, segment, i, j, length, size in pairs.tolist()
    )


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


def test_weak_links_and_unusable_segments_give_no_phrases():
    assert counted(HOUSE, bitext_of(HOUSE, weight=0.4)) == {}
    assert counted(HOUSE, (*bitext_of(HOUSE)[:3], np.zeros(1, np.bool_))) == {}


def table_of(rows, longest=7, threads=1, **options):
    with tempfile.TemporaryDirectory() as scratch:
        pieces = phrase_table(bitext_of(rows), Options(longest, **options), Threads(threads), Path(scratch))
        return b"".join(piece.data for piece in pieces)


def slow_table(rows, longest):
    words = Counter()
    for source, target, links in rows:
        words.update((source[i], target[j]) for i, j in links)
        words.update((word, None) for i, word in enumerate(source) if i not in dict(links))
        words.update((None, word) for j, word in enumerate(target) if j not in {b for _, b in links})

    def lexical(phrase, given, links, counts):
        def probability(word, partner):
            return counts[word, partner] / sum(count for (_, other), count in counts.items() if other == partner)

        partners = [[given[j] for i, j in links if i == place] or [None] for place in range(len(phrase))]
        return math.prod(np.mean([probability(w, p) for p in found]) for w, found in zip(phrase, partners, strict=True))

    shapes, sources, targets = defaultdict(Counter), Counter(), Counter()
    for left, right, links in nltk_pairs(rows, longest):
        shapes[left, right][frozenset(links)] += 1
        sources[left] += 1
        targets[right] += 1
    flipped = {(b, a): count for (a, b), count in words.items()}
    return {
        (left, right): {
            links: (
                found.total() / targets[right],
                lexical(left.split(), right.split(), links, words),
                found.total() / sources[left],
                lexical(right.split(), left.split(), [(j, i) for i, j in links], Counter(flipped)),
                *(targets[right], sources[left], found.total()),
            )
            for links, count in found.items()
            if count == max(found.values())
        }
        for (left, right), found in shapes.items()
    }


@given(CORPORA, st.integers(1, 5))
def test_the_table_has_the_scores_of_their_definitions(rows, longest):
    expected, lines = slow_table(rows, longest), table_of(rows, longest).decode().splitlines()
    assert lines == sorted(lines)
    assert len(lines) == len(expected)
    for source, target, scores, links, counts in (line.split(" ||| ") for line in lines):
        shape = frozenset(tuple(map(int, link.split("-"))) for link in links.split())
        figures = list(map(float, f"{scores} {counts}".split()))
        assert figures == pytest.approx(expected[source, target][shape], rel=1e-5)


def test_a_line_as_moses_writes_it():
    rows = [(["a|b"], ["<x y>"], [(0, 0)])] * 2 + [(["a|b"], ["z"], [(0, 0)])]
    assert table_of(rows, min_count=2) == b"a&#124;b ||| &lt;x&#32;y&gt; ||| 1 1 0.666667 0.666667 ||| 0-0 ||| 2 3 2\n"


def test_a_table_in_many_parts_is_sorted_and_the_same_on_any_number_of_threads(monkeypatch):
    random, words = np.random.default_rng(0), ["a", "ab", "a!", "A", "é", "~", "{", "|"]
    rows = [(*random.choice(words, (2, 5)).tolist(), [(0, 0), (1, 2), (2, 1), (4, 4)]) for _ in range(300)]
    whole = table_of(rows)
    monkeypatch.setattr("lexiloom.align.phrases.spill._TOKENS_PER_PART", 50)
    assert table_of(rows, threads=2) == whole
    assert whole.splitlines() == sorted(whole.splitlines())
    assert gzip.decompress(table_of(rows, compressed=True)) == whole


def test_links_count_from_the_start_of_a_phrase_anywhere_in_a_long_segment():
    words = [f"w{i}" for i in range(70)]
    lines = table_of([(words, words, [(i, i ^ 1) for i in range(70)])], longest=20).decode().splitlines()
    assert len(lines) > 300
    for source, _, _, links, _ in (line.split(" ||| ") for line in lines):
        size = len(source.split())
        assert links.split() == [f"{j ^ 1 if size > 1 else 0}-{j}" for j in range(size)]


@given(
    arrays(np.int32, st.tuples(st.integers(0, 30), st.integers(1, 4)), elements=st.integers(0, 3), fill=st.nothing())
)
def test_rows_are_sorted_as_lists_are_and_know_what_they_share(rows):
    order, shared = sort_rows(rows)
    assert sorted(order) == list(range(len(rows)))
    assert rows[order].tolist() == sorted(rows.tolist())
    assert shared[1:].tolist() == np.cumprod(rows[order[1:]] == rows[order[:-1]], axis=1).sum(1).tolist()


@given(st.floats(1e-120, 1) | st.sampled_from([1e-4, 1e-5, 0.1, 0.9999996, 0.99999949, 0.0000999999951]))
def test_probabilities_have_six_digits(value):
    vocabulary, [word] = TableWords.of(["a"])
    rows = PhraseRows(np.array([[[word], [word], [1]]], np.int32), np.full((1, 4), value), np.ones((1, 3), np.int64))
    assert render(rows, vocabulary, vocabulary).tobytes().split()[4].decode() == f"{value:g}"
