"""The taggers that ship with Lexiloom. `scripts/train_taggers.py` makes them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from lexiloom.core.arrays import Array, Ids
from lexiloom.text.perceptron import CLASS, END2, WORD, Integers, decode, new_workspace
from lexiloom.text.tokeniser import Block

FOLDER = Path(__file__).parents[1] / "data" / "taggers"
TAGGED_LANGUAGES = ("de", "en", "es", "fr", "it", "nl", "pt", "ru")
KEY_BITS = 26


def key_of(hashes: Integers) -> Ids:
    return (hashes.view(np.uint64) >> (64 - KEY_BITS)).astype(np.int32)


@dataclass(frozen=True)
class Lexicon:
    """The ambiguity classes of words and of endings."""

    keys: Ids
    """Sorted short hashes."""
    classes: Array

    def classify(self, traits: Integers, first_trait: int = WORD) -> None:
        """Fill in each word's class: its own, or else that of its head or of its longest known ending."""
        unknown = np.flatnonzero(traits[:, CLASS] == 0)
        for trait in range(first_trait, END2 + 1):
            keys = key_of(traits[unknown, trait])
            places = np.searchsorted(self.keys[:-1], keys)
            found = self.keys[places] == keys
            traits[unknown[found], CLASS] = self.classes[places[found]]
            unknown = unknown[~found]


@dataclass(frozen=True)
class Tagger:
    lexicon: Lexicon
    weights: Array

    def tag(self, block: Block, traits: Integers) -> None:
        """Replace each WORD in the block's tags, given the traits of its words."""
        self.lexicon.classify(traits)
        decode(traits, block.ids, block.offsets, block.tags, self.weights, new_workspace())

    def save(self, language: str) -> None:
        steps = np.diff(self.lexicon.keys, prepend=np.int32(0))  # small numbers compress well
        np.savez_compressed(FOLDER / f"{language}.npz", steps=steps, classes=self.lexicon.classes, weights=self.weights)


@cache
def load_tagger(language: str) -> Tagger:
    with np.load(FOLDER / f"{language}.npz") as arrays:
        return Tagger(Lexicon(np.cumsum(arrays["steps"], dtype=np.int32), arrays["classes"]), arrays["weights"])
