import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.align.links import SURE, Links, collect_links
from lexiloom.align.words import aligner, blocks
from lexiloom.align.words.aligner import align_blocks, link_blocks
from lexiloom.align.words.bitext import tokens_of
from lexiloom.align.words.grids import MAX_LENGTH
from lexiloom.align.words.model import Model
from lexiloom.align.words.pairs import align_words, train_aligner
from lexiloom.core.errors import LexiloomError
from lexiloom.core.workers import Threads


class Elsewhere:
    """Workers that, like those on other machines, share no memory with the caller."""

    here = Threads(1)

    def map(self, function, shared, blocks):
        function, shared = pickle.loads(pickle.dumps((function, shared)))
        return (pickle.loads(pickle.dumps(function(shared, pickle.loads(pickle.dumps(block))))) for block in blocks)


@pytest.fixture(scope="module")
def model(corpus):
    return train_aligner(corpus.pairs)


@pytest.fixture
def sampled(monkeypatch):
    """Treat a small corpus as a large one: many blocks, of which the early passes read a few."""
    monkeypatch.setattr(blocks, "_BLOCK_CELLS", 4000)
    monkeypatch.setattr(aligner, "SAMPLE_BLOCKS", 20)


def sides(pairs):
    return [tokens_of(side) for side in zip(*pairs, strict=True)]


def as_bytes(links):
    return [part.tobytes() for part in links]


def test_words_and_their_order_are_learnt(corpus, model):
    assert corpus.error_rate(align_words(corpus.pairs, model)) < 0.02


def test_the_model_tells_each_words_translation(corpus, model):
    (source, target), (i, j) = corpus.pairs[0], corpus.gold[0][0]
    pairs = model.translations
    best = np.argmax(pairs.counts * (pairs.source == model.source.words.index(source[i])))
    assert model.target.words[pairs.target[best]] == target[j]


def test_case_does_not_matter_and_strings_do_as_well_as_lists(corpus, model):
    shouted = [(" ".join(source).upper(), "\t".join(target).title()) for source, target in corpus.pairs[:300]]
    assert align_words(shouted + corpus.pairs[300:]) == align_words(corpus.pairs, model)


def test_a_compound_that_occurs_once_is_linked_to_both_its_parts(corpus, model):
    (source, target), (i, j), (k, m) = corpus.pairs[1], *corpus.gold[1][:2]
    assert align_words([([source[i], source[k]], [target[j] + target[m]])], model) == [[(0, 0), (1, 0)]]


def test_words_that_the_sample_missed_are_learnt(invent, sampled):
    corpus = invent(1500)
    for number in range(-40, 0):
        (source, target), (i, j) = corpus.pairs[number], corpus.gold[number][1]
        source[i], target[j] = chr(0x4E00 - number), chr(0x3400 - number)
    model = train_aligner(corpus.pairs)
    pairs = zip(*model.translations, strict=True)
    learnt = {(model.source.words[a], model.target.words[b]) for a, b, count in pairs if count > 0.5}
    assert sum((chr(0x4E00 + n), chr(0x3400 + n)) in learnt for n in range(1, 41)) >= 36


def test_all_workers_give_the_same_bytes(corpus, sampled):
    texts = sides(corpus.pairs)
    first, *others = (
        as_bytes(collect_links(align_blocks(*texts, workers))) for workers in (Threads(1), Threads(3), Elsewhere())
    )
    assert others == [first, first]


def test_masked_segments_get_no_links_and_teach_nothing(corpus):
    junk = [(corpus.pairs[0][0], [*corpus.pairs[1][1], "junk"])] * 50
    texts, usable, workers = sides(corpus.pairs + junk), np.arange(650) < 600, Threads(1)
    links = collect_links(align_blocks(*texts, workers, usable))
    clean = sides(corpus.pairs)
    assert as_bytes(links.block(0, 600)) == as_bytes(collect_links(align_blocks(*clean, workers)))
    assert len(links.offsets) == 651
    assert links.offsets[600] == links.offsets[-1]


def test_links_stream_to_a_folder_with_the_weak_ones(corpus, model, sampled, tmp_path):
    texts = sides([*corpus.pairs, (corpus.pairs[0][0] * 2, corpus.pairs[1][1])])
    collect_links(link_blocks(model, *texts, Threads(2)), tmp_path)
    links = Links.load(tmp_path)
    assert as_bytes(links) == as_bytes(collect_links(link_blocks(model, *texts, Threads(1))))
    assert aligner.LEAST_WEIGHT <= links.weight.min() < SURE < links.weight.max() <= 1


def test_repeats_and_copies_are_aligned_but_are_no_evidence(corpus, model):
    copies = [(source, source) for source, _ in corpus.pairs]
    pairs = corpus.pairs + corpus.pairs[:1] * 1000 + copies
    trained = train_aligner(pairs)
    assert as_bytes(trained.translations) == as_bytes(model.translations)
    alignments = align_words(pairs, trained)
    assert alignments[600:1600] == alignments[:1] * 1000
    assert alignments[1600] == [(i, i) for i in range(len(copies[0][0]))]


def test_with_nothing_to_learn_from_spelling_and_order_decide():
    assert align_words([("one two three", "one two three")]) == [[(0, 0), (1, 1), (2, 2)]]
    assert align_words([]) == []


def test_the_longest_segment_loses_no_links(corpus, model, caplog):
    source, target = ([word for pair in corpus.pairs for word in pair[side]] for side in (0, 1))
    longest, too_long = align_words([(source[:n], target[:n]) for n in (MAX_LENGTH, MAX_LENGTH + 1)], model)
    assert len({i for i, j in longest if abs(i - j) <= 1}) > 0.97 * MAX_LENGTH
    assert too_long == []
    assert "1 of 2 pairs got no links (line 2)" in caplog.text


@given(st.lists(st.tuples(*[st.lists(st.text(max_size=6) | st.sampled_from("abc"), max_size=20)] * 2), max_size=6))
def test_any_tokens_get_ordered_links_within_their_segments(pairs):
    for (source, target), links in zip(pairs, align_words(pairs, workers=Threads(1)), strict=True):
        assert links == sorted(set(links))
        assert all(i < len(source) and j < len(target) for i, j in links)


def test_a_saved_model_gives_the_same_links_whatever_else_it_is_asked(corpus, invent, tmp_path):
    pairs = [*corpus.pairs, (["line\nfeed", "", "\u2000", "İ"], ["\ud800", "nul\0"])]
    model = train_aligner(pairs)
    model.save(tmp_path / "model")
    new = invent(100, seed=1)
    alignments = align_words([("unknown words", "mots inconnus"), *new.pairs, *pairs], Model.load(tmp_path / "model"))
    assert alignments[101:] == align_words(pairs, model)
    assert new.error_rate(alignments[1:101]) < 0.03


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda arrays: {"format": np.array(99)}, "in format 99"),
        (lambda arrays: {"source": arrays["source"] + 1000}, "damaged"),
        (lambda arrays: {"counts": arrays["counts"][1:]}, "damaged"),
        (lambda arrays: {"jumps": arrays["jumps"] * np.nan}, "damaged"),
        (lambda arrays: {"source_words": np.array([{}])}, "damaged"),
    ],
)
def test_an_unsound_model_is_refused(model, tmp_path, change, message):
    path = tmp_path / "model.npz"
    model.save(path)
    with np.load(path) as file:
        arrays = dict(file)
    np.savez(path, **arrays | change(arrays))
    with pytest.raises(LexiloomError, match=message):
        Model.load(path)


@given(st.lists(st.lists(st.text("a \t\n\r", max_size=3), max_size=4), max_size=4))
def test_a_token_that_is_given_alone_keeps_its_place_whatever_it_holds(sentences):
    assert list(np.diff(tokens_of(sentences).offsets)) == list(map(len, sentences))
