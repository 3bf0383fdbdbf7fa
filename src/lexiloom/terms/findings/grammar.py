"""The part of speech and the gender of terms."""

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Offsets, numbered
from lexiloom.lang.features import GENDER, Gender
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.findings.listed import Listed, Places
from lexiloom.terms.lexicon import Lexicon, find_heads

PART_OF_SPEECH: dict[int, str] = {
    Role.NOUN: "noun",
    Role.ADJECTIVE: "adjective",
    Role.PARTICIPLE: "adjective",
    Role.VERB: "verb",
    Role.ADVERB: "adverb",
}
GENDER_NAMES: dict[int, str] = {
    Gender.MASC: "masculine",
    Gender.FEM: "feminine",
    Gender.NEUT: "neuter",
    Gender.COM: "common",
}
_BLOCK_TOKENS = 1 << 20
_CLEAR_MAJORITY, _CLEAR_LEAD = 0.7, 1.0


def roles_of_translations(listed: Listed, places: Places, are_nouns: Bools, head_roles: Bytes) -> Bytes:
    """A translation of a noun is one if it is mostly tagged so. That of a verb or an adjective must show it."""
    tokens, offsets = places.tokens()
    usual = listed.lexicon.role_counts[listed.text.ids[tokens]].argmax(1)
    roles = listed.roles(tokens)
    shows = np.logical_or.reduceat(
        (roles == head_roles.repeat(places.lengths)) | (roles == Role.PARTICIPLE), offsets[:-1]
    )
    own = np.where(are_nouns, Role.NOUN, np.where(places.lengths == 1, usual[offsets[:-1]], Role.OTHER))
    return np.where(head_roles == Role.NOUN, own, np.where(shows, head_roles, Role.OTHER)).astype(np.uint8)


def genders_of(listed: Listed, places: Places, of_words: Bytes) -> Bytes:
    """Return the gender of the noun that each phrase is named for. Guesses are added to `of_words`."""
    tokens, offsets = places.tokens()
    heads = np.where(
        places.lengths == 1, offsets[:-1], find_heads(listed.roles(tokens), offsets, listed.lexicon.grammar)
    )
    nouns = listed.text.ids[tokens[heads]]
    if of_words.any():
        for word in np.unique(nouns[(heads >= 0) & (of_words[nouns] == Gender.NONE)]).tolist():
            of_words[word] = _guess(listed.lexicon, word)
    return np.where(heads >= 0, of_words[nouns], Gender.NONE).astype(np.uint8)


def _guess(lexicon: Lexicon, word: int) -> int:
    """Go by a noun's letters, if they leave little doubt."""
    base, weights = lexicon.bases[word], [0.0] * len(Gender)
    if base.replace("-", "").isalpha() and not lexicon.spellings[word].isupper():
        for features, weight in lexicon.morphology.likely_genders(base).items():
            weights[GENDER.of(features)] += weight
    second, best = sorted(weights)[-2:]
    return weights.index(best) if best - second >= _CLEAR_LEAD else Gender.NONE


def word_genders(listed: Listed) -> Bytes:
    """Return each word's gender where the lexicon and the tags of its forms agree on one."""
    lexicon = listed.lexicon
    inherent = GENDER.of(lexicon.inherent).astype(np.uint8)
    if not (inherent.any() or GENDER.of(listed.text.features[:_BLOCK_TOKENS]).any()):
        return inherent
    nouns, noun_of = numbered(lexicon.bases)
    votes = _votes(listed, noun_of.astype(np.int64), len(nouns))[noun_of]
    tagged = np.where(votes.max(1) > _CLEAR_MAJORITY * votes.sum(1), votes.argmax(1), Gender.NONE)
    return np.where(inherent > 0, inherent, tagged).astype(np.uint8)


def _votes(listed: Listed, noun_of: Offsets, nouns: int) -> Array:
    """Return [noun, gender] how often it is tagged so."""
    text, votes = listed.text, np.zeros(nouns * len(Gender), np.int64)
    for start in range(0, len(text.ids), _BLOCK_TOKENS):
        tokens = start + np.flatnonzero(text.tags[start : start + _BLOCK_TOKENS] == Tag.NOUN)
        cells = noun_of[text.ids[tokens]] * len(Gender) + GENDER.of(text.features[tokens])
        votes += np.bincount(cells, minlength=len(votes))
    votes[Gender.NONE :: len(Gender)] = 0
    return votes.reshape(nouns, len(Gender))
