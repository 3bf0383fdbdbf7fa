"""Each kernel against a slow, obvious twin."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexiloom.align.links import Links
from lexiloom.align.words import classifier, hmm
from lexiloom.align.words.aligner import Linker, train
from lexiloom.align.words.bitext import format_links, tokens_of
from lexiloom.align.words.blocks import Blocks
from lexiloom.align.words.grids import LEAST_LIKENESS, Grid, select
from lexiloom.align.words.scoring import WORD
from lexiloom.align.words.tables import PairCounter, Rows, WordPairs
from lexiloom.align.words.vocabulary import Vocabulary, fold
from lexiloom.core.arrays import offsets_of
from lexiloom.core.index import Index
from lexiloom.core.workers import Threads

SEEDS = st.integers(0, 2**32 - 1)


def matrix(grid, s, border=0):
    """View the cells of a segment."""
    n, m, width = np.diff(grid.rows)[s], np.diff(grid.columns)[s], grid.widths[s]
    inner = grid.cells[grid.places[s] : grid.places[s + 1]].reshape(-1, width)[1 : n + 1, 1 : m + 1]
    return np.pad(inner, border) if border else inner


def random_grid(shapes, random):
    grid = Grid.of(*(offsets_of(np.array(side)) for side in zip(*shapes, strict=True)))
    for s, shape in enumerate(shapes):
        matrix(grid, s)[:] = random.random(shape) ** 4 + 1e-3
    return grid


def enumerate_posteriors(scores, words, jumps):
    """Sum over every way for the rows to choose a column (from 1) or none (0). Return the total weight too."""
    n, m = scores.shape
    kinds = [hmm.EDGE, *words["kind"], hmm.EDGE]

    def chance(row, jump):
        weights = jumps.into[kinds[row + 1]] * jumps.out_of[kinds[row]]
        return (weights[hmm.FAR] / m + (weights[jump + hmm.BAND] if abs(jump) <= hmm.BAND else 0)) / weights.sum()

    sums = np.zeros((n, m + 1))
    for path in product(range(m + 1), repeat=n):
        weight, at = 1.0, 0
        for row, column in enumerate(path):
            weight *= chance(row, column - at) * scores[row, column - 1] if column else words["null"][row]
            at = column or at
        sums[range(n), path] += weight * chance(n, m + 1 - at)
    return (sums / sums.sum(1, keepdims=True))[:, 1:], sums[0].sum()


@given(st.lists(st.sampled_from([(1, 1), (4, 2), (3, 5), (2, 15), (2, 16), (1, 40)]), min_size=1, max_size=3), SEEDS)
def test_forward_backward_sums_over_all_paths(shapes, seed):
    random = np.random.default_rng(seed)
    grid = random_grid(shapes, random)
    words = np.zeros(grid.rows[-1], WORD)
    words["kind"], words["null"] = random.integers(1, hmm.KINDS, len(words)), random.random(len(words)) / 10
    jumps = hmm.Jumps.fit(random.random((2, hmm.KINDS, 16)) * 30)
    wanted = [enumerate_posteriors(matrix(grid, s), words[a:b], jumps) for s, (a, b) in enumerate(pairwise(grid.rows))]
    scales = hmm.forward_backward(grid, words, jumps)
    for s, (posteriors, weight) in enumerate(wanted):
        np.testing.assert_allclose(1 / scales[grid.rows[s] : grid.rows[s + 1]].prod(dtype=float), weight, rtol=1e-4)
        np.testing.assert_allclose(matrix(grid, s), posteriors, atol=1e-5)


@given(st.lists(st.tuples(st.integers(1, 35), st.integers(1, 35)), min_size=1, max_size=4), SEEDS)
def test_select_lists_the_cells_above_the_limit_in_order(shapes, seed):
    random = np.random.default_rng(seed)
    forward, other = random_grid(shapes, random), random_grid(shapes, random)
    wanted = [
        (forward.rows[s] + i, forward.columns[s] + j, matrix(forward, s)[i, j], matrix(other, s)[i, j])
        for s in range(len(shapes))
        for i, j in np.argwhere(matrix(forward, s) + matrix(other, s) > 1)
    ]
    assert list(zip(*select(forward, other.transposed(), 1)[1:], strict=True)) == wanted


def test_jumps_are_counted_between_each_rows_best_cells():
    words = np.zeros(3, WORD)
    words["kind"] = 1, 2, 3
    rows, columns = np.array([[0, 0, 1, 2], [5, 1, 3, 11]], np.int32)
    weights = np.array([0.4, 0.5, 0.1, 1], np.float32)
    counts = hmm.count_jumps(Grid.of(np.array([0, 3]), np.array([0, 12])), words, rows, columns, weights)
    found = {tuple(at): counts[tuple(at)] for at in np.argwhere(counts)}
    into = {(0, 1, hmm.BAND + 2): 0.5, (0, 3, hmm.FAR): 0.5, (0, hmm.EDGE, hmm.BAND + 1): 1}
    assert found == into | {(1, hmm.EDGE, hmm.BAND + 2): 0.5, (1, 2, hmm.FAR): 0.5, (1, 3, hmm.BAND + 1): 1}


@given(st.lists(st.lists(st.integers(-5, 5) | st.integers(-(2**63), 2**63 - 1), max_size=30), max_size=6))
def test_index_numbers_keys_like_a_dict(batches):
    index, twin = Index(), {}
    for keys in batches:
        assert index.find(np.array(keys, np.int64)).tolist() == [twin.get(key, -1) for key in keys]
        assert index.add(np.array(keys, np.int64)).tolist() == [twin.setdefault(key, len(twin)) for key in keys]


@given(st.lists(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=30), max_size=5))
def test_pairs_are_summed_like_a_counter(batches):
    counter = PairCounter(WordPairs(*np.empty((2, 0), np.int32), np.empty(0, np.float32)))
    for batch in batches:
        counter.add(WordPairs(*np.array(batch, np.int32).reshape(-1, 2).T, np.ones(len(batch), np.float32)))
    found = {(source, target): count for source, target, count in zip(*counter.pairs(), strict=True)}
    assert found == Counter(pair for batch in batches for pair in batch)


def test_rows_keep_the_commoner_of_two_pairs_that_collide():
    pairs = WordPairs(*np.array([[0, 0, 0], [65, 1, 2]], np.int32), np.array([9, 1, 1], np.float32))
    entries = Rows.of(pairs, np.array([0.25, 8, 4], np.float32), 1).entries
    assert entries[entries["value"] > 0].tolist() == [(65, 0.25), (2, 4)]


def linker_and_sides(corpus):
    source, target = map(tokens_of, zip(*corpus.pairs, strict=True))
    linker = Linker.for_texts(train(source, target, Threads(1)), source, target, Threads(1))
    return linker, next(Blocks(source, target, np.arange(len(source)) < 5).every()).sides(*linker.places)


def test_scores_add_up_the_views_spelling_and_novelty(invent):
    corpus = invent(200, lengths=(10, 25))
    corpus.pairs[0][0][0], corpus.pairs[0][1][1] = "protocol", "protokoll"
    linker, sides = linker_and_sides(corpus)
    source, target, grid = linker.scorer.score(*sides)
    offsets, entries = linker.scorer.table

    def score(a, b):
        dice = ((int(a["spelling"]) & int(b["spelling"])) % 2**64).bit_count() / (a["size"] + b["size"])
        rows = [dict(entries[offsets[unit] : offsets[unit + 1]].tolist()) for unit in a["units"]]
        learnt = sum(row.get(unit, 0) for row, unit in zip(rows, b["units"], strict=True) if unit)
        return learnt + max(dice - LEAST_LIKENESS, 0) ** 2 * a["rarity"] * b["rarity"] + a["novelty"] * b["novelty"]

    for s in range(1, 3):
        left, right = source[slice(*grid.rows[s : s + 2])], target[slice(*grid.columns[s : s + 2])]
        wanted = np.array([[score(a, b) for b in right] for a in left])
        known = right["units"][:, 0] > 0  # in the twin, unit 0 cannot be told from a free entry
        np.testing.assert_allclose(matrix(grid, s)[:, known], wanted[:, known], rtol=1e-4)
    assert matrix(grid, 0)[0, 1] > 10 * np.median(matrix(grid, 0))


def test_the_classifier_computes_its_network_on_the_neighbourhood(corpus):
    linker, sides = linker_and_sides(corpus)
    found, network = classifier.candidates(linker.scorer, linker.habits, *sides), classifier.shipped_network()
    inputs = np.hstack([found.features, found.source[found.cells.source], found.target[found.cells.target]])
    logits = np.maximum(inputs @ network.hidden[:-1] + network.hidden[-1], 0) @ network.output[:-1] + network.output[-1]
    np.testing.assert_allclose(classifier.classify(network, found), 1 / (1 + np.exp(-logits)), atol=0.01)

    scores = matrix(linker.scorer.score(*sides)[2], 0, border=1)
    for k in range(found.cells.offsets[1]):
        i, j = found.cells.source[k] + 1, found.cells.target[k] + 1
        around = scores[[i, i - 1, i, i + 1], [j - 1, j, j + 1, j]]
        np.testing.assert_allclose(found.features[k, 16:20], around / (around + 10), rtol=1e-5)


def forms_of(counts):
    words, _ = fold(counts)
    forms = Vocabulary.of(words, np.array(list(counts.values()), np.float32), Threads(1)).forms
    return [dict(zip(counts, field.tolist(), strict=True)) for field in forms]


def test_a_compound_shares_its_stem_with_its_modifier_and_its_head_with_its_last_part():
    counts = {"Gerät": 30, "Name": 50, "Gerätename": 2, "USB-Gerät": 1, "outils": 1, "d'outils": 9, "Dynamen": 5}
    stems, heads, *_ = forms_of(counts)
    assert stems["Gerätename"] == stems["Gerät"] != stems["Name"]
    assert heads["Gerätename"] == heads["Name"] != heads["Dynamen"]
    assert (heads["USB-Gerät"], heads["d'outils"]) == (heads["Gerät"], heads["outils"])


def test_spelling_ignores_accents_and_alphabets():
    _, _, spellings, _, signs = forms_of(dict.fromkeys(["protocol", "Протокол", "prótocol", "table", "?!", "5"], 1))
    assert spellings["protocol"] == spellings["Протокол"] == spellings["prótocol"] != spellings["table"]
    assert [word for word, sign in signs.items() if sign] == ["?!"]


@given(st.lists(st.lists(st.tuples(st.integers(0, 65535), st.integers(0, 120)), max_size=4), max_size=6))
def test_links_are_printed_a_line_for_a_segment(segments):
    source, target = np.array([link for links in segments for link in links], np.uint16).reshape(-1, 2).T.copy()
    links = Links(offsets_of(np.array(list(map(len, segments)), int)), source, target, np.ones(len(source), np.float32))
    assert format_links(links).decode() == "".join(" ".join(f"{i}-{j}" for i, j in s) + "\n" for s in segments)
