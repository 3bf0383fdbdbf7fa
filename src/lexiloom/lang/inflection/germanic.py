"""German and Dutch."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar
from unicodedata import normalize

from lexiloom.lang.compounds import head_starts
from lexiloom.lang.features import GENDER, NUMBER, Gender, Number, pack
from lexiloom.lang.inflection.genders import log_odds
from lexiloom.lang.inflection.morphology import SHORTEST_PART, ByRule, replace_endings

_GENDER_LETTERS, _LOG_ODDS_OF_CUE = 10, 2
_AROUND_UMLAUT, _TELLING_PART = 6, 6  # letters


class Compounding(ByRule):
    """A language that writes compounds as one word, so that most of its terms are in no dictionary."""

    has_genders = True
    NOUN_ENDINGS: ClassVar[tuple[str, ...]] = ("s", "en", "'s")

    def entry(self, word: str) -> str | None:
        """Look a word up as a noun."""
        return self.dictionary.get(word)

    def base(self, word: str, is_noun: bool) -> str:
        if not is_noun:
            return self.adjective_stem(word)
        if word[-1] not in "nserl" or word.endswith("is") or self.is_plural_only(word):
            return word
        lemma = self._lemma_by_head(word)
        if lemma == word:  # the dictionary has "Codes" as a word of its own
            return word[:-1] if word[-1] == "s" and word[:-1] in self.nouns and not self.knows(word) else word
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
        ends = (last[start:] for start in (0, *head_starts(last, bool, shortest_modifier=2)))
        heads = ((end, lemma.lower()) for end in ends if (lemma := self.entry(end)) and len(lemma) <= len(end) + 1)
        end, lemma = next(heads, ("", ""))
        if end not in (last, lemma):
            end, lemma = max([(end, lemma), *heads], key=lambda head: self.nouns.get(head[1], 0))
        return word.removesuffix(end) + lemma if end else None

    def head(self, noun: str) -> str:
        """Return the part of a compound that gives it its gender."""
        last = noun.rpartition("-")[2] or noun
        starts = head_starts(last, lambda end: end in self.nouns and self.entry(end))
        return next((self.head(last[start:]) for start in starts), last)

    def adjective_stem(self, word: str) -> str:
        raise NotImplementedError


class German(Compounding):
    NOUN_ENDINGS = ("s", "es", "n", "en", "e")
    gender_cues: ClassVar = {
        **dict.fromkeys(("einen", "keinen", "jeden"), Gender.MASC),
        **dict.fromkeys(("eine", "einer", "jede", "zur"), Gender.FEM),
        **dict.fromkeys(("das", "ins"), Gender.NEUT),
    }
    ending_cues: ClassVar = {
        ("der", "en"): Gender.FEM,
        ("die", "e"): Gender.FEM,
        ("der", "e"): Gender.MASC,
        ("ein", "er"): Gender.MASC,
        ("", "es"): Gender.NEUT,
    }
    _ADJECTIVE_ENDING = re.compile("(?<=...)e[mnrs]?$")
    _ENDING_OF_GENDER: ClassVar = {Gender.MASC: "er", Gender.FEM: "e", Gender.NEUT: "es"}
    _REGULAR = (
        "s es e>en e>ens l>ln r>rn in>innen nis>nisse nis>nissen nis>nisses ex>izes ex>ices ix>izen ix>izes y>ies"
    )
    _DOUBTFUL = "e er ern ien se sen ses ta um>en um>a us>en us>i a>en o>en o>i on>en on>a"
    _ADJECTIVES = "ig", "lich", "sch", "bar", "iert", "iv", "los"
    _DIGRAPH = re.compile("[AOUao]e|(?<![AEQaeqä])ue")
    _LAST_VOWEL = re.compile("(au|[aou])(?=[^aeiouäöü]*(e[lnr])?$)")

    def entry(self, word: str) -> str | None:
        lemma = self.dictionary.get(word.capitalize())
        if not lemma or not lemma[0].isupper():
            return None
        if word.endswith("e") and self.dictionary.get(word.capitalize() + "n") == word.capitalize():
            return word.capitalize()  # "Spalte" is listed as a form of "Spalt", but "Spalten" as one of "Spalte"
        return lemma.replace("ß", "ss") if "ss" in word and "ß" not in word else lemma  # the spelling before 1996

    def respelt(self, words: list[str]) -> list[str]:
        """Older texts have "Gefluegelfleisch"."""
        may_lack, restore = self._DIGRAPH.search, self._DIGRAPH.sub
        return [
            restore(self._umlaut, word) if may_lack(word) and word[1:].islower() and not self.knows(word) else word
            for word in words
        ]

    def _umlaut(self, digraph: re.Match[str]) -> str:
        """Return the umlaut that two letters stand for if it makes a word of those around them, or else the two."""
        before, after = digraph.string[: digraph.start()].lower(), digraph.string[digraph.end() :]
        umlaut = normalize("NFC", digraph[0][0] + "\u0308")
        parts = (
            before[start:] + umlaut.lower() + after[:stop]
            for start in range(max(len(before) - _AROUND_UMLAUT, 0), len(before) + 1)
            for stop in range(1, min(len(after), _AROUND_UMLAUT) + 1)
        )
        return umlaut if any(len(part) >= _TELLING_PART and self.knows(part) for part in parts) else digraph[0]

    def adjective_stem(self, word: str) -> str:
        return self._ADJECTIVE_ENDING.sub("", word)

    def likely_genders(self, noun: str) -> Mapping[int, float]:
        if (head := self.head(noun)) not in self._genders:
            odds = log_odds(self.gender_features(head)) / _LOG_ODDS_OF_CUE
            self._genders[head] = dict(zip(map(pack, self._ENDING_OF_GENDER), odds.tolist(), strict=True))
        return self._genders[head]

    @cached_property
    def _genders(self) -> dict[str, Mapping[int, float]]:
        return {}

    def gender_features(self, noun: str) -> list[str]:
        """Describe a noun by its last letters, and its head by its start and by how the dictionary inflects it."""
        last = noun.rpartition("-")[2]
        head = last if self.entry(last) else last[next(head_starts(last, self.entry), 0) :]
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

    def cite_noun(self, word: str, base: str, features: int) -> str | None:
        if NUMBER.of(features) != Number.PLUR:
            return base
        is_dative = word.endswith(("ern", "eln")) or (word.endswith("en") and self._has_plural_in_e(word[:-1], base))
        is_feminine = word == base + "n" and GENDER.of(features) == Gender.FEM
        return word[:-1] if is_dative and not is_feminine and word != base else word

    def _has_plural_in_e(self, plural: str, base: str) -> bool:
        return plural != base and self._lemma_by_head(plural) == base

    def cite_adjective(self, word: str, base: str, features: int) -> str | None:
        stem, gender = self.adjective_stem(word), Gender(GENDER.of(features))
        ending = "e" if NUMBER.of(features) == Number.PLUR else self._ENDING_OF_GENDER.get(gender)
        return word if stem == word else ending and stem + ending

    def may_be_singular(self, noun: str) -> bool:
        return noun.endswith(("s", "namen", "staben", "enten", "anten", "isten", "anden", "typen"))

    def base(self, word: str, is_noun: bool) -> str:
        """A noun that inflects like an adjective is listed as "Dritter"."""
        if is_noun and word.endswith(("e", "en", "er", "em")):
            stem = self.adjective_stem(word)
            has_forms = stem + "er" in self.nouns and (stem + "en" in self.nouns or stem + "em" in self.nouns)
            if (has_forms or stem.endswith(("ig", "igt"))) and stem not in self.nouns and self._is_adjective(stem):
                return stem + "er"
        is_dative = is_noun and word.endswith(("eln", "ern")) and word not in self.dictionary
        if is_dative and (word[:-1] in self.nouns or word.endswith("ierern")):  # "Speichermitteln" is no verb
            return super().base(word[:-1], is_noun)
        return super().base(word, is_noun)

    def is_surely_adjective(self, word: str) -> bool:
        stem = self.adjective_stem(word)
        return stem != word and stem + "em" in self.dictionary and self.entry(stem) is None

    def _is_adjective(self, stem: str) -> bool:
        return stem + "em" in self.dictionary or any(head_starts(stem + "em", self.dictionary.get, shortest_head=8))

    def hides_number(self, noun: str) -> bool:
        return noun.endswith(("el", "er", "en"))

    def forms(self, word: str) -> Iterable[str]:
        before, head, lemma = self._head(word)
        mutated = self._LAST_VOWEL.sub(lambda vowel: {"a": "ä", "o": "ö", "u": "ü", "au": "äu"}[vowel[0]], head)
        doubtful = replace_endings(head, self._DOUBTFUL) | {mutated + end for end in ("", "e", "er")}
        if lemma:
            # The dictionary has one lemma for a form, so it may give "Teile" to a verb, but not to another noun.
            plurals = {form for form in doubtful if self._noun(form) == lemma or form == head + "e" != self._noun(form)}
        else:
            plurals = {head + "e"}
        plurals |= {form + "n" for form in plurals if form.endswith(("e", "er", "el"))}
        forms = {head, head + "en", *plurals, *replace_endings(head, self._REGULAR)}
        stem = self.base(word, is_noun=False)
        may_be_adjective = not lemma or word in self.dictionary or stem.endswith(self._ADJECTIVES)
        if may_be_adjective and (not self._noun(word) or stem + "em" in self.dictionary):
            stems = stem, re.sub("(?<=[bknu])e(?=[lr]$)", "", word)  # "kompatibel", "kompatible"
            declined = (form for one in stems for form in replace_endings(one, "e em en er es"))
            return {stem, *declined, *(before + form for form in forms)}
        return {before + form for form in forms}

    def stems(self, word: str) -> Iterable[str]:
        """Farbe gives Farbwert, and Hilfe gives Hilfslinie."""
        return [word[:-1], word[:-1] + "s"] if word.endswith("e") and len(word) > SHORTEST_PART else []

    def singular(self, word: str) -> str:
        before, head, lemma = self._head(word)
        return before + lemma if lemma and head != "daten" else word

    def knows(self, word: str) -> bool:
        get = self.dictionary.get
        return bool(get(word.capitalize()) or get(word) or ("ss" in word and self.knows(word.replace("ss", "ß"))))

    def _noun(self, word: str) -> str:
        dictionary = self.dictionary
        lemma = dictionary.get(word.capitalize()) or ("ss" in word and dictionary.get(word.replace("ss", "ß").title()))
        return lemma.casefold() if lemma and lemma[0].isupper() else ""

    def _head(self, word: str) -> tuple[str, str, str]:
        """Split off the longest noun that ends a word, and return its lemma too."""
        first = word.rfind("-") + 1
        for start in (first, *range(first + 2, len(word) - 2)):
            if lemma := self._noun(word[start:]):
                return word[:start], word[start:], lemma
        return "", word, ""


class Dutch(Compounding):
    gender_cues: ClassVar = {
        **dict.fromkeys(("het", "dit", "elk"), Gender.NEUT),
        **dict.fromkeys(("de", "deze", "elke"), Gender.COM),
    }

    def lemma(self, word: str) -> str:
        return super().lemma(word).replace("_", "") if "_" not in word else word

    def entry(self, word: str) -> str | None:
        lemma = self.dictionary.get(word)
        return word if lemma and "_" in lemma else lemma  # the mark of a separable verb: "in_stellen"

    def adjective_stem(self, word: str) -> str:
        lemma = self.lemma(word)
        return lemma if word.endswith("e") and len(lemma) <= len(word) else word.removesuffix("e")

    def likely_genders(self, noun: str) -> Mapping[int, float]:
        return {pack(Gender.NEUT if noun.endswith(("je", "ment", "um", "sel", "isme")) else Gender.COM): 0.5}

    def cite_adjective(self, word: str, base: str, features: int) -> str | None:
        is_bare = GENDER.of(features) == Gender.NEUT and NUMBER.of(features) != Number.PLUR
        is_superlative = word.endswith("ste") and not self.adjective_stem(word).endswith("st")
        if not is_bare or is_superlative:
            return word
        stem = self.adjective_stem(word)
        last = word.removesuffix("e")[-1:]
        if not stem.endswith("en") and stem[-1:] in (last, {"v": "f", "z": "s"}.get(last)):
            return stem
        # The dictionary takes a participle to its verb, a comparative to its positive and an ordinal to its number.
        return word if last == "d" and not stem.endswith("en") else word.removesuffix("e")

    def forms(self, word: str) -> Iterable[str]:
        shortened = re.sub(r"([aeou])\1(?=[^aeiou]$)", r"\1", word)
        stems = {word, word + word[-1], shortened, *replace_endings(shortened, "f>v s>z heid>hed")}
        others = replace_endings(word, "s e>en e>eën e>ën eren um>a us>i ex>ices ix>ices")
        forms = {stem + ending for stem in stems for ending in ("e", "en")} | others
        return {word} | {form for form in forms if form.endswith(("n", "s")) or self.lemma(form) == self.lemma(word)}

    def singular(self, word: str) -> str:
        lemma = self.lemma(word)
        return lemma if len(lemma) <= len(word) else word
