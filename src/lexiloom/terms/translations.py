"""Translating terms by pooling all their occurrences.

Each occurrence proposes a few target spans. A first pass sums those votes. A second pass lets every occurrence choose
again, now knowing what the term's other occurrences voted for and how exclusively each span belongs to the term.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, ArrayWriter, Bools, Floats, Hashes, Ids, Offsets, offsets_of
from lexiloom.core.progress import track
from lexiloom.core.ragged import enumerate_runs
from lexiloom.core.workers import Workers
from lexiloom.terms.choices import Choices, Selection, are_close, largest_of_term
from lexiloom.terms.flags import FITS, INSIDE
from lexiloom.terms.grouping import group_records
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.proposals import SpanWeights, propose
from lexiloom.terms.spans import Block, KeyIndex, Side, Words, count_keys, find_spans
from lexiloom.terms.tables import Sums, add_up
from lexiloom.terms.termbase import EVIDENCE, Translations

__all__ = ["POOLING", "Bitext", "Query", "Selection", "choose_translations", "ranked_pairs", "translate_terms"]

_PASSAGE = 256  # segments
_TYPICAL_LENGTH = 20  # tokens
_CONTENDERS = 3
_TERM_MIXER = np.uint64(0xD6E8FEB86659FD93)


class Pooling(NamedTuple):
    """How occurrences are weighed against each other. `benchmarks/tune_terms.py` chose the values."""

    untranslated: float = 0.087
    """The score of the reading that an occurrence has no translation of its own."""
    brevity: float = 0.2
    """The exponent by which an occurrence in a short segment, whose links are surer, counts more."""
    repetition: float = 0.35
    """The exponent by which occurrences in one passage, which one translator wrote, count less."""
    misfit: float = 0.5
    """The weight of an occurrence of a multi-word noun phrase whose tags say otherwise."""
    consensus: float = 0.3
    """The exponent of a span's share of the term's votes, in the second pass."""
    exclusiveness: float = 0.3
    """The exponent of the term's share of the span's occurrences."""
    final_exclusiveness: float = 0.05
    copied: float = 0.12
    """For a translation that is the term itself."""
    least_vote: float = 0.05
    least_choice: float = 0.15
    doubt: float = 0.5
    """Unseen occurrences against each translation, so that one sighting is never certain."""
    blank: float = 0.5
    """How much a term that stands alone, and finds no translation there, counts against all of them."""
    spans: SpanWeights = SpanWeights()


POOLING = Pooling()


@dataclass(frozen=True)
class Bitext:
    """Two languages of a corpus and their word links."""

    source: Side
    target: Side
    links: Links
    usable: Bools
    """The segments that count as evidence: in both languages, translated, and not a repeat."""

    @cached_property
    def stretch(self) -> float:
        """How many letters a translation has for each letter of its source."""
        return self.target.letters(self.usable) / self.source.letters(self.usable)

    def reversed(self) -> "Bitext":
        return Bitext(self.target, self.source, self.links.reversed(), self.usable)

    def blocks(self, action: str) -> Iterator[tuple[Block, Block, Links]]:
        ranges, description = self.source.ranges(), f"{action} {self.source.language}-{self.target.language}"
        for first, stop in track(ranges, description, len(ranges)):
            sides = self.source.block(first, stop, self.usable), self.target.block(first, stop, self.usable)
            yield *sides, self.links.block(first, stop)

    def count_targets(self, index: KeyIndex, workers: Workers) -> Array:
        """Count the spans of the target that have each key."""
        return count_keys(self.target, index, self.usable, workers)


class Query(NamedTuple):
    """Terms to translate."""

    keys: Hashes
    are_nouns: Bools
    """For these, a single word counts only where it is tagged as a noun."""
    are_plural: Bools
    """These are wanted in the plural, and so are their translations."""
    longest: int


class _Voting(NamedTuple):
    source: Words
    target: Words
    terms: KeyIndex
    are_nouns: Bools
    pooling: Pooling


class _Choosing(NamedTuple):
    voting: _Voting
    pairs: KeyIndex
    priors: Floats
    """For each pair, and a 0 at the end for any other."""


class _Tally(NamedTuple):
    """The outcome of the first pass. All but `blanks` go by pair of a term and a target span."""

    votes: Sums
    exclusiveness: Array
    """The term's share of the span's occurrences."""
    blanks: Array
    """[term] its votes for having no translation."""

    @property
    def terms(self) -> Ids:
        return self.votes.labels


def translate_terms(
    bitext: Bitext, query: Query, selection: Selection, workers: Workers, pooling: Pooling = POOLING
) -> Translations:
    """Find each term's translations, best first."""
    choices = choose_translations(bitext, query, selection, workers, pooling=pooling)
    return choices.named(query.are_plural, workers)


def choose_translations(
    bitext: Bitext,
    query: Query,
    selection: Selection,
    workers: Workers,
    folder: Path | None = None,
    pooling: Pooling = POOLING,
) -> Choices:
    """The part of `translate_terms` that need not know which terms are plurals. Evidence goes in `folder`, if any."""
    head_is_last = bitext.source.lexicon.grammar.head_is_last
    pooling = pooling._replace(spans=pooling.spans._replace(stretch=bitext.stretch, head_is_last=head_is_last))
    target_words = bitext.target.words(bitext.target.lexicon.grammar.translation_pattern)
    index = KeyIndex.of(query.keys, query.longest)
    voting = _Voting(bitext.source.words(), target_words, index, query.are_nouns, pooling)
    tally = _first_pass(bitext, voting, workers)
    chosen, counts, support, fits = _second_pass(bitext, voting, tally, workers, folder and folder / "chosen.npy")

    terms, keys = tally.terms, _target_keys(tally.votes)
    scores = support * tally.exclusiveness**pooling.final_exclusiveness
    are_copies = keys == query.keys[terms]
    scores *= np.where(are_copies, pooling.copied, 1)
    doubt = pooling.doubt + pooling.blank * tally.blanks[terms]
    doubt *= np.maximum(tally.exclusiveness, 0.01) ** pooling.final_exclusiveness
    shares = scores / (np.bincount(terms, scores, len(query.keys))[terms] + doubt)
    kept, ranks = ranked_pairs(terms, scores, counts)
    may_lead = are_close(terms[kept], scores[kept]) & (ranks < _CONTENDERS)
    kept = kept[may_lead | selection.admits(ranks, counts[kept], shares[kept])]
    renumber = np.full(len(terms), -1)
    renumber[kept] = np.arange(len(kept))
    evidence = group_records(chosen, renumber, len(kept), folder and folder / "evidence")
    del chosen  # Windows removes no file that is mapped
    if folder:
        (folder / "chosen.npy").unlink()
    offsets = offsets_of(np.bincount(terms[kept], minlength=len(query.keys)))
    columns = keys[kept], shares[kept].astype(np.float32), evidence, are_copies[kept], tally.exclusiveness[kept]
    return Choices(
        bitext.source, bitext.target, bitext.stretch, selection, offsets, *columns, fits[kept] / counts[kept]
    )


def _first_pass(bitext: Bitext, voting: _Voting, workers: Workers) -> _Tally:
    votes = add_up(workers.map(_vote, voting, bitext.blocks("Translating")))
    is_blank = _target_keys(votes) == 0
    blanks = np.bincount(votes.labels[is_blank], votes.values[is_blank], len(voting.are_nouns))
    votes = votes.where((votes.values >= voting.pooling.least_vote) & ~is_blank)
    distinct, target_of_pair = np.unique(_target_keys(votes), return_inverse=True)
    targets = KeyIndex.of(distinct, max(LONGEST_TERM, 2 * voting.terms.longest))
    target_counts = bitext.count_targets(targets, workers)[target_of_pair]
    return _Tally(votes, np.minimum(votes.values / np.maximum(target_counts, 1), 1), blanks)


def _second_pass(
    bitext: Bitext, voting: _Voting, tally: _Tally, workers: Workers, path: Path | None
) -> tuple[Array, Ids, Array, Array]:
    """Return each occurrence's choice as `EVIDENCE`. For each pair, also their number, weight and summed log score."""
    shares = tally.votes.values / largest_of_term(tally.terms, tally.votes.values)
    priors = shares**voting.pooling.consensus * tally.exclusiveness**voting.pooling.exclusiveness
    choosing = _Choosing(voting, KeyIndex.of(tally.votes.keys), np.append(priors, 0).astype(np.float32))
    chosen, counts = ArrayWriter(path, EVIDENCE), np.zeros(len(priors), np.int32)
    support, fits = np.zeros((2, len(priors)))
    for records, weights, scores in workers.map(_choose, choosing, bitext.blocks("Weighing")):
        chosen.append(records)
        np.add.at(counts, records["group"], np.int32(1))
        np.add.at(support, records["group"], weights.astype(np.float64))
        np.add.at(fits, records["group"], np.log(scores.astype(np.float64)))
    return chosen.finish(), counts, support, fits


def _target_keys(votes: Sums) -> Hashes:
    return votes.keys - votes.labels.astype(np.uint64) * _TERM_MIXER


def ranked_pairs(terms: Array, scores: Array, counts: Array) -> tuple[Offsets, Offsets]:
    """Return the pairs that some occurrence chose, by term and best first, and the rank of each in its term."""
    chosen = np.flatnonzero(counts)
    order = chosen[np.lexsort((-scores[chosen], terms[chosen]))]
    return order, enumerate_runs(np.bincount(terms[order]))[1]


def _proposals(voting: _Voting, blocks: tuple[Block, Block, Links]) -> tuple[Array, Floats, Array, Hashes]:
    """Return a block's spans, their weights, their proposals, and the key of the pair that each proposal makes."""
    spans = find_spans(voting.source, voting.terms, blocks[0])
    misfits = voting.are_nouns[spans["group"]] & (spans["flags"] & FITS == 0)
    counted = ~(misfits & (spans["length"] == 1))
    spans, misfits = spans[counted], misfits[counted]
    pooling, lengths = voting.pooling, np.diff(blocks[0].offsets)[spans["segment"] - blocks[0].first]
    passages = spans["group"].astype(np.int64) << 32 | spans["segment"] // _PASSAGE
    _, passage, repeats = np.unique(passages, return_inverse=True, return_counts=True)
    weights = (_TYPICAL_LENGTH / lengths) ** pooling.brevity / repeats[passage] ** pooling.repetition
    weights *= np.where(misfits, pooling.misfit, 1)
    proposals = propose(spans, blocks, voting.source, voting.target, voting.pooling.spans)
    pairs = proposals["key"] + spans["group"].astype(np.uint64)[:, None] * _TERM_MIXER
    return spans, weights.astype(np.float32), proposals, pairs


def _posteriors(scores: Floats, pooling: Pooling) -> Floats:
    posteriors: Floats = scores / (scores.sum(1, keepdims=True) + np.float32(pooling.untranslated))
    return posteriors


def _vote(voting: _Voting, blocks: tuple[Block, Block, Links]) -> Sums:
    spans, weights, proposals, pairs = _proposals(voting, blocks)
    posteriors = _posteriors(proposals["score"], voting.pooling)
    # A last column holds the blank vote, which has the key 0.
    blanks = (1 - posteriors.sum(1)) * (spans["flags"] & INSIDE == 0)
    votes = np.column_stack([posteriors, blanks]) * weights[:, None]
    pairs = np.column_stack([pairs, spans["group"].astype(np.uint64) * _TERM_MIXER])
    rows, columns = np.nonzero(votes > 0.01)
    return Sums(pairs[rows, columns], votes[rows, columns], spans["group"][rows]).merged()


def _choose(choosing: _Choosing, blocks: tuple[Block, Block, Links]) -> tuple[Array, Floats, Floats]:
    """Return the `EVIDENCE` of each occurrence's best proposal, how much it counts, and its score."""
    spans, weights, proposals, keys = _proposals(choosing.voting, blocks)
    pairs = choosing.pairs.find(keys.ravel()).reshape(keys.shape)
    posteriors = _posteriors(proposals["score"] * choosing.priors[pairs], choosing.voting.pooling)
    rows = np.flatnonzero(posteriors.max(1, initial=0) > choosing.voting.pooling.least_choice)
    columns = posteriors[rows].argmax(1)
    evidence = np.empty(len(rows), EVIDENCE)
    evidence["group"], evidence["segment"] = pairs[rows, columns], spans["segment"][rows]
    for name in "start", "length", "flags":
        evidence[name] = spans[name][rows]
    best = proposals[rows, columns]
    evidence["target_start"], evidence["target_length"] = best["start"], best["length"]
    evidence["flags"] |= best["flags"]
    return evidence, posteriors[rows, columns] * weights[rows], best["score"]
