"""The loops that find terms: first their words among the letters of a text, then the words in a row."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lexiloom.checker.hits import HIT, LOOSE, OPEN_AFTER, OPEN_BEFORE, STEM, Lists
from lexiloom.core.arrays import Array, Bools, Ids, Offsets, filled
from lexiloom.core.kernels import kernel, subkernel
from lexiloom.text.tokeniser import Codes, code_points

_END, _HYPHEN, _APOSTROPHE = map(ord, "\n-'")
_MULTIPLIER = 0x2545F4914F6CDD1D


class Letters(NamedTuple):
    """Word w is `codes[starts[w] : starts[w + 1] - 1]`."""

    codes: Codes
    starts: Offsets

    @classmethod
    def of(cls, words: Sequence[str]) -> "Letters":
        codes = code_points("\n".join([*words, ""]))
        return cls(codes, np.append(0, np.flatnonzero(codes == _END) + 1))


class Tokens(NamedTuple):
    """Segment s is the words `ids[offsets[s] : offsets[s + 1]]` of `letters`."""

    letters: Letters
    ids: Ids
    offsets: Offsets


class Trie(NamedTuple):
    """A hash table of all the prefixes of some forms, which have no hyphens or apostrophes."""

    keys: Offsets
    forms: Ids
    """Counted from 1. A prefix that is no form has 0."""
    owners: Lists
    """For each form the words that have it, as 2 * word, plus 1 if it is a mere stem."""

    @classmethod
    def of(cls, forms: Mapping[str, Collection[int]]) -> "Trie":
        letters = Letters.of(list(forms))
        size = 2 << len(letters.codes).bit_length()
        trie = cls(np.zeros(size, np.int64), np.zeros(size, np.int32), Lists.of([(), *forms.values()]))
        _insert(letters, trie)
        return trie


class Wanted(NamedTuple):
    """The words to look for: some marked `words` in all of some marked `segments`, and others in one each."""

    words: Bools
    segments: Bools
    by_segment: Lists


class Reach(NamedTuple):
    """Whether a form may start and end with no space or hyphen beside it, if it has at least `shortest` letters."""

    starts_inside: bool
    ends_inside: bool
    shortest: int


class Patterns(NamedTuple):
    """Pattern p is the row `words[starts[p] : starts[p + 1]]`. Those from `firsts[w]` on begin with word w."""

    firsts: Offsets
    starts: Offsets
    words: Ids
    gaps: Ids
    """How many other words may stand between two of its own."""
    are_loose: Bools


def find_forms(trie: Trie, tokens: Tokens, wanted: Wanted, reach: Reach) -> Array:
    """Return a `HIT` for each form of a wanted word, in text order. Spaces and hyphens within it count for nothing."""
    return filled(lambda hits: _find_forms(trie, tokens, wanted, reach, hits), HIT, len(tokens.ids))


def find_patterns(patterns: Patterns, words: Array, strict: Offsets, lenient: Offsets) -> Array:
    """Return a `HIT` for each pattern among the hits of words.

    The tokens between a and b cost `lenient[b] - lenient[a + 1]` of a gap, and make it `LOOSE` if `strict` grows.
    """
    return filled(lambda hits: _find_patterns(patterns, words, strict, lenient, hits), HIT, len(words))


@subkernel
def _slot(keys: Offsets, key: int) -> int:
    slot = (key >> 32) & (len(keys) - 1)
    while keys[slot] != 0 and keys[slot] != key:
        slot = (slot + 1) & (len(keys) - 1)
    return slot


@subkernel
def _extend(key: int, code: int) -> int:
    return (key ^ (key >> 29) ^ (code << 1)) * _MULTIPLIER | 1


@kernel
def _insert(letters: Letters, trie: Trie) -> None:
    """Enter each prefix of each form by its hash, and number the whole forms."""
    for form in range(len(letters.starts) - 1):
        key = int(np.int64(1))
        for at in range(letters.starts[form], letters.starts[form + 1] - 1):
            key = _extend(key, letters.codes[at])
            trie.keys[_slot(trie.keys, key)] = key
        trie.forms[_slot(trie.keys, key)] = form + 1


@subkernel
def _is_edge(code: int) -> bool:
    return (code == _END) | (code == _HYPHEN)


@kernel
def _find_forms(trie: Trie, tokens: Tokens, wanted: Wanted, reach: Reach, hits: Array) -> int:
    """Walk the trie from each letter, across tokens. Count all hits, and write those that `hits` has room for."""
    (codes, starts), ids, offsets = tokens
    keys, forms, (owner_starts, owners) = trie
    common_words, common_segments, (wanted_starts, wanted_words) = wanted
    wanted_in = np.zeros(len(common_words), np.int64)
    count = 0
    for segment in range(len(offsets) - 1):
        for i in range(wanted_starts[segment], wanted_starts[segment + 1]):
            wanted_in[wanted_words[i]] = segment + 1
        is_searched = common_segments[segment] or wanted_starts[segment] < wanted_starts[segment + 1]
        for first in range(offsets[segment], offsets[segment + 1] * is_searched):
            begin = starts[ids[first]]
            for start in range(begin, starts[ids[first] + 1] - 1):
                starts_word = start == begin or codes[start - 1] == _HYPHEN
                key, length, last, at = int(np.int64(1)), 0, first, start
                while codes[start] != _HYPHEN and (starts_word or reach.starts_inside):
                    code = codes[at]
                    at += 1
                    if code == _END:
                        last += 1
                        if last == offsets[segment + 1]:
                            break
                        at = starts[ids[last]]
                    elif code != _HYPHEN and code != _APOSTROPHE:
                        key, length = _extend(key, code), length + 1
                        slot = _slot(keys, key)
                        if keys[slot] == 0:
                            break
                        end = at + (codes[at] == _APOSTROPHE and codes[at + 1] == _END)
                        ends_word, is_long = _is_edge(codes[end]), length >= reach.shortest
                        fits = (starts_word or is_long) and (ends_word or (is_long and reach.ends_inside))
                        for i in range(owner_starts[forms[slot]], owner_starts[forms[slot] + 1] * fits):
                            word = owners[i] >> 1
                            if count < len(hits):
                                hit = hits[count]
                                hit.item, hit.segment, hit.first, hit.last = word, segment, first, last
                                hit.start, hit.end = start - begin, end - starts[ids[last]]
                                hit.flags = OPEN_BEFORE * (start > begin) + OPEN_AFTER * (codes[end] != _END)
                                hit.flags += STEM * (owners[i] & 1)
                            count += (common_words[word] and common_segments[segment]) or wanted_in[word] == segment + 1
    return count


@kernel
def _find_patterns(patterns: Patterns, words: Array, strict: Offsets, lenient: Offsets, hits: Array) -> int:
    """Follow each pattern from each `HIT` of its first word. `strict` and `lenient` are [tokens + 1]."""
    firsts, starts, wanted, gaps, are_loose = patterns
    count = 0
    for i in range(len(words)):
        opening = words[i]
        for pattern in range(firsts[opening.item], firsts[opening.item + 1]):
            place, previous, is_loose = starts[pattern] + 1, opening, are_loose[pattern]
            for j in range(i + 1, len(words)):
                word, after = words[j], previous.last + 1
                if place == starts[pattern + 1] or word.segment != opening.segment or previous.flags & OPEN_AFTER:
                    break
                if lenient[word.first] - lenient[after] > gaps[pattern]:
                    break
                is_apart = strict[word.first] > strict[after]
                # Away from its neighbour, a word that only modifies another belongs to that: Name der Dateivorlage.
                is_taken = word.flags & OPEN_AFTER > 0 and (is_apart or (are_loose[pattern] and gaps[pattern] > 0))
                if word.item == wanted[place] and word.first >= after and not is_taken:
                    is_loose |= is_apart
                    is_loose |= word.flags & OPEN_BEFORE > 0
                    place, previous = place + 1, word
            if place == starts[pattern + 1]:
                if count < len(hits):
                    hit = hits[count]
                    hit.item, hit.segment, hit.first, hit.start = pattern, opening.segment, opening.first, opening.start
                    hit.last, hit.end = previous.last, previous.end
                    hit.flags = (opening.flags & OPEN_BEFORE) + (previous.flags & OPEN_AFTER) + LOOSE * is_loose
                count += 1
    return count
