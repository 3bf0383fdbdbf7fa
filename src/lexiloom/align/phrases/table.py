"""The whole phrase table of a corpus, in memory that does not grow with it.

Occurrences go to disk twice: by target, to count targets, and then by the source's first words, so that each part can
be scored and sorted by itself.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.align.phrases.extraction import (
    PHRASE_PAIR,
    Hashing,
    LinkedBlock,
    Rules,
    extract_phrase_pairs,
    linked_blocks,
)
from lexiloom.align.phrases.scoring import WordTable, score_pairs
from lexiloom.align.phrases.spill import Spill
from lexiloom.core.arrays import Array, ArrayWriter, Bools, Offsets
from lexiloom.core.progress import track
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens
from lexiloom.formats.moses import Rows, Vocabulary, render

_SAMPLES_PER_PART = 64
_CHUNK = 1 << 22


class _Table(NamedTuple):
    corpus: LinkedBlock
    """Its words are numbered as in the vocabularies."""
    source: Vocabulary
    target: Vocabulary
    words: WordTable
    min_count: int


def phrase_table(
    bitext: tuple[Tokens, Tokens, Links, Bools], longest: int, min_count: int, workers: Workers, scratch: Path
) -> Iterator[bytes]:
    """Yield the text of a Moses table, piece by piece. `scratch` is an empty folder for the work."""
    source, source_words = _renumbered(bitext[0], scratch / "source.npy")
    target, target_words = _renumbered(bitext[1], scratch / "target.npy")
    links, usable = bitext[2:]
    sizes = len(source_words.offsets) - 1, len(target_words.offsets) - 1
    words = WordTable.of(linked_blocks(source, target, links, usable, "Counting links"), sizes, workers)
    corpus = LinkedBlock(source.ids, source.offsets, target.ids, target.offsets, links, usable, 0)
    table = _Table(corpus, source_words, target_words, words, min_count)

    rules = Rules(Hashing.of(np.arange(sizes[0])), Hashing.of(np.arange(sizes[1])), longest)
    work = len(source.ids) * max(longest // 4, 1)
    by_target, by_source = (Spill(scratch / name, PHRASE_PAIR, work) for name in ("by-target", "by-source"))
    for pairs in workers.map(extract_phrase_pairs, rules, linked_blocks(source, target, links, usable)):
        by_target.scatter(pairs, pairs["target"])
    sample = np.linspace(0, len(source.ids) - 2, _SAMPLES_PER_PART * by_source.parts, dtype=np.int64)
    cuts = np.sort(_beginnings(table, sample, np.full(len(sample), 2)))[_SAMPLES_PER_PART::_SAMPLES_PER_PART]
    counted = workers.map(_count_targets, (table, cuts), by_target.drain())
    for pairs, parts in track(counted, "Counting phrases", by_target.parts):
        by_source.add(pairs, parts)
    yield from track(workers.map(_write_part, table, by_source.drain()), "Scoring phrases", by_source.parts)


def _renumbered(tokens: Tokens, path: Path) -> tuple[Tokens, Vocabulary]:
    vocabulary, numbers = Vocabulary.of(tokens.words)
    ids = ArrayWriter(path, np.int32)
    for start in range(0, len(tokens.ids), _CHUNK):
        ids.append(numbers[tokens.ids[start : start + _CHUNK]])
    return Tokens([], ids.finish(), tokens.offsets), vocabulary


def _beginnings(table: _Table, starts: Offsets, lengths: Array) -> Offsets:
    """Number source phrases by their first two words, in the order of their lines."""
    ids = table.corpus.source_ids
    second = np.where(lengths > 1, ids.take(starts + 1, mode="clip"), table.source.separator)
    return ids[starts].astype(np.int64) * len(table.source.offsets) + second


def _count_targets(shared: tuple[_Table, Offsets], pairs: Array) -> tuple[Array, Offsets]:
    """Return the occurrences with their target's count in `count`, and the part that each goes to next."""
    table, cuts = shared
    _, target_of, counts = np.unique(pairs["target"], return_inverse=True, return_counts=True)
    counted = pairs.copy()
    counted["count"] = counts[target_of]
    starts = table.corpus.source_offsets[pairs["segment"]] + pairs["start"]
    return counted, np.searchsorted(cuts, _beginnings(table, starts, pairs["length"]))


def _write_part(table: _Table, pairs: Array) -> bytes:
    rows = score_pairs(pairs, pairs["count"], table.corpus, table.words)
    kept = rows.counts[:, 2] >= table.min_count
    return render(Rows._make(column[kept] for column in rows), table.source, table.target)
