"""The forms that a word of a term can take. Words are case-folded throughout.

Rules make the forms, and the dictionary strikes out those that are another word: Drucker is no plural of Druck.
"""

import re
from collections.abc import Iterable
from typing import ClassVar

from lexiloom.lang.codes import base_language
from lexiloom.text.forms import SHORTEST_PART, Plurals, morphology_of

COMPOUNDING = frozenset({"de", "nl", "af", "da", "et", "fi", "hu", "is", "lb", "nb", "nn", "sv"})
"""The languages that write a compound as one word."""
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


def _replace_endings(word: str, rules: str) -> set[str]:
    """Apply each of the rules "old>new" that fits. A rule without ">" only adds."""
    pairs = (rule.rpartition(">") for rule in rules.split())
    return {word.removesuffix(old) + new for old, _, new in pairs if word.endswith(old)}


class Inflection:
    """A language of which only a dictionary is known, or nothing. `Edges` judges what follows a stem."""

    needs_lemmas = True
    """Whether the rules leave some forms of nouns to the dictionary."""

    def __init__(self, language: str) -> None:
        self.language = base_language(language)
        self.morphology = morphology_of(language, {})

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

    def lemma(self, word: str) -> str:
        return self.morphology.lemma(word).casefold()

    def knows(self, word: str) -> bool:
        """Tell whether the dictionary has a word."""
        return self.morphology.dictionary.get(word) is not None

    def is_infinitive(self, word: str) -> bool:
        if self.language not in _INFINITIVES:
            return False
        ending, others = _INFINITIVES[self.language]
        stem = re.sub(f"({ending})$", "", word)
        return stem != word and any(self.morphology.dictionary.get(stem + other) == word for other in others.split())


class Invariable(Inflection):
    needs_lemmas = False

    def forms(self, word: str) -> Iterable[str]:
        is_katakana = len(word) > 2 and "ァ" <= word[-1] <= "ー"
        return {word.removesuffix("ー"), word.removesuffix("ー") + "ー"} if is_katakana else [word]

    def stems(self, word: str) -> Iterable[str]:
        return ()

    def lemma(self, word: str) -> str:
        return word


class ByRule(Inflection):
    needs_lemmas = False

    def stems(self, word: str) -> Iterable[str]:
        return ()


class Number(ByRule):
    """English and the Romance languages."""

    _MORE: ClassVar = {
        "en": "mouse>mice person>people um>a on>a us>i a>ae z>zzes",
        "fr": "eu>eux œil>yeux",
        "es": "án>anes ín>ines és>eses ús>uses ácter>acteres",
    }
    _GENDERS: ClassVar = {"fr": "e le ne te f>ve x>se er>ère eur>rice et>ète c>que", "en": ""}
    _PLAIN_CAPITALS = str.maketrans("éèêàâîôáíóú", "eeeaaioaiou")

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._endings = [rule.split(">") for rule in Plurals.ENDINGS[self.language].split()]

    def forms(self, word: str) -> Iterable[str]:
        lemma = self.lemma(word)
        genders = _replace_endings(word, self._GENDERS.get(self.language, "o>a a"))
        singulars = {word, *(form for form in genders if self.lemma(form) == lemma)}
        forms = singulars.union(*map(self._plurals, singulars))
        if "-" in word and self.language != "en":  # "mots-clés"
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
        pairs = (rule.rpartition(">") for rule in self._GENDERS.get(self.language, "o>a a").split())
        forms = (word.removesuffix(feminine) + end for end, _, feminine in pairs if word.endswith(feminine))
        return next(filter(self.knows, sorted(forms, key=len, reverse=True)), word)

    def _singulars(self, word: str) -> list[str]:
        return [word.removesuffix(plural) + end for plural, end in self._endings if word.endswith(plural)]

    def _plurals(self, word: str) -> set[str]:
        before, hyphen, last = word.rpartition("-")
        plurals = {last.removesuffix(end) + plural for plural, end in self._endings if last.endswith(end)}
        rare = _replace_endings(last, self._MORE.get(self.language, ""))
        forms = {form for form in plurals if self._is_plural(form, last)} | {f for f in rare if self._is_of(f, last)}
        return {before + hyphen + form for form in forms}

    def _is_plural(self, form: str, word: str) -> bool:
        """Take a form that the rules give, unless the dictionary knows it as another word, or as another's plural."""
        lemma, is_lemma = self.lemma(form), self.morphology.dictionary.get(form) == form
        if form == word + "s" and not word.endswith(("s", "x", "z", "sh", "ch")):
            return not is_lemma or self.language != "en"  # lens
        return lemma == word or (len(word) > 2 and not is_lemma and lemma not in self._singulars(form))

    def _is_of(self, form: str, word: str) -> bool:
        return self.language != "en" or self.lemma(form) == word or form.endswith(("mice", "people"))


class German(ByRule):
    _REGULAR = (
        "s es e>en e>ens l>ln r>rn in>innen nis>nisse nis>nissen nis>nisses ex>izes ex>ices ix>izen ix>izes y>ies"
    )
    _DOUBTFUL = "e er ern ien se sen ses ta um>en um>a us>en us>i a>en o>en o>i on>en on>a"
    _ADJECTIVES = "ig", "lich", "sch", "bar", "iert", "iv", "los"
    _LAST_VOWEL = re.compile("(au|[aou])(?=[^aeiouäöü]*(e[lnr])?$)")

    def forms(self, word: str) -> Iterable[str]:
        before, head, lemma = self._head(word)
        mutated = self._LAST_VOWEL.sub(lambda vowel: {"a": "ä", "o": "ö", "u": "ü", "au": "äu"}[vowel[0]], head)
        doubtful = _replace_endings(head, self._DOUBTFUL) | {mutated + end for end in ("", "e", "er")}
        if lemma:
            # The dictionary has one lemma for a form, so it may give "Teile" to a verb, but not to another noun.
            plurals = {form for form in doubtful if self._noun(form) == lemma or form == head + "e" != self._noun(form)}
        else:
            plurals = {head + "e"}
        plurals |= {form + "n" for form in plurals if form.endswith(("e", "er", "el"))}
        forms = {head, head + "en", *plurals, *_replace_endings(head, self._REGULAR)}
        stem = self.morphology.base(word, is_noun=False)
        may_be_adjective = not lemma or word in self.morphology.dictionary or stem.endswith(self._ADJECTIVES)
        if may_be_adjective and (not self._noun(word) or stem + "em" in self.morphology.dictionary):
            return {before + form for form in forms} | _replace_endings(stem, "> e em en er es")
        return {before + form for form in forms}

    def stems(self, word: str) -> Iterable[str]:
        """Farbe gives Farbwert, and Hilfe gives Hilfslinie."""
        return [word[:-1], word[:-1] + "s"] if word.endswith("e") and len(word) > SHORTEST_PART else []

    def singular(self, word: str) -> str:
        before, head, lemma = self._head(word)
        return before + lemma if lemma and head != "daten" else word

    def knows(self, word: str) -> bool:
        get = self.morphology.dictionary.get
        return bool(get(word.capitalize()) or get(word) or ("ss" in word and self.knows(word.replace("ss", "ß"))))

    def _noun(self, word: str) -> str:
        dictionary = self.morphology.dictionary
        lemma = dictionary.get(word.capitalize()) or ("ss" in word and dictionary.get(word.replace("ss", "ß").title()))
        return lemma.casefold() if lemma and lemma[0].isupper() else ""

    def _head(self, word: str) -> tuple[str, str, str]:
        """Split off the longest noun that ends a word, and return its lemma too."""
        first = word.rfind("-") + 1
        for start in (first, *range(first + 2, len(word) - 2)):
            if lemma := self._noun(word[start:]):
                return word[:start], word[start:], lemma
        return "", word, ""


class Dutch(ByRule):
    def forms(self, word: str) -> Iterable[str]:
        shortened = re.sub(r"([aeou])\1(?=[^aeiou]$)", r"\1", word)
        stems = {word, word + word[-1], shortened, *_replace_endings(shortened, "f>v s>z heid>hed")}
        others = _replace_endings(word, "s e>en e>eën e>ën eren um>a us>i ex>ices ix>ices")
        forms = {stem + ending for stem in stems for ending in ("e", "en")} | others
        return {word} | {form for form in forms if form.endswith(("n", "s")) or self.lemma(form) == self.lemma(word)}

    def singular(self, word: str) -> str:
        lemma = self.lemma(word)
        return lemma if len(lemma) <= len(word) else word


class Russian(ByRule):
    needs_lemmas = True
    _NOUN = "> а я у ю е и ы о ь й ом ем ой ей ью ам ям ами ями ах ях ов ев"
    _ADJECTIVE = "ый ий ой ая яя ое ее ые ие ого его ому ему ым им ом ем ей ую юю ых их ыми ими"

    def forms(self, word: str) -> Iterable[str]:
        stem = re.sub("(?<=..)([ыио]й|ая|яя|[оы]е|(?<=[гкхжчшщ])[ие]е|[ыи]х|[ое]го)$", "", word)
        if stem != word:
            return {word} | _replace_endings(stem, self._ADJECTIVE)
        stem = re.sub("[аяеоиыьй]$", "", word)
        stems = {stem, re.sub("(?<=..)[ое](?=[кц]$)", "", stem)}  # список, списка
        forms = set[str]().union(*(_replace_endings(stem, self._NOUN) for stem in stems))
        return {word} | {form for form in forms if form == self.lemma(word) or not self._is_lemma(form)}

    def _is_lemma(self, word: str) -> bool:
        return self.morphology.dictionary.get(word) == word


_INFLECTIONS: dict[str, type[Inflection]] = dict.fromkeys(Plurals.ENDINGS, Number)
_INFLECTIONS |= dict.fromkeys(("ko", "ja", "zh", "th", "lo", "km", "my", "vi"), Invariable)
_INFLECTIONS |= {"de": German, "nl": Dutch, "ru": Russian}


def inflection_of(language: str) -> Inflection:
    return _INFLECTIONS.get(base_language(language), Inflection)(language)
