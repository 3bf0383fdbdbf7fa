"""The head of a term: the noun, or the part of a compound, that says what kind of thing it names."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Ids, Offsets
from lexiloom.terms.lexicon import BY_TAG, Lexicon
from lexiloom.terms.spans import Side
from lexiloom.text.forms import Plurals, Russian, morphology_of
from lexiloom.text.grammar import Role

_SHORTEST_PART = 3
_SURE_LENGTH = 5  # letters; a shorter word turns up inside others by chance, so it must be common to count as a part
_COMMON = 5  # occurrences


class Heads(NamedTuple):
    """The heads of a language's words."""

    names: list[str]
    """In dictionary form and lower case."""
    of_word: Ids
    modifier_of_word: Ids
    """The word that stands before the head in a compound, or -1."""

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        bases, base_of_word = numbered(lexicon.bases)
        modifiers, heads = zip(*map(_Splitter(lexicon).split, bases), strict=True)
        names, head_of_base = numbered(heads)
        return cls(names, head_of_base[base_of_word], np.array(modifiers, np.int32)[base_of_word])


def head_tokens(side: Side, starts: Offsets, lengths: Array, head_is_last: bool) -> Offsets:
    """Return the token that heads each span: its first or last noun before any preposition, or else its last word."""
    heads, is_open = starts + lengths - 1, np.ones(len(starts), np.bool_)
    for step in range(lengths.max(initial=0)):
        rows = np.flatnonzero(is_open & (lengths > step))
        tokens = starts[rows] + step
        roles = side.lexicon.roles_of(side.text.ids[tokens], side.text.tags[tokens])
        heads[rows[roles == Role.NOUN]] = tokens[roles == Role.NOUN]
        ends = (roles == Role.LINKER) | (roles == Role.PREPOSITION) | ((roles == Role.NOUN) & (not head_is_last))
        is_open[rows[ends]] = False
    return heads


def numbered(texts: Iterable[str]) -> tuple[list[str], Ids]:
    """Return the distinct texts in order of first appearance, and each text's place among them."""
    numbers: dict[str, int] = {}
    places = [numbers.setdefault(text, len(numbers)) for text in texts]
    return list(numbers), np.array(places, np.int32)


class _Splitter:
    """Splits compounds into words of the corpus. Short parts must outnumber the whole (Koehn and Knight 2003)."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.has_compounds = not isinstance(morphology_of(lexicon.language, {}), Plurals | Russian)
        self.splits_hyphens = self.has_compounds or lexicon.grammar.head_is_last
        counts = lexicon.role_counts.sum(1) * lexicon.is_first
        usual = np.where(lexicon.roles == BY_TAG, lexicon.role_counts.argmax(1), lexicon.roles)
        self.counts: list[int] = counts.tolist()
        words = np.flatnonzero((counts > 0) & (usual <= Role.VERB))
        words = words[np.argsort(-counts[words], kind="stable")]

        self.nouns: dict[str, int] = {}
        self.bases: dict[str, str] = {}
        for word in words[usual[words] == Role.NOUN].tolist():
            base = lexicon.bases[word]
            self.bases[base] = base
            self.nouns[base] = self.nouns.get(base, 0) + self.counts[word]
            # A compound may keep an ending that its head loses when alone.
            if self.has_compounds and len(spelling := lexicon.spellings[word].lower()) >= _SURE_LENGTH:
                self.bases.setdefault(spelling, base)

        self.modifiers: dict[str, int] = {}
        for word in words[(counts[words] >= _COMMON) | self.has_compounds][::-1].tolist():  # the commonest wins
            for form in lexicon.bases[word], lexicon.spellings[word].lower(), *_stems(lexicon.lemmas[word]):
                self.modifiers[form] = word

    def split(self, word: str) -> tuple[int, str]:
        """Return the last modifier of a word, or -1, and its head."""
        modifier, (before, _, last) = -1, word.rpartition("-")
        # "PDF-export" is split, but not "add-on" or "COVID-19".
        if before and self.splits_hyphens and last.isalpha() and (last in self.nouns or len(last) > _SURE_LENGTH):
            modifier, word = self.modifiers.get(before, -1), last
        while self.has_compounds and (cut := self._cut(word)):
            modifier, word = self._modifier(word[:cut]), self.bases[word[cut:]]
        return modifier, word

    def _cut(self, word: str) -> int:
        """Return where the longest head of a compound starts, or 0."""
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            if word[cut:] in self.bases and self._is_compound(word, cut):
                return cut
        return 0

    def _is_compound(self, word: str, cut: int) -> bool:
        whole, count, length = self.nouns.get(word, 0), self.nouns[self.bases[word[cut:]]], len(word) - cut
        doubts = (cut < _SURE_LENGTH) + (length < _SURE_LENGTH) + (length == _SHORTEST_PART)
        if not doubts:
            return count > whole or self._modifier(word[:cut]) >= 0
        if (length < _SURE_LENGTH and count < _COMMON) or (modifier := self._modifier(word[:cut])) < 0:
            return False
        return bool(count * self.counts[modifier] >= (whole * _COMMON**doubts) ** 2)

    def _modifier(self, text: str) -> int:
        """Return the word that `text` is, with or without a joint, or -1."""
        for stem in text, *_stems(text):
            if stem in self.modifiers:
                return self.modifiers[stem]
        return -1


def _stems(word: str) -> tuple[str, ...]:
    """Return a word without a joint of one or two letters: "Arbeit-s-", "Schreib(en)-". Enough of it must be left."""
    return (word[:-1], word[:-2])[: max(len(word) - _SHORTEST_PART - 1, 0)]
