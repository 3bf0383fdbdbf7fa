"""The part of speech and the gender of terms."""

from collections.abc import Sequence

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Offsets, numbered
from lexiloom.lang.features import GENDER, NUMBER, Gender, Number
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.findings.listed import Listed, Places
from lexiloom.terms.lexicon import find_heads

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
_LOST_LETTERS = 2
_CLEAR_MAJORITY, _SURE_SIGHTINGS = 0.7, 6
_SIGHTING, _IN_LEXICON, _CLEAR_LEAD, _LEAD_WITH_LETTERS = 0.6, 0.4, 1.0, 1.5
"""In the units of `Morphology.likely_genders`."""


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


class Genders:
    """The genders of a text's nouns. Where the tagger has seen little of a noun, its letters have the last word."""

    def __init__(self, listed: Listed) -> None:
        self._listed, lexicon = listed, listed.lexicon
        self._genders = GENDER.of(lexicon.inherent).astype(np.uint8)
        self._are_open = np.zeros(len(self._genders), np.bool_)
        if self._genders.any() or GENDER.of(listed.text.features[:_BLOCK_TOKENS]).any():
            nouns, noun_of = numbered(lexicon.bases)
            votes = _votes(listed, noun_of.astype(np.int64), len(nouns))[noun_of]
            self._tagged = np.where(votes.max(1) > _CLEAR_MAJORITY * votes.sum(1), votes.argmax(1), Gender.NONE)
            self._genders = np.where(self._genders > 0, self._genders, self._tagged).astype(np.uint8)
            self._sightings = votes.max(1)
            self._are_open = (self._sightings < _SURE_SIGHTINGS) | (self._genders != self._tagged)
            self._genders[[word.isupper() for word in lexicon.spellings]] = Gender.NONE

    def of(self, places: Places, terms: Sequence[str], are_first: Bools | bool = True) -> Bytes:
        """Return the gender of the noun that each phrase is named for. Weighing takes time, so it is done only for
        the phrases that `are_first` in their entries."""
        listed, (tokens, offsets) = self._listed, places.tokens()
        heads = find_heads(listed.roles(tokens), offsets, listed.lexicon.grammar)
        heads = np.where(places.lengths == 1, offsets[:-1], heads)
        nouns = listed.text.ids[tokens[heads]]
        # A translation may be a part of the word that it was found in: "TSH" of "TSH-Wert".
        bases = listed.lexicon.bases
        is_whole = [
            len(bases[noun]) <= len(term) + _LOST_LETTERS for noun, term in zip(nouns.tolist(), terms, strict=True)
        ]
        is_known = (heads >= 0) & np.array(is_whole, np.bool_)
        for word in np.unique(nouns[is_known & are_first & self._are_open[nouns]]).tolist():
            self._genders[word], self._are_open[word] = self._weigh(word), False
        return np.where(is_known & ~self._are_open[nouns], self._genders[nouns], Gender.NONE).astype(np.uint8)

    def _weigh(self, word: int) -> int:
        """Return a gender only if it leads clearly."""
        lexicon, weights = self._listed.lexicon, [0.0] * len(Gender)
        base, morphology = lexicon.bases[word], lexicon.morphology
        if not base.replace("-", "").isalpha() or lexicon.spellings[word].isupper():
            return Gender.NONE
        likely = morphology.likely_genders(base)
        if likely and morphology.is_plural_only(base):
            return Gender.NONE
        for features, weight in likely.items():
            weights[GENDER.of(features)] += weight
        weights[self._tagged[word]] += _SIGHTING * min(self._sightings[word], _SURE_SIGHTINGS) ** 0.5
        weights[self._genders[word]] += _IN_LEXICON
        second, best = sorted(weights[1:])[-2:]
        return (
            weights.index(best, 1) if best - second >= (_LEAD_WITH_LETTERS if likely else _CLEAR_LEAD) else Gender.NONE
        )


def _votes(listed: Listed, noun_of: Offsets, nouns: int) -> Array:
    """Return [noun, gender] how often it is tagged so."""
    text, votes = listed.text, np.zeros(nouns * len(Gender), np.int64)
    for start in range(0, len(text.ids), _BLOCK_TOKENS):
        tokens = start + np.flatnonzero(text.tags[start : start + _BLOCK_TOKENS] == Tag.NOUN)
        tokens = tokens[NUMBER.of(text.features[tokens]) != Number.PLUR]  # a plural often hides its gender
        cells = noun_of[text.ids[tokens]] * len(Gender) + GENDER.of(text.features[tokens])
        votes += np.bincount(cells, minlength=len(votes))
    votes[Gender.NONE :: len(Gender)] = 0
    return votes.reshape(nouns, len(Gender))
