"""The whole phrase table of a corpus, in memory that does not grow with it.

Occurrences go to disk twice: by target, to count targets, and then by the source's first words, so that each part can
be scored and sorted by itself.
"""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.align.links import Links
from lexiloom.align.phrases.extraction import (
    LONGEST_PHRASE,
    Hashing,
    LinkedBlock,
    PhraseRules,
    extract_phrase_pairs,
    linked_blocks,
)
from lexiloom.align.phrases.lexical import WordTable, lexical_weight
from lexiloom.align.phrases.scoring import OCCURRENCE, Corpus, PhraseSide, partner_bits, score_pairs
from lexiloom.align.phrases.spill import Partitioned, Spill, count_parts
from lexiloom.core.arrays import Array, ArrayWriter, Bools, Bytes, Ids, Offsets
from lexiloom.core.progress import track
from lexiloom.core.workers import Workers
from lexiloom.corpus.tokens import Tokens
from lexiloom.formats.moses import TableWords, render

_SAMPLES_PER_PART = 64
_GZIP_LEVEL = 4  # twice as fast as the usual 6, and a tenth larger


class Options(NamedTuple):
    longest: int = LONGEST_PHRASE
    min_count: int = 1
    compressed: bool = False


class TablePiece(NamedTuple):
    data: Bytes
    """Whole lines, or a gzip member that holds them. Members in a row make one gzip file."""
    lines: int


class _Finding(NamedTuple):
    rules: PhraseRules
    words: WordTable
    separator: int
    cuts: Offsets
    """The `_beginnings` at which the parts of the table end."""


def phrase_table(
    bitext: tuple[Tokens, Tokens, Links, Bools], options: Options, workers: Workers, scratch: Path
) -> Iterator[TablePiece]:
    """Yield the text of a Moses table, piece by piece. `scratch` is an empty folder for the work."""
    source, target = _side(bitext[0]), _side(bitext[1])

    def blocks(description: str) -> Iterator[LinkedBlock]:
        for block in linked_blocks(*bitext, description):
            yield block._replace(
                source_ids=source.numbers[block.source_ids], target_ids=target.numbers[block.target_ids]
            )

    sizes = source.vocabulary.size, target.vocabulary.size
    rules = PhraseRules(Hashing.of(np.arange(sizes[0])), Hashing.of(np.arange(sizes[1])), options.longest)
    parts = count_parts(len(source.ids) * max(options.longest // 4, 1))
    words = WordTable.of(blocks("Counting links"), sizes, workers)
    finding = _Finding(rules, words, source.vocabulary.separator, _cuts(source, parts))

    by_target, by_source = (Spill(scratch / name, OCCURRENCE, parts) for name in ("by-target", "by-source"))
    partners = ArrayWriter(scratch / "partners.npy", np.uint32)
    for batch, bits in workers.map(_find_occurrences, finding, blocks("Extracting phrases")):
        by_target.add(batch)
        partners.append(bits)
    for batch in track(workers.map(_count_targets, parts, by_target.drain()), "Counting phrases", parts):
        by_source.add(batch)
    corpus = Corpus(source, target, partners.finish())
    yield from track(workers.map(_write_part, (corpus, options), by_source.drain()), "Scoring phrases", parts)


def _side(tokens: Tokens) -> PhraseSide:
    vocabulary, numbers = TableWords.of(tokens.words)
    return PhraseSide(tokens.ids, tokens.offsets, numbers, vocabulary)


def _beginnings(first: Ids, second: Ids | int) -> Offsets:
    """Number source phrases by their first two words, in the order of their lines."""
    return first.astype(np.int64) << 32 | second


def _cuts(source: PhraseSide, parts: int) -> Offsets:
    """Divide the table into parts of about equal size, going by a sample of the text."""
    sample = np.linspace(0, len(source.ids) - 1, _SAMPLES_PER_PART * parts, dtype=np.int64)
    first, second = (source.numbers[source.ids.take(sample + step, mode="clip")] for step in (0, 1))
    return np.sort(_beginnings(first, second))[_SAMPLES_PER_PART::_SAMPLES_PER_PART]


def _find_occurrences(finding: _Finding, block: LinkedBlock) -> tuple[Partitioned, Array]:
    """Return a block's `OCCURRENCE`s by target, and its `partner_bits`."""
    pairs = extract_phrase_pairs(finding.rules, block)
    found = np.zeros(len(pairs), OCCURRENCE)
    for name in "target", "segment", "start", "target_start", "length", "target_length":
        found[name] = pairs[name]
    (starts, target_starts), (factors, target_factors) = block.first_tokens(pairs), finding.words.factors(block)
    found["weight"] = lexical_weight(factors, starts, pairs["length"])
    found["target_weight"] = lexical_weight(target_factors, target_starts, pairs["target_length"])
    ids = block.source_ids
    alone, going_on = (
        np.searchsorted(finding.cuts, _beginnings(ids, x)) for x in (finding.separator, np.roll(ids, -1))
    )
    found["part"] = np.where(pairs["length"] > 1, going_on[starts], alone[starts])
    return Partitioned.by_key(found, pairs["target"], len(finding.cuts) + 1), partner_bits(block)


def _count_targets(parts: int, occurrences: Array) -> Partitioned:
    """Return occurrences by the part of the table, with their `target_count`. All those of their targets are given."""
    batch = Partitioned.of(occurrences, occurrences["part"], parts)
    counted = batch.records.view(OCCURRENCE)
    _, target_of, counts = np.unique(counted["target"], return_inverse=True, return_counts=True)
    counted["target_count"] = counts[target_of]
    return batch


def _write_part(shared: tuple[Corpus, Options], occurrences: Array) -> TablePiece:
    corpus, options = shared
    rows = score_pairs(occurrences, corpus, options.longest, options.min_count)
    text = render(rows, corpus.source.vocabulary, corpus.target.vocabulary)
    if options.compressed:
        text = np.frombuffer(gzip.compress(text.data, _GZIP_LEVEL, mtime=0), np.uint8)
    return TablePiece(text, len(rows.counts))
