"""Finding which syllables make one word, in a language that puts a space after each, as Vietnamese does.

A treebank knows the everyday words. The terms of a field are known by how their syllables keep together in the text.
The syllables stay tokens, so that a glossary's term is found wherever the words are thought to end.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Ids
from lexiloom.lang.features import CONTINUES, Features
from lexiloom.lang.tags import Tag
from lexiloom.text.perceptron import MULTIPLIER, SHAPE, WORD, Integers, describe
from lexiloom.text.tagger import FOLDER, key_of
from lexiloom.text.tokeniser import TokenBlock

# Chosen on the translations of Vietnamese terms.
LEAST_COHESION = 0.1
LISTED_COHESION = 0.2
"""What a pair gains by being a word of the treebank."""
_CHANCE_COUNT = 2  # a pair of rare syllables may meet this often by chance
_ACRONYM = 2 | 4  # the bits of a shape that mean several capitals, or digits


class SyllablePairs(NamedTuple):
    """The pairs of syllables that may be a word."""

    keys: Ids
    """Sorted short hashes."""
    cohesion: Array

    @classmethod
    def learn(cls, sample: Iterable[TokenBlock], code: str) -> "SyllablePairs":
        """Score each pair by the cosine of its syllables' occurrences."""
        found = [pairs_in(block, describe(block.words)) for block in sample]
        syllables, keys, adjoin = (np.concatenate(arrays) for arrays in zip(*found, strict=True))
        _, kinds, counts = np.unique(syllables, return_inverse=True, return_counts=True)
        seconds = np.flatnonzero(adjoin)
        keys, places, together = np.unique(keys[seconds], return_index=True, return_counts=True)
        left, right = counts[kinds[seconds[places] - 1]], counts[kinds[seconds[places]]]
        cosines = np.maximum(together - _CHANCE_COUNT, 0) / np.sqrt(left * right)
        with np.load(FOLDER / f"{code}-words.npz") as listed:
            joined, apart = listed["joined"], listed["apart"]
        cosines[np.isin(keys, apart)] = 0
        keys, kinds = np.unique(np.concatenate([keys, joined]), return_inverse=True)
        cohesion = np.bincount(kinds, np.append(cosines, np.full(len(joined), LISTED_COHESION)))
        return cls(keys[cohesion > LEAST_COHESION], cohesion[cohesion > LEAST_COHESION])

    def mark(self, block: TokenBlock, traits: Integers, features: Features) -> None:
        """Mark the second syllable of each word, and give both one tag. Of two pairs that overlap, the firmer wins."""
        _, keys, adjoin = pairs_in(block, traits)
        places = np.searchsorted(self.keys[:-1], keys)
        scores = self.cohesion[places] * (adjoin & (self.keys[places] == keys))
        for _ in range(2):
            wins = (scores > 0) & (scores >= np.roll(scores, 1)) & (scores > np.roll(scores, -1))
            scores[wins | np.roll(wins, 1) | np.roll(wins, -1)] = 0
            seconds = np.flatnonzero(wins)
            features[seconds] = CONTINUES
            tags = np.where(np.isin(block.tags[seconds], (Tag.NOUN, Tag.PROPN)), Tag.NOUN, block.tags[seconds - 1])
            block.tags[seconds - 1] = block.tags[seconds] = tags


def pairs_in(block: TokenBlock, traits: Integers) -> tuple[Integers, Ids, Bools]:
    """Return each token's hash, the key of its pair with the one before, and whether those two could be one word."""
    syllables = traits[block.ids, WORD]
    is_syllable = np.array([word.isalpha() for word in block.words], np.bool_)[block.ids]
    is_syllable &= traits[block.ids, SHAPE] & _ACRONYM == 0
    adjoin = is_syllable & np.roll(is_syllable, 1)
    adjoin[block.offsets[block.offsets < len(adjoin)]] = False
    return syllables, key_of((np.roll(syllables, 1) * MULTIPLIER + syllables) * MULTIPLIER), adjoin
