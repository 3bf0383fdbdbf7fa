"""Aligning the parts of words: "Tintenbehälter" as "Tinten" and "Behälter", "oxygen-lean" as "oxygen" and "lean".

As one word, a compound tends to be linked to the rarest word of its translation alone. Its parts each find their own,
and learn from every other compound that has them.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.align.words.aligner import align_blocks
from lexiloom.align.words.compounds import Known, Letters
from lexiloom.align.words.grids import MAX_LENGTH
from lexiloom.align.words.vocabulary import fold
from lexiloom.core.arrays import Array, ArrayWriter, Bools, Ids, Offsets, Positions, cut_blocks, numbered, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.ragged import Groups
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens

_RELUCTANCE = 0.05  # even a frequent compound is better split
_ROUNDS = 2  # each splits every part in two at most
_BLOCK_TOKENS = 1 << 18
_HYPHEN, _LINE_FEED = b"-\n"


class Parts(NamedTuple):
    """A text whose tokens are the parts of another's."""

    tokens: Tokens
    owners: Positions
    """For each token, the place in its segment of the word that it is part of."""

    @classmethod
    def of(cls, text: Tokens, has_compounds: bool, workers: Workers, folder: Path) -> "Parts":
        """Split words at hyphens, and if the language `has_compounds` also without. The arrays go in `folder`."""
        words, places = fold(text.words)
        names, parts = _split(words, _frequencies(text, places) if has_compounds else None, workers)
        folder.mkdir()
        ids, owners = ArrayWriter(folder / "ids.npy", np.int32), ArrayWriter(folder / "owners.npy", np.uint16)
        lengths = ArrayWriter(None, np.int64)
        blocks = ((places[text.ids[tokens]], offsets) for tokens, offsets in _blocks(text))
        for results in workers.here.map(_replace_words, parts, blocks):
            for writer, result in zip((ids, owners, lengths), results, strict=True):
                writer.append(result)
        return cls(Tokens(names, ids.finish(), offsets_of(lengths.finish())), owners.finish())


def align_parts(source: Parts, target: Parts, workers: Workers, usable: Bools) -> Iterator[Links]:
    """Yield the links of whole words, many segments at a time. Two words get the strongest link of their parts."""
    first = 0
    for links in align_blocks(source.tokens, target.tokens, workers, usable):
        offsets, count = np.zeros_like(links.offsets), len(links.offsets) - 1
        joined = Links(offsets, links.source.copy(), links.target.copy(), links.weight.copy())
        _join(links, source.tokens.offsets[first:], source.owners, target.tokens.offsets[first:], target.owners, joined)
        yield joined.block(0, count)
        first += count


def _blocks(text: Tokens) -> Iterator[tuple[slice, Offsets]]:
    for first, stop in cut_blocks(text.offsets, _BLOCK_TOKENS):
        offsets = text.offsets[first : stop + 1]
        yield slice(offsets[0], offsets[-1]), offsets - offsets[0]


def _frequencies(text: Tokens, places: Ids) -> Offsets:
    counts = np.zeros(len(places), np.int64)
    for tokens, _ in _blocks(text):
        np.add.at(counts, text.ids[tokens], 1)
    return np.bincount(places, counts).astype(np.int64)


def _split(words: list[str], frequencies: Offsets | None, workers: Workers) -> tuple[list[str], Groups]:
    """Return the distinct parts of some words, and each word's."""
    letters = Letters.of(words)
    known = None if frequencies is None else Known.of(letters, frequencies.astype(np.float32))
    pieces: list[str] = []
    sizes = ArrayWriter(None, np.int64)
    for text, counts in workers.here.map(_split_block, known, letters.blocks()):
        pieces += text.split("\n")[:-1]
        sizes.append(counts)
    names, ids = numbered(pieces)
    return names, Groups(offsets_of(sizes.finish()), ids)


def _split_block(known: Known | None, letters: Letters) -> tuple[str, Offsets]:
    """Return the parts of words, each with a line feed, and how many each word has."""
    codes, offsets = letters
    is_hyphen = codes == _HYPHEN
    is_letter = np.strings.isalnum(codes.view("U1")) | ((codes >= 0x300) & (codes < 0x370))
    is_plain = np.logical_and.reduceat(is_letter | is_hyphen, offsets[:-1]).repeat(np.diff(offsets))
    starts_part = np.zeros(len(codes) + 1, np.bool_)
    starts_part[offsets] = True
    joins = is_hyphen & is_plain & np.roll(is_letter, 1) & np.roll(is_letter, -1) & ~starts_part[:-1] & ~starts_part[1:]
    starts_part[1:] |= joins
    if known:
        kept = np.flatnonzero(~joins)
        for _ in range(_ROUNDS):
            bounds = np.append(np.flatnonzero(starts_part[kept]), len(kept))
            heads = kept[known.heads(Letters(codes[kept], bounds), _RELUCTANCE)]
            starts_part[heads[is_plain[heads] & is_letter[heads - 1]]] = True
    starts = np.flatnonzero(starts_part)
    text = np.insert(codes, starts[1:], _LINE_FEED)[np.insert(~joins, starts[1:], True)]
    return str(text.data, "utf-32-le", "surrogatepass"), np.diff(np.searchsorted(starts, offsets))


def _replace_words(parts: Groups, block: tuple[Ids, Offsets]) -> tuple[Array, ...]:
    """Return the parts of some segments, their owners, and the number in each segment."""
    words, offsets = block
    sizes, lengths = parts.offsets[words + 1] - parts.offsets[words], np.diff(offsets)
    sizes[(np.diff(offsets_of(sizes)[offsets]) > MAX_LENGTH).repeat(lengths)] = 1  # then its heads stand for it
    ends = offsets_of(sizes)
    places = (parts.offsets[words + 1] - ends[1:]).repeat(sizes) + np.arange(ends[-1])
    owners = (np.arange(len(words)) - offsets[:-1].repeat(lengths)).astype(np.uint16)
    return parts.records[places], owners.repeat(sizes), np.diff(ends[offsets])


@kernel
def _join(
    links: Links, sources: Offsets, source_owners: Positions, targets: Offsets, target_owners: Positions, joined: Links
) -> None:
    """Links are in order of their source, so those of one word are together. They stay in order."""
    size = 0
    for s in range(len(links.offsets) - 1):
        for link in range(links.offsets[s], links.offsets[s + 1]):
            i, j = source_owners[sources[s] + links.source[link]], target_owners[targets[s] + links.target[link]]
            at = size
            while at > joined.offsets[s] and joined.source[at - 1] == i and joined.target[at - 1] >= j:
                at -= 1
            if at == size or joined.target[at] != j:
                for k in range(size, at, -1):
                    joined.target[k], joined.weight[k] = joined.target[k - 1], joined.weight[k - 1]
                joined.source[size], joined.target[at], joined.weight[at] = i, j, 0
                size += 1
            joined.weight[at] = max(joined.weight[at], links.weight[link])
        joined.offsets[s + 1] = size
