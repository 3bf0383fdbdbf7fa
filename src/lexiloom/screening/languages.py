"""Whether a text is in the language that it is said to be in, judged by the everyday words of that language."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets, cut_blocks
from lexiloom.core.errors import LexiloomError
from lexiloom.lang.codes import base_language
from lexiloom.lang.frequencies import general_frequencies
from lexiloom.terms.spans import Side

COMMONEST_WORDS = Path(__file__).parents[1] / "data" / "commonest_words" / "words.npz"
_TELLING = 3e-5
"""Words that are rarer than this in general text say little about a language, since names and terms travel."""
_MOST = 2.0  # the log odds that one word can give
_COMMONEST_SHARE = 3e-4  # about the least that a word of `COMMONEST_WORDS` has
_COMMONEST = 50
_BLOCK_TOKENS = 1 << 20


class Doubts(NamedTuple):
    """For each segment, the log odds that one side is not in its own language."""

    is_other: Array
    """But in that of the other side."""
    is_third: Array


def doubt_language(side: Side, other: Side) -> Doubts:
    everyday, words = side.lexicon.everyday, side.text.words
    if not everyday.any():
        return Doubts(*np.zeros((2, len(side.text))))
    is_plain = np.fromiter(map(_is_plain, words), np.bool_, len(words))
    telling = np.flatnonzero(other.lexicon.everyday >= _TELLING).tolist()
    listed = dict(zip((other.text.words[word] for word in telling), other.lexicon.everyday[telling], strict=True))
    elsewhere = np.array([listed.get(word, 0) for word in words], np.float32)
    is_comparable = base_language(side.text.language) != base_language(other.text.language)
    as_other = np.clip(np.log((elsewhere + _TELLING) / (everyday + _TELLING)), -_MOST, _MOST) * is_comparable
    return Doubts(_segment_sums(side, as_other * is_plain), _third_language_odds(side, is_plain))


def _is_plain(word: str) -> bool:
    """Capitals mark names. Single letters and words with other signs are code."""
    return word.isalpha() and word == word.lower() and (len(word) > 1 or not word.isascii())


def _third_language_odds(side: Side, is_plain: Bools) -> Array:
    """Return the log odds of the language whose commonest words fit each segment best."""
    with np.load(COMMONEST_WORDS) as table:
        languages, listed, shares = table["languages"], table["words"].tolist(), table["shares"]
    wanted, columns = set(listed), np.unique(languages, return_inverse=True)[1]
    places = {word: place for place, word in enumerate(side.text.words) if word in wanted and is_plain[place]}
    own = side.lexicon.everyday + _COMMONEST_SHARE
    # A word's row says how much likelier it is in each language. Row 0 is for the words that none of them lists.
    rows = np.zeros(len(own), np.int32)
    rows[list(places.values())] = np.arange(1, len(places) + 1)
    gains = np.zeros((len(places) + 1, columns.max() + 1), np.float32)
    for word, column, share in zip(listed, columns.tolist(), shares.tolist(), strict=True):
        if word in places:
            gains[rows[places[word]], column] = np.log1p(share / _COMMONEST_SHARE)
    losses = np.log(own / _COMMONEST_SHARE) * is_plain
    odds = _segment_sums(side, np.minimum(gains.max(axis=1)[rows] - losses, _MOST))  # at best
    for segment in np.flatnonzero(odds > _MOST).tolist():
        words = np.unique(side.text.ids[side.text.offsets[segment] : side.text.offsets[segment + 1]])
        odds[segment] = np.minimum(gains[rows[words]] - losses[words, None], _MOST).sum(axis=0).max()
    return odds


def refuse_swapped(first: Side, second: Side) -> None:
    """Refuse a corpus in which the text of each language is, on the whole, that of the other."""
    if _is_mostly(first, second.text.language) and _is_mostly(second, first.text.language):
        one, two = first.text.language, second.text.language
        raise LexiloomError(
            f"the languages are swapped: the text given as {one} is {two}, and the other way round. "
            f"Swap the headings or the files' names or, if the input has none, the order after -l"
        )


def _is_mostly(side: Side, language: str) -> bool:
    words = side.text.words
    commonest = [word for word in np.argsort(-_counts(side))[: 2 * _COMMONEST].tolist() if words[word].isalpha()]
    own = side.lexicon.everyday[commonest]
    if not commonest or np.median(own) >= 5 * _TELLING:  # so a sound corpus loads no second list
        return False
    other = general_frequencies(language, [words[word].lower() for word in commonest])
    return bool(np.log((other + _TELLING) / (own + _TELLING)).mean() > 1)


def _counts(side: Side) -> Array:
    counts: Array = side.lexicon.role_counts.sum(axis=1) * side.lexicon.is_first
    return counts


def _segment_sums(side: Side, values: Array) -> Array:
    offsets: Offsets = side.text.offsets
    values, sums = values.astype(np.float32), np.zeros(len(offsets) - 1, np.float32)
    for first, stop in cut_blocks(offsets, _BLOCK_TOKENS):
        running = np.append(0, np.cumsum(values[side.text.ids[offsets[first] : offsets[stop]]], dtype=np.float64))
        sums[first:stop] = np.diff(running[offsets[first : stop + 1] - offsets[first]])
    return sums
