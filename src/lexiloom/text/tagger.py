"""The taggers that ship with Lexiloom. `scripts/train_taggers.py` makes them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from lexiloom.core.arrays import Array, Ids
from lexiloom.lang.features import Features
from lexiloom.text.inflection_tagger import Weights, Words, choose_readings, new_lattice
from lexiloom.text.perceptron import CLASS, END2, WORD, Integers, decode, new_workspace
from lexiloom.text.tokeniser import Block

FOLDER = Path(__file__).parents[1] / "data" / "taggers"
KEY_BITS = 26


def key_of(hashes: Integers) -> Ids:
    return (hashes.view(np.uint64) >> (64 - KEY_BITS)).astype(np.int32)


@dataclass(frozen=True)
class Lexicon:
    """The classes of words and of endings."""

    keys: Ids
    """Sorted short hashes."""
    classes: Array

    def look_up(self, traits: Integers, first_trait: int = WORD, last_trait: int = END2) -> Ids:
        """Return each word's class: its own, or else that of its head or of its longest known ending, or else 0."""
        classes, unknown = np.zeros(len(traits), np.int32), np.arange(len(traits))
        for trait in range(first_trait, last_trait + 1):
            keys = key_of(traits[unknown, trait])
            places = np.searchsorted(self.keys[:-1], keys)
            found = self.keys[places] == keys
            classes[unknown[found]] = self.classes[places[found]]
            unknown = unknown[~found]
        return classes

    def classify(self, traits: Integers, first_trait: int = WORD) -> None:
        """Fill in the ambiguity class of each word that has none."""
        traits[:, CLASS] = np.where(traits[:, CLASS], traits[:, CLASS], self.look_up(traits, first_trait))

    def packed(self) -> Array:
        """Return [byte, entry]: the steps between the keys, and the classes. Like bytes together compress well."""
        entries = np.diff(self.keys, prepend=0).astype("<u8") | self.classes.astype("<u8") << 32
        return np.ascontiguousarray(entries.view(np.uint8).reshape(-1, 8).T[:6])

    @classmethod
    def unpack(cls, planes: Array) -> "Lexicon":
        steps = sum(planes[byte].astype(np.int32) << 8 * byte for byte in range(4))
        return cls(np.cumsum(steps, dtype=np.int32), planes[4] | planes[5].astype(np.uint16) << 8)


@dataclass(frozen=True)
class Inflections:
    lexicon: Lexicon
    weights: Weights

    def choose(self, block: Block, traits: Integers) -> Features:
        features = np.zeros(len(block.ids), np.uint16)
        words = Words(traits, self.lexicon.look_up(traits), block.ids, block.tags)
        choose_readings(words, block.offsets, self.weights, new_lattice(block.offsets), features)
        return features


@dataclass(frozen=True)
class Tagger:
    lexicon: Lexicon
    weights: Array
    inflections: Inflections | None
    """None where words do not inflect."""

    def tag(self, block: Block, traits: Integers) -> Features:
        """Replace each WORD in the block's tags, given the traits of its words, and return the tokens' features."""
        self.lexicon.classify(traits)
        decode(traits, block.ids, block.offsets, block.tags, self.weights, new_workspace())
        return self.inflections.choose(block, traits) if self.inflections else np.zeros(len(block.ids), np.uint16)

    def save(self, name: str) -> None:
        arrays: dict[str, Any] = {"lexicon": self.lexicon.packed(), "weights": self.weights}
        if self.inflections:
            arrays |= {"forms": self.inflections.lexicon.packed(), **self.inflections.weights._asdict()}
        np.savez_compressed(FOLDER / f"{name}.npz", **arrays)


@cache
def load_tagger(name: str) -> Tagger:
    with np.load(FOLDER / f"{name}.npz") as arrays:
        inflections = None
        if "forms" in arrays:
            inflections = Inflections(Lexicon.unpack(arrays["forms"]), Weights(*map(arrays.get, Weights._fields)))
        return Tagger(Lexicon.unpack(arrays["lexicon"]), arrays["weights"], inflections)
