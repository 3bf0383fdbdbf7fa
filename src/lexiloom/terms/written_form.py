"""Writing out one occurrence of a term in dictionary form, with the capitals and the spaces that it should have."""

import operator
from enum import IntFlag
from itertools import pairwise

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Offsets, offsets_of
from lexiloom.core.ragged import enumerate_runs
from lexiloom.lang.features import (
    CASE,
    DEFINITE,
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
from lexiloom.lang.inflection.phrases import ADJECTIVES, Phrases, Word
from lexiloom.lang.language import Language
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.flags import FITS, JOINED, TRANSLATION_FITS
from lexiloom.terms.lexicon import BY_TAG, find_heads
from lexiloom.terms.spans import Side

MODEL = np.dtype(
    [
        ("segment", "i4"),
        ("start", "i8"),
        ("length", "i4"),
        ("flags", "u1"),
        ("is_name", "?"),
        ("is_plural", "?"),
        ("is_fixed", "?"),
        ("possession", "f4"),
    ]
)
"""An occurrence to spell a term from. `start` is the index of a token. A name keeps its capitals, and what
`is_fixed` its endings. `possession` is the weight of the term's occurrences for a possessive ending on its head."""
_OUTVOTED = 2
_ACRONYM = 4  # letters


class FormOutcome(IntFlag):
    """How a dictionary form came about."""

    CHANGED = 1
    """It differs from the occurrence that it was made from."""
    UNATTESTED = 2
    """A changed word is nowhere in the corpus."""
    UNLISTED = 4
    """Nor is it in the dictionary."""
    INFLECTED = 8
    """Its head was left inflected, and not for being wanted in the plural."""
    PLURAL = 16
    HEADLESS = 32
    CUT = 64
    """It is part of a compound."""


_UNATTESTED, _UNLISTED = int(FormOutcome.UNATTESTED), int(FormOutcome.UNATTESTED | FormOutcome.UNLISTED)


def spell(side: Side, models: Array) -> tuple[list[str], Bytes]:
    """Return the dictionary form of each `MODEL`, and its `FormOutcome`."""
    text, lexicon, language, lengths, flags = (
        side.text,
        side.lexicon,
        side.lexicon.grammar,
        models["length"],
        models["flags"],
    )
    term, step = enumerate_runs(lengths)
    tokens, offsets = models["start"][term] + step, offsets_of(lengths)
    roles = roles_in_terms(side, tokens, offsets, ((flags & FITS > 0) & (lengths == 1))[term])
    mistagged = _mistagged_nouns(side, tokens, roles, offsets, flags & FITS > 0)
    roles[mistagged] = Role.NOUN
    heads, features = find_heads(roles, offsets, language), text.features[tokens]
    are_plural = lexicon.are_plural(text.ids[tokens[heads]], features[heads])
    kept = pack(Possessor.THIRD) if language.head_is_last else features[heads] & DEFINITE.mask
    wanted = np.where(are_plural & models["is_plural"], pack(Number.PLUR), pack(Number.SING))
    is_compound = keeps_features(roles, features, offsets, heads, language)
    wanted |= (models["possession"] + np.where(is_compound, 1, -1.5) > 0) * kept
    is_clause = (flags & TRANSLATION_FITS == 0) & np.isin(roles[offsets[:-1]], (Role.VERB, Role.PREPOSITION))
    if language.has_postpositions:  # a noun that something follows has its case from that
        is_clause = heads < offsets[1:] - 1
    heads[is_clause | models["is_fixed"]] = -1

    speller = _Speller(side, tokens, roles, (models["is_name"] & (lengths > 1))[term])
    for t in heads[(models["possession"] > 0) & (heads >= 0)].tolist():  # the model may be the odd one out
        if not POSSESSOR.of(speller.features[t]):
            speller.are_inflected[t], speller.features[t] = True, pack(Possessor.THIRD, Case.GEN)
    for t in mistagged:
        speller.are_inflected[t] = True
    written, are_nouns = (
        speller.words.copy(),
        (flags & (FITS | JOINED) == FITS) | (flags & FITS > 0) & (roles[offsets[:-1]] == Role.VERB),
    )
    for columns in zip(
        *(column.tolist() for column in (offsets[:-1], offsets[1:], heads, wanted, are_nouns)), strict=True
    ):
        speller.inflect(*columns)
    of_words = speller.outcomes(written)
    is_left = (heads >= 0) & lexicon.is_inflected[text.ids[tokens[heads]]] & (of_words[heads] == 0)
    is_left &= wanted & ~NUMBER.mask == 0
    is_plural = NUMBER.of(wanted) == Number.PLUR
    of_heads = [FormOutcome.HEADLESS, FormOutcome.PLURAL, FormOutcome.INFLECTED]
    outcomes = np.select([heads < 0, is_plural, is_left], of_heads).astype(np.uint8)
    outcomes |= np.bitwise_or.reduceat(of_words, offsets[:-1])
    have_space = (step > 0) & (text.starts[tokens] > text.ends[tokens - 1])
    have_space[1:] &= (roles[:-1] != Role.HALF) | (roles[1:] != Role.NOUN)  # "ATC- code" is a slip
    spaced = [" " + word if space else word for word, space in zip(speller.words, have_space.tolist(), strict=True)]
    forms = ["".join(spaced[first:stop]) for first, stop in pairwise(offsets.tolist())]
    may_fuse = (roles != Role.NOUN) & (lengths[term] > 1) & language.has_morphemes
    may_fuse |= (step > 0) & ~have_space & bool(language.article_prefix)
    for i in np.unique(term[may_fuse]).tolist():  # tokens that share a syllable cannot be put together again
        first, last = tokens[offsets[i]], tokens[offsets[i + 1] - 1]
        forms[i], outcomes[i] = text.segments[models["segment"][i]][text.starts[first] : text.ends[last]], 0
    return forms, outcomes


def _mistagged_nouns(side: Side, tokens: Offsets, roles: Bytes, offsets: Offsets, translate_nouns: Bools) -> list[int]:
    """Find the words that are in the place of a noun's head and are forms of a noun: "maksan" is also "I pay"."""
    lexicon, language = side.lexicon, side.lexicon.grammar
    sizes, may_be_head = np.diff(offsets), (roles == Role.VERB) & (not language.has_postpositions)
    may_be_head[offsets[1:][(sizes == 1) | language.has_postpositions] - 1] = True
    may_be_head &= translate_nouns.repeat(sizes) & language.has_learnt_cases
    places = np.flatnonzero(may_be_head & (roles > Role.NOUN) & (roles <= Role.ADVERB))
    words = [language.lower(lexicon.spellings[i]) for i in side.text.ids[tokens[places]].tolist()]
    morphology, is_noun = lexicon.morphology, dict[str, bool]()
    for word in set(words):
        base = morphology.base(word, is_noun=True)
        is_noun[word] = base != word and morphology.nouns.get(base, 0) > morphology.adjectives.get(base, 0)
    return [t for t, word in zip(places.tolist(), words, strict=True) if is_noun[word]]


def keeps_features(roles: Bytes, features: Features, offsets: Offsets, heads: Offsets, language: Language) -> Bools:
    """Mark the heads that another noun of their phrase modifies, in a language where that shows: "dosya adı"."""
    if not language.head_keeps:
        return np.zeros(len(heads), np.bool_)
    if language.head_is_last:
        nouns = offsets_of(roles == Role.NOUN)
        keeps: Bools = nouns[heads] > nouns[offsets[:-1]]
    else:
        after = np.minimum(heads + 1, offsets[1:] - 1)
        cases = CASE.of(features[after])
        keeps = (after > heads) & (roles[after] == Role.NOUN)
        keeps &= (cases == Case.GEN) | ((cases == Case.NONE) & bool(language.article_prefix))
        keeps &= DEFINITE.of(features[heads]) > Definite.IND
    return keeps & (heads >= 0)


def roles_in_terms(side: Side, tokens: Offsets, offsets: Offsets, are_lone_nouns: Bools) -> Bytes:
    """Correct the roles of words by what their place in a term says."""
    lexicon, ids, morphology = side.lexicon, side.text.ids[tokens], side.lexicon.morphology
    roles = lexicon.roles_of(ids, side.text.tags[tokens])
    if lexicon.grammar.inflection:  # these taggers learnt from little text, so a word's other tokens outvote this one
        counts = lexicon.role_counts[ids]
        usual, is_open = counts.argmax(1), (roles <= Role.NUMBER) & (lexicon.roles[ids] == BY_TAG)
        is_outvoted = (
            is_open & (usual <= Role.ADJECTIVE) & (counts.max(1) >= _OUTVOTED * counts[np.arange(len(ids)), roles])
        )
        roles[is_outvoted] = usual[is_outvoted]
    features, goes_on = side.text.features[tokens], np.ones(len(tokens), np.bool_)
    goes_on[offsets[1:] - 1] = False
    if lexicon.grammar.has_learnt_cases and lexicon.grammar.adjectives_agree:  # so do determiners: "visą puslapį"
        is_determiner = (roles == Role.OTHER) & (side.text.tags[tokens] == Tag.DET) & (CASE.of(features) > 0)
        roles[is_determiner & goes_on & (np.roll(roles, -1) <= Role.PARTICIPLE)] = Role.ADJECTIVE
    if lexicon.grammar.article_prefix and lexicon.grammar.head_keeps:  # the construct state needs a noun
        is_bound = goes_on & (roles == Role.NOUN) & (DEFINITE.of(features) == Definite.CONS) & lexicon.is_inflected[ids]
        roles[np.roll(is_bound, 1) & (roles == Role.ADJECTIVE)] = Role.NOUN
    if morphology.adjectives_take_number:  # "empreinte" is more often an adjective
        roles[are_lone_nouns & (roles == Role.ADJECTIVE)] = Role.NOUN
    if morphology.capitalises_nouns:  # "Vertikaler Text" looks like two nouns
        precedes_noun = np.roll(roles == Role.NOUN, -1) & goes_on
        may_be_adjective = 4 * lexicon.role_counts[ids, Role.ADJECTIVE] > lexicon.role_counts[ids, Role.NOUN]
        roles[precedes_noun & may_be_adjective & (roles == Role.NOUN)] = Role.ADJECTIVE
    elif lexicon.grammar.head_is_last and lexicon.grammar.adjectives_agree:  # only an adjective repeats a noun's case
        cases = CASE.of(features)
        repeats = (cases > Case.GEN) & (cases == np.roll(cases, -1)) & np.roll(roles == Role.NOUN, -1)
        roles[repeats & goes_on & (roles == Role.NOUN)] = Role.ADJECTIVE
    return roles


class _Speller:
    """Holds the tokens of many terms as lists, which Python reads quicker than arrays, and changes their `words`."""

    def __init__(self, side: Side, tokens: Offsets, roles: Bytes, are_names: Bools) -> None:
        lexicon, ids, language = side.lexicon, side.text.ids[tokens], side.lexicon.grammar
        self.lexicon, self.language, self.phrases = lexicon, language, Phrases(lexicon.morphology)
        self.ids: list[int] = ids.tolist()
        self.roles, self.tags = roles.tobytes(), side.text.tags[tokens].tobytes()
        self.features: list[int] = side.text.features[tokens].tolist()
        self.inherent: list[int] = lexicon.inherent[ids].tolist()
        written, usual = side.text.words, lexicon.spellings
        self.words: list[str] = [
            (written if name else usual)[i] for i, name in zip(self.ids, are_names.tolist(), strict=True)
        ]
        if language.capitalises_nouns:  # a verb that is used as a noun is usually in lower case
            for t in np.flatnonzero((roles == Role.NOUN) & lexicon.is_capitalised[ids]).tolist():
                if (word := self.words[t]).islower():
                    self.words[t] = written[self.ids[t]] if len(word) <= _ACRONYM else language.capitalise(word)
        self.are_inflected = [
            is_inflected and not word.isupper()  # an acronym only looks like some word's plural
            for is_inflected, word in zip(lexicon.is_inflected[ids].tolist(), self.words, strict=True)
        ]
        # The lexicon has a word's base for its usual part of speech, which need not be the one here.
        classes = np.where(roles == Role.NOUN, Role.NOUN, Role.ADJECTIVE)
        may_differ = (
            roles <= Role.PARTICIPLE if language.inflection else (roles == Role.NOUN) & language.capitalises_nouns
        )
        self.lack_bases = ((lexicon.base_roles[ids] != classes) & may_differ).tolist()

    def inflect(self, first: int, stop: int, head: int, wanted: int, is_noun: bool) -> None:
        """`wanted` has the features that the head is to have. `is_noun`: the term, or what it translates, is one."""
        words = self.words
        if stop - first == 1 and self.roles[first] != Role.NOUN:
            words[first] = self._other_than_noun(first, is_noun)
        elif head >= 0 and (self.are_inflected[head] or not (stop - first == 1 or self.phrases.only_follow_heads)):
            for i, form in self.phrases.cite(list(map(self._word, range(first, stop))), head - first, wanted).items():
                words[first + i] = (
                    words[first + i] if words[first + i].isupper() else self._in_case_of(words[first + i], form)
                )

    def outcomes(self, written: list[str]) -> Bytes:
        """Return each word's `FormOutcome`, given how it was before."""
        outcomes = np.array(list(map(operator.ne, written, self.words)), np.uint8)
        morphology = self.lexicon.morphology
        for t in np.flatnonzero(outcomes).tolist():
            word = self.language.lower(self.words[t])
            if word not in morphology.nouns and word not in morphology.adjectives:
                is_listed = morphology.knows(word)
                outcomes[t] |= _UNATTESTED if is_listed else _UNLISTED
        return outcomes

    def _word(self, t: int) -> Word:
        word, role = self.words[t], self.roles[t]
        small = self.language.lower(word)
        base = self.lexicon.bases[self.ids[t]]
        if self.lack_bases[t]:
            base = self.lexicon.morphology.base(small, role == Role.NOUN)
        is_name = word != small and not self.language.capitalises_nouns
        return Word(
            small,
            base,
            role,
            self.features[t],
            self.inherent[t],
            self.are_inflected[t],
            is_name,
            self.tags[t] == Tag.CCONJ,
        )

    def _other_than_noun(self, t: int, is_noun: bool) -> str:
        word, role, lemma = self.words[t], self.roles[t], self.lexicon.lemmas[self.ids[t]]
        if is_noun and self.language.keeps_article:
            return word
        if is_noun and self.language.inflection:  # what translates a noun may be one, whatever its tag: "krzywa"
            small, base, _, features, *_ = self._word(t)
            features &= GENDER.mask | NUMBER.mask
            form = role in ADJECTIVES and features and self.lexicon.morphology.cite_adjective(small, base, features)
            return self._in_case_of(word, form) if form else word
        if role == Role.VERB:
            return lemma
        counts = self.lexicon.role_counts[self.ids[t]]
        is_adjective = role == Role.ADJECTIVE and counts[Role.ADJECTIVE] > counts[Role.VERB] and not word.isupper()
        return self._in_case_of(word, lemma) if is_adjective else word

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
