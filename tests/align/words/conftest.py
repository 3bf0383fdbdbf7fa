import random
from typing import NamedTuple

import pytest


class Corpus(NamedTuple):
    pairs: list[tuple[list[str], list[str]]]
    gold: list[list[tuple[int, int]]]

    def error_rate(self, alignments):
        made, wanted = (
            {(n, *link) for n, links in enumerate(side) for link in links} for side in (alignments, self.gold)
        )
        return 1 - 2 * len(made & wanted) / (len(made) + len(wanted))

    @property
    def lines(self):
        return [f"{' '.join(source)} ||| {' '.join(target)}" for source, target in self.pairs]


def invent(size, seed=0, lengths=(3, 12)):
    """Translate word for word between two made-up languages that share no letter, with some neighbours swapped."""
    spelling = random.Random(0)
    source, target = (["".join(spelling.choices(abc, k=6)) for _ in range(300)] for abc in ("abdegilm", "nopfrstu"))
    chance, corpus = random.Random(seed), Corpus([], [])
    for _ in range(size):
        words = list(dict.fromkeys(chance.choices(range(300), [1 / (n + 5) for n in range(300)], k=lengths[1])))
        words = words[: chance.randint(*lengths)]
        order = list(range(len(words)))
        for place in range(0, len(words) - 1, 2):
            if words[place] % 3 == 0:
                order[place], order[place + 1] = order[place + 1], order[place]
        corpus.pairs.append(([source[word] for word in words], [target[words[place]] for place in order]))
        corpus.gold.append(sorted((i, j) for j, i in enumerate(order)))
    return corpus


@pytest.fixture(scope="session", name="invent")
def invent_fixture():
    return invent


@pytest.fixture(scope="session")
def corpus():
    return invent(600)
