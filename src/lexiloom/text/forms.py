"""Dictionary forms of words.

simplemma's dictionaries ignore part of speech: they take the noun "copie" to the verb "copier". So where a language's
plural endings are listed here, the dictionary only says whether a word is inflected, and the corpus says of what.
"""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from lexiloom.lang.codes import base_language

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
_SHORTEST_END = 5
_GENDER_LETTERS, _LOG_ODDS_OF_CUE = 10, 2
_TYPO_SHARE = 0.02  # a "singular" that is rarer than this beside its unknown plural is a slip, as in "processu"


class Morphology:
    """A language for which only simplemma's lemmas are known, or nothing. Words are in lower case throughout."""

    capitalises_nouns = False
    adjectives_take_number = False
    """Whether a phrase's singular is the `base` of its noun and of each adjective."""
    has_cases = True
    """Whether a singular noun can be inflected, so that an inflected noun need not be a plural."""
    gender_cues: ClassVar[Mapping[str, str]] = {}
    """Words that precede a singular noun, and the genders (m, f, n) that it can then have. p: or it is a plural."""

    def __init__(self, language: str, nouns: Mapping[str, int]) -> None:
        """`nouns` counts how often the corpus has each word as a noun."""
        self.language, self.nouns = base_language(language), nouns
        self._plural_only = re.compile(_PLURAL_ONLY.get(self.language, "(?!)"))

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

        try:
            return DEFAULT_DICTIONARY_FACTORY.get_dictionary(
                {"hr": "hbs", "sr": "hbs"}.get(self.language, self.language)
            )
        except ValueError:
            return {}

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


class Plurals(Morphology):
    """A language whose nouns inflect for number alone."""

    has_cases = False
    ENDINGS: ClassVar = {
        "en": "ies>y s> es> ves>f ves>fe es>is ices>ex ices>ix men>man children>child eet>oot eeth>ooth",
        "fr": "s> aux>al x> aux>ail",
        "es": "ones>ón ces>z s> es> enes>én acteres>ácter ágenes>agen árgenes>argen ígenes>igen úmenes>umen",
        "pt": "ões>ão ães>ão ns>m ais>al éis>el eis>el óis>ol eis>il is>il s> es>",
        "it": "chi>co ghi>go che>ca ghe>ga i>o i>e i>io i>a e>a ce>cia ge>gia",
    }

    def __init__(self, language: str, nouns: Mapping[str, int]) -> None:
        super().__init__(language, nouns)
        self.adjectives_take_number = self.language != "en"
        self.endings = [rule.split(">") for rule in self.ENDINGS[self.language].split()]
        self._plural_marks = tuple(plural for plural, _ in self.endings)

    def base(self, word: str, is_noun: bool) -> str:
        if len(word) < 3 or not word.endswith(self._plural_marks) or self.is_plural_only(word):
            return word
        lemma = self.dictionary.get(word, "").lower()
        if not lemma and "-" in word:
            *before, last = word.split("-")
            before = [self.base(part, is_noun) for part in before] if self.adjectives_take_number else before
            return "-".join([*before, self.base(last, is_noun)])
        if lemma == word or word.endswith(("ss", "sis")):
            return word
        singulars = [word.removesuffix(plural) + end for plural, end in self.endings if word.endswith(plural)]
        if lemma in singulars and lemma in self.nouns:
            return lemma
        least = 0 if lemma else self.nouns.get(word, 0) * _TYPO_SHARE
        attested = [singular for singular in singulars if self.nouns.get(singular, 0) > least and len(singular) > 2]
        if attested:
            return max(attested, key=self.nouns.__getitem__)
        if lemma in singulars:
            return lemma
        if lemma:
            return next((singular for singular in singulars if singular in self.dictionary), word)
        # A word that is unknown inflects like the known word that it ends in: "réarrangements".
        start = next((start for start in range(2, len(word) - _SHORTEST_END) if word[start:] in self.dictionary), 0)
        return word[:start] + self.base(word[start:], is_noun) if start else word


class Compounding(Morphology):
    """A language that writes compounds as one word, so that most of its terms are in no dictionary."""

    NOUN_ENDINGS: ClassVar[tuple[str, ...]] = ("s", "en", "'s")

    def entry(self, word: str) -> str | None:
        """Look a word up as a noun."""
        return self.dictionary.get(word)

    def base(self, word: str, is_noun: bool) -> str:
        if not is_noun:
            return self.adjective_stem(word)
        if word[-1] not in "nser" or word.endswith("is") or self.is_plural_only(word):
            return word
        lemma = self._lemma_by_head(word)
        if lemma == word:
            return word
        stems = [word.removesuffix(ending) for ending in self.NOUN_ENDINGS if word.endswith(ending)]
        if lemma and word.endswith("en"):  # the dictionary has one lemma for "Tabletten", and it is "Tablett"
            others = word[:-1], word[:-2], word[:-2] + "is"
            stems = [
                lemma,
                *(stem for stem in others if stem in self.nouns and self._lemma_by_head(stem) in (stem, None)),
            ]
        elif lemma:
            stems = [lemma]
        attested = [stem for stem in stems if len(stem) > 2 and stem in self.nouns]
        return max(attested, key=self.nouns.__getitem__) if attested else lemma or word

    def _lemma_by_head(self, word: str) -> str | None:
        """Inflect a compound as its head: the longest end that is a noun, or a commoner one (Sortier-folge)."""
        last = word.rpartition("-")[2]
        ends = (last[start:] for start in (0, *range(2, len(last) - SHORTEST_PART + 1)))
        heads = ((end, lemma.lower()) for end in ends if (lemma := self.entry(end)) and len(lemma) <= len(end) + 1)
        end, lemma = next(heads, ("", ""))
        if end not in (last, lemma):
            end, lemma = max([(end, lemma), *heads], key=lambda head: self.nouns.get(head[1], 0))
        return word.removesuffix(end) + lemma if end else None

    def head(self, noun: str) -> str:
        last = super().head(noun)
        ends = (last[start:] for start in range(3, len(last) - SHORTEST_PART + 1))
        return next((self.head(end) for end in ends if end in self.nouns and self.entry(end)), last)

    def adjective_stem(self, word: str) -> str:
        raise NotImplementedError


class German(Compounding):
    capitalises_nouns = True
    NOUN_ENDINGS = ("s", "es", "n", "en", "e")
    gender_cues: ClassVar = {
        word: genders
        for genders, words in {
            "n": "das dieses jedes ins",
            "m": "einen keinen jeden",
            "f": "eine keine einer zur jede",
            "fp": "die diese",
            "mn": "ein kein einem dem im zum vom beim am diesem",
            "mf": "der dieser jeder",
        }.items()
        for word in words.split()
    }
    _ADJECTIVE_ENDING = re.compile("(?<=...)e[mnrs]?$")
    _ENDING_OF_GENDER: ClassVar = {"m": "er", "f": "e", "n": "es", "p": "e"}

    def entry(self, word: str) -> str | None:
        lemma = self.dictionary.get(word.capitalize())
        if not lemma or not lemma[0].isupper():
            return None
        if word.endswith("e") and self.dictionary.get(word.capitalize() + "n") == word.capitalize():
            return word.capitalize()  # "Spalte" is listed as a form of "Spalt", but "Spalten" as one of "Spalte"
        return lemma.replace("ß", "ss") if "ss" in word and "ß" not in word else lemma  # the spelling before 1996

    def adjective_stem(self, word: str) -> str:
        return self._ADJECTIVE_ENDING.sub("", word)

    def likely_genders(self, noun: str) -> tuple[float, float, float]:
        from lexiloom.text.genders import log_odds

        masculine, feminine, neuter = (log_odds(self.gender_features(noun)) / _LOG_ODDS_OF_CUE).tolist()
        return masculine, feminine, neuter

    def gender_features(self, noun: str) -> list[str]:
        """Describe a noun by its last letters, and its head by its start and by how the dictionary inflects it."""
        last = noun.rpartition("-")[2]
        ends = (last[start:] for start in (0, *range(3, len(last) - SHORTEST_PART + 1)))
        head = next(filter(self.entry, ends), last)
        endings = [
            end for end in ("s", "es", "e", "er", "en", "n", "nen") if self.entry(head + end) == head.capitalize()
        ]
        return [
            "bias",
            *(f"^{noun}"[-size:] for size in range(1, min(len(noun) + 2, _GENDER_LETTERS))),
            f"starts {head[:2]}",
            f"takes {endings}",
            f"{head[-2:]} takes {endings}",
            f"{head[-2:]} is listed in lower case: {self.dictionary.get(head) == head}",
        ]

    def cued_genders(self, word: str, is_adjective: bool) -> str:
        by_ending = {"es": "n", "er": "mf", "em": "mn"}.get(word[-2:], "") if is_adjective else ""
        return self.gender_cues.get(word, by_ending)

    def agree(self, adjective: str, gender: str) -> str:
        stem = self.adjective_stem(adjective)
        return adjective if stem == adjective else stem + self._ENDING_OF_GENDER[gender]

    def hides_number(self, noun: str) -> bool:
        return noun.endswith(("el", "er", "en"))

    def is_case_form(self, noun: str) -> bool:
        return noun.endswith(("s", "ern", "eln", "namen", "staben", "enten", "anten", "isten", "anden", "typen"))


class Dutch(Compounding):
    has_cases = False
    gender_cues: ClassVar = {"het": "n", "dit": "n", "elk": "n", "de": "mf", "deze": "mf", "elke": "mf"}

    def adjective_stem(self, word: str) -> str:
        lemma = self.lemma(word)
        return lemma if word.endswith("e") and len(lemma) <= len(word) else word.removesuffix("e")

    def likely_genders(self, noun: str) -> tuple[float, float, float]:
        return (0, 0, 0.5) if noun.endswith(("je", "ment", "um", "sel", "isme")) else (0.5, 0, 0)

    def agree(self, adjective: str, gender: str) -> str:
        return self.adjective_stem(adjective) if gender == "n" else adjective


class Russian(Morphology):
    _ADJECTIVE_ENDING = re.compile("(?<=..)([ыио]й|[ое]го|[ое]му|[ыи]ми?|[ое]м|ая|яя|ей|ую|юю|[оеыи]е|[ыи]х)(ся)?$")

    def lemma(self, word: str) -> str:
        if word in self.dictionary or "-" not in word:
            return super().lemma(word)
        return "-".join(
            self.lemma(part) if part in self.nouns or word.endswith(part) else part for part in word.split("-")
        )

    def base(self, word: str, is_noun: bool) -> str:
        return self.lemma(word) if is_noun else self._ADJECTIVE_ENDING.sub("", word)

    def likely_genders(self, noun: str) -> tuple[float, float, float]:
        if noun.endswith(("о", "е", "ё", "мя")):
            return 0, 0, 1
        is_feminine = noun.endswith(("а", "я")) or (noun.endswith("ь") and self.dictionary.get(noun + "ю") == noun)
        return (0, 1, 0) if is_feminine else (1, 0, 0)

    def agree(self, adjective: str, gender: str) -> str:
        if adjective.endswith("ся"):
            return self.agree(adjective.removesuffix("ся"), gender) + "ся"
        stem, lemma = self._ADJECTIVE_ENDING.sub("", adjective), self.lemma(adjective)
        if stem == adjective:
            return adjective
        hushing, velar, soft = stem[-1] in "жчшщ", stem[-1] in "гкх", lemma == stem + "ий" and stem[-1] == "н"
        vowel = "и" if hushing or velar or soft else "ы"
        if gender == "m":
            return lemma if lemma == stem + "ой" else stem + vowel + "й"
        if gender == "f":
            return stem + ("яя" if soft else "ая")
        if gender == "n":
            return stem + ("ее" if soft or (hushing and lemma != stem + "ой") else "ое")
        return stem + vowel + "е"


_MORPHOLOGIES: dict[str, type[Morphology]] = dict.fromkeys(Plurals.ENDINGS, Plurals)
_MORPHOLOGIES |= {"de": German, "nl": Dutch, "ru": Russian}


def morphology_of(language: str, nouns: Mapping[str, int]) -> Morphology:
    return _MORPHOLOGIES.get(base_language(language), Morphology)(language, nouns)
