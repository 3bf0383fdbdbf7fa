import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexiloom.bootstrap.basilisk import Basilisk, avglog, grow_alone, rlogf
from lexiloom.bootstrap.consensus import grow_together
from lexiloom.bootstrap.inventory import Inventory
from lexiloom.bootstrap.settings import Parameters


def process_of(patterns, seeds, first_patterns=20, excluded=(), terms=10):
    """Terms are numbers, and a pattern is the set of its terms."""
    matrix = sparse.csr_array(np.array([[term in pattern for term in range(terms)] for pattern in patterns], np.int8))
    inventory = Inventory(np.arange(terms, dtype=np.uint64), np.ones(terms, int), matrix, matrix.T.tocsr(), None)
    return Basilisk(inventory, np.array(list(seeds), np.int64), np.array(list(excluded), np.int64), first_patterns)


def dictionaries_of(languages, unknown=()):
    """Each term translates the one with its number, but for the (language, term)s in `unknown`."""
    return {
        (a, b): sparse.csr_array(np.diag([int(not {(a, t), (b, t)} & set(unknown)) for t in range(10)]))
        for a in languages
        for b in languages
    }


def slow_basilisk(patterns, seeds, excluded, first_patterns, terms, rounds):
    lexicon, learned = set(seeds), []
    for i in range(rounds):
        known = [len(pattern & lexicon) for pattern in patterns]
        usable = [j for j, pattern in enumerate(patterns) if known[j] and pattern - lexicon - excluded]
        shares = {j: known[j] / len(patterns[j]) for j in usable}
        pool = sorted(usable, key=lambda j: (-shares[j] * math.log2(known[j]), -shares[j]))[: first_patterns + i]
        scores = {
            term: round(np.mean([math.log2(known[j] + 1) for j, pattern in enumerate(patterns) if term in pattern]), 9)
            for term in sorted(set().union(*(patterns[j] for j in pool)) - lexicon - excluded)
        }
        best = sorted(scores, key=lambda term: -scores[term])[:terms]
        learned += [(term, i + 1, pytest.approx(scores[term])) for term in best]
        lexicon.update(best)
    return learned


def test_rlogf_on_a_worked_example():
    assert rlogf(np.array([4, 2, 1, 0]), np.array([8, 3, 2, 5])).tolist() == pytest.approx([1, 2 / 3, 0, 0])


def test_avglog_on_a_worked_example():
    assert avglog(np.log2([3 + 1, 1 + 1, 0 + 1]).sum(), np.array(3)) == pytest.approx(1)


def test_a_round_on_a_worked_example():
    # RlogF is 3/5 * log2 3, 2/3 and 0, so with one pattern the candidates are 3 and 4. AvgLog is 2 and (2 + 0) / 2.
    process = process_of([{0, 1, 2, 3, 4}, {0, 1, 5}, {4, 6}], seeds={0, 1, 2}, first_patterns=1)
    assert process.iterate(5) == 2
    assert {term: found.score for term, found in process.learned.items()} == {3: 2, 4: 1}


TERMS = st.integers(0, 9)


@given(
    st.lists(st.frozensets(TERMS, min_size=2), min_size=1, max_size=12),
    st.sets(TERMS, min_size=1, max_size=3),
    st.sets(TERMS, max_size=2),
    st.integers(1, 3),
    st.integers(1, 3),
)
def test_basilisk_is_its_slow_twin(patterns, seeds, excluded, first_patterns, terms):
    process = process_of(patterns, seeds, first_patterns, excluded - seeds)
    for _ in range(4):
        process.iterate(terms)
    learned = [(term, found.round, found.score) for term, found in process.learned.items()]
    assert learned == slow_basilisk(patterns, seeds, excluded - seeds, first_patterns, terms, 4)


@pytest.mark.parametrize("seed", range(3))
def test_basilisk_is_its_slow_twin_among_many_ties(seed):
    random = np.random.default_rng(seed)
    patterns = [set((400 * random.random(random.integers(3, 9)) ** 3).astype(int).tolist()) for _ in range(900)]
    process = process_of(patterns, {0, 1, 2}, 20, {3}, terms=400)
    for _ in range(6):
        process.iterate(5)
    learned = [(term, found.round, found.score) for term, found in process.learned.items()]
    assert learned == slow_basilisk(patterns, {0, 1, 2}, {3}, 20, 5, 6)


def test_alone_it_ends_when_no_term_is_left():
    process = process_of([{0, 1, 2}, {2, 3}, {8, 9}], seeds={0})
    grow_alone(process, 100, Parameters())
    assert set(process.learned) == {1, 2, 3}


def test_a_reset_forgets_what_the_dropped_terms_taught():
    patterns = [{0, 1, 2}, {2, 3}, {1, 4}]
    process, fresh = process_of(patterns, {0}), process_of(patterns, {0, 1})
    process.iterate(5)
    process.keep_only({1: process.learned[1]})
    process.iterate(5)
    fresh.iterate(5)
    assert [(t, found.score) for t, found in process.learned.items()][1:] == [(4, 1), (2, pytest.approx(0.792481))]
    assert list(fresh.learned) == [4, 2]


def test_consensus_keeps_what_every_language_has():
    processes = {
        "en": process_of([{0, 1, 2, 3}], {0}),
        "de": process_of([{0, 1, 2, 4}], {0}),
        "fr": process_of([{0, 1, 3, 4}], {0}),
    }
    grow_together(processes, dictionaries_of(processes), 5, Parameters())
    assert [list(process.learned) for process in processes.values()] == [[1], [1], [1]]
    assert processes["en"].learned[1].confirmations == (("de", 1), ("fr", 1))


def test_a_lexicon_is_kept_until_the_languages_agree():
    # A check allows one term. The two share only 5, which each reaches through a term of its own.
    processes = {"en": process_of([{0, 1}, {1, 5}], {0}), "de": process_of([{0, 2}, {2, 5}], {0})}
    grow_together(processes, dictionaries_of(processes), 1, Parameters(terms_per_round=1, rounds_per_check=1))
    assert {term: found.round for term, found in processes["en"].learned.items()} == {5: 2}


@pytest.mark.parametrize(
    ("limit", "reason"), [({"patience": 3}, "no term in 3 checks"), ({"max_checks": 2}, "2 checks"), ({}, "no pattern")]
)
def test_consensus_ends_and_says_why(limit, reason):
    processes = {language: process_of([set(range(10))], {0}) for language in ("en", "de")}
    dictionaries = dictionaries_of(processes, [("de", term) for term in range(10)])
    assert reason in grow_together(processes, dictionaries, 5, Parameters(terms_per_round=1, **limit))
    assert not processes["en"].learned
