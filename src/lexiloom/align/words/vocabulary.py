"""The words of one language, and what their spelling says: stems, the heads of compounds, and likeness."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexiloom.align.words.compounds import BASE, Known, Letters
from lexiloom.core.arrays import Bools, Floats, Ids, Offsets, numbered
from lexiloom.core.index import MIXER, Keys
from lexiloom.core.kernels import kernel
from lexiloom.core.workers import Workers

STEM_LETTERS = 4
HEAD_LETTERS = 5
_COMPARED_LETTERS = 14
_RELUCTANCE = 0.5

# Letters that spell the same sound in related words and in names are made equal, and accents are left out (0).
_PLAIN = np.arange(0x500, dtype=np.int32)
_PLAIN[0x300:0x370] = 0
for _letters, _sounds in (
    ("kqyzw", "ccisv"),
    ("абвгдежзиклмнопрстуфхцчшщыэюяіє", "abvgdegsiclmnoprstufhccssieuaie"),
    ("αβγδεζηθικλμνξοπρστυφχψω", "abgdeseticlmnxoprstifcpo"),
):
    _PLAIN[list(map(ord, _letters))] = list(map(ord, _sounds))


class Forms(NamedTuple):
    """An item for each word."""

    stems: Keys
    """A hash of the first letters."""
    heads: Keys
    """A hash of the first letters of the last part, which for a simple word is the word itself."""
    spellings: Keys
    """A bit for each pair of neighbouring letters, so that similar words share many."""
    lengths: Ids
    signs: Bools
    """True for punctuation and symbols."""


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    """In lower case, with accents as separate characters."""
    frequencies: Floats
    """In the text that was trained on."""
    forms: Forms

    @classmethod
    def of(cls, words: list[str], frequencies: Floats, workers: Workers) -> "Vocabulary":
        letters = Letters.of(words)
        return cls(words, frequencies, _describe(letters, Known.of(letters, frequencies), workers))

    def including(self, words: Iterable[str], workers: Workers) -> tuple["Vocabulary", Ids]:
        """Append the words that are new, and return the place of each given word too."""
        folded, places = fold(words, self.words)
        if not (new := folded[len(self.words) :]):
            return self, places
        forms = _describe(Letters.of(new), Known.of(Letters.of(self.words), self.frequencies), workers)
        pairs: Iterable[tuple[Any, Any]] = zip(self.forms, forms, strict=True)
        joined = Forms._make(map(np.concatenate, pairs))
        return Vocabulary(folded, np.pad(self.frequencies, (0, len(new))), joined), places


def fold(words: Iterable[str], known: Sequence[str] = ()) -> tuple[list[str], Ids]:
    """Return the distinct words when case is ignored, after those `known`, and the place of each given word."""
    distinct, places = numbered(chain(known, (unicodedata.normalize("NFKD", word).casefold() for word in words)))
    return distinct, places[len(known) :]


def _describe(letters: Letters, known: Known, workers: Workers) -> Forms:
    hashes = np.concatenate(
        [np.empty((3, 0), np.int64), *workers.here.map(_hash_block, known, letters.blocks())], axis=1
    )
    ends = np.pad(letters.codes, 1)[np.stack([letters.offsets[:-1] + 1, letters.offsets[1:]])]
    first, last = np.strings.isalnum(ends.view("U1"))
    return Forms(hashes[0], hashes[1], hashes[2], np.diff(letters.offsets).astype(np.int32), ~(first | last))


def _hash_block(known: Known, letters: Letters) -> Keys:
    heads = known.heads(letters, _RELUCTANCE)
    hashes = np.empty((3, len(heads)), np.int64)
    plain = np.where(letters.codes < len(_PLAIN), _PLAIN.take(letters.codes, mode="clip"), letters.codes)
    _hash_forms(plain, letters.offsets, heads, hashes)
    return hashes


@kernel
def _hash_forms(plain: Ids, offsets: Offsets, heads: Offsets, hashes: Keys) -> None:
    """Write the stem, the head and the spelling of each word in the three rows of `hashes`."""
    for word in range(len(heads)):
        stem = head = spelling = previous = letters = head_letters = 0
        for at in range(offsets[word], offsets[word + 1]):
            if plain[at]:
                if letters < STEM_LETTERS:
                    stem = stem * BASE + plain[at]
                if at >= heads[word] and head_letters < HEAD_LETTERS:
                    head = head * BASE + plain[at]
                    head_letters += 1
                if letters < _COMPARED_LETTERS:
                    spelling |= 1 << ((previous * BASE + plain[at]) * MIXER >> 58 & 63)
                previous = plain[at]
                letters += 1
        spelling |= 1 << (previous * BASE * MIXER >> 58 & 63) | 1 << ((stem + BASE) * MIXER >> 52 & 63)
        hashes[0, word], hashes[1, word], hashes[2, word] = stem, head, spelling
