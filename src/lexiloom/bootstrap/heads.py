"""The head of a term: the noun, or the part of a compound, that says what kind of thing it names."""

from functools import cache
from itertools import compress
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Array, Ids, Offsets, numbered, offsets_of
from lexiloom.core.ragged import enumerate_runs
from lexiloom.lang.compounds import SHORTEST_MODIFIER, head_starts, unjoined
from lexiloom.lang.language import Language
from lexiloom.lang.roles import Role
from lexiloom.terms.lexicon import BY_TAG, Lexicon, find_heads
from lexiloom.terms.spans import Side

_SURE_LENGTH = 5  # letters; a shorter word turns up inside others by chance, so it must be common to count as a part
_COMMON = 5  # occurrences


class WordHeads(NamedTuple):
    """The heads of a language's words."""

    names: list[str]
    """In dictionary form and lower case."""
    of_word: Ids
    modifier_of_word: Ids
    """The word that stands before the head in a compound, or -1."""

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        parts = _Parts(lexicon)
        nouns = compress(lexicon.bases, (lexicon.role_counts[:, Role.NOUN] > 0) | (lexicon.roles == Role.NOUN))
        splits = {base: parts.split(base) for base in set(nouns)}
        found = [splits.get(base) or (-1, base) for base in lexicon.bases]
        names, heads = numbered(head for _, head in found)
        return cls(names, heads, np.array([modifier for modifier, _ in found], np.int32))

    def only(self, kept: Array) -> "WordHeads":
        """Keep some heads. The words of the others get -1."""
        numbers = np.full(len(self.names), -1, np.int32)
        numbers[kept] = np.arange(len(kept))
        return WordHeads([self.names[head] for head in kept.tolist()], numbers[self.of_word], self.modifier_of_word)


def head_tokens(side: Side, starts: Offsets, lengths: Array, language: Language) -> Offsets:
    """Return the token that heads each span, which is its last if it has no noun."""
    spans, steps = enumerate_runs(lengths)
    tokens, offsets = starts[spans] + steps, offsets_of(lengths)
    heads = find_heads(side.lexicon.roles_of(side.text.ids[tokens], side.text.tags[tokens]), offsets, language)
    return np.where(heads >= 0, tokens[heads], starts + lengths - 1)


class _Parts:
    """The words of a corpus, as the modifiers and heads that its compounds are made of."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._language = language = lexicon.grammar
        self._ends_in_head = language.has_compounds or language.head_is_last
        counts = lexicon.role_counts.sum(1) * lexicon.is_first
        usual = np.where(lexicon.roles == BY_TAG, lexicon.role_counts.argmax(1), lexicon.roles)
        words = np.flatnonzero((counts > 0) & (usual <= Role.VERB))
        self._counts, self._noun_counts = counts.tolist(), dict[str, int]()
        self._modifiers: dict[str, int] = {}
        """Leads from a base, a spelling or a lemma without its ending to the commonest word that has it."""
        inflected: dict[str, str] = {}
        are_nouns = (usual == Role.NOUN).tolist()
        for word in words[np.argsort(-counts[words], kind="stable")].tolist():
            base, spelling, lemma = lexicon.bases[word], language.lower(lexicon.spellings[word]), lexicon.lemmas[word]
            if are_nouns[word]:
                self._noun_counts[base] = self._noun_counts.get(base, 0) + self._counts[word]
                if len(spelling) >= _SURE_LENGTH:  # a compound may keep an ending that its head loses when alone
                    inflected.setdefault(spelling, base)
            if language.has_parts or self._counts[word] >= _COMMON:
                for form in base, spelling:
                    self._modifiers.setdefault(form, word)
                for stem in _stems(lemma)[1:] if language.has_parts and self._counts[word] > 1 else ():
                    self._modifiers.setdefault(stem, word)
        self._heads = inflected | {base: base for base in self._noun_counts}
        self._split_once, self._modifier = cache(self._first_cut), cache(self._longest_modifier)

    def split(self, base: str) -> tuple[int, str]:
        """Return the word that is a compound's last modifier, or -1, and its head."""
        modifier, (before, _, end) = -1, base.rpartition("-")
        # "PDF-export" is split, but not "add-on" or "COVID-19".
        is_head = end.isalpha() and (end in self._noun_counts or len(end) > _SURE_LENGTH)
        if before and is_head and self._ends_in_head:
            modifier, base = self._modifiers.get(before, -1), end
        while self._language.has_parts and self._ends_in_head and (parts := self._split_once(base)):
            modifier, base = parts
        return modifier, base

    def _first_cut(self, word: str) -> tuple[int, str] | None:
        for start in head_starts(word, self._heads.__contains__, shortest_head=SHORTEST_MODIFIER):
            head, modifier = self._heads[word[start:]], self._modifier(word[:start])
            counts = self._noun_counts.get(word, 0), self._counts[modifier] * (modifier >= 0), self._noun_counts[head]
            if len(head) < len(word) and _is_compound(start, len(word) - start, *counts):
                return modifier, head
        return None

    def _longest_modifier(self, letters: str) -> int:
        return next((self._modifiers[stem] for stem in _stems(letters) if stem in self._modifiers), -1)


def _stems(word: str) -> list[str]:
    """Return a word, and what is left of it without a joint or an ending: "Arbeit-s-", "Schreib(en)-"."""
    return [word, *(stem for stem in unjoined(word)[1:] if len(stem) > SHORTEST_MODIFIER)]


def _is_compound(before: int, after: int, whole: int, modifier: int, head: int) -> bool:
    """Judge a cut by the letters `before` and `after` it, and by the counts of the whole and of its parts.

    Short parts must outnumber the whole, in their geometric mean (Koehn and Knight 2003).
    """
    doubts = (before < _SURE_LENGTH) + (after < _SURE_LENGTH) + (after == SHORTEST_MODIFIER)
    if not doubts:
        return modifier > 0 or head > whole
    are_words = modifier > 0 and (after >= _SURE_LENGTH or head >= _COMMON)
    return are_words and bool(head * modifier >= (whole * _COMMON**doubts) ** 2)
