"""The dictionary form of a noun phrase: the head and what agrees with it are inflected, and the rest is left."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from lexiloom.lang.features import (
    CASE,
    DEFINITE,
    DEGREE,
    FIELDS,
    GENDER,
    NUMBER,
    POSSESSOR,
    Case,
    Definite,
    Gender,
    Number,
    pack,
)
from lexiloom.lang.inflection.morphology import Morphology
from lexiloom.lang.roles import FUNCTION_ROLES, Role

ADJECTIVES = (Role.ADJECTIVE, Role.PARTICIPLE)
_MASKS = {"": 0} | {field.values.__name__: field.mask for field in FIELDS}
_PLURAL, _INDEFINITE, _DEFINITE = pack(Number.PLUR), pack(Definite.IND), pack(Definite.DEF)
_GOVERN = (Role.VERB, Role.ADVERB, Role.NUMBER)  # one of these before a noun may be what gives it its case
_OWN_WORD = 3  # how many times commoner than its base a word must be to count as a word of its own


class Word(NamedTuple):
    """One word of a phrase, as a text has it."""

    text: str
    """In lower case."""
    base: str
    role: int
    features: int = 0
    inherent: int = 0
    """A noun's gender, and the plural if it has no singular."""
    is_inflected: bool = False
    is_name: bool = False
    is_conjunction: bool = False


class Phrases:
    """Inflects the phrases of one language."""

    def __init__(self, morphology: Morphology) -> None:
        self.morphology, self.language = morphology, (language := morphology.language)
        self._trusts_tags = bool(language.inflection and language.tagger)  # rules know better, and links less
        self._has_adjectives_after = bool(re.fullmatch(language.pattern, "NA"))
        self.only_follow_heads = not language.has_cases and not morphology.gender_cues
        """Whether a phrase whose head stays is right as it is."""

    def cite(self, words: Sequence[Word], head: int, wanted: int) -> dict[int, str]:
        """Return the new form of each word that needs one, given the features wanted of the head.

        Where any is in doubt there are none, so that the phrase stays as the text has it.
        """
        noun = words[head]
        if NUMBER.of(noun.inherent) and noun.base not in self.morphology.nouns:
            wanted = wanted & ~NUMBER.mask | _PLURAL
        form = self._noun(noun, wanted) if noun.is_inflected else noun.text
        stays = form == noun.text
        if not form or (self.only_follow_heads if stays else self._is_governed(words, head)):
            return {}
        if stays and noun.is_name and not self.language.has_cases:  # a name is cited as a sentence has it
            return {}
        if stays and not noun.is_inflected and not noun.is_name and not self.morphology.may_be_base(form):
            return {}
        forms: dict[int, str | None] = {} if stays else {head: form}
        if not stays and head + 2 < len(words) and words[head + 1].is_conjunction and words[head + 2].is_inflected:
            forms[head + 2] = self._noun(words[head + 2], wanted & NUMBER.mask)
        agreement = noun.inherent if NUMBER.of(noun.inherent) else noun.inherent | wanted & NUMBER.mask
        for i in self._agreeing(words, head):
            if not (stays and self._is_cited(words[i], agreement & NUMBER.mask)):
                forms[i] = self._adjective(words[i], agreement, stands_before=i < head)
                if forms[i] == words[i].base and stays and GENDER.of(agreement) in (Gender.FEM, Gender.NEUT):
                    forms[i] = words[i].text if self._is_direct(words[i]) else forms[i]
        sure = {i: self._article(words[i]) + form for i, form in forms.items() if form}
        return sure if len(sure) == len(forms) else {}

    def _noun(self, word: Word, wanted: int) -> str | None:
        morphology, language, features = self.morphology, self.language, word.features
        if word.is_name and word.base not in morphology.nouns and not morphology.recognises(word.base):
            return None
        # Two nouns can share a form: the Danish "kurve" is a curve, and the plural of a basket.
        is_own_word = morphology.nouns.get(word.text, 0) > _OWN_WORD * morphology.nouns.get(word.base, 0.5)
        if (is_own_word or wanted == _PLURAL) and self._is_cited(word, wanted):
            return word.text
        if language.keeps_article and self._is_cited(word, wanted & NUMBER.mask):  # it has no case to lose
            return word.text
        if self._trusts_tags and POSSESSOR.of(wanted) and features == wanted | pack(Case.NOM):
            return word.text
        wanted |= word.inherent & GENDER.mask
        form = morphology.cite_noun(word.text, word.base, wanted)
        if POSSESSOR.of(wanted) and not POSSESSOR.of(features):  # not every compound has a possessive ending
            has_one = form and normalize("NFD", word.text).startswith(normalize("NFD", form))
            return form if has_one else morphology.cite_noun(word.text, word.base, wanted & ~POSSESSOR.mask)
        return word.text if form is None and not language.has_cases else form

    def _adjective(self, word: Word, agreement: int, stands_before: bool) -> str | None:
        features, language = word.features, self.language
        if DEGREE.of(features) and CASE.of(features) <= Case.NOM and language.has_compounds and self._trusts_tags:
            return word.text  # the Scandinavian "största" goes with any noun
        kept = _INDEFINITE
        if language.adjective_keeps:  # where the case hides it, the adjective of a term is definite: "privzeti program"
            kept = (features & _MASKS[language.adjective_keeps] or _DEFINITE) * stands_before
        return self.morphology.cite_adjective(word.text, word.base, agreement | kept | features & DEGREE.mask)

    def _article(self, word: Word) -> str:
        """Return the article that a word keeps when it is inflected, if any."""
        article = self.language.article_prefix if self.language.keeps_article else ""
        return article if word.text.startswith(article) and not word.base.startswith(article) else ""

    def _is_cited(self, word: Word, number: int) -> bool:
        """Tell whether the tagger takes a word for a nominative as a dictionary has it."""
        features, language = word.features, self.language
        may_be_definite = language.keeps_article or (bool(language.adjective_keeps) and word.role != Role.NOUN)
        return (
            self._trusts_tags
            and features & (NUMBER.mask | POSSESSOR.mask) == number
            and (CASE.of(features) <= Case.NOM or not language.has_cases)
            and (DEFINITE.of(features) <= Definite.IND or may_be_definite)
        )

    def _is_direct(self, word: Word) -> bool:
        """Tell whether the tagger takes a word for a singular subject or object."""
        is_singular = NUMBER.of(word.features) == Number.SING
        return self._trusts_tags and is_singular and CASE.of(word.features) in (Case.NOM, Case.ACC)

    def _is_governed(self, words: Sequence[Word], head: int) -> bool:
        """Tell whether the head owes its case to the word before it, which is then the true head."""
        if not head or not self._trusts_tags or not self.language.has_cases:
            return False
        before, case, own = words[head - 1], CASE.of(words[head - 1].features), CASE.of(words[head].features)
        if self.language.head_is_last:  # a modifier is a genitive, so "pitoisuus plasmassa" is named for its first
            is_modifier = self.language.head_keeps or before.is_name or case in (Case.NONE, Case.GEN)
            return before.role == Role.NOUN and not is_modifier and own > Case.ACC
        return (
            before.role in _GOVERN
            or (before.role == Role.OTHER and own == Case.GEN and case != own)
            or (case in (Case.NOM, Case.ACC) and own == Case.GEN)
        )

    def _is_noun_in_effect(self, genitive: Word, head: Word, follows_head: bool) -> bool:
        """A noun may have an adjective's ending: "munuaisten toiminta", "nazwa zmiennej"."""
        if self.language.head_is_last:
            return _count_clashes(genitive, head) > 0
        return follows_head and self.language.has_cases and CASE.of(head.features) != Case.GEN

    def _agreeing(self, words: Sequence[Word], head: int) -> Iterator[int]:
        """Yield the words that agree with the head: the adjectives that belong to no other noun."""
        roles = bytes(word.role for word in words)
        end = next((i for i in range(head, len(roles)) if roles[i] >= FUNCTION_ROLES), len(roles))
        if self.morphology.adjectives_take_number:  # nouns do too: "mots clés"
            yield from (i for i in range(end) if i != head and words[i].is_inflected and not words[i].is_name)
            return
        end = roles.find(Role.NOUN, head + 1, end) + 1 or end
        for i in range(roles.rfind(Role.LINKER, 0, head) + 1, end if self._has_adjectives_after else head):
            if roles[i] in ADJECTIVES:
                if i > head and _count_clashes(words[i], words[head]) > 1:  # one is a slip of the tagger
                    return
                if CASE.of(words[i].features) == Case.GEN and self._is_noun_in_effect(words[i], words[head], i > head):
                    continue
                noun = roles.find(Role.NOUN, i, end)
                if noun in (head, -1) or not _belongs_to(words[i], words[noun], words[head], i > head):
                    yield i


def _belongs_to(adjective: Word, noun: Word, head: Word, follows_head: bool) -> bool:
    """Tell whether the next noun takes an adjective from the head: "nazwa bieżącego pliku", "kod źródłowy pliku"."""
    case = CASE.of(noun.features)
    if case != Case.GEN and not (case and follows_head):
        return False
    own = CASE.of(adjective.features)
    by_noun, by_head = (_count_clashes(adjective, one) + (own != CASE.of(one.features)) for one in (noun, head))
    return by_noun <= by_head


def _count_clashes(adjective: Word, noun: Word) -> int:
    return sum(0 != field.of(adjective.features) != field.of(noun.features) != 0 for field in (CASE, NUMBER, GENDER))
