"""Which words translate which: guessed from their spelling, then learnt from the sentences aligned so far."""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from lexiloom.align.links import collect_links
from lexiloom.align.sentences.joins import ranges
from lexiloom.align.sentences.lattice import WordMatches
from lexiloom.align.sentences.side import SentenceSide
from lexiloom.align.words.aligner import align_blocks
from lexiloom.core.arrays import Array, Bools, Floats, Ids, Offsets, offsets_of
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens

SUREST = 0.85
"""No word is expected to find its translation more often than this."""
FAINTEST = 0.02
"""Rarer translations of a word are ignored."""


class StemCounts(NamedTuple):
    """Counts of stems. What spelling suggests counts as one more sighting of each."""

    pairs: csr_array
    """[source, target]: how often they were linked."""
    confirmed: csr_array
    """The same beyond the first time, which may be a wrong bead's, scaled up to the whole text."""
    seen: Array
    """[source]: how often it was there to be linked."""
    rarities: Floats
    """[target]: one over its share of the tokens."""
    target_misses: Floats
    """As in `WordMatches`."""


class Lessons(NamedTuple):
    """What the word aligner found in a sample of beads."""

    links: csr_array
    """[source token, target stem]"""
    studied: Bools
    """[source token]: whether it was in the sample."""
    target_seen: Array
    """[target stem]: its count in the sample."""
    drift: float
    """The median distance of a link from its bead's diagonal, over the root of the bead's tokens. 0: no links."""

    def block(self, first: int, stop: int) -> Self:
        return self._replace(links=self.links[first:stop], studied=self.studied[first:stop])


def no_lessons(source: SentenceSide, target: SentenceSide) -> Lessons:
    tokens, stems = len(source.stems), len(target.counts)
    return Lessons(csr_array((tokens, stems)), np.zeros(tokens, bool), np.zeros(stems), 0.0)


def study(source: SentenceSide, target: SentenceSide, spans: Offsets, workers: Workers) -> Lessons:
    """Link the words of the beads that have these `spans`."""
    if not len(spans):
        return no_lessons(source, target)
    (left, left_tokens), (right, right_tokens) = _gather(source, spans[:, :2]), _gather(target, spans[:, 2:])
    links = collect_links(align_blocks(left, right, workers))
    bead = np.repeat(np.arange(len(spans)), np.diff(links.offsets))
    places = left.offsets[bead] + links.source
    weights = links.weight / np.maximum(np.bincount(places, links.weight)[places], 1)
    stems = target.stems[right_tokens]
    cells = left_tokens[places], stems[right.offsets[bead] + links.target]
    studied = np.zeros(len(source.stems), bool)
    studied[left_tokens] = True
    n, m = np.diff(left.offsets)[bead], np.diff(right.offsets)[bead]
    drifts = np.abs((links.source + 0.5) / n - (links.target + 0.5) / m) * np.sqrt((n + m) / 2)
    return Lessons(
        csr_array((weights, cells), (len(source.stems), len(target.counts))),
        studied,
        np.bincount(stems, minlength=len(target.counts)),
        float(np.median(drifts)) if len(drifts) else 0.0,
    )


def lexicon_of(source: SentenceSide, target: SentenceSide, cognates: csr_array, lessons: Lessons) -> StemCounts:
    links = lessons.links.tocoo()
    linked = csr_array((links.data, (source.stems[links.row], links.col)), cognates.shape)
    seen = np.bincount(source.stems[lessons.studied], minlength=len(source.counts))
    pairs = linked + _scale_rows(cognates, 1 / source.counts)
    pairs.data[pairs.data < FAINTEST * np.repeat(seen, np.diff(pairs.indptr))] = 0
    pairs.eliminate_zeros()
    linked.data = np.maximum(linked.data - 1, 0)
    found = (linked.sum(axis=0) + cognates.sum(axis=0) / target.counts) / np.maximum(lessons.target_seen, 1)
    confirmed = _scale_rows(linked, source.counts / np.maximum(seen, 1))
    return StemCounts(pairs, confirmed, seen, (len(target.stems) / target.counts).astype(np.float32), _misses(found))


def match_words(lexicon: StemCounts, stems: Ids, offsets: Offsets, lessons: Lessons) -> WordMatches:
    """Look up each token, leaving out what its own sentence taught, or a wrong bead would confirm itself."""
    sentence = np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))
    _, first, group = np.unique(sentence << 32 | stems, return_index=True, return_inverse=True)
    own = lessons.links.tocoo()
    others = lexicon.pairs[stems[first]] - csr_array((own.data, (group[own.row], own.col)), (len(first), own.shape[1]))
    others = _scale_rows(others, 1 / (lexicon.seen[stems[first]] - np.bincount(group, lessons.studied) + 1))
    others.data[others.data < FAINTEST] = 0
    others.eliminate_zeros()
    chances = others[group]
    return WordMatches(
        chances.indptr.astype(np.int64),
        chances.indices.astype(np.int32),
        (chances.data * lexicon.rarities[chances.indices]).astype(np.float32),
        _misses(chances.sum(axis=1)),
        lexicon.target_misses,
    )


def _gather(side: SentenceSide, spans: Offsets) -> tuple[Tokens, Offsets]:
    """Make one segment of each span of sentences, and say where its tokens come from."""
    starts, stops = side.tokens.offsets[spans.T]
    tokens = ranges(starts, stops - starts)
    used, ids = np.unique(side.tokens.ids[tokens], return_inverse=True)
    words = [side.spellings[word] for word in used.tolist()]
    return Tokens(words, ids.astype(np.int32), offsets_of(stops - starts)), tokens


def _scale_rows(matrix: csr_array, factors: Array) -> csr_array:
    data = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), matrix.shape)


def _misses(found: Array) -> Floats:
    return (1 - SUREST * np.minimum(found, 1)).astype(np.float32)
