"""Phrase pairs: two spans that have a link, and no link to any word outside each other (Koehn et al. 2003)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import SURE, Links
from lexiloom.core.arrays import Array, Bools, Hashes, Ids, Offsets, cut_blocks
from lexiloom.core.kernels import borrowing_kernel, subkernel
from lexiloom.core.progress import track
from lexiloom.corpus.tokens import Tokens

LONGEST_PHRASE = 7
"""Words on each side, as in Moses."""
PHRASE_PAIR = np.dtype(
    [
        ("source", "u8"),
        ("target", "u8"),
        ("count", "i4"),
        ("segment", "i4"),
        ("start", "u2"),
        ("target_start", "u2"),
        ("length", "u1"),
        ("target_length", "u1"),
    ],
    align=True,
)
"""The keys of two phrases, how often they are a pair, and where they first are, in tokens from the segment's start."""
_BLOCK_TOKENS = 50_000
_WORD_MIXER = np.uint64(0xC2B2AE3D27D4EB4F)
_WORD_BASE = np.uint64(0xD1342543DE82EF95)


class Hashing(NamedTuple):
    """Decides which phrases are the same. A phrase's key is `key * powers[word] + keys[word]`, word by word from 0."""

    keys: Hashes
    powers: Hashes

    @classmethod
    def of(cls, kinds: Array) -> "Hashing":
        """Tell phrases apart word by word, given a number for each word. Words with one number are the same."""
        keys = (kinds.astype(np.uint64) + np.uint64(1)) * _WORD_MIXER
        return cls((keys ^ (keys >> np.uint64(31))) * _WORD_BASE, np.full(len(kinds), _WORD_BASE))


class PhraseRules(NamedTuple):
    source: Hashing
    target: Hashing
    longest: int = LONGEST_PHRASE


class LinkedBlock(NamedTuple):
    """Some segments in two languages, from the segment `first` on. Only the `usable` ones give phrases."""

    source_ids: Ids
    source_offsets: Offsets
    target_ids: Ids
    target_offsets: Offsets
    links: Links
    usable: Bools
    first: int

    def linked_tokens(self) -> tuple[Offsets, Offsets]:
        """Return the source token and the target token of each sure link in a usable segment."""
        segments = np.repeat(np.arange(len(self.usable)), np.diff(self.links.offsets))
        sure = np.flatnonzero((self.links.weight >= SURE) & self.usable[segments])
        segments, places, target_places = segments[sure], self.links.source[sure], self.links.target[sure]
        return self.source_offsets[segments] + places, self.target_offsets[segments] + target_places

    def first_tokens(self, pairs: Array) -> tuple[Offsets, Offsets]:
        """Return the token at which each `PHRASE_PAIR` starts in the source, and in the target."""
        segments = pairs["segment"] - self.first
        return self.source_offsets[segments] + pairs["start"], self.target_offsets[segments] + pairs["target_start"]


def linked_blocks(
    source: Tokens, target: Tokens, links: Links, usable: Bools, description: str | None = "Extracting phrases"
) -> Iterator[LinkedBlock]:
    """Cut a corpus into blocks, which depend on the source alone. Without a description, no progress is shown."""

    def part(tokens: Tokens, first: int, stop: int) -> tuple[Ids, Offsets]:
        offsets = tokens.offsets[first : stop + 1]
        return tokens.ids[offsets[0] : offsets[-1]], offsets - offsets[0]

    ranges = cut_blocks(source.offsets, _BLOCK_TOKENS)
    for first, stop in track(ranges, description, len(ranges)) if description else ranges:
        sides = *part(source, first, stop), *part(target, first, stop)
        yield LinkedBlock(*sides, links.block(first, stop), usable[first:stop], first)


def extract_phrase_pairs(rules: PhraseRules, block: LinkedBlock) -> Array:
    """Return a `PHRASE_PAIR` for each occurrence in a block, in the order of the source text."""
    reach, target_reach = (np.full((len(ids), 2), -1, np.int32) for ids in (block.source_ids, block.target_ids))
    _mark_reach(block, reach, target_reach)
    room = 8 * len(block.source_ids)
    while True:
        pairs = np.empty(room, PHRASE_PAIR)
        room = _extract(rules, block, reach, target_reach, pairs)
        if room <= len(pairs):
            return pairs[:room]


@subkernel
def _widen(reach: Ids, token: int, partner: int) -> None:
    if reach[token, 0] < 0 or partner < reach[token, 0]:
        reach[token, 0] = partner
    reach[token, 1] = max(reach[token, 1], partner)


@borrowing_kernel
def _mark_reach(block: LinkedBlock, reach: Ids, target_reach: Ids) -> None:
    """Set reach[token] to the first and the last token that it is linked to. They stay -1 if there is none."""
    links = block.links
    for segment in range(len(block.usable)):
        for link in range(links.offsets[segment], links.offsets[segment + 1]):
            if block.usable[segment] and links.weight[link] >= SURE:
                i = block.source_offsets[segment] + links.source[link]
                j = block.target_offsets[segment] + links.target[link]
                _widen(reach, i, j)
                _widen(target_reach, j, i)


@subkernel
def _stays_inside(target_reach: Ids, low: int, high: int, start: int, end: int) -> bool:
    for j in range(low, high + 1):  # noqa: SIM110, Numba has no generator expressions
        if 0 <= target_reach[j, 0] < start or target_reach[j, 1] > end:
            return False
    return True


@borrowing_kernel
def _extract(rules: PhraseRules, block: LinkedBlock, reach: Ids, target_reach: Ids, pairs: Array) -> int:
    """Fill `pairs` as far as it has room, and return how many there are. Each reach is [token, 2]."""
    count = 0
    for segment in range(len(block.usable)):
        first, stop = block.source_offsets[segment], block.source_offsets[segment + 1]
        target_first, target_stop = block.target_offsets[segment], block.target_offsets[segment + 1]
        for start in range(first, stop):
            key, low, high = np.uint64(0), target_stop, -1
            for end in range(start, min(start + rules.longest, stop)):
                key = key * rules.source.powers[block.source_ids[end]] + rules.source.keys[block.source_ids[end]]
                if reach[end, 0] >= 0:
                    low, high = min(low, reach[end, 0]), max(high, reach[end, 1])
                if high < 0 or high - low >= rules.longest or not _stays_inside(target_reach, low, high, start, end):
                    continue
                for left in range(low, max(high - rules.longest, target_first - 1), -1):
                    if left < low and target_reach[left, 0] >= 0:
                        break
                    target_key = np.uint64(0)
                    for right in range(left, min(left + rules.longest, target_stop)):
                        if right > high and target_reach[right, 0] >= 0:
                            break
                        word = block.target_ids[right]
                        target_key = target_key * rules.target.powers[word] + rules.target.keys[word]
                        if right >= high and count < len(pairs):
                            pair = pairs[count]
                            pair.source, pair.target, pair.count = key, target_key, 1
                            pair.segment = block.first + segment
                            pair.start, pair.length = start - first, end + 1 - start
                            pair.target_start, pair.target_length = left - target_first, right + 1 - left
                        count += right >= high
    return count
