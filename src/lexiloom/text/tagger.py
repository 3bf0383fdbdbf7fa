"""The taggers that ship with Lexiloom. `scripts/train_taggers.py` makes them."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lexiloom.core.arrays import Array, Ids, Offsets, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.simd import WIDTH
from lexiloom.lang.features import Features
from lexiloom.text.inflection_tagger import TaggedWords, Weights, choose_readings, new_lattice
from lexiloom.text.perceptron import CLASS, END2, WORD, Integers, decode, new_workspace
from lexiloom.text.tokeniser import TokenBlock

FOLDER = Path(__file__).parents[1] / "data" / "taggers"
KEY_BITS, _LOW_BITS = 26, 11


def key_of(hashes: Integers) -> Ids:
    return (hashes.view(np.uint64) >> (64 - KEY_BITS)).astype(np.int32)


@dataclass(frozen=True)
class WordClasses:
    """The classes of words and of endings."""

    keys: Ids
    """Sorted short hashes."""
    classes: Array

    def look_up(self, traits: Integers, first_trait: int = WORD, last_trait: int = END2) -> Ids:
        """Return each word's class: its own, or else that of its head or of its longest known ending, or else 0."""
        classes = np.zeros(len(traits), np.int32)
        _look_up(self.keys, self._buckets, self.classes, key_of(traits[:, first_trait : last_trait + 1]), classes)
        return classes

    @cached_property
    def _buckets(self) -> Offsets:
        """Where the keys start that have the same highest bits."""
        return offsets_of(np.bincount(self.keys >> _LOW_BITS, minlength=1 << KEY_BITS - _LOW_BITS))

    def classify(self, traits: Integers, first_trait: int = WORD) -> None:
        """Fill in the ambiguity class of each word that has none."""
        traits[:, CLASS] = np.where(traits[:, CLASS], traits[:, CLASS], self.look_up(traits, first_trait))

    def packed(self) -> Array:
        """Return [byte, entry]: the steps between the keys, and the classes. Like bytes together compress well."""
        entries = np.diff(self.keys, prepend=0).astype("<u8") | self.classes.astype("<u8") << 32
        return np.ascontiguousarray(entries.view(np.uint8).reshape(-1, 8).T[:6])

    @classmethod
    def unpack(cls, planes: Array) -> "WordClasses":
        steps = sum(planes[byte].astype(np.int32) << 8 * byte for byte in range(4))
        return cls(np.cumsum(steps, dtype=np.int32), planes[4] | planes[5].astype(np.uint16) << 8)


@kernel
def _look_up(keys: Ids, buckets: Offsets, classes: Array, wanted: Ids, found: Ids) -> None:
    """Give each word the class of the first of its `wanted` [word, trait] keys that has one."""
    for word in range(len(wanted)):
        for trait in range(wanted.shape[1]):
            key = wanted[word, trait]
            place, stop = buckets[key >> _LOW_BITS], buckets[(key >> _LOW_BITS) + 1]
            while place < stop and keys[place] != key:
                place += 1
            if place < stop:
                found[word] = classes[place]
                break


@dataclass(frozen=True)
class Inflections:
    lexicon: WordClasses
    weights: Weights

    def choose(self, block: TokenBlock, traits: Integers) -> Features:
        features = np.zeros(len(block.ids), np.uint16)
        words = TaggedWords(traits, self.lexicon.look_up(traits), block.ids, block.tags)
        choose_readings(words, block.offsets, self.weights, new_lattice(block.offsets), features)
        return features


@dataclass(frozen=True)
class Tagger:
    lexicon: WordClasses
    weights: Array
    inflections: Inflections | None
    """None where words do not inflect."""

    def tag(self, block: TokenBlock, traits: Integers) -> Features:
        """Replace each WORD in the block's tags, given the traits of its words, and return the tokens' features."""
        self.lexicon.classify(traits)
        decode(traits, block.ids, block.offsets, block.tags, self._wide_weights, new_workspace())
        return self.inflections.choose(block, traits) if self.inflections else np.zeros(len(block.ids), np.uint16)

    @cached_property
    def _wide_weights(self) -> Array:
        return np.pad(self.weights, ((0, 0), (0, WIDTH - self.weights.shape[1])))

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
            inflections = Inflections(WordClasses.unpack(arrays["forms"]), Weights(*map(arrays.get, Weights._fields)))
        return Tagger(WordClasses.unpack(arrays["lexicon"]), arrays["weights"], inflections)
