"""Verbs and adjectives of two syllables, in a language that puts a space between those: "phân tích"."""

from collections.abc import Callable

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.lang.features import CONTINUES
from lexiloom.terms.spans import Side


def join_syllables(readings: Array, meanings: Array, side: Side, number: Callable[[str], int]) -> tuple[Array, Array]:
    """Give each reading its whole word, whose second syllable counts as a particle. `number` numbers a lemma."""
    text, lexicon = side.text, side.lexicon

    def continues(tokens: Offsets) -> Bools:
        marks: Bools = (text.features.take(tokens, mode="clip") == CONTINUES) & (tokens < len(text.ids))
        return marks

    heads, complements = readings["head"], readings["head"] + readings["complement"]
    is_cut = (readings["complement"] != 0) & (continues(complements) | continues(complements + 1))
    kept = ~continues(heads) & ~is_cut
    readings, meanings = readings[kept], meanings[kept]
    long = np.flatnonzero(continues(readings["head"] + 1))
    syllables = lexicon.folded[text.ids[readings["head"][long, None] + [0, 1]]]
    words, places = np.unique(syllables, axis=0, return_inverse=True)
    spelt = (lexicon.grammar.lower(" ".join(map(lexicon.spellings.__getitem__, word))) for word in words.tolist())
    meanings["lemma"][long], readings["particle"][long] = np.array(list(map(number, spelt)), np.int32)[places], 1
    return readings, meanings
