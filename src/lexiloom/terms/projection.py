"""Tags for a language that has no tagger, learnt from its links to one that has (Yarowsky and Ngai 2001)."""

from dataclasses import replace

import numpy as np

from lexiloom.align.links import Links
from lexiloom.core.arrays import Array, Bools, Bytes, Ids, cut_blocks
from lexiloom.corpus.text import Text
from lexiloom.lang.features import NUMBER, Features, Number, pack
from lexiloom.lang.frequencies import general_frequencies
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.lexicon import BY_TAG, Lexicon
from lexiloom.terms.spans import BLOCK_TOKENS
from lexiloom.text.perceptron import END1, END4, WORD, describe

_GRAMMATICAL = 6e-4  # a word with more than this share of everyday text is grammar, not vocabulary
_GRAMMATICAL_HERE = 3e-3  # the same for a short word's share of the corpus, when everyday text is unknown
_SHORT = 3

# Chosen on the translations of Hungarian terms, and of other languages with their taggers withheld.
_WELL_LINKED = 0.45
_FUNCTION_WEIGHT = 0.6
"""Endings do the work of another language's articles and prepositions, so a noun is linked to those too."""
_NOUN_WEIGHT = 1.2
_ENDING_WEIGHT = 1.0
"""How many links the words with the same ending are worth."""
_SHORTER_ENDING_WEIGHT = 3.0
"""How many words the next shorter ending is worth."""
_PLURAL = 0.55
_CONTENT = (Tag.NOUN, Tag.ADJ, Tag.VERB, Tag.PARTICIPLE, Tag.ADV)


def project_tags(text: Text, teacher: Text, links: Links) -> tuple[Bytes, Features]:
    """Return each token's tag and each noun's number, given links that lead from `text` to `teacher`.

    A word takes what its links mostly end in, and a rare word leans on the others with its ending.
    """
    traits = describe(text.words)[: len(text.words)]
    _, firsts, kinds = np.unique(traits[:, WORD], return_index=True, return_inverse=True)
    votes, numbers, counts = _count_links(text, teacher, links, kinds.astype(np.int32))
    endings = traits[firsts, END4 : END1 + 1]

    votes[:, Tag.NOUN] += votes[:, [Tag.PROPN, Tag.X, Tag.CODE]].sum(axis=1)
    votes[:, [Tag.PROPN, Tag.X, Tag.CODE, Tag.SYM, Tag.PUNCT]] = 0
    is_barely_linked = votes.max(axis=1) < _WELL_LINKED * counts
    is_content = np.isin(np.arange(len(Tag)), _CONTENT)
    votes *= np.where(is_content, 1, _FUNCTION_WEIGHT).astype(np.float32)
    votes[:, is_content] = _smoothed(votes[:, is_content], endings)
    votes[:, Tag.NOUN] *= _NOUN_WEIGHT
    tags = votes.argmax(axis=1).astype(np.uint8)
    words = [text.words[word] for word in firsts.tolist()]
    is_grammatical = _are_grammatical(words, general_frequencies(text.language, words), counts / max(len(text.ids), 1))
    tags[is_barely_linked & is_grammatical & is_content[tags]] = Tag.PRON

    are_nouns = tags == Tag.NOUN
    numbers = _smoothed(numbers * are_nouns[:, None], endings)
    are_plural = numbers[:, 1] > _PLURAL * numbers.sum(axis=1)
    features = (np.where(are_plural, pack(Number.PLUR), pack(Number.SING)) * are_nouns).astype(np.uint16)
    are_words = text.tags == Tag.WORD
    return np.where(are_words, tags[kinds][text.ids], text.tags), features[kinds][text.ids] * are_words


def _count_links(text: Text, teacher: Text, links: Links, kinds: Ids) -> tuple[Array, Array, Array]:
    """Weigh each kind's links by [tag], and those to nouns by [is plural]. Also count its tokens."""
    size = int(kinds.max(initial=-1)) + 1
    votes, numbers = np.zeros((size, len(Tag)), np.float32), np.zeros((size, 2), np.float32)
    counts = np.zeros(size)
    for first, stop in cut_blocks(text.offsets, BLOCK_TOKENS):
        block = links.block(first, stop)
        segments = np.repeat(np.arange(first, stop), np.diff(block.offsets))
        own = kinds[text.ids[text.offsets[segments] + block.source]]
        partners = teacher.offsets[segments] + block.target
        tags, features = teacher.tags[partners], teacher.features[partners]
        np.add.at(votes, (own, tags), block.weight)
        weights = block.weight * (tags == Tag.NOUN)
        np.add.at(numbers, (own, (NUMBER.of(features) == Number.PLUR).view(np.int8)), weights)
        counts += np.bincount(kinds[text.ids[text.offsets[first] : text.offsets[stop]]], minlength=size)
    return votes, numbers, counts


def _smoothed(votes: Array, endings: Array) -> Array:
    """Add to each word's votes the shares that its endings have, [word, ending] from the longest to the shortest."""
    shares = votes / np.maximum(votes.sum(axis=1, keepdims=True), 1)
    prior = np.broadcast_to(shares.sum(axis=0) / max(shares.sum(), 1e-9), shares.shape)
    for keys in endings.T[::-1]:
        _, groups = np.unique(keys, return_inverse=True)
        sums = np.column_stack([np.bincount(groups, column) for column in shares.T])[groups]
        sums = (sums - shares) * (keys != 0)[:, None] + _SHORTER_ENDING_WEIGHT * prior
        prior = sums / np.maximum(sums.sum(axis=1, keepdims=True), 1e-9)
    smoothed: Array = votes + _ENDING_WEIGHT * prior + 1e-9
    return smoothed


def guess_roles(text: Text, lexicon: Lexicon) -> Lexicon:
    """Without a teacher, take the commonest words for function words and all others for nouns."""
    shares = lexicon.role_counts.sum(1) / max(len(text.ids), 1)
    roles = np.where(_are_grammatical(lexicon.spellings, lexicon.everyday, shares), Role.OTHER, Role.NOUN)
    are_words = lexicon.role_counts.argmax(1) == Role.NOUN  # numbers and punctuation have their tags in any language
    return replace(lexicon, roles=np.where(are_words, roles, BY_TAG).astype(np.uint8))


def _are_grammatical(words: list[str], everyday: Array, shares: Array) -> Bools:
    if everyday.any():
        return everyday > _GRAMMATICAL
    return np.array([len(word) <= _SHORT for word in words], np.bool_) & (shares > _GRAMMATICAL_HERE)
