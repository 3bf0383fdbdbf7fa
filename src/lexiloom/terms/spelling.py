"""Writing out one occurrence of a term in dictionary form: the head uninflected, and its adjectives in agreement."""

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Ids, Offsets, offsets_of
from lexiloom.lang.inflection import morphology_of
from lexiloom.terms.lexicon import GENDERS, Lexicon, find_heads
from lexiloom.terms.spans import Side
from lexiloom.terms.tables import enumerate_runs
from lexiloom.text.grammar import FUNCTION_ROLES, Role

MODEL = np.dtype(
    [("segment", "i4"), ("start", "i8"), ("length", "i4"), ("fits", "?"), ("is_name", "?"), ("is_plural", "?")]
)
"""An occurrence to spell a term from. `start` is the index of a token. A name keeps its capitals."""


def spell(side: Side, models: Array) -> list[str]:
    """Return the dictionary form of each `MODEL`."""
    text, lengths = side.text, models["length"]
    term, step = enumerate_runs(lengths)
    tokens, offsets = models["start"][term] + step, offsets_of(lengths)
    ids = text.ids[tokens]
    roles = _roles_in_terms(side.lexicon, ids, text.tags[tokens], (models["fits"] & (lengths == 1))[term], offsets)
    have_space = (step > 0) & (text.starts[tokens] > text.ends[tokens - 1])
    speller = _Speller(side, ids, roles, have_space, (models["is_name"] & (lengths > 1))[term])
    heads = find_heads(roles, offsets, side.lexicon.grammar)
    forms = list(map(speller, *(column.tolist() for column in (offsets[:-1], offsets[1:], heads, models["is_plural"]))))
    may_fuse = (roles != Role.NOUN) & (lengths[term] > 1) & side.lexicon.grammar.has_morphemes
    for i in np.unique(term[may_fuse]).tolist():  # morphemes that share a syllable cannot be put together again
        first, last = tokens[offsets[i]], tokens[offsets[i + 1] - 1]
        forms[i] = text.segments[models["segment"][i]][text.starts[first] : text.ends[last]]
    return forms


def _roles_in_terms(lexicon: Lexicon, ids: Ids, tags: Bytes, are_lone_nouns: Bools, offsets: Offsets) -> Bytes:
    """Correct the roles of words by what their place in a term says."""
    roles, morphology = lexicon.roles_of(ids, tags), morphology_of(lexicon.language, {})
    if morphology.adjectives_take_number:  # "empreinte" is more often an adjective
        roles[are_lone_nouns & (roles == Role.ADJECTIVE)] = Role.NOUN
    if morphology.capitalises_nouns:  # "Vertikaler Text" looks like two nouns
        precedes_noun = np.roll(roles == Role.NOUN, -1)
        precedes_noun[offsets[1:] - 1] = False
        may_be_adjective = 4 * lexicon.role_counts[ids, Role.ADJECTIVE] > lexicon.role_counts[ids, Role.NOUN]
        roles[precedes_noun & may_be_adjective & (roles == Role.NOUN)] = Role.ADJECTIVE
    return roles


class _Speller:
    """Holds the tokens of many terms as lists, which Python reads quicker than arrays."""

    def __init__(self, side: Side, ids: Array, roles: Array, have_space: Bools, are_names: Bools) -> None:
        self.lexicon, self.morphology = side.lexicon, morphology_of(side.language, {})
        self.ids, self.roles, self.have_space = ids.tolist(), roles.tobytes(), have_space.tolist()
        written, usual = side.text.words, side.lexicon.spellings
        self.words: list[str] = [
            (written if name else usual)[i] for i, name in zip(self.ids, are_names.tolist(), strict=True)
        ]
        if self.morphology.capitalises_nouns:  # a verb that is used as a noun is usually in lower case
            for t in np.flatnonzero((roles == Role.NOUN) & side.lexicon.is_capitalised[ids]).tolist():
                self.words[t] = self.words[t][0].upper() + self.words[t][1:]
        self.are_inflected = [
            is_inflected and not word.isupper()  # an acronym only looks like some word's plural
            for is_inflected, word in zip(side.lexicon.is_inflected[ids].tolist(), self.words, strict=True)
        ]

    def __call__(self, first: int, stop: int, head: int, is_plural: bool) -> str:
        words = self.words
        if stop - first == 1 and self.roles[first] != Role.NOUN:
            return self._other_than_noun(first)
        if stop - first == 1 and not self.are_inflected[first]:
            return words[first]
        if head >= 0:
            self._inflect(first, stop, head, is_plural)
        return "".join([" " + words[t] if self.have_space[t] else words[t] for t in range(first, stop)])

    def _other_than_noun(self, t: int) -> str:
        word, role = self.words[t], self.roles[t]
        lemma: str = self.lexicon.lemmas[self.ids[t]]
        if role == Role.VERB:
            return lemma
        # The dictionary takes many adjectives to a verb: "predeterminado" to "predeterminar".
        is_own_lemma = not lemma.endswith(("r", "re")) and word.lower().startswith(lemma[:-2])
        return _in_case_of(word, lemma) if role == Role.ADJECTIVE and is_own_lemma and not word.isupper() else word

    def _inflect(self, first: int, stop: int, head: int, is_plural: bool) -> None:
        lexicon, morphology, roles, words = self.lexicon, self.morphology, self.roles, self.words
        gender = GENDERS[lexicon.genders[self.ids[head]]]
        noun = words[head].lower()
        if morphology.is_plural_only(noun) or (
            self.are_inflected[head] and is_plural and not morphology.is_case_form(noun)
        ):
            gender = "p"
        elif self.are_inflected[head] or not (is_plural or noun.endswith(("s", "x"))):
            end = next((t for t in range(head, stop) if roles[t] >= FUNCTION_ROLES), stop)
            for t in range(first, end):
                agrees = t == head or (morphology.adjectives_take_number and words[t].islower())
                if agrees and self.are_inflected[t]:
                    words[t] = _in_case_of(words[t], lexicon.bases[self.ids[t]])
        for t in range(first, head):
            if roles[t] in (Role.ADJECTIVE, Role.PARTICIPLE):
                words[t] = _in_case_of(words[t], morphology.agree(words[t].lower(), gender))


def _in_case_of(word: str, lower_case_form: str) -> str:
    """Give another form of a word the word's capitals."""
    if word.islower():
        return lower_case_form
    if word[1:].islower():
        return lower_case_form[:1].upper() + lower_case_form[1:]
    pairs = zip(word.ljust(len(lower_case_form)), lower_case_form, strict=False)
    return "".join(letter.upper() if model.isupper() else letter for model, letter in pairs)
