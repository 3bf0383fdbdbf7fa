"""English and the Romance languages.

The dictionary ignores part of speech: it takes the noun "copie" to the verb "copier". So it only says whether a word is
inflected, and the corpus says of what.
"""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from lexiloom.lang.compounds import head_starts
from lexiloom.lang.features import NUMBER, Number
from lexiloom.lang.frequencies import word_list
from lexiloom.lang.inflection.morphology import ByRule, replace_endings
from lexiloom.lang.language import Language

_SHORTEST_END = 6
_TYPO_SHARE = 0.02  # a "singular" that is rarer than this beside its unknown plural is a slip, as in "processu"


class Plurals(ByRule):
    """A language whose nouns inflect for number alone."""

    ENDINGS: ClassVar = {
        "en": "ies>y s> ses>s xes>x zes>z ches>ch shes>sh oes>o ves>f ves>fe es>is ices>ex ices>ix men>man"
        " children>child eet>oot eeth>ooth mice>mouse iteria>iterion omena>omenon",
        "fr": "s> aux>al x> aux>ail",
        "es": "ones>ón ces>z s> es> enes>én acteres>ácter ágenes>agen árgenes>argen ígenes>igen úmenes>umen",
        "pt": "ões>ão ães>ão ns>m ais>al éis>el eis>el óis>ol eis>il is>il s> es>",
        "it": "chi>co ghi>go che>ca ghe>ga i>o i>e i>io i>a e>a ce>cia ge>gia",
    }
    _MORE: ClassVar = {
        "en": "mouse>mice person>people um>a on>a us>i a>ae z>zzes",
        "fr": "eu>eux œil>yeux",
        "es": "án>anes ín>ines és>eses ús>uses ácter>acteres",
    }
    _GENDERS: ClassVar = {"fr": "e le ne te f>ve x>se er>ère eur>rice et>ète c>que", "en": ""}
    _PLAIN_CAPITALS = str.maketrans("éèêàâîôáíóú", "eeeaaioaiou")

    def __init__(self, language: Language, nouns: Mapping[str, int], adjectives: Mapping[str, int]) -> None:
        super().__init__(language, nouns, adjectives)
        self.adjectives_take_number = self.language.code != "en"
        self.endings = [rule.split(">") for rule in self.ENDINGS[self.language.code].split()]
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
        if lemma in singulars:  # the dictionary takes "lenses" to "lense"
            everyday = word_list(self.language.code)
            others = (one for one in singulars if one in everyday and self.dictionary.get(one) == one)
            return lemma if lemma in everyday else next(others, lemma)
        if lemma:
            return next((singular for singular in singulars if singular in self.dictionary), word)
        # A word that is unknown inflects like the known word that it ends in: "réarrangements".
        start = next(head_starts(word, self.dictionary.get, 2, _SHORTEST_END), 0)
        return word[:start] + self.base(word[start:], is_noun) if start else word

    def cite_adjective(self, word: str, base: str, features: int) -> str | None:
        return base if self.adjectives_take_number and NUMBER.of(features) != Number.PLUR else word

    def forms(self, word: str) -> Iterable[str]:
        lemma = self.lemma(word)
        genders = replace_endings(word, self._GENDERS.get(self.language.code, "o>a a"))
        singulars = {word, *(form for form in genders if self.lemma(form) == lemma)}
        forms = singulars.union(*map(self._plurals, singulars))
        if "-" in word and self.language.code != "en":  # "mots-clés"
            first, rest = word.split("-", 1)
            forms |= {plural + form.removeprefix(first) for plural in self._plurals(first) for form in forms if rest}
        # Capitals are often typed without their accent.
        forms |= {form[0].translate(self._PLAIN_CAPITALS) + form[1:] for form in forms if len(word) > 2}
        return forms | {form.replace("œ", "oe") for form in forms}

    def singular(self, word: str) -> str:
        singulars, lemma = self._singulars(word), self.lemma(word)
        if singulars and not self.knows(word):
            return singulars[0]
        if lemma == word or lemma in singulars:
            return lemma
        return next((singular for singular in singulars if self.lemma(singular) == lemma), word)

    def masculine(self, word: str) -> str:
        pairs = (rule.rpartition(">") for rule in self._GENDERS.get(self.language.code, "o>a a").split())
        forms = (word.removesuffix(feminine) + end for end, _, feminine in pairs if word.endswith(feminine))
        return next(filter(self.knows, sorted(forms, key=len, reverse=True)), word)

    def _singulars(self, word: str) -> list[str]:
        return [word.removesuffix(plural) + end for plural, end in self.endings if word.endswith(plural)]

    def _plurals(self, word: str) -> set[str]:
        before, hyphen, last = word.rpartition("-")
        plurals = {last.removesuffix(end) + plural for plural, end in self.endings if last.endswith(end)}
        rare = replace_endings(last, self._MORE.get(self.language.code, ""))
        forms = {form for form in plurals if self._is_plural(form, last)} | {f for f in rare if self._is_of(f, last)}
        return {before + hyphen + form for form in forms}

    def _is_plural(self, form: str, word: str) -> bool:
        """Take a form that the rules give, unless the dictionary knows it as another word, or as another's plural."""
        lemma, is_lemma = self.lemma(form), self.dictionary.get(form) == form
        if form == word + "s" and not word.endswith(("s", "x", "z", "sh", "ch")):
            return not is_lemma or self.language.code != "en"  # lens
        return lemma == word or (len(word) > 2 and not is_lemma and lemma not in self._singulars(form))

    def _is_of(self, form: str, word: str) -> bool:
        return self.language.code != "en" or self.lemma(form) == word or form.endswith(("mice", "people"))
