"""What every language's morphology answers, and the answers where only a dictionary is known."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar

from lexiloom.lang.codes import base_language
from lexiloom.lang.inflection.dictionary import load_dictionary

SHORTEST_PART = 4
"""Letters in the shortest head that is looked for in a compound."""
_PLURAL_ONLY = {
    "de": ".*((?<!sol)(?<!kandi)(?<!man)daten|kosten)",
    "nl": ".*(gegevens|kosten)",
    "fr": "(méta)?données",
    "es": "(meta)?datos",
    "it": "(meta)?dati",
    "pt": "(meta)?dados",
    "ru": "(мета)?данные",
}
"""Nouns whose singular means something else, or is not used."""
_INFINITIVES = {
    # The ending of an infinitive, and those of forms that the dictionary must lead back to it.
    "de": ("e?n", "t et"),
    "nl": ("en", "end"),
    "fr": ("er|ir|re", "ez issez"),
    "es": ("[aei]r", "ando iendo"),
    "pt": ("[aei]r", "ando endo indo"),
    "it": ("[aei]re", "ando endo"),
    "ru": ("ть", "л"),
}


def replace_endings(word: str, rules: str) -> set[str]:
    """Apply each of the rules "old>new" that fits. A rule without ">" only adds."""
    pairs = (rule.rpartition(">") for rule in rules.split())
    return {word.removesuffix(old) + new for old, _, new in pairs if word.endswith(old)}


class Morphology:
    """A language for which only simplemma's lemmas are known, or nothing. Words are in lower case throughout."""

    capitalises_nouns = False
    adjectives_take_number = False
    """Whether a phrase's singular is the `base` of its noun and of each adjective."""
    has_cases = True
    """Whether a singular noun can be inflected, so that an inflected noun need not be a plural."""
    is_invariable = False
    lists_forms = False
    """Whether rules make a word's `forms`, so that no other ending need be allowed after its stem."""
    needs_lemmas = True
    """Whether `forms` leaves some forms of nouns to the dictionary."""
    gender_cues: ClassVar[Mapping[str, str]] = {}
    """Words that precede a singular noun, and the genders (m, f, n) that it can then have. p: or it is a plural."""

    def __init__(self, language: str, nouns: Mapping[str, int]) -> None:
        """`nouns` counts how often the corpus has each word as a noun."""
        self.language, self.nouns = base_language(language), nouns
        self._plural_only = re.compile(_PLURAL_ONLY.get(self.language, "(?!)"))

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        return load_dictionary(self.language)

    def lemma(self, word: str) -> str:
        return (self.dictionary.get(word) or self.dictionary.get(word.capitalize(), word)).lower()

    def base(self, word: str, is_noun: bool) -> str:
        """Return what the inflections of a noun or adjective have in common. For a noun it is the dictionary form."""
        return self.lemma(word)

    def head(self, noun: str) -> str:
        """Return the part of a compound that gives it its gender and its kind."""
        return noun.rpartition("-")[2] or noun

    def likely_genders(self, noun: str) -> tuple[float, float, float]:
        """Weigh masculine, feminine and neuter from the noun alone, in units of one cue from the corpus."""
        return 0, 0, 0

    def cued_genders(self, word: str, is_adjective: bool) -> str:
        """Return the genders that a singular noun can have after a word."""
        return self.gender_cues.get(word, "")

    def agree(self, adjective: str, gender: str) -> str:
        """Inflect an adjective as it stands before a noun in a dictionary. The gender "p" is the plural."""
        return adjective

    def hides_number(self, noun: str) -> bool:
        """Tell whether a noun's plural looks like its singular."""
        return False

    def is_plural_only(self, noun: str) -> bool:
        return bool(self._plural_only.fullmatch(noun))

    def is_case_form(self, noun: str) -> bool:
        """Tell whether an inflected noun may be a singular."""
        return self.has_cases

    def forms(self, word: str) -> Iterable[str]:
        return [word]

    def stems(self, word: str) -> Iterable[str]:
        """Return the forms that never end a word."""
        stem = re.sub("(?<=...)[aeiouyąęаеиійоуыьюяαηοςةהाीे]{1,2}$", "", word)
        return {stem} - {word}

    def singular(self, word: str) -> str:
        """Return the dictionary form of a noun that was accepted in another."""
        return word

    def masculine(self, word: str) -> str:
        """Return the masculine of an adjective, or else the word itself."""
        return word

    def knows(self, word: str) -> bool:
        """Tell whether the dictionary has a word."""
        return self.dictionary.get(word) is not None

    def is_infinitive(self, word: str) -> bool:
        if self.language not in _INFINITIVES:
            return False
        ending, others = _INFINITIVES[self.language]
        stem = re.sub(f"({ending})$", "", word)
        return stem != word and any(self.dictionary.get(stem + other) == word for other in others.split())


class Invariable(Morphology):
    is_invariable = True
    needs_lemmas = False

    def forms(self, word: str) -> Iterable[str]:
        is_katakana = len(word) > 2 and "ァ" <= word[-1] <= "ー"
        return {word.removesuffix("ー"), word.removesuffix("ー") + "ー"} if is_katakana else [word]

    def stems(self, word: str) -> Iterable[str]:
        return ()

    def lemma(self, word: str) -> str:
        return word


class ByRule(Morphology):
    """Rules make the forms, and the dictionary strikes out other words: Drucker is no plural of Druck."""

    lists_forms, needs_lemmas = True, False

    def stems(self, word: str) -> Iterable[str]:
        return ()
