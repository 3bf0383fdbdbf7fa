"""The verbs and adjectives of a text, with the words that belong to them however far away those stand.

A token can have several readings: a participle is a verb and an adjective, and "tritt ... in Kraft" is "treten" and
"in Kraft treten". Which of them translates a term is left to the word links.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Ids, Offsets, numbered
from lexiloom.lang.compounds import SHORTEST_HEAD, head_starts, unjoined
from lexiloom.lang.inflection.predicates import respelt
from lexiloom.lang.roles import Role
from lexiloom.terms.lexicon import Lexicon
from lexiloom.terms.spans import Side

READING = np.dtype(
    [
        ("head", "i8"),
        ("predicate", "i4"),
        ("particle", "i2"),
        ("complement", "i2"),
        ("bond", "f4"),
        ("role", "u1"),
        ("is_reflexive", "?"),
        ("is_attribute", "?"),
    ]
)
"""`head` is a token, and `role` its role. `particle` and `complement` count tokens from it, and are 0 for none. `bond`
is how surely the complement belongs to the verb, going by this language alone."""
PREDICATE = np.dtype(
    [("lemma", "i4"), ("preposition", "i4"), ("article", "i4"), ("complement", "i4"), ("is_verb", "?")]
)
"""A lemma, and the words of its complement or -1."""
COMPLEMENT_WORDS = ["preposition", "article", "complement"]
REFLEXIVE_SHARE = 0.55


@dataclass(frozen=True)
class Predicates:
    side: Side
    lemmas: list[str]
    table: Array
    """The `PREDICATE`s."""
    readings: Array
    """The `READING`s in text order, and then any modifiers."""

    def name(self, predicate: int, is_reflexive: bool = False) -> str:
        """Return a predicate's dictionary form."""
        lemma, *words, is_verb = self.table[predicate].tolist()
        verbs, spellings = self.side.lexicon.grammar.verbs, self.side.lexicon.spellings
        verb, rest = self.lemmas[lemma], [spellings[word] for word in words if word >= 0]
        space = "" if self.side.lexicon.grammar.boundaries.joins_words else " "
        name = space.join([*rest, verb] if verbs.comes_last or not is_verb else [verb, *rest]).replace("' ", "'")
        return verbs.reflexive(name) if is_reflexive else name

    @cached_property
    def reflexive_shares(self) -> Array:
        """For each predicate, the share of its uses as a clause's verb that have a reflexive pronoun."""
        readings, count = self.readings[is_main_verb(self.readings, self.table)], len(self.table)
        # A verb with a passive participle has an object, so its reflexive may be just another passive.
        uses = self.readings if self.side.lexicon.grammar.verbs.has_reflexive_passive else readings
        totals = np.bincount(uses["predicate"], minlength=count)
        return np.bincount(readings["predicate"], readings["is_reflexive"], count) / (totals + 1)

    def with_modifiers(self, tokens: Offsets) -> tuple["Predicates", Bools]:
        """Add as adjectives the first parts of the nouns that are compounds, and mark those: "Mindest-"."""
        words, places = np.unique(self.side.text.ids[tokens], return_inverse=True)
        parts = _modifiers(words.tolist(), self.side.lexicon)
        lemmas, numbers = numbered(["-", *parts])
        numbers = numbers[1:][places]
        table, readings = np.zeros(len(lemmas), PREDICATE), np.zeros(np.count_nonzero(numbers), READING)
        table["lemma"], table[COMPLEMENT_WORDS] = len(self.lemmas) + np.arange(len(lemmas)), (-1, -1, -1)
        readings["head"], readings["predicate"] = tokens[numbers > 0], len(self.table) + numbers[numbers > 0]
        grown = self.lemmas + lemmas, np.append(self.table, table), np.append(self.readings, readings)
        return Predicates(self.side, *grown), numbers > 0

    def tokens(self, readings: Array) -> Offsets:
        """Return [reading, 4] the head, the particle, the complement and its preposition, or -1."""
        heads, meanings = readings["head"], self.table[readings["predicate"]]
        particles, complements = (
            np.where(readings[name], heads + readings[name], -1) for name in ("particle", "complement")
        )
        prepositions = np.where(meanings["preposition"] >= 0, complements - 1 - (meanings["article"] >= 0), -1)
        return np.column_stack([heads, particles, complements, prepositions])


class Occurrences(NamedTuple):
    """Where some terms stand, in text order."""

    terms: Ids
    tokens: Offsets
    """[occurrence, word] the head and then its other words, or -1."""
    are_passive: Bools
    are_verbs: Bools
    """This one goes by term."""

    def segments(self, side: Side) -> Offsets:
        return np.searchsorted(side.text.offsets, self.tokens[:, 0], "right") - 1


def is_main_verb(readings: Array, table: Array) -> Bools:
    marks: Bools = table["is_verb"][readings["predicate"]] & ~readings["is_attribute"]
    marks &= readings["role"] != Role.ADJECTIVE
    return marks


def _modifiers(words: list[int], lexicon: Lexicon) -> list[str]:
    """Return the first part of each noun with a hyphen after it, or just the hyphen. A part is a word, or recurs."""
    morphology, joints = lexicon.morphology, lexicon.grammar.joints

    def is_word(part: str) -> bool:
        return part in morphology.nouns or (len(part) > SHORTEST_HEAD and morphology.knows(part))

    nouns = [lexicon.bases[word] for word in words]
    starts = {noun: noun.find("-") + 1 or next(head_starts(noun, is_word), 0) for noun in nouns}
    uses = Counter(noun[:start] for noun, start in starts.items() if start >= SHORTEST_HEAD)
    for noun, start in starts.items():
        if (
            "-" not in noun
            and uses[noun[:start]] < 2
            and not any(map(morphology.knows, unjoined(noun[:start], joints)))
        ):
            starts[noun] = 0
    parts = (lexicon.spellings[word][: starts[noun]].rstrip("-") for word, noun in zip(words, nouns, strict=True))
    return [
        part[:1] + respelt(part.lower(), morphology)[1:] + "-" if part[1:].islower() else part + "-" for part in parts
    ]
