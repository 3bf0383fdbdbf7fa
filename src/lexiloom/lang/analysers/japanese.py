"""Japanese words, by Sudachi."""

from collections.abc import Iterable, Iterator

from lexiloom.lang.analysers.analyser import Analyser, Morpheme, tag_table
from lexiloom.lang.tags import Tag


class Japanese(Analyser):
    tags = tag_table(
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
