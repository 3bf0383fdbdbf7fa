"""The second ranking, and what an encoder does for terms and synonyms. The texts are model-written."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.core.errors import LexiloomError
from lexiloom.project.building import build
from lexiloom.project.exporting import export
from lexiloom.terms.reranking import rerank
from lexiloom.text.encoder import KeptVectors

SYLLABLES = ["zor", "quil", "vex", "brum", "kall"], "aeiou", ["bax", "nib", "mot", "rek", "dux"]
INVENTED = list(map("".join, product(*SYLLABLES)))


def reranked(terms, encode=None, language="en"):
    """All of `terms` start level, in the middle of a list of invented words."""
    names = [*INVENTED[:60], *terms, *INVENTED[60:]]
    scores = np.r_[np.linspace(0.9, 0.6, 60), 0.5 - 1e-4 * np.arange(len(terms)), np.linspace(0.4, 0.1, 65)]
    dealt = rerank(scores, names, {"everyday_word": np.zeros(len(names))}, language, encode)
    return dict(zip(names, dealt, strict=True))


@pytest.mark.parametrize(
    ("worse", "better", "others"),
    [
        ("spare valve", "safety valve", []),
        ("blorft", "gasket", []),
        ("cam-lock", "camlock", []),
        ("blorft", "BLRF", []),
        ("rotor cuff", "rotor hub", ["rotor hub bolt", "rotor hub flange"]),
        ("cinch", "gasket", []),  # it has three senses
        ("airplane", "gasket", []),  # it has one, but is common
    ],
)
def test_a_term_overtakes_one_that_was_just_ahead(worse, better, others):
    scores = reranked([worse, better, *others])
    assert scores[better] > scores[worse]


def test_the_taxonomy_says_nothing_of_other_languages():
    scores = reranked(["blorft", "gasket"], language="nl")
    assert scores["blorft"] > scores["gasket"]


@given(st.lists(st.floats(0, 1), min_size=len(INVENTED), max_size=len(INVENTED)))
def test_the_scores_are_only_dealt_anew(values):
    names, scores = [name.upper() if i % 3 else name for i, name in enumerate(INVENTED)], np.array(values)
    dealt = rerank(scores, names, {}, "de", None)
    assert sorted(dealt) == sorted(scores)
    assert not dealt[scores == 0].any()


def test_an_encoder_lifts_a_rare_term_that_is_like_the_common_ones(make_encoder, tmp_path):
    common, rare = INVENTED[:10], INVENTED[10:]
    frames = "The {} is here.", "The {} was there.", "Where is the {}?", "We sell the {}.", "We need the {}."
    segments = [{"en": frame.format(word)} for word in common for frame in frames]
    segments += [{"en": frames[0].format(word)} for word in rare]
    before = list(build(segments, tmp_path / "project", ["en"], min_count=1).extracted().terms)
    last = next(term for term in reversed(before) if term in rare)
    project = build(None, tmp_path / "project", encoder=make_encoder(INVENTED, [*common, last]))
    assert list(project.extracted().terms).index(last) < 30 < 100 < before.index(last)


def test_an_encoder_finds_synonyms_by_their_second_translation(make_encoder, tmp_path):
    nouns = {"buyer": "Kunde Kunde Kunde Käufer Käufer", "purchaser": "Erwerber Erwerber Erwerber Käufer Käufer"}
    nouns |= {"castle": "Palast Palast Palast Riegel Riegel", "bolt": "Bolzen Bolzen Bolzen Riegel Riegel"}
    ends = [
        "here:hier",
        "there:dort",
        "good:gut",
        "old:alt",
        "new:neu",
        "big:groß",
        "small:klein",
        "red:rot",
        "cold:kalt",
        "safe:sicher",
    ]
    segments = [
        {"en": f"The {noun} is {end.split(':')[0]}.", "de": f"Der {other} ist {end.split(':')[1]}."}
        for noun, others in nouns.items()
        for other, end in zip(others.split() * 2, ends, strict=True)
    ]

    def synonyms(encoder):
        export(build(segments, tmp_path / "project", ["en", "de"], encoder=encoder), tmp_path / "v.tsv", "variants")
        rows = (line.split("\t") for line in (tmp_path / "v.tsv").read_text("utf-8").splitlines())
        return {frozenset(row[:2]) for row in rows if row[2] == "synonym"}

    assert not synonyms(None)
    assert synonyms(make_encoder(nouns, ["buyer", "purchaser"])) == {frozenset(["buyer", "purchaser"])}


def test_each_text_is_encoded_once_and_a_damaged_store_is_made_again(make_encoder, tmp_path):
    model, folder = str(make_encoder(["pump", "valve"], [])), tmp_path / "vectors"
    first = KeptVectors(model, folder)(["pump", "valve", "pump"])
    [store] = folder.iterdir()
    written = store.stat().st_mtime_ns
    assert np.array_equal(KeptVectors(model, folder)(["valve", "pump"]), first[1:])
    assert store.stat().st_mtime_ns == written
    store.write_bytes(store.read_bytes()[:100])
    assert np.array_equal(KeptVectors(model, folder)(["valve", "pump"]), first[1:])


def test_the_recommended_encoder_prefers_terms_to_vague_words(tmp_path):
    pytest.importorskip("onnxruntime")
    encode = KeptVectors("Xenova/all-MiniLM-L6-v2", tmp_path)
    try:
        encode(["term"])
    except LexiloomError:
        pytest.skip("the encoder has not been downloaded")
    scores = reranked(["particularly", "Lisbon", "immunological"], encode, "nl")
    assert scores["immunological"] > max(scores["particularly"], scores["Lisbon"])
