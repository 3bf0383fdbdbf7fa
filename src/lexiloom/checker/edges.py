"""Whether the letters of a term inside a longer word are that term: Datei in Dateiname, but not Port in Import."""

import re
from collections.abc import Collection
from enum import IntEnum
from functools import cached_property

from lexiloom.checker.inflection import COMPOUNDING, ByRule, Inflection, Invariable
from lexiloom.checker.scanning import Reach
from lexiloom.text.forms import SHORTEST_PART

_CLITICS = {"ar": "[وف]?([بك]?(ال)?|لل?)", "he": "ו?ש?[בכלמ]?ה?"}
_LONGEST_ENDING, _LONGEST_SUFFIXES = 3, 7
_AGGLUTINATING = frozenset({"az", "et", "eu", "fi", "hu", "ka", "kk", "kn", "ky", "ml", "mn", "ta", "te", "tr", "uz"})
_LONGEST_WORD = 80
_NO_CHANCE = 7
"""So many letters are no affix, and do not end a word by chance."""


class Fit(IntEnum):
    """How a term meets one side of the word that it is found in."""

    NONE = 0
    """The letters are there by chance."""
    FIXED = 1
    """It is part of a word with a meaning of its own. That will do as a translation, but calls for none."""
    FREE = 2
    """It is part of a compound that means what its parts mean."""
    WHOLE = 3
    """There is at most an ending."""


class Edges:
    """A language without compounds in one word. Each method takes a word, and the place of a term's letters in it."""

    reach = Reach(False, False, 0)
    has_endings = False
    """Whether `Fit.WHOLE` is possible: a whole word may have more letters than any form of the term."""

    def __init__(self, inflection: Inflection, words: Collection[str]) -> None:
        """`words` are those of the terms."""
        self.inflection, self.words = inflection, words

    def before(self, word: str, start: int, end: int) -> Fit:
        return Fit.FIXED

    def after(self, word: str, start: int, end: int) -> Fit:
        return Fit.FIXED


class Compounds(Edges):
    """German and Dutch."""

    reach = Reach(True, True, 3)
    _VOWELS = frozenset("aeiouyäöüåæøáéíóúõőű")
    # These make a new word of a noun, where other words only narrow it down.
    _PREFIXES = re.compile(
        "auf|aus|bei|dar|durch|ein|ent|fort|gegen|her|hin|miss|mit|nach|über|ver|vor|weg|wider|zer"
        "|aan|bij|door|mis|ont|over|toe|uit|voor"
    )
    _SUFFIXES = re.compile("(ung|ier|isch|lich|bar|heit|keit|schaft|ion|ant|ent|ator|ern|ers|ing|lijk|baar|heid).{0,5}")

    def __init__(self, inflection: Inflection, words: Collection[str]) -> None:
        super().__init__(inflection, words)
        self._known: dict[str, bool] = {}
        self._chains: dict[str, bool] = {}

    def before(self, word: str, start: int, end: int) -> Fit:
        first = word.rfind("-", 0, start) + 1
        if first == start:
            return Fit.FREE
        if start - first < 2 or len(word) > _LONGEST_WORD:
            return Fit.NONE
        is_fixed = any(self._is_word(word[i:end]) for i in range(first, start))
        if self._is_chain(word[first:start]):
            return Fit.FIXED if is_fixed else Fit.FREE
        if min(start - first, end - start) >= _NO_CHANCE:
            return Fit.FIXED
        return Fit.NONE if is_fixed or end - start < SHORTEST_PART or self._is_word(word[first:]) else Fit.FIXED

    def after(self, word: str, start: int, end: int) -> Fit:
        rest = word[end:].partition("-")[0]
        if not rest or rest.isdigit():
            return Fit.FREE
        if len(rest) < 2 or len(word) > _LONGEST_WORD or (self._SUFFIXES.fullmatch(rest) and rest not in self.words):
            return Fit.NONE
        is_fixed = any(self._is_word(word[start:i]) for i in range(end + len(rest), end + 2, -1))
        is_short = max(end - start, len(rest)) < SHORTEST_PART
        if (self._is_chain(rest) and not (is_short and self._is_word(word[start:]))) or rest == "id":
            return Fit.FIXED if is_fixed else Fit.FREE
        return Fit.NONE if is_fixed or min(end - start, len(rest)) < SHORTEST_PART else Fit.FIXED

    def _is_word(self, word: str) -> bool:
        known = self._known.get(word)
        if known is None:
            known = self._known[word] = word in self.words or self.inflection.knows(word)
        return known

    def _is_part(self, part: str) -> bool:
        if len(part) < 3 or self._PREFIXES.fullmatch(part) or self._VOWELS.isdisjoint(part):
            return False
        return self._is_word(part) or (
            len(part) >= SHORTEST_PART
            and (
                self._is_word(part + "e")
                or self._is_word(part + "en")
                or (part[-1] == "s" and self._is_word(part[:-1]))
            )
        )

    def _is_chain(self, letters: str) -> bool:
        """Tell whether the letters are one or more words, each perhaps cut short or with a linking letter."""
        if letters not in self._chains:
            self._chains[letters] = self._is_part(letters) or any(
                self._is_part(letters[cut:]) and self._is_chain(letters[:cut])
                for cut in range(SHORTEST_PART, len(letters) - SHORTEST_PART + 1)
            )
        return self._chains[letters]


class Endings(Compounds):
    """A language with no rules for its forms, so that a term is found by its stem."""

    has_endings = True

    def __init__(self, inflection: Inflection, words: Collection[str]) -> None:
        super().__init__(inflection, words)
        language = inflection.language
        self._clitics, self._compounds = re.compile(_CLITICS.get(language, "")), language in COMPOUNDING
        self._longest = _LONGEST_SUFFIXES if language in _AGGLUTINATING else _LONGEST_ENDING
        self.reach = Reach(self._compounds or language in _CLITICS, True, 2)

    def before(self, word: str, start: int, end: int) -> Fit:
        if self._clitics.fullmatch(word[:start]):
            return Fit.WHOLE
        if self._compounds:
            return super().before(word, start, end)
        return Fit.FIXED if word[start - 1] == "-" else Fit.NONE

    def after(self, word: str, start: int, end: int) -> Fit:
        stem, ending = word[start:end], word[end:]
        if self.inflection.knows(stem + ending):
            lemma = self.inflection.lemma(stem + ending)
            if not {lemma, *self.inflection.stems(lemma)}.isdisjoint((stem, *self.inflection.stems(stem))):
                return Fit.WHOLE
        elif ending[0] == "'" or (len(stem) > 2 and len(ending) <= min(self._longest, 2 * len(stem) - 3)):
            return Fit.WHOLE
        if self._compounds:
            return max(super().after(word, start, end), super().after(word, start, end + (ending[0] in "sen")))
        return Fit.FIXED if ending[0] == "-" else Fit.NONE


class Unspaced(Edges):
    """Chinese and Japanese, in the words of their analysers."""

    reach = Reach(True, True, 1)

    def before(self, word: str, start: int, end: int) -> Fit:
        return self._at(word[start - 1], word[start], end - start)

    def after(self, word: str, start: int, end: int) -> Fit:
        return self._at(word[end], word[end - 1], end - start)

    def _at(self, outside: str, inside: str, length: int) -> Fit:
        is_han = inside >= "\u3400"
        return Fit.FIXED if outside == "-" or (length > 1 and (is_han or outside >= "\u3400")) else Fit.NONE


class Korean(Edges):
    """Korean as it is spaced, with its particles attached. The analyser would be the slowest step by far."""

    reach, has_endings = Reach(True, True, 1), True
    _PARTICLES = re.compile(
        "들?(?:은|는|이|가|을|를|의|에서?|에게|으?로(?:서|써)?|와|과|도|만|부터|까지|보다|처럼|마다|나|당|뿐|밖에|조차|대로"
        "|란|랑|든지?|라[고는면도]?|며|고|면|므로|지만|거나|어[야서도]|여[야서]|다|인(?:지|데|가)?|일|임|입니[다까]|였.*|었.*"
        "|없.*|있.*){0,4}"
    )
    _VERBS = re.compile("[하한할함합해했되된될됨됩돼됐]|시[키킨킬킵켜]")
    # Single syllables that leave a word its meaning. Others make a new word of it: 파일 (file), 컴파일 (compile).
    _PREFIXES = "재비미무부총각새주한"
    _SUFFIXES = "명값적화성용별형식상내간중시수부표창줄점쪽선색키열행면문틀판량률율폭집법축망탭맵셀뷰"

    def before(self, word: str, start: int, end: int) -> Fit:
        if word[start - 1] == "-":
            return Fit.FREE
        if word[start] < "가" or len(word) > _LONGEST_WORD:
            return Fit.NONE
        is_fixed = any(word[i:j] in self._known for i in range(start) for j in range(end, min(end + 2, len(word)) + 1))
        if end - start > 1 and start == 1:
            return Fit.FIXED if word[0] in self._PREFIXES or not is_fixed else Fit.NONE
        if start > 1 and (word[start - 2 : start] in self._known or word[:start] in self._known):
            if not is_fixed:
                return Fit.FREE
            return Fit.FIXED if word[:start] in self.words or word[start:end] in self._SUFFIXES else Fit.NONE
        return Fit.NONE if is_fixed or end - start == 1 else Fit.FIXED

    def after(self, word: str, start: int, end: int) -> Fit:
        rest = word[end:]
        if word[end - 1] < "가":
            return Fit.FREE if rest[0] == "-" else Fit.NONE
        if self._PARTICLES.fullmatch(rest):
            return Fit.WHOLE
        is_fixed = any(word[start:i] in self._known for i in range(end + 1, min(len(word), end + 5) + 1))
        if rest[0] == "쪽":  # "side": 위쪽 is 위
            return Fit.FIXED
        if self._VERBS.match(rest) or (end - start > 1 and rest[0] in self._SUFFIXES and is_fixed):
            return Fit.FIXED if end - start > 1 else Fit.NONE
        if any(rest[:length] in self._known for length in range(2, 6) if length <= len(rest)):
            return Fit.FREE if not is_fixed else Fit.FIXED if end - start > 1 else Fit.NONE
        return Fit.NONE if is_fixed or (end - start == 1 and rest[0] not in self._SUFFIXES) else Fit.FIXED

    @cached_property
    def _known(self) -> set[str]:
        import wordfreq

        return {word for word in (*wordfreq.iter_wordlist("ko", "small"), *self.words) if len(word) > 1}


def edges_of(inflection: Inflection, words: Collection[str]) -> Edges:
    if isinstance(inflection, Invariable):
        kind = {"ko": Korean, "zh": Unspaced, "ja": Unspaced}.get(inflection.language, Edges)
    elif isinstance(inflection, ByRule):
        kind = Compounds if inflection.language in COMPOUNDING else Edges
    else:
        kind = Endings
    return kind(inflection, words)
