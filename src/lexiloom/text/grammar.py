"""The shape of terms in each language, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from lexiloom.lang.codes import base_language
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


_LONGEST_ENDING = 2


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
    """Adverbs that act as part of an adjective: "nicht lineare"."""
    pointers: tuple[str, ...] = ()
    """Stems of the words that pick out a thing without naming a kind: "following", "second", "plurality"."""
    gerund_endings: frozenset[str] = frozenset()
    """Morphemes that make a noun of the verb before them. They have the role of a participle."""
    has_morphemes: bool = False
    """Whether tokens are parts of words. Many are spelt alike, and a stem fuses with its ending: 알 is 알 and ᆯ."""

    has_postpositions: bool = False
    """Whether the words tagged as prepositions close a phrase, so that no term has one inside."""

    @property
    def translation_pattern(self) -> str:
        """A translation may need any preposition, where a term of the language's own needs a linker."""
        return self.pattern if self.has_postpositions else self.pattern.replace("L", "[LP]")

    def is_pointer(self, word: str) -> bool:
        return word.startswith(self.pointers) and any(
            word.startswith(stem) and len(word) <= len(stem) + _LONGEST_ENDING for stem in self.pointers
        )


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _linkers(*groups: str) -> dict[str, str]:
    return {word: group.split()[0] for group in groups for word in group.split()}


def _stems(stems: str) -> tuple[str, ...]:
    return tuple(stems.split())


_ROMANCE = "(R?A)?N(N|R?[AV]){0,3}(LD?A?N(N|R?[AV]){0,2}){0,2}"
_GERMANIC = "[AV]{0,3}NN?(LD?[AV]?N)?"
_GRAMMARS = {
    "en": Grammar(
        "[NAV]{0,3}N(L[NAV]{0,2}N)?",
        head_is_last=True,
        linkers=_linkers("of"),
        articles=_words("said"),
        pointers=_stems(
            "aforementioned above preceding previous following next last other same such respective "
            "corresponding further several various certain own first second third fourth fifth sixth "
            "relevant specific particular necessary appropriate possible different given plurality subsequent desired"
        ),
    ),
    "de": Grammar(
        _GERMANIC,
        linkers=_linkers("der des eines einer", "von vom", "für", "zu zur zum"),
        articles=_words("die das dem den ein eine einem einen"),
        negators=_words("nicht"),
        pointers=_stems(
            "besagt genannt obig vorhergehend vorangehend vorig vorherig folgend nächst letzt ander gleiche solch "
            "jeweilig entsprechend weiter mehrer verschieden bestimmt eigene erste zweite dritte vierte fünfte "
            "betreffend vorliegend notwendig erforderlich geeignet möglich vielzahl mehrzahl "
            "vorangegangen nachfolgend erwähnt gewünscht"
        ),
    ),
    "nl": Grammar(
        _GERMANIC,
        head_is_last=True,
        linkers=_linkers("van", "voor", "tot"),
        articles=_words("de het een"),
        negators=_words("niet"),
        pointers=_stems(
            "genoemd voorgaand vorig volgend laatst ander dergelijk betrokken verder verschillend bepaald eigen "
            "eerste tweede derde vierde onderhavig desbetreffend specifiek nodig passend mogelijk"
        ),
    ),
    "fr": Grammar(
        _ROMANCE,
        linkers=_linkers("de d' du des dudit desdits desdites", "à au aux", "en", "par"),
        articles=_words("le la les l' un une ledit ladite lesdits lesdites"),
        pointers=_stems(
            "susdit précédent suivant prochain dernier dernière autre même tel telle "
            "respectif respective correspondant divers certain premier première second deuxième troisième quatrième "
            "présent concerné relatif relative spécifique nécessaire approprié possible différent pluralité "
            "ultérieur souhaité"
        ),
    ),
    "es": Grammar(
        _ROMANCE,
        linkers=_linkers("de del", "por"),
        articles=_words("el la los las un una"),
        pointers=_stems(
            "dich anterior siguiente próxim últim otr mism respectiv correspondiente vari ciert primer segund tercer "
            "presente relativ específic necesari adecuad posible diferente pluralidad"
        ),
    ),
    "pt": Grammar(
        _ROMANCE,
        linkers=_linkers("de do da dos das", "por"),
        articles=_words("o os as um uma"),
        pointers=_stems(
            "referid anterior seguinte próxim últim outr mesm respetiv respectiv correspondente vári primeir segund "
            "terceir presente relativ específic necessári adequad possível diferente"
        ),
    ),
    "it": Grammar(
        _ROMANCE,
        linkers=_linkers("di d' del dello della dell' dei degli delle", "a", "da"),
        articles=_words("il lo la l' i gli le un uno una un'"),
        pointers=_stems(
            "dett suddett precedent seguent prossim ultim altr stess rispettiv corrispondent prim second terz "
            "present relativ specific necessari possibil"
        ),
    ),
    "ru": Grammar(
        "[AV]{0,3}N([AV]?N){0,2}",
        pointers=_stems("указанн упомянут данн предыдущ следующ последн друг так соответствующ перв втор трет"),
    ),
    "ko": Grammar(
        "(N?[AB]E)?(N|[AB]V){1,5}(LN{1,3})?",
        head_is_last=True,
        linkers=_linkers("의"),
        gerund_endings=_words("ᆷ 음"),
        has_morphemes=True,
        has_postpositions=True,
    ),
    "ja": Grammar("(AE?)?N{1,5}(LN{1,3})?", head_is_last=True, linkers=_linkers("の"), has_postpositions=True),
    "zh": Grammar("[NAB]{0,3}N|N{1,2}B", head_is_last=True, linkers=_linkers("的")),
}


def grammar_of(language: str) -> Grammar:
    return _GRAMMARS.get(base_language(language), Grammar())
