"""The head of a term: the noun, or the part of a compound, that says what kind of thing it names."""

from collections import Counter
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Ids, Offsets
from lexiloom.terms.lexicon import BY_TAG, Lexicon
from lexiloom.terms.spans import Side
from lexiloom.text.forms import Plurals, Russian
from lexiloom.text.grammar import Role

_SHORTEST_PART = 3
_JOINT = 2  # letters that a modifier may gain or lose in a compound: "Arbeit-s-", "Schreib(en)-"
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
        splitter = _Splitter(lexicon)
        numbers: dict[str, int] = {}
        parts = {}
        for base in dict.fromkeys(lexicon.bases):
            modifier, head = splitter.split(base)
            parts[base] = numbers.setdefault(head, len(numbers)), modifier
        of_word, modifier_of_word = np.array([parts[base] for base in lexicon.bases], np.int32).reshape(-1, 2).T
        return cls(list(numbers), of_word.copy(), modifier_of_word.copy())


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


class _Splitter:
    """Splits compounds into words of the corpus. Short parts must outnumber the whole (Koehn and Knight 2003)."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.has_compounds = not isinstance(lexicon.morphology, Plurals | Russian)
        self.splits_hyphens = self.has_compounds or lexicon.grammar.head_is_last
        counts = lexicon.role_counts.sum(1) * lexicon.is_first
        usual = np.where(lexicon.roles == BY_TAG, lexicon.role_counts.argmax(1), lexicon.roles)
        self.counts: list[int] = counts.tolist()
        self.nouns: Counter[str] = Counter()
        self.modifiers: dict[str, int] = {}
        self.bases: dict[str, str] = {}
        words = np.flatnonzero((counts > 0) & (usual <= Role.VERB))
        words = words[np.argsort(-counts[words], kind="stable")]
        for word, role in zip(words.tolist(), usual[words].tolist(), strict=True):
            base, spelling, count = lexicon.bases[word], lexicon.spellings[word].lower(), self.counts[word]
            if role == Role.NOUN:
                self.nouns[base] += count
                self.bases[base] = base
                if len(spelling) >= _SURE_LENGTH:  # a compound may keep an ending that its head loses when alone
                    self.bases.setdefault(spelling, base)
            if self.has_compounds or count >= _COMMON:
                stems = (lexicon.lemmas[word][:-cut] for cut in range(1, _JOINT + 1))
                for form in base, spelling, *(stem for stem in stems if len(stem) > _SHORTEST_PART):
                    self.modifiers.setdefault(form, word)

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
        whole = self.nouns.get(word, 0)
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            if word[cut:] in self.bases:
                count, modifier, length = (
                    self.nouns[self.bases[word[cut:]]],
                    self._modifier(word[:cut]),
                    len(word) - cut,
                )
                doubts = (cut < _SURE_LENGTH) + (length < _SURE_LENGTH) + (length == _SHORTEST_PART)
                if not doubts and (modifier >= 0 or count > whole):
                    return cut
                is_real = modifier >= 0 and (length >= _SURE_LENGTH or count >= _COMMON)
                if is_real and count * self.counts[modifier] >= (whole * _COMMON**doubts) ** 2:
                    return cut
        return 0

    def _modifier(self, text: str) -> int:
        """Return the word that `text` is, with or without a joint, or -1."""
        stems = (text[:-cut] for cut in range(1, _JOINT + 1) if len(text) - cut > _SHORTEST_PART)
        return next((self.modifiers[stem] for stem in (text, *stems) if stem in self.modifiers), -1)
