"""The words around each head, as patterns such as "maximum X", "increase … X" or "X, height"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.bootstrap.heads import WordHeads
from lexiloom.core.arrays import Array, Bools, Bytes, Ids, Offsets
from lexiloom.core.matrices import Matrix, add_matrices
from lexiloom.core.workers import Workers
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.lexicon import roles_of
from lexiloom.terms.spans import Block, Side

_TEMPLATES = (
    "{0} X",
    "X {0}",
    "{0} … X",
    "X … {0}",
    "{0} {1} … X",
    "X {1} … {0}",
    "X, {0}",
    "{0}-X",
    "",
)
"""A pattern is a template and two words, coded as one number. The last one says that the head is inflected."""
_BEFORE, _AFTER, _GOVERNOR, _DEPENDENT, _LINKED_BEFORE, _LINKED_AFTER, _BESIDE, _COMPOUND, _INFLECTED = range(9)


class _ContextWords(NamedTuple):
    roles: Bytes
    kinds: Ids
    """[word] the first word that has its dictionary form."""
    is_inflected: Bools
    is_comma: Bools
    head_of_word: Ids
    modifier_of_word: Ids
    heads: int
    head_is_last: bool


def count_contexts(side: Side, heads: WordHeads, head_is_last: bool, usable: Bools, workers: Workers) -> Matrix:
    """Return [head, pattern] counts. There is a column for every pattern that could exist."""
    lexicon = side.lexicon
    _, firsts, kinds = np.unique(lexicon.lemma_keys, return_index=True, return_inverse=True)
    is_comma = np.array([word in ",、，/" for word in lexicon.bases], np.bool_)
    words = lexicon.roles, firsts[kinds].astype(np.int32), lexicon.is_inflected, is_comma
    language = _ContextWords(*words, heads.of_word, heads.modifier_of_word, len(heads.names), head_is_last)
    return add_matrices(workers.map(_count_block, language, side.blocks(usable, f"Reading {side.language} contexts")))


def describe_pattern(pattern: int, words: Sequence[str]) -> str:
    """Return a pattern as text, or nothing if it would tell a person nothing."""
    rest, second = divmod(pattern, len(words))
    template, first = divmod(rest, len(words))
    return _TEMPLATES[template].format(words[first], words[second]) if words[first][0].isalnum() else ""


def _count_block(language: _ContextWords, block: Block) -> Matrix:
    # A barrier at both ends of each segment keeps every pattern inside one.
    ids = np.insert(block.ids, block.offsets, 0)
    roles = np.insert(roles_of(language.roles, block.ids, block.tags), block.offsets, Role.BARRIER)
    is_word = np.insert(np.repeat(block.usable, np.diff(block.offsets)), block.offsets, False)
    is_conjunction = np.insert((block.tags == Tag.CCONJ) | language.is_comma[block.ids], block.offsets, False)
    kinds, size = language.kinds[ids].astype(np.int64), len(language.kinds)
    rows, columns = [], []

    def add(nouns: Offsets, template: int, first: Array, second: Array | int = 0) -> None:
        rows.append(language.head_of_word[ids[nouns]])
        columns.append((template * size + first) * size + second)

    nouns = np.flatnonzero((roles == Role.NOUN) & is_word)
    step = 1 if language.head_is_last else -1
    is_modifier = roles[nouns + step] == Role.NOUN
    modifiers, nouns = nouns[is_modifier], nouns[~is_modifier]
    add(modifiers, _AFTER if language.head_is_last else _BEFORE, kinds[modifiers + step])
    compounds = nouns[language.modifier_of_word[ids[nouns]] >= 0]
    add(compounds, _COMPOUND, language.kinds[language.modifier_of_word[ids[compounds]]].astype(np.int64))
    inflected = nouns[language.is_inflected[ids[nouns]]]
    add(inflected, _INFLECTED, np.zeros(len(inflected), np.int64))

    # From the edge of the noun phrase, go on to the next content word, and in a list to the next head.
    is_outside = (
        (roles > Role.PARTICIPLE) & (roles != Role.ARTICLE) & (np.insert(block.tags, block.offsets, 0) != Tag.DET)
    )
    is_stop = (roles <= Role.VERB) | (roles == Role.BARRIER)
    is_head = np.zeros(len(ids), np.bool_)
    is_head[nouns] = True
    is_head_or_break = is_head | (is_outside & (roles != Role.ADVERB))
    for step, near, far, linked in (-1, _BEFORE, _GOVERNOR, _LINKED_BEFORE), (1, _AFTER, _DEPENDENT, _LINKED_AFTER):
        found = nouns[is_word[nouns + step]]
        add(found, near, kinds[found + step])
        edges = _nearest(is_outside, step)[nouns]
        found, edges = nouns[is_word[edges]], edges[is_word[edges]]
        add(found, far, kinds[edges])
        beyond = _nearest(is_stop, step)[edges]
        kept = (roles[edges] >= Role.LINKER) & (roles[edges] <= Role.ENDING) & (roles[beyond] != Role.BARRIER)
        add(found[kept], linked, kinds[beyond[kept]], kinds[edges[kept]])
        add(found[kept], far, kinds[beyond[kept]])
        others = _nearest(is_head_or_break & ~is_conjunction, step)[edges]
        kept = is_conjunction[edges] & is_head[others]
        add(found[kept], _BESIDE, kinds[others[kept]])
        add(found[kept], _BESIDE, kinds[found[kept]])  # so that it shares the pattern with its neighbour too
    shape = language.heads, len(_TEMPLATES) * size * size
    heads, patterns = np.concatenate(rows).astype(np.int64), np.concatenate(columns)
    places = heads[heads >= 0], patterns[heads >= 0]
    return sparse.csr_array((np.ones(len(places[0]), np.float32), places), shape)


def _nearest(marks: Bools, step: int) -> Offsets:
    """For each token, return the nearest marked one after it (step 1) or before it (step -1). Both ends are marked."""
    places = np.flatnonzero(marks)
    found: Offsets = places.take(np.cumsum(marks) if step > 0 else np.cumsum(marks) - marks - 1, mode="clip")
    return found
