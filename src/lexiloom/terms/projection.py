"""Roles for the words of a language that has no tagger."""

from dataclasses import replace

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, Bytes
from lexiloom.terms.lexicon import BY_TAG, Lexicon
from lexiloom.terms.spans import Side
from lexiloom.text.grammar import Role

_GRAMMATICAL = 6e-4  # a word with more than this share of everyday text is grammar, not vocabulary
_GRAMMATICAL_HERE = 3e-3  # the same for a short word's share of the corpus, when everyday text is unknown
_SHORT = 3


def guess_roles(side: Side) -> Lexicon:
    """Take the commonest words for function words and all others for nouns. Association then tells terms apart."""
    return _with_roles(side.lexicon, np.where(_are_grammatical(side), Role.OTHER, Role.NOUN))


def project_roles(side: Side, tagged: Side, links: Links) -> Lexicon:
    """Give each word the role that its links, which lead from `side` to `tagged`, mostly end in."""
    lexicon = side.lexicon
    _, kinds = np.unique(lexicon.keys, return_inverse=True)
    votes = np.zeros((kinds.max(initial=0) + 1, len(Role)))
    for first, stop in side.ranges():
        block = links.block(first, stop)
        segments = np.repeat(np.arange(first, stop, dtype=np.int32), np.diff(block.offsets))
        partners = tagged.positions(segments, block.target)
        roles = tagged.lexicon.roles_of(tagged.text.ids[partners], tagged.text.tags[partners])
        np.add.at(votes, (kinds[side.text.ids[side.positions(segments, block.source)]], roles), block.weight)
    # Endings do the work of another language's articles and prepositions, so a noun is linked to those too.
    votes[:, Role.NOUN] = 1.5 * votes[:, Role.NOUN] + 0.2
    votes[:, Role.LINKER :] *= 0.6
    roles = votes.argmax(1)[kinds]
    roles[roles == Role.PARTICIPLE] = Role.ADJECTIVE
    is_barely_linked = votes.max(1)[kinds] < 0.45 * lexicon.role_counts.sum(1)
    roles[(roles == Role.BARRIER) | (roles == Role.ARTICLE) | (is_barely_linked & _are_grammatical(side))] = Role.OTHER
    return _with_roles(lexicon, roles)


def _are_grammatical(side: Side) -> Array:
    if side.lexicon.everyday.any():
        return side.lexicon.everyday > _GRAMMATICAL
    is_short = np.array([len(word) <= _SHORT for word in side.lexicon.spellings], np.bool_)
    is_common: Array = side.lexicon.role_counts.sum(1) > _GRAMMATICAL_HERE * len(side.text.ids)
    return is_short & is_common


def _with_roles(lexicon: Lexicon, roles: Array) -> Lexicon:
    are_words = lexicon.role_counts.argmax(1) == Role.NOUN  # numbers and punctuation have their tags in any language
    fixed: Bytes = np.where(are_words, roles, BY_TAG).astype(np.uint8)
    return replace(lexicon, roles=fixed)
