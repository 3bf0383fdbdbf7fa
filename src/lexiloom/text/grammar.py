"""The shape of terms in each language, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from lexiloom.text.languages import base_language
from lexiloom.text.tags import Tag


class Role(IntEnum):
    """What a token can be in a term. A pattern spells each role with its letter in `ROLE_LETTERS`."""

    NOUN = 0
    ADJECTIVE = 1
    PARTICIPLE = 2
    VERB = 3
    ADVERB = 4
    NUMBER = 5
    LINKER = 6
    """A preposition or particle that joins the nouns of a term: "of", "de", "의"."""
    PREPOSITION = 7
    ARTICLE = 8
    ENDING = 9
    OTHER = 10
    BARRIER = 11
    """Punctuation and code, which no term crosses."""


ROLE_LETTERS = "NAVBRMLPDEO#"
FUNCTION_ROLES = Role.LINKER
"""Roles from this one on carry no meaning of their own."""

ROLE_OF_TAG = dict.fromkeys(Tag, Role.OTHER) | {
    Tag.NOUN: Role.NOUN,
    Tag.PROPN: Role.NOUN,
    Tag.X: Role.NOUN,
    Tag.WORD: Role.NOUN,
    Tag.ADJ: Role.ADJECTIVE,
    Tag.PARTICIPLE: Role.PARTICIPLE,
    Tag.VERB: Role.VERB,
    Tag.ADV: Role.ADVERB,
    Tag.NUM: Role.NUMBER,
    Tag.ADP: Role.PREPOSITION,
    Tag.PART: Role.ENDING,
    Tag.PUNCT: Role.BARRIER,
    Tag.SYM: Role.BARRIER,
    Tag.CODE: Role.BARRIER,
}


@dataclass(frozen=True)
class Grammar:
    pattern: str = "[NA]{0,2}N[NA]{0,2}(L[NA]{0,2}NA?)?"
    """A regular expression over `ROLE_LETTERS` for a noun phrase that may be a term."""
    head_is_last: bool = False
    """Whether a run of nouns is named for its last one, as in "file name"."""
    linkers: Mapping[str, str] = field(default_factory=dict)
    """Each linker, and the plain preposition that it stands for."""
    articles: frozenset[str] = frozenset()
    """Words that make no difference inside a term: "nom de la table" is "nom de table"."""
    negators: frozenset[str] = frozenset()
    """Adverbs that act as part of an adjective: "non valide"."""


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _linkers(*groups: str) -> dict[str, str]:
    return {word: group.split()[0] for group in groups for word in group.split()}


_ROMANCE = "A?N[NAV]{0,3}(LD?A?N[NAV]{0,2}){0,2}"
_GRAMMARS = {
    "en": Grammar("[NAV]{0,3}N(L[NAV]{0,2}N)?", True, _linkers("of")),
    "de": Grammar(
        "[AV]{0,3}NN?(LD?[AV]?N)?",
        linkers=_linkers("der des eines einer", "von vom", "für", "zu zur zum"),
        articles=_words("die das dem den ein eine einem einen"),
        negators=_words("nicht"),
    ),
    "nl": Grammar(
        "[AV]{0,3}NN?(LD?[AV]?N)?", True, _linkers("van", "voor", "tot"), _words("de het een"), _words("niet")
    ),
    "fr": Grammar(
        _ROMANCE,
        linkers=_linkers("de d' du des", "à au aux", "en", "par"),
        articles=_words("le la les l' un une"),
        negators=_words("non"),
    ),
    "es": Grammar(
        _ROMANCE,
        linkers=_linkers("de del", "por"),
        articles=_words("el la los las un una"),
        negators=_words("no"),
    ),
    "pt": Grammar(
        _ROMANCE,
        linkers=_linkers("de do da dos das", "por"),
        articles=_words("o os as um uma"),
        negators=_words("não"),
    ),
    "it": Grammar(
        _ROMANCE,
        linkers=_linkers("di d' del dello della dell' dei degli delle", "a", "da"),
        articles=_words("il lo la l' i gli le un uno una un'"),
        negators=_words("non"),
    ),
    "ru": Grammar("[AV]{0,3}N([AV]?N){0,2}"),
    "ko": Grammar("([AB]E)?[NA]{0,4}N(LN{1,3})?", True, _linkers("의")),
    "ja": Grammar("(AE?)?N{1,5}(LN{1,3})?", True, _linkers("の")),
    "zh": Grammar("[NAB]{0,3}N|N{1,2}B", True, _linkers("的")),
}


def grammar_of(language: str) -> Grammar:
    return _GRAMMARS.get(base_language(language), Grammar())
