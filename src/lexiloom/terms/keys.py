"""A term's key: a polynomial hash of its words' bases, written without spaces or hyphens.

So the key of a span follows from those of its words, `key * power + key`, and "data bases" has the key of "database".
"""

import unicodedata

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Hashes, cut_blocks
from lexiloom.corpus.strings import Strings
from lexiloom.text.forms import spelling_key
from lexiloom.text.grammar import Grammar

_BLOCK_BYTES = 1 << 18


def key_text(word: str, base: str, grammar: Grammar) -> str:
    """Return what a word, in lower case, adds to the text of a key."""
    if word in grammar.articles:
        return ""
    text = grammar.linkers.get(word) or spelling_key(base).replace("œ", "oe") or word
    # Decomposed, a Korean syllable is the same as the morphemes that fused into it.
    return unicodedata.normalize("NFD", text) if grammar.has_morphemes else text


def hash_keys(texts: list[str]) -> tuple[Hashes, Hashes]:
    """Return each text's key, and its power: the factor that makes room for it after another text."""
    strings = Strings.of(texts)
    sizes = np.diff(strings.offsets) - 1
    powers = HASH_FACTOR ** np.arange(sizes.max(initial=0) + 1, dtype=np.uint64)
    weights, keys = np.append(np.uint64(0), powers[1:]), np.zeros(len(texts), np.uint64)  # 0 for the line feed
    for first, stop in cut_blocks(strings.offsets, _BLOCK_BYTES):
        block = strings.block(first, stop)
        to_the_end = np.repeat(block.offsets[1:] - 1, np.diff(block.offsets)) - np.arange(len(block.data))
        keys[first:stop] = np.add.reduceat(block.data * weights[to_the_end], block.offsets[:-1])
    return keys, powers[sizes]
