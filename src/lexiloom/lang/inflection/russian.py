"""Russian."""

import re
from collections.abc import Iterable

from lexiloom.lang.inflection.morphology import ByRule, replace_endings


class Russian(ByRule):
    needs_lemmas = True
    _NOUN = "> а я у ю е и ы о ь й ом ем ой ей ью ам ям ами ями ах ях ов ев"
    _ADJECTIVE = "ый ий ой ая яя ое ее ые ие ого его ому ему ым им ом ем ей ую юю ых их ыми ими"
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

    def forms(self, word: str) -> Iterable[str]:
        stem = re.sub("(?<=..)([ыио]й|ая|яя|[оы]е|(?<=[гкхжчшщ])[ие]е|[ыи]х|[ое]го)$", "", word)
        if stem != word:
            return {word} | replace_endings(stem, self._ADJECTIVE)
        stem = re.sub("[аяеоиыьй]$", "", word)
        stems = {stem, re.sub("(?<=..)[ое](?=[кц]$)", "", stem)}  # список, списка
        forms = set[str]().union(*(replace_endings(stem, self._NOUN) for stem in stems))
        return {word} | {form for form in forms if form == self.lemma(word) or not self._is_lemma(form)}

    def _is_lemma(self, word: str) -> bool:
        return self.dictionary.get(word) == word
