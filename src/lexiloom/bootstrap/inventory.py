"""The terms, patterns and dictionaries of Ziering, van der Plas and Schütze (2013).

One language defines the terms, and a term of another is what is aligned to one. A pattern is what surrounds a term in
a phrase of the phrase table.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexiloom.align.phrases.extraction import Hashing, LinkedBlock, PhraseRules, extract_phrase_pairs, linked_blocks
from lexiloom.align.phrases.spill import Partitioned, Spill, count_parts
from lexiloom.bootstrap.tag_patterns import Spans, TagPattern, find_terms, span_keys, tag_pattern_of, trim
from lexiloom.core.arrays import (
    Array,
    ArrayWriter,
    Bools,
    Bytes,
    Hashes,
    Ids,
    Offsets,
    load_array,
    offsets_of,
    save_array,
)
from lexiloom.core.kernels import kernel
from lexiloom.core.matrices import Matrix, add_matrices, matrix_of
from lexiloom.core.workers import Workers
from lexiloom.corpus.text import Text
from lexiloom.terms.spans import KeyIndex
from lexiloom.terms.tables import Sums, add_up
from lexiloom.terms.translations import Bitext

PATTERN = np.dtype(
    [("pattern", "u8"), ("term", "u8"), ("start", "i8"), ("left", "u1"), ("length", "u1"), ("right", "u1")]
)
"""A term in a pattern: their keys, the term's first token, and the tokens before it, in it and after it."""
_SLOT = np.uint64(0xA0761D6478BD642F)
_CHUNK = 1 << 20


class Inventory(NamedTuple):
    """One language's terms and patterns."""

    keys: Hashes
    """[term] in ascending order."""
    counts: Offsets
    by_pattern: Matrix
    """[pattern, term] 1 where the term occurs in the pattern."""
    by_term: Matrix
    examples: Array
    """[pattern] a `PATTERN`."""

    @classmethod
    def load(cls, folder: Path) -> "Inventory":
        keys, counts, terms, sizes, examples = (
            load_array(folder / f"{name}.npy") for name in ("keys", "counts", "terms", "sizes", "examples")
        )
        ones = np.ones(len(terms), np.int8)
        by_pattern = sparse.csr_array((ones, terms, offsets_of(sizes).astype(terms.dtype)), (len(sizes), len(keys)))
        return cls(keys, counts, by_pattern, by_pattern.T.tocsr(), examples)

    def find(self, wanted: Hashes) -> Offsets:
        """Return the terms that have some keys, leaving out the keys of none."""
        places = np.searchsorted(self.keys, wanted)
        return places[places < np.searchsorted(self.keys, wanted, "right")]

    def describe(self, pattern: int, text: Text) -> str:
        _, _, start, left, length, right = self.examples[pattern].tolist()
        words = [text.words[word] for word in text.ids[start - left : start + length + right].tolist()]
        return " ".join([*words[:left], "X", *words[left + length :]])


def load_dictionary(folder: Path, source: str, target: str) -> Matrix:
    """Return [source term, target term] how often the two stand for one occurrence of a defining term."""
    matrix = sparse.load_npz(folder / "{}.{}.npz".format(*sorted((source, target))))
    return sparse.csr_array(matrix if source < target else matrix.T)


class _InventorySide(NamedTuple):
    tag_pattern: TagPattern
    words: Hashing
    """Tells patterns apart: by their words, in any case."""
    parts: int
    """Of the `Spill` of its patterns."""


class _AlignedBlock(NamedTuple):
    pairs: list[LinkedBlock]
    """The defining language with each other one."""
    tags: list[Bytes]
    """For each language, as are the first tokens."""
    first_tokens: list[int]


def take_inventory(bitexts: Sequence[Bitext], tag_filter: bool, longest: int, workers: Workers, folder: Path) -> None:
    """Save each language's `Inventory` in a folder of that name, and the dictionaries. The source defines the terms."""
    sides = [bitexts[0].source, *(bitext.target for bitext in bitexts)]
    languages = [
        _InventorySide(
            tag_pattern_of(side.lexicon, side is sides[0], tag_filter),
            Hashing.of(side.lexicon.folded),
            count_parts(len(side.text.ids) // 2),
        )
        for side in sides
    ]
    spills = [
        Spill(folder / f"{s.language}.spill", PATTERN, each.parts) for s, each in zip(sides, languages, strict=True)
    ]
    found = [ArrayWriter(folder / f"{side.language}.found.npy", np.uint64) for side in sides]
    for block in workers.map(_read_block, (languages, longest), _blocks(bitexts)):
        for (keys, patterns), spill, writer in zip(block, spills, found, strict=True):
            writer.append(keys)
            spill.add(patterns)
    occurrences = {side.language: writer.finish() for side, writer in zip(sides, found, strict=True)}
    terms = {
        language: _save_language(keys, spill, workers, folder / language)
        for (language, keys), spill in zip(occurrences.items(), spills, strict=True)
    }
    for pair in combinations(sorted(terms), 2):
        sparse.save_npz(folder / "{}.{}.npz".format(*pair), _dictionary(pair, occurrences, terms), compressed=False)
    del occurrences
    for scratch in folder.glob("*.found.npy"):
        scratch.unlink()


def _blocks(bitexts: Sequence[Bitext]) -> Iterator[_AlignedBlock]:
    texts = [bitexts[0].source.text, *(bitext.target.text for bitext in bitexts)]
    streams = [
        linked_blocks(texts[0], b.target.text, b.links, b.usable, "Finding patterns" if b is bitexts[0] else None)
        for b in bitexts
    ]
    for pairs in zip(*streams, strict=True):
        first, stop = pairs[0].first, pairs[0].first + len(pairs[0].usable)
        tags = [text.tags[text.offsets[first] : text.offsets[stop]] for text in texts]
        yield _AlignedBlock(list(pairs), tags, [int(text.offsets[first]) for text in texts])


def _read_block(shared: tuple[list[_InventorySide], int], block: _AlignedBlock) -> list[tuple[Hashes, Partitioned]]:
    """Return for each language the key that each defining term has there, or 0, and the `PATTERN`s."""
    (defining, *others), longest = shared
    ids, offsets = block.pairs[0].source_ids, block.pairs[0].source_offsets
    usable = np.logical_or.reduce([pair.usable for pair in block.pairs])
    terms = find_terms(defining.tag_pattern, ids, block.tags[0], offsets, usable)
    is_phrase, results = np.zeros((len(ids), longest + 1), np.bool_), []
    for language, pair, tags, first in zip(others, block.pairs, block.tags[1:], block.first_tokens[1:], strict=True):
        phrases = extract_phrase_pairs(PhraseRules(defining.words, language.words, longest), pair)
        sources, targets = map(Spans, pair.first_tokens(phrases), (phrases["length"], phrases["target_length"]))
        is_target_phrase = np.zeros((len(tags), longest + 1), np.bool_)
        is_phrase[sources] = is_target_phrase[targets] = True
        projected = trim(language.tag_pattern, pair.target_ids, tags, _project(terms, sources, targets, len(ids)))
        results.append(_patterns(language, pair.target_ids, projected, is_target_phrase, first))
    return [_patterns(defining, ids, terms, is_phrase, block.first_tokens[0]), *results]


def _project(terms: Spans, sources: Spans, targets: Spans, tokens: int) -> Spans:
    """Return the shortest phrase that is paired with each term. It is empty if there is none."""
    term_at = np.full(tokens, -1)
    term_at[terms.starts] = np.arange(len(terms.starts))
    found = term_at[sources.starts]
    pairs = np.flatnonzero(np.append(terms.lengths, 0)[found] == sources.lengths)
    pairs = pairs[np.lexsort((targets.lengths[pairs], found[pairs]))]
    pairs = pairs[np.diff(found[pairs], prepend=-1) > 0]
    projected = Spans(np.zeros_like(terms.starts), np.zeros_like(terms.lengths))
    projected.starts[found[pairs]], projected.lengths[found[pairs]] = targets.starts[pairs], targets.lengths[pairs]
    return projected


def _patterns(
    language: _InventorySide, ids: Ids, terms: Spans, is_phrase: Bools, first_token: int
) -> tuple[Hashes, Partitioned]:
    """Return the terms' keys, and a `PATTERN` for each longer phrase around one. `is_phrase` is [start, length]."""
    keys, room = span_keys(language.tag_pattern, ids, terms), 8 * len(terms.starts)
    while True:
        records = np.empty(room, PATTERN)
        room = _find_patterns(language.words, ids, terms, keys, is_phrase, records)
        if room <= len(records):
            break
    records = records[:room]
    records["start"] += first_token
    return keys, Partitioned.by_key(records, records["pattern"], language.parts)


@kernel
def _find_patterns(words: Hashing, ids: Ids, terms: Spans, keys: Hashes, is_phrase: Bools, records: Array) -> int:
    """Fill `records` as far as it has room, and return how many there are."""
    count, longest = 0, is_phrase.shape[1] - 1
    for term in range(len(keys)):
        start, length = terms.starts[term], terms.lengths[term]
        for left in range(min(longest - length, start) + 1 if keys[term] else 0):
            key = _SLOT * np.uint64(2 * left + 1)
            for token in range(start - left, start):
                key = key * words.powers[ids[token]] + words.keys[ids[token]]
            for right in range(min(longest - length - left, len(ids) - start - length) + 1):
                if right:
                    word = ids[start + length + right - 1]
                    key = key * words.powers[word] + words.keys[word]
                if left + right and is_phrase[start - left, left + length + right]:
                    if count < len(records):
                        record = records[count]
                        record.pattern, record.term, record.start = key, keys[term], start
                        record.left, record.length, record.right = left, length, right
                    count += 1
    return count


def _save_language(occurrences: Hashes, spill: Spill, workers: Workers, folder: Path) -> KeyIndex:
    chunks = (occurrences[start : start + _CHUNK] for start in range(0, len(occurrences), _CHUNK))
    sums = add_up(Sums(keys, np.ones(len(keys)), np.zeros(len(keys), np.int32)) for keys in chunks)
    keys, counts, _ = sums.where(sums.keys != 0)
    folder.mkdir()
    save_array(folder / "keys.npy", keys)
    save_array(folder / "counts.npy", counts.astype(np.int64))
    columns = {"terms": np.dtype(np.int32), "sizes": np.dtype(np.int32), "examples": PATTERN}
    writers = [ArrayWriter(folder / f"{name}.npy", dtype) for name, dtype in columns.items()]
    index = KeyIndex.of(keys)
    for part in workers.map(_shared_patterns, index, spill.drain()):
        for writer, column in zip(writers, part, strict=True):
            writer.append(column)
    for writer in writers:
        writer.finish()
    return index


def _shared_patterns(index: KeyIndex, records: Array) -> tuple[Offsets, Offsets, Array]:
    """Return the terms, the number of terms and the first example of each pattern that has more than one term."""
    order = np.argsort(records["pattern"])
    is_first = _starts_run(records["pattern"][order])
    pairs = np.sort((np.cumsum(is_first) - 1) << 32 | index.find(records["term"][order]))
    patterns, terms = np.divmod(pairs[_starts_run(pairs)], 1 << 32)
    sizes, examples = np.bincount(patterns), np.minimum.reduceat(order, np.flatnonzero(is_first))
    return terms[sizes[patterns] > 1], sizes[sizes > 1], records[examples[sizes > 1]]


def _starts_run(values: Array) -> Bools:
    return np.append(True, values[1:] != values[:-1])


def _dictionary(pair: tuple[str, str], occurrences: Mapping[str, Hashes], terms: Mapping[str, KeyIndex]) -> Matrix:
    def count(start: int) -> Matrix:
        rows, columns = (terms[language].find(occurrences[language][start : start + _CHUNK]) for language in pair)
        both = (rows >= 0) & (columns >= 0)
        return matrix_of(np.ones(both.sum()), rows[both], columns[both], shape)

    shape = len(terms[pair[0]].keys), len(terms[pair[1]].keys)
    return add_matrices(map(count, range(0, len(occurrences[pair[0]]) + 1, _CHUNK)))
