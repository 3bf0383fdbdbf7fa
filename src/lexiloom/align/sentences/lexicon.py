"""Which words translate which: guessed from their spelling, then learnt from the sentences aligned so far."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lexiloom.align.sentences.band import equal_keys, ranges
from lexiloom.align.sentences.lattice import Matches
from lexiloom.align.sentences.side import Side
from lexiloom.align.words.aligner import link, train
from lexiloom.core.arrays import Array, Floats, Ids, Offsets, offsets_of
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens

GRAM = 3
"""Words are compared by their runs of this many characters."""
SPELT = 20
"""How many of a word's characters are compared."""
GRAM_PAIRS = 1_000_000
"""The budget of word pairs with a run in common. The rarest runs get it."""
LIKENESS = 0.3
"""Words with a smaller share of runs in common are unrelated."""
PRIOR = 1.0
"""Spelling counts as much as this many sightings of a word."""
TRUST = 0.8
"""The chance that a word is translated by the one that is spelt the same."""
SUREST = 0.85
"""No word is expected to find its translation more often than this."""
FAINTEST = 0.02
"""Rarer translations of a word are ignored."""
LINK_POWER = 1.0


class Lexicon(NamedTuple):
    pairs: csr_array
    """[source stem, target stem]: how often they were linked, and what their spelling is worth."""
    seen: Array
    """For each source stem, how often it was there to be linked."""
    rarities: Floats
    """For each target stem, one over its share of the tokens."""
    target_gains: Floats


class Lessons(NamedTuple):
    """What each source token taught the lexicon."""

    links: csr_array
    """[source token, target stem]"""
    studied: Array
    """[source token]: whether its sentence was learnt from."""

    def block(self, first: int, stop: int) -> "Lessons":
        return Lessons(self.links[first:stop], self.studied[first:stop])


def cognates(source: Side, target: Side) -> csr_array:
    """Return how many of their occurrences each two stems are expected to share, judging by their spelling."""
    (source_words, source_grams), (target_words, target_grams) = _grams(source.spellings), _grams(target.spellings)
    left, right = equal_keys(source_grams, target_grams, GRAM_PAIRS)
    shape = len(source.spellings), len(target.spellings)
    shared = csr_array((np.ones(len(left)), (source_words[left], target_words[right])), shape).tocoo()
    sizes = np.bincount(source_words)[shared.row] + np.bincount(target_words)[shared.col]
    likeness = (np.minimum(2 * shared.data / sizes, 1) - LIKENESS) / (1 - LIKENESS)
    alike = likeness > 0
    same = equal_keys(np.array(source.spellings, f"U{SPELT}"), np.array(target.spellings, f"U{SPELT}"), GRAM_PAIRS)
    rows = source.stem_of[np.append(same[0], shared.row[alike])]
    columns = target.stem_of[np.append(same[1], shared.col[alike])]
    likeness = np.append(np.ones(len(same[0])), likeness[alike])
    best = np.argsort(-likeness, kind="stable")
    best = best[np.unique((rows.astype(np.int64) << 32 | columns)[best], return_index=True)[1]]
    rows, columns = rows[best], columns[best]
    counts = likeness[best] * np.minimum(source.counts[rows], target.counts[columns])
    counts /= np.maximum(
        np.maximum(
            np.bincount(rows, counts)[rows] / source.counts[rows],
            np.bincount(columns, counts)[columns] / target.counts[columns],
        ),
        1,
    )
    return csr_array((TRUST * counts, (rows, columns)), (len(source.counts), len(target.counts)))


def _grams(words: list[str]) -> tuple[Offsets, Offsets]:
    """Return each run of characters as (word, key). A word's start is a character. Numbers and short words have none."""
    letters = np.array([f"^{word}" if len(word) > GRAM and word[0].isalpha() else "" for word in words], f"U{SPELT}")
    codes = letters.view(np.uint32).reshape(len(words), SPELT).astype(np.int64)
    runs = np.lib.stride_tricks.sliding_window_view(codes, GRAM, axis=1)
    word, place = np.nonzero(runs[:, :, -1])
    return word, runs[word, place] @ (1 << 63 // GRAM * np.arange(GRAM))


def study(source: Side, target: Side, beads: Offsets, workers: Workers) -> tuple[Lessons, Array, Array]:
    """Link the words of `beads`. Also return each target stem's count there, and each link's drift off the diagonal."""
    (left, left_places), (right, right_places) = _join(source, beads[:, :2]), _join(target, beads[:, 2:])
    links = link(train(left, right, workers), left, right, workers)
    bead = np.repeat(np.arange(len(beads)), np.diff(links.offsets))
    rows = left_places[left.offsets[bead] + links.source]
    columns = target.stems[right_places[right.offsets[bead] + links.target]]
    weights = links.weight.astype(np.float64) ** LINK_POWER
    weights /= np.maximum(np.bincount(rows, weights)[rows], 1)
    studied = np.zeros(len(source.stems))
    studied[left_places] = 1
    n, m = np.diff(left.offsets)[bead], np.diff(right.offsets)[bead]
    drifts = np.abs((links.source + 0.5) / n - (links.target + 0.5) / m) * np.sqrt((n + m) / 2)
    return (
        Lessons(csr_array((weights, (rows, columns)), (len(source.stems), len(target.counts))), studied),
        np.bincount(target.stems[right_places], minlength=len(target.counts)),
        drifts,
    )


def _join(side: Side, spans: Offsets) -> tuple[Tokens, Offsets]:
    """Make one segment of each span of sentences, and say where its tokens come from."""
    starts, stops = side.tokens.offsets[spans.T]
    places = ranges(starts, stops - starts)
    used, ids = np.unique(side.tokens.ids[places], return_inverse=True)
    words = [side.spellings[word] for word in used.tolist()]
    return Tokens(words, ids.astype(np.int32), offsets_of(stops - starts)), places


def no_lessons(source: Side, target: Side) -> Lessons:
    return Lessons(csr_array((len(source.stems), len(target.counts))), np.zeros(len(source.stems)))


def lexicon_of(source: Side, target: Side, spelling: csr_array, lessons: Lessons, target_seen: Array) -> Lexicon:
    linked = _grouping(source.stems, len(source.counts)) @ lessons.links
    seen = np.bincount(source.stems, lessons.studied, len(source.counts))
    pairs = linked + spelling * (PRIOR / source.counts)[:, None]
    pairs.data[pairs.data < FAINTEST * np.repeat(seen, np.diff(pairs.indptr))] = 0
    pairs.eliminate_zeros()
    # A pair that was linked once says nothing of the word's other sentences.
    repeated = np.bincount(linked.indices, np.maximum(linked.data - 1, 0), len(target.counts))
    found = (repeated + PRIOR * spelling.sum(axis=0) / target.counts) / (np.maximum(target_seen - 1, 0) + PRIOR)
    return Lexicon(pairs, seen, (len(target.stems) / target.counts).astype(np.float32), _gains(found))


def match_words(lexicon: Lexicon, stems: Ids, offsets: Offsets, lessons: Lessons) -> Matches:
    """Look up each token, leaving out what its own sentence taught, or a wrong bead would confirm itself."""
    sentence = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    _, first, group = np.unique(sentence << 32 | stems, return_index=True, return_inverse=True)
    grouping = _grouping(group, len(first))
    others = lexicon.pairs[stems[first]] - grouping @ lessons.links
    others.data /= np.repeat(lexicon.seen[stems[first]] - grouping @ lessons.studied + PRIOR, np.diff(others.indptr))
    others.data[others.data < FAINTEST] = 0
    others.eliminate_zeros()
    chances = others[group]
    ratios = chances.data * lexicon.rarities[chances.indices]
    return Matches(
        chances.indptr.astype(np.int64),
        chances.indices.astype(np.int32),
        ratios.astype(np.float32),
        _gains(chances.sum(axis=1)),
        lexicon.target_gains,
    )


def _grouping(groups: Array, count: int) -> csr_array:
    """The matrix that sums the rows of each group."""
    return csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))), (count, len(groups)))


def _gains(found: Array) -> Floats:
    return (1 / (1 - SUREST * np.minimum(found, 1))).astype(np.float32)
