"""Cutting runs of characters into words with a language's analyser."""

import re
from functools import cache
from importlib import import_module
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Offsets, numbered, offsets_of
from lexiloom.lang.analysers.analyser import Analyser
from lexiloom.lang.language import Language
from lexiloom.lang.tags import Tag
from lexiloom.text.token_rules import RUN
from lexiloom.text.tokeniser import Block

# Sudachi refuses long input, and the others slow down on it.
_PIECE = re.compile(r"[^\n]{1,1000}(?=[ \n])|[^\n]{1,1000}")


def analyser_type(language: Language) -> type[Analyser] | None:
    if not language.analyser:
        return None
    module, _, name = language.analyser.partition(":")
    found: type[Analyser] = getattr(import_module(f"lexiloom.lang.analysers.{module}"), name)
    return found


@cache
def load_analyser(language: Language, threads: int) -> Analyser | None:
    kind = analyser_type(language)
    return kind(threads) if kind else None


class _Tokens(NamedTuple):
    words: list[str]
    owners: Offsets
    """The token of the block that each comes from."""
    tags: Array
    starts: Array
    ends: Array


def split_runs(block: Block, analyser: Analyser) -> Block:
    """Replace each run of CJK characters with the analyser's words. Words in other scripts become nouns."""
    others = np.flatnonzero(block.tags != RUN)
    found = _analyse_runs(block, analyser)
    words = [block.words[word] for word in block.ids[others].tolist()] + found.words
    owners = np.concatenate([others, found.owners])
    order = np.argsort(owners, kind="stable")
    vocabulary, ids = numbered(words[i] for i in order.tolist())
    tags = np.concatenate([block.tags[others], found.tags])[order].astype(np.uint8)
    tags[tags == Tag.WORD] = Tag.NOUN
    starts = np.concatenate([block.starts[others], found.starts])[order].astype(np.uint16)
    ends = np.concatenate([block.ends[others], found.ends])[order].astype(np.uint16)
    return Block(vocabulary, ids, np.searchsorted(owners[order], block.offsets), tags, starts, ends)


def _analyse_runs(block: Block, analyser: Analyser) -> _Tokens:
    """Show the analyser the text without markup and codes, and return what it finds within the runs."""
    gaps = np.where(np.roll(block.starts, -1) == block.ends, "", " ")
    gaps[block.offsets[block.offsets > 0] - 1] = "\n"
    shown = [
        (block.words[word] if tag == RUN else analyser.stand_in(block.words[word], tag)) + gap
        for word, tag, gap in zip(block.ids.tolist(), block.tags.tolist(), gaps.tolist(), strict=True)
    ]
    places = offsets_of(np.array([len(word) for word in shown]))
    pieces = list(_PIECE.finditer("".join(shown)))
    words: list[str] = []
    numbers: list[int] = []
    for piece, morphemes in zip(pieces, analyser.analyse([piece[0] for piece in pieces]), strict=True):
        place = piece.start()
        for word, tag, start, end in morphemes:
            if word.strip():
                words.append(word)
                numbers += tag, place + start, place + end
    tags, starts, ends = np.array(numbers, np.int64).reshape(-1, 3).T
    owners = np.searchsorted(places, np.minimum(starts, ends - 1), "right") - 1
    kept = np.flatnonzero(block.tags[owners] == RUN)
    owners = owners[kept]

    # The morphemes of a run share out its span. One that is fused into the previous syllable gets an empty span.
    ends = np.minimum(np.maximum.accumulate(ends)[kept] - places[owners] + block.starts[owners], block.ends[owners])
    last = np.diff(owners, append=-1) != 0
    ends[last] = block.ends[owners[last]]
    starts = np.where(np.roll(last, 1), block.starts[owners], np.roll(ends, 1))
    return _Tokens([words[i] for i in kept.tolist()], owners, tags[kept], starts, ends)
