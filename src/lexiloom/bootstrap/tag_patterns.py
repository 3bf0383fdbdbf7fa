"""What counts as a term in the paper's methods."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Hashes, Ids, Offsets
from lexiloom.core.kernels import kernel, subkernel
from lexiloom.lang.roles import Role
from lexiloom.terms.lexicon import BY_TAG, TAG_ROLES, Lexicon
from lexiloom.terms.patterns import DEAD, START, TagAutomaton, compile_pattern

_SHORTEST_NOUN = 4


class Spans(NamedTuple):
    starts: Offsets
    lengths: Array


class TagPattern(NamedTuple):
    roles: Bytes
    """[word, the role of its tag] the role that the pattern sees."""
    automaton: TagAutomaton | None
    """Without one, any span is a term."""
    keys: Hashes
    powers: Hashes


def tag_pattern_of(lexicon: Lexicon, defines_terms: bool, tag_filter: bool) -> TagPattern:
    fixed = lexicon.roles[:, None]
    roles = np.where(fixed == BY_TAG, np.arange(len(Role), dtype=np.uint8), fixed)
    language = lexicon.grammar
    pattern = language.pattern if defines_terms else language.translation_pattern
    if defines_terms and language.capitalises_nouns:
        # The usual spelling decides, because any word is capitalised at the start of a segment.
        has_capital = [
            word[0].isupper() and sum(map(str.isalpha, word)) >= _SHORTEST_NOUN for word in lexicon.spellings
        ]
        is_noun = np.array(has_capital, np.bool_) & lexicon.is_capitalised
        roles, pattern = np.where(is_noun[:, None] & (roles != Role.BARRIER), Role.NOUN, Role.OTHER), "N"
    elif language.bootstrapping_pattern:
        is_gerund = np.array([word.lower().endswith(language.gerund_suffix) for word in lexicon.spellings], np.bool_)
        is_verb = (roles == Role.VERB) | (roles == Role.PARTICIPLE)
        roles = np.where(is_verb, np.where(is_gerund[:, None], Role.PARTICIPLE, Role.VERB), roles)
        pattern = language.bootstrapping_pattern
    automaton = compile_pattern(pattern) if defines_terms or tag_filter else None
    return TagPattern(roles.astype(np.uint8), automaton, lexicon.keys, lexicon.powers)


def find_terms(rule: TagPattern, ids: Ids, tags: Bytes, offsets: Offsets, usable: Bools) -> Spans:
    """Return the longest spans that fit the pattern, from left to right and without overlap."""
    assert rule.automaton
    lengths = np.zeros(len(ids), np.int64)
    _mark_terms(rule.automaton, rule.roles[ids, TAG_ROLES[tags]], offsets, usable, lengths)
    return Spans(np.flatnonzero(lengths), lengths[lengths > 0])


def trim(rule: TagPattern, ids: Ids, tags: Bytes, spans: Spans) -> Spans:
    """Return the longest part of each span that fits the pattern. It is empty if there is none."""
    if not rule.automaton:
        return spans
    trimmed = Spans(spans.starts.copy(), np.zeros_like(spans.lengths))
    _trim(rule.automaton, rule.roles[ids, TAG_ROLES[tags]], spans, trimmed)
    return trimmed


def span_keys(rule: TagPattern, ids: Ids, spans: Spans) -> Hashes:
    """Return the key that each span has in the language's `Lexicon`. An empty span has 0."""
    keys = np.zeros(len(spans.starts), np.uint64)
    for step in range(spans.lengths.max(initial=0)):
        rows = np.flatnonzero(spans.lengths > step)
        words = ids[spans.starts[rows] + step]
        keys[rows] = keys[rows] * rule.powers[words] + rule.keys[words]
    return keys


@subkernel
def _longest_match(pattern: TagAutomaton, roles: Bytes, start: int, stop: int) -> int:
    state, length = np.int16(START), 0
    for t in range(start, stop):
        state = pattern.next[state, roles[t]]
        if state == DEAD:
            break
        if pattern.accepts[state]:
            length = t + 1 - start
    return length


@kernel
def _mark_terms(pattern: TagAutomaton, roles: Bytes, offsets: Offsets, usable: Bools, lengths: Offsets) -> None:
    """Set lengths[first token] for each term, going by roles[token]."""
    for segment in range(len(usable)):
        start = offsets[segment]
        while usable[segment] and start < offsets[segment + 1]:
            lengths[start] = _longest_match(pattern, roles, start, offsets[segment + 1])
            start += max(lengths[start], 1)


@kernel
def _trim(pattern: TagAutomaton, roles: Bytes, spans: Spans, trimmed: Spans) -> None:
    """Set each of the `trimmed` spans, which start out empty, going by roles[token]."""
    for i in range(len(spans.starts)):
        stop = spans.starts[i] + spans.lengths[i]
        for start in range(spans.starts[i], stop):
            length = _longest_match(pattern, roles, start, stop)
            if length > trimmed.lengths[i]:
                trimmed.starts[i], trimmed.lengths[i] = start, length
