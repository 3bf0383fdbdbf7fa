"""Korean morphemes, by Kiwi."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lexiloom.lang.analysers.analyser import Analyser, Morpheme, tag_table
from lexiloom.lang.tags import Tag

# After a placeholder, Korean gives both shapes of a particle: 을(를).
_OTHER_PARTICLE = re.compile(r"\([을를이가은는와과으]\)")
_MOST_REMEMBERED = 200_000


class Korean(Analyser):
    has_threads = True
    # Spaced words repeat, so each is analysed once. Those that mean little alone keep a neighbour: 새 창, 열 수도.
    piece = r"(?:[가-힣] ){0,4}\S{1,200}(?: (?:[가-힣]|수[도가는])(?!\S)){0,4}"
    tags = tag_table(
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
        self._known: dict[str, list[Morpheme]] = {}

    def analyse(self, pieces: list[str]) -> Iterator[Iterable[Morpheme]]:
        known = self._known = self._known if len(self._known) < _MOST_REMEMBERED else {}
        new = [piece for piece in pieces if piece not in known]
        found = self._kiwi.tokenize([_OTHER_PARTICLE.sub("   ", piece) for piece in new])
        known.update(zip(new, map(self._morphemes, found), strict=True))
        return map(known.__getitem__, pieces)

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
