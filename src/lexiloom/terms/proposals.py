"""Which spans may translate one occurrence of a term, going by that segment alone."""

from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, Bytes, Floats, Ids
from lexiloom.core.kernels import borrowing_kernel, subkernel
from lexiloom.lang.features import CONTINUES, Features
from lexiloom.lang.roles import FUNCTION_ROLES, Role
from lexiloom.terms.flags import FITS, INSIDE, JOINED, SHARES_END, SHARES_START, TRANSLATION_FITS
from lexiloom.terms.lexicon import roles_of
from lexiloom.terms.patterns import DEAD, LONGEST_TERM, START
from lexiloom.terms.spans import Block, Words

PROPOSALS = 5
"""How many spans are kept for each occurrence."""
_AMPLE = 1.4  # times the expected letters: up to here a compound may well need another word
_HOPELESS = 1e-4
_NEAR, _SHARED = 3, 0.3  # how many words away, and how surely linked, a neighbour must be to share a compound
_INSIDE, _OUTSIDE, _MODIFIERS, _GOVERNORS, _BY_WORD = range(5)
PROPOSAL = np.dtype([("key", "u8"), ("score", "f4"), ("start", "u2"), ("length", "u1"), ("flags", "u1")])


class SpanWeights(NamedTuple):
    """The factors of a proposal's score. `benchmarks/tune_terms.py` chose them."""

    unlinked_weight: float = 0.3
    """How much a target word's lack of links counts, beside a sure link."""
    unlinked_share: float = 0.3
    """How likely an unlinked content word next to the translation is to belong to it."""
    unlinked_noun: float = 0.68
    """The same for a noun, when the linked words are too short: often just one noun is linked to a compound."""
    shared: float = 0.8
    """How much of the score goes when a target word also translates a word outside the term."""
    shared_function: float = 0.4
    uncovered: float = 0.15
    """For a content word of the term that has no link into the span."""
    not_noun_phrase: float = 0.2
    """For a span that is no noun phrase, when the term is one, or the other way round."""
    cut: float = 0.5
    """For a span that has a noun next to it, when the term has none."""
    unfinished: float = 0.3
    """For a span whose noun phrase goes on with a word that nothing else accounts for."""
    left_truncated: float = 0.25
    """For a span that hangs on a word that nothing else accounts for: "(mise au) point", "(nicht) unterstützt"."""
    governing: float = 0.4
    """For one noun's span that ends in a participle with an object of its own: "étape consistant (à)"."""
    broken: float = 0.1
    """For a span that starts or ends between the syllables of a word."""
    function_word: float = 0.85
    wordy: float = 0.7
    """For each content word more than the term has, once the span is long."""
    short: float = 2.2
    """How sharply the score falls as a span has fewer letters than expected."""
    long: float = 1.3
    stretch: float = 1.0
    """How many letters a translation has for each letter of the term. It is measured for each pair of languages."""
    head_is_last: bool = False
    """Of the source language."""


class _Half(NamedTuple):
    """One language of a block."""

    block: Block
    roles: Bytes
    words: Words


class _Occurrence(NamedTuple):
    """A term in one segment, with that segment's translation and the weights of its links."""

    flags: int
    term_roles: Bytes
    letters: float
    """How many the translation is expected to have."""
    lacks_letters: bool
    ids: Ids
    roles: Bytes
    features: Features
    inside: Floats
    """[target word] its links to the term."""
    outside: Floats
    modifiers: Floats
    """The part of `outside` from the words that modify the term."""
    governors: Floats
    """The part from the nouns that the term modifies."""
    by_word: Floats
    """[word of the term, target word]"""


def propose(
    spans: Array, blocks: tuple[Block, Block, Links], source: Words, target: Words, factors: SpanWeights
) -> Array:
    """Return [span, PROPOSALS] `PROPOSAL`s, best first. Unused places score 0."""
    *sides, links = blocks
    halves = [_Half(b, roles_of(w.roles, b.ids, b.tags), w) for b, w in zip(sides, (source, target), strict=True)]
    proposals = np.zeros((len(spans), PROPOSALS), PROPOSAL)
    width = np.diff(sides[1].offsets).max(initial=1)
    masses = np.zeros((_BY_WORD + int(spans["length"].max(initial=1)), width), np.float32)
    _propose(spans, halves[0], halves[1], links, factors, masses, proposals)
    return proposals


@subkernel
def _belonging(at: _Occurrence, j: int, factors: SpanWeights) -> float:
    """How likely target word j is to be part of the translation."""
    linked = at.inside[j] + at.outside[j]
    unlinked = factors.unlinked_weight * max(1 - linked, 0.0) + 0.02
    share = factors.unlinked_noun if at.lacks_letters and at.roles[j] == Role.NOUN else factors.unlinked_share
    return float((at.inside[j] + share * unlinked) / (linked + unlinked))


@subkernel
def _stands_for_content(at: _Occurrence, j: int) -> bool:
    """Tell whether target word j is a determiner that translates the term's adjective: "other", "current"."""
    if at.roles[j] == Role.OTHER:
        for i in range(len(at.term_roles)):
            if Role.ADJECTIVE <= at.term_roles[i] <= Role.PARTICIPLE and at.by_word[i, j] > 0.5:
                return True
    return False


@subkernel
def _wholeness(at: _Occurrence, start: int, stop: int, state: int, words: Words, factors: SpanWeights) -> float:
    """Score a target span for covering the whole term, and for being a whole noun phrase itself."""
    score = 1.0
    for i in range(len(at.term_roles)):
        if at.term_roles[i] < FUNCTION_ROLES:
            linked = 0.0
            for j in range(start, stop):
                linked += at.by_word[i, j]
            score *= factors.uncovered + (1 - factors.uncovered) * min(linked, 1.0)
    for edge in (start, stop):
        score *= factors.broken if edge < len(at.ids) and at.features[edge] == CONTINUES else 1.0
    drops_preposition = at.term_roles[0] >= FUNCTION_ROLES > at.roles[start]
    if drops_preposition or (at.flags & FITS and not words.pattern.accepts[state]):
        score *= factors.not_noun_phrase
    if not at.flags & JOINED and (
        (start > 0 and at.roles[start - 1] == Role.NOUN) or (stop < len(at.ids) and at.roles[stop] == Role.NOUN)
    ):
        score *= factors.cut
    if not at.flags & INSIDE and start > 1 and at.roles[start - 1] == Role.LINKER and at.roles[start - 2] == Role.NOUN:
        score *= factors.left_truncated + (1 - factors.left_truncated) * min(at.outside[start - 2], 1.0)
    if not at.flags & INSIDE and start > 0 and at.roles[start - 1] == Role.ADJECTIVE:
        score *= factors.left_truncated + (1 - factors.left_truncated) * min(at.outside[start - 1], 1.0)
    half = start - 1 - (start > 1 and at.roles[start - 1] == Role.OTHER)
    if half >= 0 and at.roles[half] == Role.HALF:
        score *= factors.left_truncated + (1 - factors.left_truncated) * min(at.outside[half], 1.0)
    has_object = stop < len(at.ids) and Role.LINKER <= at.roles[stop] <= Role.ARTICLE
    if has_object and at.roles[stop - 1] == Role.PARTICIPLE and at.flags & FITS and len(at.term_roles) == 1:
        score *= factors.governing
    for j in range(stop, len(at.ids) if at.flags & (FITS | INSIDE) == FITS else 0):
        state = words.pattern.next[state, at.roles[j]]
        if state == DEAD:
            break
        if at.roles[j] < FUNCTION_ROLES:
            score *= factors.unfinished + (1 - factors.unfinished) * min(at.outside[j], 1.0)
            break
    return score


@subkernel
def _score_spans(at: _Occurrence, anchor: int, words: Words, factors: SpanWeights, best: Array) -> None:
    """Keep the `best` of the target spans near `anchor`."""
    if_left_out, content = 1.0, 0
    for j in range(len(at.ids)):
        if at.inside[j] > 0 and at.roles[j] < FUNCTION_ROLES:
            if_left_out *= 1 - _belonging(at, j, factors)
    for role in at.term_roles:
        content += role < FUNCTION_ROLES
    longest = max(LONGEST_TERM, 2 * len(at.term_roles))
    for start in range(max(anchor - longest + 1, 0), min(anchor + longest, len(at.ids))):
        is_function = at.roles[start] >= FUNCTION_ROLES and not _stands_for_content(at, start)
        if is_function and (at.term_roles[0] < FUNCTION_ROLES or at.outside[start] > 0.5):
            continue
        state, key, score, linked, spare, letters = START, np.uint64(0), if_left_out, 0.0, content, 0
        for j in range(start, min(start + longest, len(at.ids))):
            word, role, foreign = at.ids[j], at.roles[j], min(at.outside[j], 1.0)
            if (role == Role.BARRIER and at.inside[j] < 0.5) or score < _HOPELESS * if_left_out:
                break
            state = words.pattern.next[state, role]
            key, letters = key * words.powers[word] + words.keys[word], letters + words.letters[word]
            linked += at.inside[j]
            if role >= FUNCTION_ROLES:
                score *= factors.function_word * (1 - factors.shared_function * foreign)
            else:
                belongs, is_surplus = _belonging(at, j, factors), spare <= 0 and letters > _AMPLE * at.letters
                score *= (
                    belongs / (1 - belongs) * (1 - factors.shared * foreign) * (factors.wordy if is_surplus else 1.0)
                )
                spare -= 1
            may_end = role < FUNCTION_ROLES or (at.term_roles[-1] >= FUNCTION_ROLES and at.inside[j] > 0)
            may_end = (may_end or _stands_for_content(at, j)) and role != Role.HALF
            if not may_end or linked == 0 or score <= best[-1].score:
                continue
            excess = np.log((letters + 2) / (at.letters + 2))
            total = score * np.exp(-(factors.long if excess > 0 else factors.short) * excess**2)
            total *= _wholeness(at, start, j + 1, state, words, factors)
            place = len(best)
            while place > 0 and best[place - 1].score < total:
                place -= 1
                if place + 1 < len(best):
                    best[place + 1] = best[place]
            if place < len(best):
                kept = best[place]
                kept.key = words.lemma_keys[word] if j == start and role == Role.VERB else key
                kept.score, kept.start, kept.length = total, start, j + 1 - start
                kept.flags = TRANSLATION_FITS * words.pattern.accepts[state]
                kept.flags += SHARES_START * (at.modifiers[start] > _SHARED) + SHARES_END * (at.governors[j] > _SHARED)


@subkernel
def _relation(roles: Bytes, start: int, stop: int, neighbour: int, head_is_last: bool) -> int:
    """Tell whether a word near the span `start:stop` is among its `_MODIFIERS` or `_GOVERNORS`, or just `_OUTSIDE`."""
    is_before, is_linked = neighbour < start, False
    for t in range(neighbour + 1 if is_before else stop, start if is_before else neighbour):
        if roles[t] == Role.BARRIER or Role.VERB <= roles[t] <= Role.ADVERB:
            return _OUTSIDE
        is_linked |= roles[t] >= FUNCTION_ROLES
    if roles[neighbour] > Role.PARTICIPLE and roles[neighbour] != Role.HALF:
        return _OUTSIDE
    if roles[neighbour] != Role.NOUN:
        return _MODIFIERS if is_before or not head_is_last else _OUTSIDE
    return _MODIFIERS if is_before == (head_is_last and not is_linked) else _GOVERNORS


@borrowing_kernel
def _propose(
    spans: Array, source: _Half, target: _Half, links: Links, factors: SpanWeights, masses: Floats, best: Array
) -> None:
    """`masses` is room for an occurrence's weights of links."""
    for n in range(len(spans)):
        span = spans[n]
        segment = span.segment - source.block.first
        first, stop = target.block.offsets[segment], target.block.offsets[segment + 1]
        for row in range(_BY_WORD + span.length):
            for j in range(stop - first):
                masses[row, j] = 0
        anchor = -1
        for link in range(links.offsets[segment], links.offsets[segment + 1]):
            i, j = int(links.source[link]) - np.int64(span.start), int(links.target[link])
            if 0 <= i < span.length:
                masses[_INSIDE, j] += links.weight[link]
                masses[_BY_WORD + i, j] += links.weight[link]
                anchor = j if anchor < 0 or masses[_INSIDE, j] > masses[_INSIDE, anchor] else anchor
            else:
                masses[_OUTSIDE, j] += links.weight[link]
                if -_NEAR <= i < span.length + _NEAR:
                    start = source.block.offsets[segment] + span.start
                    row = _relation(source.roles, start, start + span.length, start + i, factors.head_is_last)
                    masses[row, j] += links.weight[link] * (row != _OUTSIDE)
        if anchor >= 0:
            start, letters = source.block.offsets[segment] + span.start, 0.0
            for t in range(start, start + span.length):
                letters += source.words.letters[source.block.ids[t]] * factors.stretch
            linked = 0.0
            for j in range(stop - first):
                linked += target.words.letters[target.block.ids[first + j]] * min(masses[_INSIDE, j], 1.0)
            term, ids, roles = source.roles[start : start + span.length], target.block.ids, target.roles
            at = _Occurrence(
                span.flags,
                term,
                letters,
                linked < letters,
                ids[first:stop],
                roles[first:stop],
                target.block.features[first:stop],
                masses[_INSIDE],
                masses[_OUTSIDE],
                masses[_MODIFIERS],
                masses[_GOVERNORS],
                masses[_BY_WORD:],
            )
            _score_spans(at, anchor, target.words, factors, best[n])
