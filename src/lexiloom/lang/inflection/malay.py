"""Indonesian and Malay. Their affixes make new words, which the dictionary leads back to a root: "ukuran" to "ukur"."""

from collections.abc import Iterable

from lexiloom.lang.inflection.morphology import ByRule

_POSSESSIVE = "nya"


class Malay(ByRule):
    def lemma(self, word: str) -> str:
        return word

    def base(self, word: str, is_noun: bool) -> str:
        """Undo the doubling of a plural, and the possessive."""
        if not is_noun:
            return word
        bare = word.removesuffix(_POSSESSIVE).removesuffix("-")
        first, _, second = bare.partition("-")
        bare = first if first == second else bare
        return bare if bare in self.nouns or (not self.nouns and self.knows(bare)) else word

    def cite_adjective(self, word: str, base: str, features: int) -> str | None:
        return word

    def forms(self, word: str) -> Iterable[str]:
        return [form + ending for form in (word, f"{word}-{word}") for ending in ("", _POSSESSIVE, "-" + _POSSESSIVE)]
