"""Whether the letters of a term inside a longer word are that term: Datei in Dateiname, but not Port in Import."""

import re
from collections.abc import Collection
from enum import IntEnum
from typing import TYPE_CHECKING

from lexiloom.lang.compounds import LONGEST_COMPOUND, SHORTEST_HEAD, SHORTEST_MODIFIER, is_chain, unjoined

if TYPE_CHECKING:
    from lexiloom.lang.inflection import Morphology
    from lexiloom.lang.language import Language

_NO_CHANCE = 7
"""So many letters are no affix, and do not end a word by chance."""
_SURE_STEM = 5
"""A word that has so many letters of a translation and an ending will do, whatever the dictionary says."""
_VOWELS = frozenset("aeiouyäöüåæøáéíóúõőű")
_FIRST_HAN = "\u3400"


class Fit(IntEnum):
    """How a term sits in the word that it is found in."""

    NONE = 0
    """The letters are there by chance."""
    FIXED = 1
    """It is part of a word with a meaning of its own. That will do as a translation, but calls for none."""
    FREE = 2
    """It is part of a compound that means what its parts mean."""
    WHOLE = 3
    """There is at most an ending or an article."""


class Boundaries:
    """Methods take a folded word without hyphens, and the place in it of a term's letters."""

    shortest = SHORTEST_MODIFIER
    """The fewest letters that are looked for inside a word."""
    joins_words = False
    """Whether the script runs words together, so that a token may hold several."""
    reads_spaced_words = False
    """Whether text is searched as it is spaced, without the language's analyser."""

    def __init__(self, language: "Language", morphology: "Morphology", terms: Collection[str], lenient: bool) -> None:
        """`terms` are the words of the terms. If `lenient`, a `Fit.FIXED` may pass for `Fit.FREE`, which saves time."""
        self._lenient = lenient
        self.language, self.morphology, self.terms = language, morphology, terms
        self._proclitics = re.compile(language.proclitics)
        self._relational = re.compile(language.relational_suffixes)
        self.has_proclitics = language.proclitics != "(?!)"
        self._endings = re.compile("(?!)" if morphology.lists_forms else language.endings)
        self._prefixes, self._suffixes = re.compile(language.bound_prefixes), re.compile(language.bound_suffixes)
        self._parts: dict[str, bool] = {}
        self._known: dict[str, bool] = {}

    def fits(self, word: str, start: int, end: int) -> tuple[Fit, Fit]:
        """Judge the start and the end."""
        may_be_part = self.language.has_parts and end - start >= self.shortest and len(word) <= LONGEST_COMPOUND
        before = after = Fit.WHOLE
        if start and not self._proclitics.fullmatch(word, 0, start):
            before = self.before(word, start, end) if may_be_part else Fit.NONE
        if before and end < len(word) and not self.is_ending(word, start, end):
            is_numbered = word[end:].isdigit() and end - start >= SHORTEST_MODIFIER and word[end - 1].isalpha()
            if is_numbered or (end - start >= _SURE_STEM and self._relational.fullmatch(word, end)):
                after = Fit.FIXED
            else:
                after = self.after(word, start, end) if may_be_part else Fit.NONE
        return before, after

    def is_ending(self, word: str, start: int, end: int) -> bool:
        """Tell whether a stem is only inflected, and is not the start of a word that the dictionary has as another."""
        stem, morphology = word[start:end], self.morphology
        if word[end] == "'" or not self._endings.fullmatch(word, end):
            return word[end] == "'"
        if not (self._lenient and len(stem) >= _SURE_STEM) and morphology.knows(word[start:]):
            lemma = morphology.lemma(word[start:])
            theirs = set(map(self.language.fold, (lemma, *morphology.stems(lemma))))
            return not theirs.isdisjoint((stem, *morphology.stems(stem)))
        return len(stem) >= SHORTEST_MODIFIER and len(word) - end <= 2 * len(stem) - SHORTEST_MODIFIER

    def before(self, word: str, start: int, end: int) -> Fit:
        if start < 2:
            return Fit.NONE
        is_sure = is_chain(word[:start], self._is_part)
        if is_sure and self._lenient:
            return Fit.FREE
        is_fixed = any(self.is_word(word[i:end]) for i in range(start))
        if is_sure or min(start, end - start) >= _NO_CHANCE:
            return Fit.FREE if is_sure and not is_fixed else Fit.FIXED
        return Fit.NONE if is_fixed or end - start < SHORTEST_HEAD or self.is_word(word) else Fit.FIXED

    def after(self, word: str, start: int, end: int) -> Fit:
        fit = self._before_rest(word[start:end], word[end:], word[start:])
        for joint, alone in () if self.morphology.lists_forms else self.language.joints:
            if not alone and word.startswith(joint, end):
                fit = max(fit, self._before_rest(word[start:end], word[end + len(joint) :], word[start:]))
        return fit

    def fused_roots(self, verb: str) -> Collection[str]:
        """Return how a verb's forms start where an ending changes the last letter of its stem."""
        return ()

    def is_word(self, letters: str) -> bool:
        if (known := self._known.get(letters)) is None:
            known = self._known[letters] = len(letters) >= SHORTEST_MODIFIER and self.morphology.knows(letters)
        return known or letters in self.terms

    def _before_rest(self, term: str, rest: str, word: str) -> Fit:
        if len(rest) < 2 or (self._suffixes.fullmatch(rest) and rest not in self.terms):
            return Fit.NONE
        is_short = max(len(term), len(rest)) < SHORTEST_HEAD
        is_sure = (rest in self.terms or is_chain(rest, self._is_part)) and not (is_short and self.is_word(word))
        if is_sure and self._lenient:
            return Fit.FREE
        is_fixed = any(self.is_word(word[:end]) for end in range(len(word), len(term) + 2, -1))
        if is_sure:
            return Fit.FIXED if is_fixed else Fit.FREE
        is_doubtful = is_fixed or min(len(term), len(rest)) < SHORTEST_HEAD
        return Fit.NONE if is_doubtful and min(len(term), len(rest)) < _NO_CHANCE else Fit.FIXED

    def _is_part(self, letters: str) -> bool:
        if letters not in self._parts:
            is_bound = self._prefixes.fullmatch(letters) or _VOWELS.isdisjoint(letters)
            self._parts[letters] = not is_bound and any(map(self.is_word, unjoined(letters, self.language.joints)))
        return self._parts[letters]


class Unspaced(Boundaries):
    """A script without spaces, in the words of its analyser. Two or more Han characters are a part of any word."""

    shortest, joins_words = 2, True

    def before(self, word: str, start: int, end: int) -> Fit:
        return Fit.FIXED if max(word[start - 1 : start + 1]) >= _FIRST_HAN else Fit.NONE

    def after(self, word: str, start: int, end: int) -> Fit:
        return Fit.FIXED if max(word[end - 1 : end + 1]) >= _FIRST_HAN else Fit.NONE
