"""Finding terms in text: by their shape, or by their keys."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, ArrayWriter, Bools, Bytes, Hashes, Ids, Offsets, cut_blocks, filled, offsets_of
from lexiloom.core.kernels import borrowing_kernel, kernel, subkernel
from lexiloom.core.progress import track
from lexiloom.core.ragged import Groups
from lexiloom.core.workers import Threads, Workers
from lexiloom.corpus.encode import encode
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.lang.features import CONTINUES, Features
from lexiloom.lang.roles import Role
from lexiloom.terms.flags import FITS, INSIDE, JOINED
from lexiloom.terms.grouping import group_records
from lexiloom.terms.lexicon import Lexicon, roles_of
from lexiloom.terms.patterns import DEAD, LONGEST_TERM, START, TagAutomaton, compile_pattern
from lexiloom.terms.tables import Sums, add_up

BLOCK_TOKENS = 100_000
_SIEVE_BITS = 5
SPAN = np.dtype([("group", "i4"), ("segment", "i4"), ("start", "u2"), ("length", "u1"), ("flags", "u1")])
"""A span's `group` is the index of its term, and `start` counts tokens from the start of its segment."""


class Block(NamedTuple):
    """Some segments of a text, from the segment `first` on. Only the `usable` ones are searched."""

    ids: Ids
    tags: Bytes
    offsets: Offsets
    usable: Bools
    first: int
    features: Features


class Words(NamedTuple):
    """What kernels need of a language: parts of its `Lexicon`, and a pattern."""

    keys: Hashes
    powers: Hashes
    lemma_keys: Hashes
    letters: Ids
    roles: Bytes
    pattern: TagAutomaton


@dataclass(frozen=True)
class Side:
    """One language of a corpus, ready for term extraction."""

    text: Text
    lexicon: Lexicon

    @property
    def language(self) -> str:
        return self.text.language

    def words(self, pattern: str | None = None) -> Words:
        lexicon = self.lexicon
        automaton = compile_pattern(pattern or lexicon.grammar.pattern)
        return Words(lexicon.keys, lexicon.powers, lexicon.lemma_keys, lexicon.letters, lexicon.roles, automaton)

    def read(self, phrases: Sequence[str]) -> tuple[Hashes, Bools]:
        """Return the key that each phrase has in this text, whatever its inflection, and whether it is a plural."""
        return self.lexicon.read(encode(Strings.of(phrases), self.language, Threads(1)))

    def letters(self, usable: Bools) -> float:
        """Estimate how many letters the usable segments have in all."""
        lexicon = self.lexicon
        mean = np.average(lexicon.letters, weights=lexicon.role_counts.sum(1) * lexicon.is_first + 1e-9)
        return float(mean * np.diff(self.text.offsets)[usable].sum()) + 1

    def ranges(self) -> list[tuple[int, int]]:
        return cut_blocks(self.text.offsets, BLOCK_TOKENS)

    def block(self, first: int, stop: int, usable: Bools) -> Block:
        offsets = self.text.offsets[first : stop + 1]
        part = slice(offsets[0], offsets[-1])
        ids, tags, features = self.text.ids[part], self.text.tags[part], self.text.features[part]
        return Block(ids, tags, offsets - offsets[0], usable[first:stop], first, features)

    def blocks(self, usable: Bools, description: str) -> Iterator[Block]:
        ranges = self.ranges()
        return track((self.block(first, stop, usable) for first, stop in ranges), description, len(ranges))

    def positions(self, segments: Ids, starts: Array) -> Offsets:
        """Turn places within segments into indices of tokens."""
        positions: Offsets = self.text.offsets[segments] + starts
        return positions


class KeyIndex(NamedTuple):
    """Finds keys by their top bits, in about one probe."""

    keys: Hashes
    ids: Ids
    buckets: Ids
    sieve: Bytes
    """Marks the top bits of the keys, finer than the buckets. It turns most spans away without a search."""
    shift: np.uint64
    longest: int
    """The most tokens that a span with one of these keys can have."""

    @classmethod
    def of(cls, keys: Hashes, longest: int = LONGEST_TERM) -> "KeyIndex":
        order = np.argsort(keys)
        bits = max(len(keys).bit_length(), 10)
        shift = np.uint64(64 - bits)
        buckets = offsets_of(np.bincount((keys >> shift).astype(np.int64), minlength=1 << bits)).astype(np.int32)
        sieve = np.zeros(1 << bits + _SIEVE_BITS, np.bool_)
        sieve[keys >> shift - _SIEVE_BITS] = True
        return cls(keys[order], order.astype(np.int32), buckets, np.packbits(sieve, bitorder="little"), shift, longest)

    def find(self, keys: Hashes) -> Ids:
        """Return the index of each key, or -1."""
        found = np.empty(len(keys), np.int32)
        _find_keys(self, keys, found)
        return found


class _Tokens(NamedTuple):
    """The parts of `Words` for each token of a block."""

    keys: Hashes
    powers: Hashes
    roles: Bytes


def count_candidates(side: Side, usable: Bools, workers: Workers, pattern: str | None = None) -> Sums:
    """Count the spans that fit a pattern, by default the language's own. Each key is labelled with a span's length."""
    return add_up(workers.map(_count_block, side.words(pattern), side.blocks(usable, f"Finding {side.language} terms")))


def locate(side: Side, index: KeyIndex, usable: Bools, workers: Workers, folder: Path | None = None) -> Groups:
    """Return the `SPAN`s that have each key, whatever their tags. They are kept in `folder`, or else in memory."""
    found = ArrayWriter(folder and folder / "found.npy", SPAN)
    for spans in locate_by_block(side, index, usable, workers):
        found.append(spans)
    count = len(index.keys)
    return group_records(found.finish(), np.arange(count), count, folder and folder / "spans")


def locate_by_block(side: Side, index: KeyIndex, usable: Bools, workers: Workers) -> Iterator[Array]:
    """Yield the `SPAN`s of `locate` in text order, many at a time."""
    return workers.map(_locate_block, (side.words(), index), side.blocks(usable, f"Locating {side.language} terms"))


def count_keys(side: Side, index: KeyIndex, usable: Bools, workers: Workers) -> Offsets:
    """Count the spans that have each key."""
    return count_fitting(side, index, usable, workers)[0]


def count_fitting(side: Side, index: KeyIndex, usable: Bools, workers: Workers) -> tuple[Offsets, Offsets]:
    """Count the spans that have each key, and those among them whose tags fit the language's pattern."""
    counts = np.zeros(2 * len(index.keys), np.int64)
    blocks = side.blocks(usable, f"Counting {side.language} terms")
    for kinds, sizes in workers.map(_count_keys_block, (side.words(), index), blocks):
        counts[kinds] += sizes
    return counts[::2] + counts[1::2], counts[1::2]


def find_spans(words: Words, index: KeyIndex, block: Block) -> Array:
    """Return a block's `SPAN`s in text order."""
    tokens = _Tokens(
        words.keys.take(block.ids), words.powers.take(block.ids), roles_of(words.roles, block.ids, block.tags)
    )
    return filled(lambda spans: _find_spans(tokens, words.pattern, index, block, spans), SPAN, len(block.ids))


def find_keys(keys: Hashes, powers: Hashes, index: KeyIndex, block: Block) -> Array:
    """The same for a text without a `Lexicon`, given each word's key and power. Its `SPAN`s fit no pattern."""
    tokens = _Tokens(keys.take(block.ids), powers.take(block.ids), np.full(len(block.ids), Role.OTHER, np.uint8))
    return filled(lambda spans: _find_spans(tokens, compile_pattern("N"), index, block, spans), SPAN, len(block.ids))


def _locate_block(shared: tuple[Words, KeyIndex], block: Block) -> Array:
    return find_spans(*shared, block)


def _count_keys_block(shared: tuple[Words, KeyIndex], block: Block) -> tuple[Ids, Offsets]:
    spans = find_spans(*shared, block)
    return np.unique(2 * spans["group"] + (spans["flags"] & FITS > 0), return_counts=True)


def _count_block(words: Words, block: Block) -> Sums:
    room = len(block.ids) * LONGEST_TERM
    keys, lengths = np.empty(room, np.uint64), np.empty(room, np.int32)
    count = _fitting_keys(words, block, roles_of(words.roles, block.ids, block.tags), keys, lengths)
    return Sums(keys[:count], np.ones(count), lengths[:count]).merged()


@kernel
def _fitting_keys(words: Words, block: Block, roles: Bytes, keys: Hashes, lengths: Ids) -> int:
    count = 0
    for segment in range(len(block.usable)):
        stop = block.offsets[segment + 1]
        for start in range(block.offsets[segment], stop if block.usable[segment] else 0):
            state, key = np.int16(START), np.uint64(0)
            for t in range(start, stop * (block.features[start] != CONTINUES)):
                state = words.pattern.next[state, roles[t]]
                if state == DEAD:
                    break
                key = key * words.powers[block.ids[t]] + words.keys[block.ids[t]]
                if words.pattern.accepts[state] and (t + 1 == stop or block.features[t + 1] != CONTINUES):
                    keys[count], lengths[count] = key, t + 1 - start
                    count += 1
    return count


@subkernel
def _may_have(sieve: Bytes, shift: np.uint64, key: np.uint64) -> int:
    bit = key >> (shift - np.uint64(_SIEVE_BITS))
    return int(sieve[bit >> np.uint64(3)] >> (bit & np.uint64(7)) & 1)


@borrowing_kernel
def _find_spans(tokens: _Tokens, pattern: TagAutomaton, index: KeyIndex, block: Block, spans: Array) -> int:
    """Fill `spans` as far as it has room, and return how many there are."""
    keys, powers, roles = tokens
    count = 0
    for segment in range(len(block.usable)):
        first, stop = block.offsets[segment], block.offsets[segment + 1]
        covered = first  # the end of the furthest fitting span that starts earlier
        for start in range(first, stop if block.usable[segment] else 0):
            if powers[start] == 1:  # an article, which adds nothing to a key
                continue
            state, reach, fitting = np.int16(START), start, 0  # a bit for the length of each span that fits
            for t in range(start, min(start + index.longest, stop)):
                state = pattern.next[state, roles[t]]
                if state == DEAD:
                    break
                if pattern.accepts[state]:
                    reach, fitting = t + 1, fitting | 1 << (t - start)
            key = np.uint64(0)
            for t in range(start, min(start + index.longest, stop)):
                key = key * powers[np.uint64(t)] + keys[np.uint64(t)]
                if not _may_have(index.sieve, index.shift, key) or powers[t] == 1:
                    continue
                bucket = np.int64(key >> index.shift)
                for at in range(index.buckets[bucket], index.buckets[bucket + 1]):
                    if index.keys[at] == key and count < len(spans):
                        joined = start > first and roles[start - 1] == Role.NOUN
                        joined |= t + 1 < stop and roles[t + 1] == Role.NOUN
                        span = spans[count]
                        span.group, span.segment = index.ids[at], block.first + segment
                        span.start, span.length = start - first, t + 1 - start
                        span.flags = FITS * (t < reach and fitting >> (t - start) & 1) + JOINED * joined
                        span.flags += INSIDE * (t < covered or t + 1 < reach)
                    count += index.keys[at] == key
            covered = max(covered, reach)
    return count


@borrowing_kernel
def _find_keys(index: KeyIndex, keys: Hashes, found: Ids) -> None:
    for i in range(len(keys)):
        found[i] = -1
        if _may_have(index.sieve, index.shift, keys[i]):
            bucket = np.int64(keys[i] >> index.shift)
            for at in range(index.buckets[bucket], index.buckets[bucket + 1]):
                if index.keys[at] == keys[i]:
                    found[i] = index.ids[at]
