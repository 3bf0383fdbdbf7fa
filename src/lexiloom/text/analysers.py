"""Cutting runs of characters into words with a language's analyser."""

import re
from functools import cache
from importlib import import_module
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Ids, Offsets, numbered, offsets_of
from lexiloom.core.index import Index
from lexiloom.core.ragged import runs_of
from lexiloom.lang.analysers.analyser import Analyser
from lexiloom.lang.language import Language
from lexiloom.lang.tags import Tag
from lexiloom.text.token_rules import RUN
from lexiloom.text.tokeniser import TokenBlock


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
    ids: Ids
    owners: Offsets
    """The token of the block that each comes from."""
    tags: Array
    starts: Array
    ends: Array


def split_runs(block: TokenBlock, analyser: Analyser) -> TokenBlock:
    """Replace each run of CJK characters with the analyser's words. Words in other scripts become nouns."""
    others = np.flatnonzero(block.tags != RUN)
    found = _analyse_runs(block, analyser)
    words, numbers = numbered([*block.words, *found.words])
    owners = np.concatenate([others, found.owners])
    order = np.argsort(owners, kind="stable")
    tokens = numbers[np.append(block.ids[others], len(block.words) + found.ids)[order]]
    ids, firsts = Index().add_new(tokens.astype(np.int64))
    vocabulary = [words[word] for word in tokens[firsts].tolist()]
    tags = np.concatenate([block.tags[others], found.tags])[order].astype(np.uint8)
    tags[tags == Tag.WORD] = Tag.NOUN
    starts = np.concatenate([block.starts[others], found.starts])[order].astype(np.uint16)
    ends = np.concatenate([block.ends[others], found.ends])[order].astype(np.uint16)
    return TokenBlock(vocabulary, ids, np.searchsorted(owners[order], block.offsets), tags, starts, ends)


def _analyse_runs(block: TokenBlock, analyser: Analyser) -> _Tokens:
    """Show the analyser the text without markup and codes, and return what it finds within the runs."""
    gaps = np.where(np.roll(block.starts, -1) == block.ends, "", " ")
    gaps[block.offsets[block.offsets > 0] - 1] = "\n"
    kinds, of_tokens = np.unique(block.ids.astype(np.int64) << 8 | block.tags, return_inverse=True)
    as_shown = [
        block.words[word] if tag == RUN else analyser.stand_in(block.words[word], tag)
        for word, tag in zip((kinds >> 8).tolist(), (kinds & 0xFF).tolist(), strict=True)
    ]
    shown = (np.array(as_shown, object)[of_tokens] + gaps.astype(object)).tolist()
    places = offsets_of(np.fromiter(map(len, shown), np.int64))
    words, ids, tags, starts, ends = _morphemes("".join(shown), analyser)
    owners = np.searchsorted(places, np.minimum(starts, ends - 1), "right") - 1
    kept = np.flatnonzero(block.tags[owners] == RUN)
    owners = owners[kept]

    # The morphemes of a run share out its span. One that is fused into the previous syllable gets an empty span.
    ends = np.minimum(np.maximum.accumulate(ends)[kept] - places[owners] + block.starts[owners], block.ends[owners])
    last = np.diff(owners, append=-1) != 0
    ends[last] = block.ends[owners[last]]
    starts = np.where(np.roll(last, 1), block.starts[owners], np.roll(ends, 1))
    return _Tokens(words, ids[kept], owners, tags[kept], starts, ends)


def _morphemes(text: str, analyser: Analyser) -> tuple[list[str], Ids, Array, Array, Array]:
    """Return the distinct words of a text, and each morpheme's word, tag, start and end."""
    parts = re.split(f"({analyser.piece})", text)
    pieces, piece_ids = numbered(parts[1::2])
    analyses = [[morpheme for morpheme in found if morpheme[0].strip()] for found in analyser.analyse(pieces)]
    words, ids = numbered(morpheme[0] for found in analyses for morpheme in found)
    numbers = np.array([morpheme[1:] for found in analyses for morpheme in found], np.int64).reshape(-1, 3)
    owners, rows = runs_of(np.fromiter(map(len, analyses), np.int64)).expand(piece_ids)
    places = offsets_of(np.fromiter(map(len, parts), np.int64))[1::2][owners]
    tags, starts, ends = numbers[rows].T
    return words, ids[rows], tags, starts + places, ends + places
