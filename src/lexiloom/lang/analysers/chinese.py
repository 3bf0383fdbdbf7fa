"""Chinese words, by jieba."""

from collections.abc import Iterable, Iterator

from lexiloom.lang.analysers.analyser import Analyser, Morpheme, tag_table
from lexiloom.lang.tags import Tag


class Chinese(Analyser):
    tags = tag_table(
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
