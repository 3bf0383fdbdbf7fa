"""Korean, Chinese and Japanese, whose words are found by analysers that come as extras."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Offsets, numbered, offsets_of
from lexiloom.lang.tags import Tag
from lexiloom.text.token_rules import RUN
from lexiloom.text.tokeniser import Block

# Sudachi refuses long input, and the others slow down on it.
_PIECE = re.compile(r"[^\n]{1,1000}(?=[ \n])|[^\n]{1,1000}")
# After a placeholder, Korean gives both shapes of a particle: 을(를).
_OTHER_PARTICLE = re.compile(r"\([을를이가은는와과으]\)")

Morpheme = tuple[str, int, int, int]
"""A word, its tag, and its start and end in the piece of text."""


def _tag_table(**names: str) -> dict[str, int]:
    return {name: int(Tag[tag]) for tag, listed in names.items() for name in listed.split()}


class Analyser(ABC):
    has_threads = False
    """Whether it uses several cores by itself. The others hold the interpreter lock."""

    @abstractmethod
    def __init__(self, threads: int) -> None: ...

    @abstractmethod
    def analyse(self, pieces: list[str]) -> Iterator[Iterable[Morpheme]]: ...

    def stand_in(self, word: str, tag: int) -> str:
        """Return what the analyser sees of a token in another script. No word of its own may reach into that."""
        return " "


class Korean(Analyser):
    has_threads = True
    tags = _tag_table(
        NOUN="NNG XR XPN XSN SH UN",
        PROPN="NNP",
        PRON="NP NNB",
        NUM="NR",
        VERB="VV VV-I VV-R XSV",
        ADJ="VA VA-I VA-R XSA XSA-I XSA-R",
        AUX="VX VX-I VX-R VCP VCN EF EP",
        DET="MM",
        ADV="MAG XSM",
        CCONJ="MAJ JC",
        SCONJ="EC ETN",
        INTJ="IC Z_CODA Z_SIOT",
        ADP="JKS JKC JKG JKO JKB JKV JKQ JX",
        PART="ETM",
    )

    def __init__(self, threads: int) -> None:
        from kiwipiepy import Kiwi

        # Kiwi holds the interpreter lock, so only its own threads run side by side.
        self._kiwi = Kiwi(num_workers=threads, load_multi_dict=False, load_typo_dict=False)

    def analyse(self, pieces: list[str]) -> Iterator[Iterable[Morpheme]]:
        return map(self._morphemes, self._kiwi.tokenize([_OTHER_PARTICLE.sub("   ", piece) for piece in pieces]))

    def stand_in(self, word: str, tag: int) -> str:
        """Keep the context: a particle is known by the word that it hangs on."""
        return word if tag == Tag.PUNCT else "907" if tag == Tag.NUM else "Zq"

    def _morphemes(self, tokens: list[Any]) -> list[Morpheme]:
        morphemes: list[Morpheme] = []
        previous = ""
        for token in tokens:
            word, name, start = token.form, token.tag, token.start
            if word == "기" and name == "ETN" and previous.startswith("VV"):  # a verb made a noun: 찾기, "search"
                stem, _, start, _ = morphemes.pop()
                word, name = stem + word, "NNG"
            elif word == "들" and name == "XSN":  # the plural is no part of a compound
                name = "MM"
            morphemes.append((word, self.tags.get(name, Tag.X), start, token.end))
            previous = name
        return morphemes


class Chinese(Analyser):
    tags = _tag_table(
        PROPN="nr nrfg nrt ns nt",
        VERB="v vd vg vi vq",
        ADJ="a ag b z",
        ADV="ad d df dg zg",
        ADP="p f",
        CCONJ="c",
        PRON="r rg rr rz",
        NUM="m mg mq",
        PART="u ud ug uj ul uv uz y q",
        INTJ="e o",
    )

    def __init__(self, threads: int) -> None:
        import rjieba

        self._tag = rjieba.tag

    def analyse(self, pieces: list[str]) -> Iterator[Iterable[Morpheme]]:
        for piece in pieces:
            end = 0
            yield [(word, self.tags.get(tag, Tag.NOUN), end, end := end + len(word)) for word, tag in self._tag(piece)]


class Japanese(Analyser):
    tags = _tag_table(
        NOUN="名詞 接頭辞 名詞的",
        PROPN="固有名詞",
        NUM="数詞",
        PRON="代名詞",
        VERB="動詞",
        ADJ="形容詞 形状詞 形状詞的 形容詞的",
        DET="連体詞",
        ADV="副詞",
        AUX="助動詞 助動詞語幹 動詞的",
        ADP="助詞",
        SCONJ="接続助詞 準体助詞",
        CCONJ="接続詞",
        INTJ="感動詞",
    )

    def __init__(self, threads: int) -> None:
        from sudachipy import Dictionary

        self._dictionary = Dictionary()

    def analyse(self, pieces: list[str]) -> Iterator[Iterable[Morpheme]]:
        tokenizer = self._dictionary.tokenizer(mode="B")  # one for each thread
        for piece in pieces:
            yield [(m.surface(), self._tag(m.part_of_speech()), m.begin(), m.end()) for m in tokenizer.tokenize(piece)]

    def _tag(self, names: tuple[str, ...]) -> int:
        return self.tags.get(names[1], self.tags.get(names[0], Tag.X))


ANALYSERS: dict[str, type[Analyser]] = {"ja": Japanese, "ko": Korean, "zh": Chinese}


@cache
def load_analyser(language: str, threads: int) -> Analyser:
    return ANALYSERS[language](threads)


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
