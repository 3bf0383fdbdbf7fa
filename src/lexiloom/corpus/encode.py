"""From raw segments to tagged tokens."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import ArrayWriter, Bytes, Hashes, Ids, Offsets, cut_blocks
from lexiloom.core.index import Index
from lexiloom.core.kernels import kernel
from lexiloom.core.progress import track
from lexiloom.core.workers import Workers
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.lang.features import Features
from lexiloom.lang.registry import language_of
from lexiloom.lang.tags import Tag
from lexiloom.text.analysers import analyser_type
from lexiloom.text.extras import require_analyser
from lexiloom.text.perceptron import WORD, describe
from lexiloom.text.syllables import SyllablePairs
from lexiloom.text.tagger import load_tagger
from lexiloom.text.tokeniser import TokenBlock
from lexiloom.text.words import LOADING, find_words

BLOCK_BYTES = 1 << 18
_SAMPLE_BLOCKS = 16
_WORTH_PROCESSES = 24  # blocks: each process has to load Numba and the analyser

_ARRAYS = {
    "ids": np.int32,
    "offsets": np.int64,
    "tags": np.uint8,
    "features": np.uint16,
    "starts": np.uint16,
    "ends": np.uint16,
    "fingerprints": np.uint64,
}
_NOT_WORDS = (int(Tag.NUM), int(Tag.PUNCT), int(Tag.SYM), int(Tag.CODE))


class _Task(NamedTuple):
    language: str
    tagged: bool
    threads: int
    """For an analyser that brings its own."""
    pairs: SyllablePairs | None


def encode(
    segments: Strings, language: str, workers: Workers, folder: Path | None = None, *, tagged: bool = True
) -> Text:
    """Tokenise and tag segments of at most 65,535 characters. With a folder, write the files that `Text.load` reads.

    Unless `tagged`, the tokens are the same but no tagger runs, so that words are tagged WORD. Korean, Chinese and
    Japanese get their tags either way.
    """
    require_analyser(language)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    writers = {name: ArrayWriter(folder and folder / f"{name}.npy", dtype) for name, dtype in _ARRAYS.items()}
    writers["offsets"].append(np.zeros(1))
    vocabulary, words = Index(), list[str]()
    ranges = cut_blocks(segments.offsets, BLOCK_BYTES)
    task = _Task(
        language,
        tagged,
        workers.here.count if workers.here is workers else 1,
        _pairs(segments, ranges, language) if tagged else None,
    )
    analyser = analyser_type(language_of(language))
    holds_lock = analyser and not analyser.has_threads
    spread = workers.map_processes if holds_lock and len(ranges) >= _WORTH_PROCESSES else workers.map
    blocks = spread(_encode_block, task, (segments.block(*r) for r in ranges))
    for block, features, hashes, fingerprints in track(blocks, f"Analysing {language}", len(ranges)):
        numbers, new = vocabulary.add_new(hashes.view(np.int64))
        words += map(block.words.__getitem__, new.tolist())
        merged = block._replace(ids=numbers[block.ids], offsets=block.offsets[1:] + writers["ids"].size)
        arrays = dict(merged._asdict(), features=features, fingerprints=fingerprints)
        for name, writer in writers.items():
            writer.append(arrays[name])
    if folder:
        Strings.of(words, folder / "words")
    return Text(words=words, language=language, segments=segments, **{name: w.finish() for name, w in writers.items()})


def _pairs(segments: Strings, ranges: list[tuple[int, int]], code: str) -> SyllablePairs | None:
    """Learn which syllables keep together from blocks all through the text, if the language needs that."""
    language = language_of(code)
    if not (language.spaces_syllables and ranges):
        return None
    sample = (segments.block(*bounds) for bounds in ranges[:: len(ranges) // _SAMPLE_BLOCKS + 1])
    return SyllablePairs.learn((find_words(str(block.data.data, "utf-8"), language) for block in sample), language.code)


def _encode_block(task: _Task, segments: Strings) -> tuple[TokenBlock, Features, Hashes, Hashes]:
    """Return the tokens, their features, and a hash of each word and of each segment."""
    language = language_of(task.language)
    block = find_words(str(segments.data.data, "utf-8"), language, task.threads)
    with LOADING:
        tagger = load_tagger(language.tagger) if task.tagged and language.tagger else None
    fingerprints = np.zeros(len(segments), np.int64)
    traits = describe(block.words)
    _fingerprint(traits[:, WORD].copy(), block.ids, block.offsets, block.tags, fingerprints)
    features = tagger.tag(block, traits) if tagger else np.zeros(len(block.ids), np.uint16)
    if task.pairs:
        task.pairs.mark(block, traits, features)
    return block, features, hash_strings(block.words)[0], fingerprints.view(np.uint64)


@kernel
def _fingerprint(keys: Offsets, ids: Ids, offsets: Offsets, tags: Bytes, fingerprints: Offsets) -> None:
    """Hash each segment's words, given a hash of each word in lower case."""
    for segment in range(len(fingerprints)):
        key = 0
        for token in range(offsets[segment], offsets[segment + 1]):
            if tags[token] not in _NOT_WORDS:
                key = (key ^ (key >> 29) ^ keys[ids[token]]) * 0x2545F4914F6CDD1D | 1
        fingerprints[segment] = key
