"""What the use of each word in a text says about the terms that have it."""

from collections.abc import Sequence
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import regex

from lexiloom.core.arrays import HASH_FACTOR, Array, Bools, Bytes, Offsets
from lexiloom.lang.frequencies import word_list
from lexiloom.lang.roles import Role
from lexiloom.terms.spans import Side

_RAREST = 5e-7
"""The share of everyday text taken for a word too rare to be listed."""
_NEARBY = 150
"""Tokens. A word that comes again within so many is in the same passage."""
_KEY_RATIO = 5  # how many times commoner than in everyday text something must be to say anything about the topic
_NOTICEABLE = 5e-5  # a share of the text
_ALPHABET_WORDS, _RARELY = 10_000, 0.05
_NOTATION = regex.compile(r"\d|\p{Ll}\p{Lu}|^\p{Cased}{1,2}$")
_GRAM, _GRAM_BITS = 5, 21
_STRETCHES, _STRETCH = 64, 1 << 13  # of a long text, so many stretches of so many tokens are looked at


class TokenSample(NamedTuple):
    """A text, or stretches from all over a long one."""

    stems: Offsets
    roles: Bytes
    tags: Bytes


class WordFeatures(NamedTuple):
    """The fields after the first go by stem, which a word shares with its inflections."""

    stems: Offsets
    """By word."""
    counts: Array
    everyday: Array
    """Its share of general text."""
    topicality: Array
    """0 unless it is both common here, and far commoner than in general text."""
    family: Array
    """The topicality of the other words that share letters with it: "turbine" vouches for "windturbineblad"."""
    best_family: Array
    """The same by its most topical run of letters alone."""
    burstiness: Array
    """How much more often than by chance it comes again in the same passage (after Church and Gale 1995)."""
    is_capitalised: Bools
    """Inside sentences, and not because it is a noun or an acronym."""
    is_notation: Bools
    """A name from a formula or a program, such as "Pref2" or "β". It has no topicality, family or burstiness."""
    tokens: TokenSample

    @property
    def is_listed(self) -> Bools:
        return self.everyday > _RAREST


def describe_words(side: Side) -> WordFeatures:
    text, lexicon = side.text, side.lexicon
    _, firsts, stems = np.unique(lexicon.keys, return_index=True, return_inverse=True)
    role_counts = lexicon.role_counts * lexicon.is_first[:, None]
    counts = np.bincount(stems, role_counts.sum(1))
    everyday = np.bincount(stems, lexicon.everyday * lexicon.is_first) + _RAREST
    is_content = 2 * np.bincount(stems, role_counts[:, : Role.ADVERB].sum(1)) > counts
    shares = np.maximum(counts - 1, 0) / len(text.ids)
    tokens = _sample(side, stems)
    bases = [lexicon.bases[word] for word in firsts.tolist()]
    spellings = [lexicon.spellings[word] for word in firsts.tolist()]
    may_be_small = (lexicon.base_roles[firsts] != Role.NOUN) | (not lexicon.grammar.capitalises_nouns)
    is_word = ~_are_notation(spellings, side.language)
    family, best_family = _family_topicality(side, bases, counts * is_word / len(text.ids))
    return WordFeatures(
        stems,
        counts,
        everyday,
        _topicality(shares, shares / everyday) * is_content * is_word * lexicon.everyday.any(),
        family * is_word,
        best_family * is_word,
        _burstiness(tokens.stems, len(counts)) * is_word,
        np.array([word[0].isupper() and not word.isupper() for word in spellings], np.bool_) & may_be_small,
        ~is_word,
        tokens,
    )


def _topicality(shares: Array, ratios: Array) -> Array:
    topicality: Array = np.log1p(shares / _NOTICEABLE * np.log10(np.maximum(ratios / _KEY_RATIO, 1)))
    return topicality


def _are_notation(words: Sequence[str], language: str) -> Bools:
    """Mark the words with a digit, a capital after a small letter, or a letter that the language does not use."""
    alphabet = {*"".join(islice(word_list(language), _ALPHABET_WORDS)), *ascii_lowercase}
    strange = {letter for letter in {*"".join(words)} if letter.islower() and not alphabet >= {*letter.casefold()}}
    are_strange = np.array([not strange.isdisjoint(word) for word in words], np.bool_)
    are_strange &= are_strange.sum() < _RARELY * len(words)  # or else the list is in another script, or missing
    marks: Bools = are_strange | np.array([bool(_NOTATION.search(word)) for word in words], np.bool_)
    return marks


def _sample(side: Side, stems: Offsets) -> TokenSample:
    text, places = side.text, np.arange(min(len(side.text.ids), _STRETCHES * _STRETCH))
    places += places // _STRETCH * ((len(text.ids) - len(places)) // _STRETCHES)
    ids, tags = text.ids[places], text.tags[places]
    return TokenSample(stems[ids], side.lexicon.roles_of(ids, tags), tags)


def _burstiness(stems: Offsets, count: int) -> Array:
    ordered = np.sort(stems << 32 | np.arange(len(stems)))
    repeats, sizes = np.bincount(ordered[1:] >> 32, np.diff(ordered) < _NEARBY, count), np.bincount(stems, None, count)
    gaps = np.maximum(sizes - 1, 0)
    expected = gaps * -np.expm1(-sizes / len(stems) * _NEARBY)
    excess: Array = (repeats - expected) / (gaps - expected + 3)
    return excess


def _family_topicality(side: Side, words: Sequence[str], shares: Array) -> tuple[Array, Array]:
    """Return the mean and the most of a word's runs of letters, each of which is counted here and in general text."""
    listed, most = word_list(side.language), np.zeros(len(words))
    if not listed:
        return most, most
    owners, grams = _grams(side, list(listed))
    general = np.bincount(grams, np.fromiter(listed.values(), np.float64)[owners], 1 << _GRAM_BITS)
    owners, grams = _grams(side, words)
    here = np.bincount(grams, shares[owners])[grams]
    each = _topicality(np.maximum(here - shares[owners], 0), here / (general[grams] + 2 * _RAREST))
    np.maximum.at(most, owners, each)
    return np.bincount(owners, each, len(words)) / np.maximum(np.bincount(owners, None, len(words)), 1), most


def _grams(side: Side, words: Sequence[str]) -> tuple[Offsets, Offsets]:
    """Return the word and the hash of each run of `_GRAM` letters, among which a word's two ends count."""
    joined = side.lexicon.grammar.fold("\n".join(["", *words, ""]))
    letters = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
    count = max(len(letters) - _GRAM + 1, 0)
    hashes, owners = np.zeros(count, np.uint64), np.cumsum(letters == ord("\n")) - 1
    for step in range(_GRAM):
        hashes = (hashes + letters[step : step + count]) * HASH_FACTOR
    is_inside = owners[:count] == owners[_GRAM - 2 : _GRAM - 2 + count]
    return owners[:count][is_inside], (hashes[is_inside] >> np.uint64(64 - _GRAM_BITS)).astype(np.int64)
