"""The words of one language, and what their spelling says: stems, the heads of compounds, and likeness."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Floats, Ids, Offsets, cut_blocks, offsets_of
from lexiloom.core.index import MIXER, Index, Keys
from lexiloom.core.kernels import kernel
from lexiloom.core.workers import Workers

STEM_LETTERS = 4
HEAD_LETTERS = 5
_SHORTEST_MODIFIER = 3
_SHORTEST_HEAD = 4
_COMPARED_LETTERS = 14
_BLOCK_LETTERS = 1 << 17
_BASE = 0x100000001B3  # of the polynomial that hashes a run of letters

# Letters that spell the same sound in related words and in names are made equal, and accents are left out (0).
_PLAIN = np.arange(0x500, dtype=np.int32)
_PLAIN[0x300:0x370] = 0
for _letters, _sounds in (
    ("kqyzw", "ccisv"),
    ("абвгдежзиклмнопрстуфхцчшщыэюяіє", "abvgdegsiclmnoprstufhccssieuaie"),
    ("αβγδεζηθικλμνξοπρστυφχψω", "abgdeseticlmnxoprstifcpo"),
):
    _PLAIN[list(map(ord, _letters))] = list(map(ord, _sounds))
_JOINERS = np.isin(np.arange(0x2020), list(map(ord, "-‐'’_/")))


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
        letters = _Letters.of(words)
        return cls(words, frequencies, _describe(letters, _Known.of(letters, frequencies), workers))

    def including(self, words: Iterable[str], workers: Workers) -> tuple["Vocabulary", Ids]:
        """Append the words that are new, and return the place of each given word too."""
        folded, places = fold(words, self.words)
        if not (new := folded[len(self.words) :]):
            return self, places
        forms = _describe(_Letters.of(new), _Known.of(_Letters.of(self.words), self.frequencies), workers)
        pairs: Iterable[tuple[Any, Any]] = zip(self.forms, forms, strict=True)
        joined = Forms._make(map(np.concatenate, pairs))
        return Vocabulary(folded, np.pad(self.frequencies, (0, len(new))), joined), places


def fold(words: Iterable[str], known: Iterable[str] = ()) -> tuple[list[str], Ids]:
    """Return the distinct words when case is ignored, after those `known`, and the place of each given word."""
    places = {word: place for place, word in enumerate(known)}
    found = [places.setdefault(unicodedata.normalize("NFKD", word).casefold(), len(places)) for word in words]
    return list(places), np.array(found, np.int32)


class _Letters(NamedTuple):
    codes: Ids
    offsets: Offsets

    @classmethod
    def of(cls, words: list[str]) -> "_Letters":
        codes = np.frombuffer(bytearray("".join(words), "utf-32-le", "surrogatepass"), np.int32)
        return cls(codes, offsets_of(np.fromiter(map(len, words), np.int64, len(words))))

    def block(self, first: int, stop: int) -> "_Letters":
        offsets = self.offsets[first : stop + 1]
        return _Letters(self.codes[offsets[0] : offsets[-1]], offsets - offsets[0])

    def affixes(self) -> Keys:
        """Hash, for each letter, its word up to and with it (row 0) and from it on (row 1)."""
        hashes = np.zeros((2, len(self.codes) + 1), np.int64)
        _hash_affixes(*self, hashes)
        return hashes


class _Known(NamedTuple):
    """Frequencies by the hash of a word. The last one, 0, is that of any other word."""

    words: Index
    frequencies: Floats

    @classmethod
    def of(cls, letters: _Letters, frequencies: Floats) -> "_Known":
        parts = [letters.block(*block) for block in cut_blocks(letters.offsets, _BLOCK_LETTERS)]
        index = Index()
        numbers = index.add(np.concatenate([np.empty(0, np.int64), *(p.affixes()[1, p.offsets[:-1]] for p in parts)]))
        return cls(index, np.bincount(numbers, frequencies, index.size + 1).astype(np.float32))


def _describe(letters: _Letters, known: _Known, workers: Workers) -> Forms:
    blocks = (letters.block(*block) for block in cut_blocks(letters.offsets, _BLOCK_LETTERS))
    hashes = np.concatenate([np.empty((3, 0), np.int64), *workers.map(_hash_block, known, blocks)], axis=1)
    ends = np.pad(letters.codes, 1)[np.stack([letters.offsets[:-1] + 1, letters.offsets[1:]])]
    first, last = np.strings.isalnum(ends.view("U1"))
    return Forms(hashes[0], hashes[1], hashes[2], np.diff(letters.offsets).astype(np.int32), ~(first | last))


def _hash_block(known: _Known, letters: _Letters) -> Keys:
    as_words = known.frequencies[known.words.find(letters.affixes().ravel())].reshape(2, -1)
    heads = np.empty(len(letters.offsets) - 1, np.int64)
    _find_heads(*letters, _JOINERS, as_words, heads)
    hashes = np.empty((3, len(heads)), np.int64)
    plain = np.where(letters.codes < len(_PLAIN), _PLAIN.take(letters.codes, mode="clip"), letters.codes)
    _hash_forms(plain, letters.offsets, heads, hashes)
    return hashes


@kernel
def _hash_affixes(codes: Ids, offsets: Offsets, hashes: Keys) -> None:
    for word in range(len(offsets) - 1):
        first, last = offsets[word], offsets[word + 1] - 1
        prefix, suffix, power = 0, 0, 1
        for k in range(last + 1 - first):
            prefix = prefix * _BASE + codes[first + k]
            suffix += codes[last - k] * power
            power *= _BASE
            hashes[0, first + k], hashes[1, last - k] = prefix, suffix


@kernel
def _find_heads(codes: Ids, offsets: Offsets, joiners: Bools, as_words: Array, heads: Offsets) -> None:
    """Find where each word's last part starts. `as_words` holds the frequencies of `_Letters.affixes`.

    It follows a hyphen or an apostrophe. A compound is split where the geometric mean of the frequencies of its parts
    is highest (Koehn and Knight 2003), allowing two linking letters.
    """
    for word in range(len(heads)):
        first, stop = offsets[word], offsets[word + 1]
        start = first
        for at in range(first, stop - 2):
            if codes[at] < len(joiners) and joiners[codes[at]]:
                start = at + 1
        heads[word], best = start, (0.5 * as_words[1, start]) ** 2
        for at in range(start + _SHORTEST_MODIFIER, stop - _SHORTEST_HEAD + 1):
            for end in range(at - 3, at):
                product = as_words[1, at] * (0.1 + (as_words[0, end] if end >= start + _SHORTEST_MODIFIER - 1 else 0))
                if product > best:
                    heads[word], best = at, product


@kernel
def _hash_forms(plain: Ids, offsets: Offsets, heads: Offsets, hashes: Keys) -> None:
    """Write the stem, the head and the spelling of each word in the three rows of `hashes`."""
    for word in range(len(heads)):
        stem = head = spelling = previous = letters = head_letters = 0
        for at in range(offsets[word], offsets[word + 1]):
            if plain[at]:
                if letters < STEM_LETTERS:
                    stem = stem * _BASE + plain[at]
                if at >= heads[word] and head_letters < HEAD_LETTERS:
                    head = head * _BASE + plain[at]
                    head_letters += 1
                if letters < _COMPARED_LETTERS:
                    spelling |= 1 << ((previous * _BASE + plain[at]) * MIXER >> 58 & 63)
                previous = plain[at]
                letters += 1
        spelling |= 1 << (previous * _BASE * MIXER >> 58 & 63) | 1 << ((stem + _BASE) * MIXER >> 52 & 63)
        hashes[0, word], hashes[1, word], hashes[2, word] = stem, head, spelling
