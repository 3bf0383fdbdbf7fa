"""Which spans may translate one occurrence of a term, going by that segment's word links alone."""

from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, Bytes, Floats, Offsets
from lexiloom.core.kernels import kernel, subkernel
from lexiloom.terms.lexicon import roles_of
from lexiloom.terms.patterns import LONGEST_TERM, START
from lexiloom.terms.spans import FITS, JOINED, Block, Words
from lexiloom.text.grammar import FUNCTION_ROLES, Role

PROPOSALS = 4
"""How many spans are kept for each occurrence."""
PROPOSAL = np.dtype([("key", "u8"), ("score", "f4"), ("start", "u2"), ("length", "u1"), ("fits", "u1")])


class Odds(NamedTuple):
    """The factors of a proposal's score. `benchmarks/terms.py` chose them."""

    unlinked_weight: float = 0.3
    """How much a target word's lack of links counts, beside a sure link."""
    unlinked_share: float = 0.3
    """How likely an unlinked content word next to the translation is to belong to it."""
    shared: float = 0.8
    """How much of the score goes when a target word also translates a word outside the term."""
    shared_function: float = 0.4
    uncovered: float = 0.15
    """For a content word of the term that has no link into the span."""
    misshapen: float = 0.2
    """For a span that is no noun phrase, when the term is one."""
    cut: float = 0.5
    """For a span that has a noun next to it, when the term has none."""
    function_word: float = 0.8
    wordy: float = 0.5
    """For each content word more than the term has."""


class Half(NamedTuple):
    """One language of a block."""

    block: Block
    roles: Bytes


class _Masses(NamedTuple):
    """Link weights in the segment at hand, summed for each target word."""

    inside: Floats
    outside: Floats
    by_word: Floats
    """[word of the term, target word]"""


def propose(spans: Array, source: Half, target: Half, words: Words, links: Links, odds: Odds) -> Array:
    """Return [span, PROPOSALS] `PROPOSAL`s, best first. Unused places score 0."""
    proposals = np.zeros((len(spans), PROPOSALS), PROPOSAL)
    width = int(np.diff(target.block.offsets).max(initial=1))
    longest = int(spans["length"].max(initial=1))
    masses = _Masses(np.zeros(width, np.float32), np.zeros(width, np.float32), np.zeros((longest, width), np.float32))
    _propose(spans, source, target, words, links, odds, masses, proposals)
    return proposals


def half_of(block: Block, words: Words) -> Half:
    return Half(block, roles_of(words.roles, block.ids, block.tags))


@subkernel
def _sum_links(span: Array, links: Links, segment: int, width: int, masses: _Masses) -> int:
    """Fill `masses` for one span, and return the target word that is most strongly linked to it."""
    for j in range(width):
        masses.inside[j] = masses.outside[j] = 0
        for i in range(span["length"]):
            masses.by_word[i, j] = 0
    for link in range(links.offsets[segment], links.offsets[segment + 1]):
        i, j = np.int64(links.source[link]) - span["start"], links.target[link]
        if 0 <= i < span["length"]:
            masses.inside[j] += links.weight[link]
            masses.by_word[i, j] += links.weight[link]
        else:
            masses.outside[j] += links.weight[link]
    anchor = 0
    for j in range(width):
        if masses.inside[j] > masses.inside[anchor]:
            anchor = j
    return anchor


@subkernel
def _belonging(masses: _Masses, j: int, odds: Odds) -> float:
    """How likely target word j is to be part of the translation."""
    linked = masses.inside[j] + masses.outside[j]
    unlinked = odds.unlinked_weight * max(1 - linked, 0.0) + 0.02
    return float((masses.inside[j] + odds.unlinked_share * unlinked) / (linked + unlinked))


@subkernel
def _coverage(term_roles: Bytes, masses: _Masses, start: int, stop: int, odds: Odds) -> float:
    coverage = 1.0
    for i in range(len(term_roles)):
        if term_roles[i] < FUNCTION_ROLES:
            linked = 0.0
            for j in range(start, stop):
                linked += masses.by_word[i, j]
            coverage *= odds.uncovered + (1 - odds.uncovered) * min(linked, 1.0)
    return coverage


@subkernel
def _keep_best(best: Array, key: np.uint64, score: float, start: int, length: int, fits: bool) -> None:
    at = len(best) - 1
    while at > 0 and best[at - 1].score < score:
        best[at] = best[at - 1]
        at -= 1
    best[at].key, best[at].score, best[at].start, best[at].length, best[at].fits = key, score, start, length, fits


@subkernel
def _score_spans(
    span: Array,
    term: Bytes,
    ids: Offsets,
    roles: Bytes,
    anchor: int,
    words: Words,
    masses: _Masses,
    odds: Odds,
    best: Array,
) -> None:
    """Score the target spans near `anchor`. `term` holds the term's roles, `ids` and `roles` the target segment."""
    if_left_out, content = 1.0, 0
    for j in range(len(ids)):
        if masses.inside[j] > 0 and roles[j] < FUNCTION_ROLES:
            if_left_out *= 1 - _belonging(masses, j, odds)
    for role in term:
        content += role < FUNCTION_ROLES
    longest = max(LONGEST_TERM, 2 * len(term))
    for start in range(max(anchor - longest + 1, 0), min(anchor + longest, len(ids))):
        if roles[start] >= FUNCTION_ROLES and (term[0] < FUNCTION_ROLES or masses.inside[start] == 0):
            continue
        state, key, score, linked, spare = np.int16(START), np.uint64(0), if_left_out, 0.0, content
        for j in range(start, min(start + longest, len(ids))):
            if roles[j] == Role.BARRIER and masses.inside[j] < 0.5:
                break
            state = words.pattern.next[state, roles[j]]
            key = key * words.powers[ids[j]] + words.keys[ids[j]]
            foreign = min(masses.outside[j], 1.0)
            if roles[j] >= FUNCTION_ROLES:
                score *= odds.function_word * (1 - odds.shared_function * foreign)
                if term[len(term) - 1] < FUNCTION_ROLES or masses.inside[j] == 0:
                    continue
            else:
                belongs = _belonging(masses, j, odds)
                score *= belongs / (1 - belongs) * (1 - odds.shared * foreign) * (odds.wordy if spare <= 0 else 1.0)
                spare -= 1
            linked += masses.inside[j]
            if linked == 0:
                continue
            fits = words.pattern.accepts[state]
            total = score * _coverage(term, masses, start, j + 1, odds)
            if span["flags"] & FITS and not fits:
                total *= odds.misshapen
            is_joined = (start > 0 and roles[start - 1] == Role.NOUN) or (
                j + 1 < len(ids) and roles[j + 1] == Role.NOUN
            )
            if is_joined and not span["flags"] & JOINED:
                total *= odds.cut
            if total > best[len(best) - 1].score:
                is_verb = j == start and roles[j] == Role.VERB
                _keep_best(best, words.lemma_keys[ids[j]] if is_verb else key, total, start, j + 1 - start, fits)


@kernel
def _propose(
    spans: Array, source: Half, target: Half, words: Words, links: Links, odds: Odds, masses: _Masses, proposals: Array
) -> None:
    for n in range(len(spans)):
        span = spans[n]
        segment = span.segment - source.block.first
        first, stop = target.block.offsets[segment], target.block.offsets[segment + 1]
        anchor = _sum_links(span, links, segment, stop - first, masses)
        if stop > first and masses.inside[anchor] > 0:
            start = source.block.offsets[segment] + span.start
            term, ids = source.roles[start : start + span.length], target.block.ids[first:stop]
            _score_spans(span, term, ids, target.roles[first:stop], anchor, words, masses, odds, proposals[n])
