"""What every language's morphology answers, and the answers where only a dictionary is known."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar

from lexiloom.lang.features import NUMBER, Gender, Number
from lexiloom.lang.inflection.dictionary import load_dictionary
from lexiloom.lang.language import Language

SHORTEST_PART = 4
"""Letters in the shortest head that is looked for in a compound."""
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

    adjectives_take_number = False
    """Whether a phrase's singular is the `base` of its noun and of each word after it."""
    has_genders = False
    """Whether `cite_adjective` needs to be told the gender."""
    gender_cues: ClassVar[Mapping[str, Gender]] = {}
    """Articles that leave no doubt of the gender of their noun."""
    ending_cues: ClassVar[Mapping[tuple[str, str], Gender]] = {}
    """The same for an article, or "" for any word, with the ending of an adjective between it and a singular."""
    is_invariable = False
    lists_forms = False
    """Whether rules make a word's `forms`, so that no other ending need be allowed after its stem."""
    needs_lemmas = True
    """Whether `forms` leaves some forms of nouns to the dictionary."""

    def __init__(self, language: Language, nouns: Mapping[str, int], adjectives: Mapping[str, int]) -> None:
        """`nouns` and `adjectives` count how often a corpus has each word as one."""
        self.language, self.nouns, self.adjectives = language, nouns, adjectives
        self.tagged: Mapping[str, tuple[float, int]] = {}
        """For each of the nouns: from -1 to 1, how surely a tagger takes it for a dictionary form; and its gender."""
        self.capitalises_nouns, self._plural_only = language.capitalises_nouns, re.compile(language.plural_only)

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        return load_dictionary(self.language.simplemma_code or self.language.code)

    def lemma(self, word: str) -> str:
        """Return a word's lemma, whatever its part of speech."""
        get = self.dictionary.get
        return self.language.lower(get(word) or get(self.language.capitalise(word), word))

    def united(self, bases: Mapping[str, str]) -> Mapping[str, str]:
        """Mend the bases of a corpus's nouns, each of which was found alone, by comparing them."""
        return bases

    def respelt(self, words: list[str]) -> list[str]:
        """Restore the letters that a writer had to do without. These words may have capitals."""
        return words

    def base(self, word: str, is_noun: bool) -> str:
        """Return what the inflections of a noun or adjective have in common. For a noun it is the dictionary form."""
        return self.lemma(word)

    def may_be_base(self, noun: str) -> bool:
        """Tell whether a noun looks like a dictionary form. If not, `base` left it alone out of doubt."""
        return True

    def recognises(self, word: str) -> bool:
        """Tell whether the dictionary has a word in lower case, or has the head of the compound that it is."""
        return word in self.dictionary

    def is_surely_noun(self, word: str) -> bool:
        """Tell whether a word's lemma shows it to be a noun."""
        return False

    def is_surely_adjective(self, word: str) -> bool:
        """Tell whether a word that mostly precedes a noun is an adjective, whatever its tags."""
        return False

    def adjective_lemma(self, word: str, base: str) -> str:
        """The dictionary takes many adjectives to a verb: "predeterminado" to "predeterminar"."""
        lemma = self.lemma(word)
        return lemma if not lemma.endswith(("r", "re")) and word.startswith(lemma[:-2]) else word

    def cite_noun(self, word: str, base: str, features: int) -> str | None:
        """Put a noun in the nominative with some features, or return None where the form is in doubt."""
        if NUMBER.of(features) == Number.PLUR:
            return word
        return base if base in self.nouns else None  # the dictionary's lemma may be a verb

    def cite_adjective(self, word: str, base: str, features: int) -> str | None:
        """Do the same for an adjective, which agrees with a noun that has these features."""
        return word if word == base else None

    def likely_genders(self, noun: str) -> Mapping[int, float]:
        """Weigh the genders, as features, from the noun alone. A unit is worth about one sighting in the corpus."""
        return {}

    def hides_number(self, noun: str) -> bool:
        """Tell whether a noun's plural looks like its singular."""
        return False

    def may_be_singular(self, noun: str) -> bool:
        """Tell whether an inflected noun may be a singular."""
        return self.language.has_cases

    def is_plural_only(self, noun: str) -> bool:
        return bool(self._plural_only.fullmatch(noun))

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
        if self.language.code not in _INFINITIVES:
            return False
        ending, others = _INFINITIVES[self.language.code]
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

    def cite_noun(self, word: str, base: str, features: int) -> str | None:
        return word

    def lemma(self, word: str) -> str:
        return word


class ByRule(Morphology):
    """Rules make the forms, and the dictionary strikes out other words: Drucker is no plural of Druck."""

    lists_forms, needs_lemmas = True, False

    def stems(self, word: str) -> Iterable[str]:
        return ()

    def cite_noun(self, word: str, base: str, features: int) -> str | None:
        return word if NUMBER.of(features) == Number.PLUR else base
