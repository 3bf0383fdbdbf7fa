"""Korean, Chinese and Japanese, whose words are found by analysers that come as extras."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from typing import ClassVar

import numpy as np

from lexiloom.core.arrays import offsets_of
from lexiloom.core.errors import LexiloomError
from lexiloom.text.tags import Tag
from lexiloom.text.token_rules import RUN
from lexiloom.text.tokeniser import Block

Morpheme = tuple[str, Tag, int, int]
"""A word, its tag, and its start and end in the segment."""


def _tag_table(**names: str) -> dict[str, Tag]:
    return {name: Tag[tag] for tag, listed in names.items() for name in listed.split()}


class Analyser(ABC):
    name: ClassVar[str]
    packages: ClassVar[tuple[str, ...]]

    @abstractmethod
    def analyse(self, segments: list[str]) -> Iterator[Iterable[Morpheme]]: ...


class Korean(Analyser):
    name, packages = "Korean", ("kiwipiepy",)
    tags = _tag_table(
        NOUN="NNG XR XPN XSN SH",
        PROPN="NNP",
        PRON="NP",
        NUM="NR",
        VERB="VV XSV",
        ADJ="VA XSA",
        AUX="VX VCP VCN",
        DET="MM",
        ADV="MAG XSM",
        CCONJ="MAJ JC",
        SCONJ="EC",
        INTJ="IC",
        ADP="JKS JKC JKG JKO JKB JKV JKQ JX",
        PART="ETM ETN NNB",
    )

    def __init__(self) -> None:
        from kiwipiepy import Kiwi

        self._kiwi = Kiwi(num_workers=1, load_multi_dict=False, load_typo_dict=False)

    def analyse(self, segments: list[str]) -> Iterator[Iterable[Morpheme]]:
        for tokens in self._kiwi.tokenize(segments):
            yield [(t.form, self.tags.get(t.tag.partition("-")[0], Tag.X), t.start, t.end) for t in tokens]


class Chinese(Analyser):
    name, packages = "Chinese", ("rjieba",)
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

    def analyse(self, segments: list[str]) -> Iterator[Iterable[Morpheme]]:
        import rjieba

        for segment in segments:
            end = 0
            yield [
                (word, self.tags.get(tag, Tag.NOUN), end, end := end + len(word)) for word, tag in rjieba.tag(segment)
            ]


class Japanese(Analyser):
    name, packages = "Japanese", ("sudachipy", "sudachidict_core")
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

    def __init__(self) -> None:
        from sudachipy import Dictionary

        self._dictionary = Dictionary()

    def analyse(self, segments: list[str]) -> Iterator[Iterable[Morpheme]]:
        tokenizer = self._dictionary.tokenizer(mode="B")
        for segment in segments:
            yield [
                (m.surface(), self._tag(m.part_of_speech()), m.begin(), m.end()) for m in tokenizer.tokenize(segment)
            ]

    def _tag(self, names: tuple[str, ...]) -> Tag:
        return self.tags.get(names[1], self.tags.get(names[0], Tag.X))


ANALYSERS: dict[str, type[Analyser]] = {"ja": Japanese, "ko": Korean, "zh": Chinese}


def require_packages(language: str) -> None:
    analyser = ANALYSERS.get(language)
    if analyser and not all(map(find_spec, analyser.packages)):
        packages = " ".join(analyser.packages).replace("_", "-")
        raise LexiloomError(f"{analyser.name} needs Lexiloom's `{language}` extra. Run: pip install {packages}")


@cache
def load_analyser(language: str) -> Analyser:
    return ANALYSERS[language]()


def split_runs(block: Block, segments: list[str], analyser: Analyser) -> Block:
    """Replace each run of CJK characters with the analyser's words. All other tokens stay as they are."""
    vocabulary: dict[str, int] = {}
    rows, lengths = [], []
    words = [block.words[word] for word in block.ids.tolist()]
    tokens = list(zip(words, block.tags.tolist(), block.starts.tolist(), block.ends.tolist(), strict=True))
    for number, morphemes in enumerate(analyser.analyse(segments)):
        own = tokens[block.offsets[number] : block.offsets[number + 1]]
        inside = {i for _, tag, start, end in own if tag == RUN for i in range(start, end)}
        kept = [(w, Tag.NOUN if tag == Tag.WORD else tag, s, e) for w, tag, s, e in own if tag != RUN]
        kept += [m for m in morphemes if m[2] in inside]
        kept.sort(key=lambda token: token[2])
        rows += [(vocabulary.setdefault(w, len(vocabulary)), tag, s, e) for w, tag, s, e in kept]
        lengths.append(len(kept))
    ids, tags, starts, ends = np.array(rows, np.int32).reshape(-1, 4).T
    return Block(
        list(vocabulary),
        ids.copy(),
        offsets_of(np.array(lengths)),
        tags.astype(np.uint8),
        starts.astype(np.uint16),
        ends.astype(np.uint16),
    )
