"""Writing out one occurrence of a term in dictionary form: the head uninflected, and its adjectives in agreement."""

import operator
import re
from unicodedata import normalize

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Ids, Offsets, offsets_of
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
    Features,
    Number,
    Possessor,
    pack,
)
from lexiloom.lang.language import Language
from lexiloom.lang.roles import FUNCTION_ROLES, Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.flags import FITS, JOINED, TRANSLATION_FITS
from lexiloom.terms.lexicon import Lexicon, find_heads, mark_plurals
from lexiloom.terms.spans import Side
from lexiloom.terms.tables import enumerate_runs, runs_of

MODEL = np.dtype(
    [
        ("segment", "i4"),
        ("start", "i8"),
        ("length", "i4"),
        ("flags", "u1"),
        ("is_name", "?"),
        ("is_plural", "?"),
        ("is_fixed", "?"),
    ]
)
"""An occurrence to spell a term from. `start` is the index of a token. A name keeps its capitals, and what
`is_fixed` its endings."""
_MASKS = {"": 0} | {field.values.__name__: field.mask for field in FIELDS}
_SINGULAR, _PLURAL, _INDEFINITE = pack(Number.SING), pack(Number.PLUR), pack(Definite.IND)
_OWN_WORD = 3  # how many times commoner than its base a word must be to count as a word of its own
_ACRONYM = 4  # letters
_ADJECTIVES = (Role.ADJECTIVE, Role.PARTICIPLE)


def spell(side: Side, models: Array) -> tuple[list[str], Bools]:
    """Return the dictionary form of each `MODEL`, and whether the model had to be changed to make it."""
    text, lengths = side.text, models["length"]
    term, step = enumerate_runs(lengths)
    tokens, offsets = models["start"][term] + step, offsets_of(lengths)
    ids = text.ids[tokens]
    roles = _roles_in_terms(
        side.lexicon,
        ids,
        text.tags[tokens],
        text.features[tokens],
        ((models["flags"] & FITS > 0) & (lengths == 1))[term],
        offsets,
    )
    have_space = (step > 0) & (text.starts[tokens] > text.ends[tokens - 1])
    speller = _Speller(side, tokens, roles, have_space, (models["is_name"] & (lengths > 1))[term])
    heads = find_heads(roles, offsets, side.lexicon.grammar)
    features = text.features[tokens[heads]]
    are_plural = models["is_plural"] & mark_plurals(side.lexicon.is_inflected[ids[heads]], features, speller.language)
    wanted = np.where(are_plural, _PLURAL, _SINGULAR)
    keeps = keeps_features(roles, text.features[tokens], offsets, heads, speller.language)
    wanted |= keeps * (pack(Possessor.THIRD) if speller.language.head_is_last else features & DEFINITE.mask)
    heads[(models["flags"] & TRANSLATION_FITS == 0) & np.isin(roles[offsets[:-1]], (Role.VERB, Role.PREPOSITION))] = -1
    heads[models["is_fixed"]] = -1
    stand_alone, written = models["flags"] & (FITS | JOINED) == FITS, speller.words.copy()
    forms = list(map(speller, *(column.tolist() for column in (offsets[:-1], offsets[1:], heads, wanted, stand_alone))))
    are_changed = runs_of(lengths).sums(np.array(list(map(operator.ne, written, speller.words)), np.bool_)) > 0
    may_fuse = (roles != Role.NOUN) & (lengths[term] > 1) & speller.language.has_morphemes
    may_fuse |= (step > 0) & ~have_space & bool(speller.language.article_prefix)
    for i in np.unique(term[may_fuse]).tolist():  # morphemes that share a syllable cannot be put together again
        first, last = tokens[offsets[i]], tokens[offsets[i + 1] - 1]
        forms[i] = text.segments[models["segment"][i]][text.starts[first] : text.ends[last]]
    return forms, are_changed


def keeps_features(roles: Bytes, features: Features, offsets: Offsets, heads: Offsets, language: Language) -> Bools:
    """Mark the heads that another noun of their phrase modifies, in a language where that shows: "dosya adı"."""
    if not language.head_keeps:
        return np.zeros(len(heads), np.bool_)
    if language.head_is_last:
        nouns = offsets_of(roles == Role.NOUN)
        keeps: Bools = nouns[heads] > nouns[offsets[:-1]]
    else:
        after = np.minimum(heads + 1, offsets[1:] - 1)
        keeps = (after > heads) & (roles[after] == Role.NOUN) & np.isin(CASE.of(features[after]), (Case.NONE, Case.GEN))
        keeps &= DEFINITE.of(features[heads]) > Definite.IND
    return keeps & (heads >= 0)


def _roles_in_terms(
    lexicon: Lexicon, ids: Ids, tags: Bytes, features: Features, are_lone_nouns: Bools, offsets: Offsets
) -> Bytes:
    """Correct the roles of words by what their place in a term says."""
    roles, morphology = lexicon.roles_of(ids, tags), lexicon.morphology
    if morphology.adjectives_take_number:  # "empreinte" is more often an adjective
        roles[are_lone_nouns & (roles == Role.ADJECTIVE)] = Role.NOUN
    if morphology.capitalises_nouns:  # "Vertikaler Text" looks like two nouns
        precedes_noun = np.roll(roles == Role.NOUN, -1)
        precedes_noun[offsets[1:] - 1] = False
        may_be_adjective = 4 * lexicon.role_counts[ids, Role.ADJECTIVE] > lexicon.role_counts[ids, Role.NOUN]
        roles[precedes_noun & may_be_adjective & (roles == Role.NOUN)] = Role.ADJECTIVE
    elif lexicon.grammar.head_is_last and lexicon.grammar.adjectives_agree:  # only an adjective repeats a noun's case
        cases = CASE.of(features)
        repeats = (cases > Case.GEN) & (cases == np.roll(cases, -1)) & np.roll(roles == Role.NOUN, -1)
        repeats[offsets[1:] - 1] = False
        roles[repeats & (roles == Role.NOUN)] = Role.ADJECTIVE
    return roles


class _Speller:
    """Holds the tokens of many terms as lists, which Python reads quicker than arrays."""

    def __init__(self, side: Side, tokens: Offsets, roles: Array, have_space: Bools, are_names: Bools) -> None:
        lexicon, ids = side.lexicon, side.text.ids[tokens]
        self.lexicon, self.morphology, self.language = lexicon, lexicon.morphology, lexicon.grammar
        self.ids, self.roles, self.have_space = ids.tolist(), roles.tobytes(), have_space.tolist()
        self._has_adjectives_after = bool(re.fullmatch(self.language.pattern, "NA"))
        self.features: list[int] = side.text.features[tokens].tolist()
        self._trusts_tags = bool(self.language.inflection and self.language.tagger)
        self.tags = side.text.tags[tokens].tobytes()
        self.inherent: list[int] = lexicon.inherent[ids].tolist()
        written, usual = side.text.words, lexicon.spellings
        self.words: list[str] = [
            (written if name else usual)[i] for i, name in zip(self.ids, are_names.tolist(), strict=True)
        ]
        if self.language.capitalises_nouns:  # a verb that is used as a noun is usually in lower case
            for t in np.flatnonzero((roles == Role.NOUN) & lexicon.is_capitalised[ids]).tolist():
                if self.words[t].islower():
                    as_written = written[self.ids[t]]
                    self.words[t] = (
                        as_written if len(as_written) <= _ACRONYM else self.language.capitalise(self.words[t])
                    )
        self.are_inflected = [
            is_inflected and not word.isupper()  # an acronym only looks like some word's plural
            for is_inflected, word in zip(lexicon.is_inflected[ids].tolist(), self.words, strict=True)
        ]

    def __call__(self, first: int, stop: int, head: int, wanted: int, is_noun: bool) -> str:
        """`wanted` has the features that the head is to have. `is_noun`: the term, or what it translates, is one."""
        words = self.words
        if stop - first == 1 and self.roles[first] != Role.NOUN:
            words[first] = self._other_than_noun(first, is_noun)
            return words[first]
        if stop - first == 1 and not self.are_inflected[first]:
            return words[first]
        if head >= 0:
            forms = self._forms(first, stop, head, wanted)
            if all(forms.values()):  # otherwise the phrase stays as the text has it
                for t, form in forms.items():
                    words[t] = self._in_case_of(words[t], self._article_of(t) + (form or ""))
        return "".join([" " + words[t] if self.have_space[t] else words[t] for t in range(first, stop)])

    def _article_of(self, t: int) -> str:
        """Return the article that a word keeps when it is inflected, if any."""
        article = self.language.article_prefix if self.language.keeps_article else ""
        return article if self.words[t].startswith(article) and not self._base(t).startswith(article) else ""

    def _other_than_noun(self, t: int, is_noun: bool) -> str:
        word, role = self.words[t], self.roles[t]
        if is_noun and role in _ADJECTIVES and self.language.inflection and self.features[t]:  # "krzywa" is a curve
            features = self.features[t] & (GENDER.mask | NUMBER.mask)
            form = self.morphology.cite_adjective(self.language.lower(word), self._base(t), features)
            return self._in_case_of(word, form) if form else word
        lemma: str = self.lexicon.lemmas[self.ids[t]]
        if role == Role.VERB:
            return (
                word
                if is_noun and self.lexicon.role_counts[self.ids[t], Role.NOUN] and self.language.inflection
                else lemma
            )
        is_adjective = (
            self.lexicon.role_counts[self.ids[t], Role.ADJECTIVE] > self.lexicon.role_counts[self.ids[t], Role.VERB]
        )
        return self._in_case_of(word, lemma) if role == Role.ADJECTIVE and is_adjective and not word.isupper() else word

    def _forms(self, first: int, stop: int, head: int, wanted: int) -> dict[int, str | None]:
        """Return the new forms of the head and of what agrees with it. None marks one that is in doubt."""
        morphology, lower, features = self.morphology, self.language.lower, self.features
        noun, inherent, forms = lower(self.words[head]), self.inherent[head], dict[int, str | None]()
        if self.are_inflected[head]:
            base = self._base(head)
            if self._is_name(head) and base not in morphology.nouns and not morphology.recognises(base):
                return {}
            if NUMBER.of(inherent) and base not in morphology.nouns:
                wanted = wanted & ~NUMBER.mask | _PLURAL
            # Two nouns can share a form: "kurve" is a curve, and the plural of a basket.
            is_own_word = self._is_cited(head, wanted) and morphology.nouns.get(
                noun, 0
            ) > _OWN_WORD * morphology.nouns.get(base, 0.5)
            forms[head] = (
                noun if is_own_word else self._noun(noun, base, features[head], wanted | inherent & GENDER.mask)
            )
        if forms.get(head) == noun:
            del forms[head]
        is_unchanged = head not in forms
        if is_unchanged and not self.language.has_cases and not morphology.gender_cues:
            return {}
        if not is_unchanged and self._governs_from_before(first, head):
            return {}
        for t in () if is_unchanged else self._conjuncts(head, stop):
            forms[t] = morphology.cite_noun(lower(self.words[t]), self._base(t), wanted & NUMBER.mask)
        agreement = inherent if NUMBER.of(inherent) else inherent | wanted & NUMBER.mask
        for t in self._agreeing(first, stop, head):
            is_uncased_degree = (
                DEGREE.of(features[t]) and CASE.of(features[t]) <= Case.NOM and self.language.has_compounds
            )
            if (is_unchanged and self._is_cited(t, agreement & NUMBER.mask)) or (
                is_uncased_degree and not morphology.lists_forms
            ):
                continue
            kept = features[t] & _MASKS[self.language.adjective_keeps] if t < head else 0
            kept = kept or _INDEFINITE * (not self.language.adjective_keeps)
            forms[t] = morphology.cite_adjective(lower(self.words[t]), self._base(t), agreement | kept)
        return forms

    def _governs_from_before(self, first: int, head: int) -> bool:
        """Tell whether the noun before a last one is the true head, as it is no genitive: "pitoisuus plasmassa"."""
        if head == first or self.roles[head - 1] != Role.NOUN or self.language.head_keeps or self._is_name(head - 1):
            return False
        case, own = CASE.of(self.features[head - 1]), CASE.of(self.features[head])
        return bool(self.language.inflection) and case not in (Case.NONE, Case.GEN) and own > Case.ACC

    def _conjuncts(self, head: int, stop: int) -> list[int]:
        """Return the noun that "and" joins to the head, if it is inflected."""
        t = head + 2
        is_joined = t < stop and self.tags[head + 1] == Tag.CCONJ and self.roles[t] == Role.NOUN
        return [t] if is_joined and self.are_inflected[t] else []

    def _is_name(self, t: int) -> bool:
        return not self.language.capitalises_nouns and not self.words[t].islower() and self.words[t][0].isupper()

    def _base(self, t: int) -> str:
        """The lexicon has a word's base for its usual part of speech, which need not be the one here."""
        is_noun = self.roles[t] == Role.NOUN
        if (
            self.lexicon.base_roles[self.ids[t]] == (Role.NOUN if is_noun else Role.ADJECTIVE)
            or self.morphology.lists_forms
        ):
            base: str = self.lexicon.bases[self.ids[t]]
            return base
        return self.morphology.base(self.language.lower(self.words[t]), is_noun)

    def _noun(self, word: str, base: str, features: int, wanted: int) -> str | None:
        is_nominative = CASE.of(features) <= Case.NOM or not self.language.has_cases
        kept = _MASKS[self.language.head_keeps]
        is_plain = (DEFINITE.of(features) <= Definite.IND or self.language.keeps_article) and not features & kept
        if NUMBER.of(wanted) == Number.PLUR and is_nominative and is_plain and self._trusts_tags:
            return word
        form = self.morphology.cite_noun(word, base, wanted)
        is_possessed = POSSESSOR.of(features) or (form and normalize("NFD", word).startswith(normalize("NFD", form)))
        if POSSESSOR.of(wanted) and not is_possessed:  # not every compound has one
            return self.morphology.cite_noun(word, base, wanted & ~POSSESSOR.mask)
        return form

    def _is_cited(self, t: int, number: int) -> bool:
        """Tell whether the tagger takes a word for an indefinite nominative. Rules know better than it does."""
        features = self.features[t]
        is_indefinite = DEFINITE.of(features) <= Definite.IND or bool(self.language.adjective_keeps and self.roles[t])
        is_plain = CASE.of(features) <= Case.NOM and is_indefinite and not POSSESSOR.of(features)
        return is_plain and features & NUMBER.mask == number and self._trusts_tags

    def _agreeing(self, first: int, stop: int, head: int) -> list[int]:
        """Return the words that agree with the head: those adjectives that belong to no other noun."""
        roles = self.roles
        end = next((t for t in range(head, stop) if roles[t] >= FUNCTION_ROLES), stop)
        if self.morphology.adjectives_take_number:  # nouns do too: "mots clés"
            return [t for t in range(first, end) if t != head and self.are_inflected[t] and self.words[t].islower()]
        start = next((t + 1 for t in range(head, first - 1, -1) if roles[t] == Role.LINKER), first)
        end = next((t for t in range(head + 1, end) if roles[t] == Role.NOUN), end - 1) + 1
        agreeing, end = [], end if self._has_adjectives_after else head + 1
        for t in range(start, end):
            if roles[t] in _ADJECTIVES and not self.words[t].isupper():
                noun = roles.find(Role.NOUN, t, end)
                if t > head and not self._match(t, head):
                    break
                if noun in (head, -1) or self._belongs_to_head(t, head, noun):
                    agreeing.append(t)
        return agreeing

    def _match(self, adjective: int, noun: int) -> bool:
        """Tell whether two words' features differ in one way at most, as they do when the tagger slips."""
        pairs = (
            (field.of(self.features[adjective]), field.of(self.features[noun])) for field in (CASE, NUMBER, GENDER)
        )
        return sum(0 != own != other != 0 for own, other in pairs) <= 1

    def _belongs_to_head(self, adjective: int, head: int, next_noun: int) -> bool:
        """Only a genitive takes an adjective away from the head: "nazwa bieżącego pliku", "kod źródłowy pliku"."""
        features = self.features
        if CASE.of(features[next_noun]) != Case.GEN and (adjective < head or not CASE.of(features[next_noun])):
            return True
        by_head, by_other = (
            sum(field.of(features[adjective]) == field.of(features[noun]) for field in (CASE, CASE, NUMBER, GENDER))
            for noun in (head, next_noun)
        )
        return by_head > by_other

    def _in_case_of(self, word: str, lower_case_form: str) -> str:
        """Give another form of a word the word's capitals."""
        if word.islower():
            return lower_case_form
        capitalise = self.language.capitalise
        if word[1:].islower():
            return capitalise(lower_case_form)
        pairs = zip(word.ljust(len(lower_case_form)), lower_case_form, strict=False)
        return "".join(
            model if model.lower() == letter else capitalise(letter) if model.isupper() else letter
            for model, letter in pairs
        )
