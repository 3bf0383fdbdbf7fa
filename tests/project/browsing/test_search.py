import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.project.browsing.search import Haystack, fold, needles

texts = st.text("abÄß -が한😀", max_size=6)


@given(st.lists(texts, max_size=30), texts.filter(needles))
def test_finds_what_the_in_operator_finds(terms, query):
    haystack = Haystack.of(terms)
    for needle in needles(query):
        containing, equal = haystack.find(needle)
        assert set(containing.tolist()) == {i for i, term in enumerate(terms) if needle in fold(term)}
        assert set(equal.tolist()) == {i for i, term in enumerate(terms) if needle == fold(term)}


@pytest.mark.parametrize(
    ("query", "term"),
    [
        ("STRASSE", "Straße"),
        ("cle publique", "clé publique"),
        ("email", "E-Mail"),
        ("NOEUD", "nœud"),
        ("lozysko", "łożysko"),
        ("command-line", "command line"),
        ("hard disk", "harddisk"),
        ("d'eau", "d’eau"),
        ("ＰＤＦ", "PDF"),
        ("كتاب", "كِتَاب"),
        ("하", "한국"),  # a syllable that is still being typed
    ],
)
def test_forgives_how_a_term_is_typed(query, term):
    assert any(len(Haystack.of(["other", term]).find(needle).containing) for needle in needles(query))


@pytest.mark.parametrize(("query", "term"), [("test", "write state"), ("कि", "का"), ("\ud800", "a")])
def test_keeps_apart_what_differs(query, term):
    assert not any(len(Haystack.of([term]).find(needle).containing) for needle in needles(query))
