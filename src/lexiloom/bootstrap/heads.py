"""The head of a term: the noun, or the part of a compound, that says what kind of thing it names."""

from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from lexiloom.bootstrap.pieces import Letters, Table
from lexiloom.core.arrays import Array, Bools, Ids, Offsets, numbered
from lexiloom.terms.lexicon import BY_TAG, Lexicon
from lexiloom.terms.spans import Side
from lexiloom.terms.tables import enumerate_runs
from lexiloom.text.forms import Plurals, Russian, morphology_of
from lexiloom.text.grammar import Role

_SHORTEST_PART = 3
_JOINT = 2  # letters that a modifier may gain or lose in a compound: "Arbeit-s-", "Schreib(en)-"
_SURE_LENGTH = 5  # letters; a shorter word turns up inside others by chance, so it must be common to count as a part
_COMMON = 5  # occurrences
_BLOCK_TEXTS = 20_000


class Heads(NamedTuple):
    """The heads of a language's words."""

    names: list[str]
    """In dictionary form and lower case."""
    of_word: Ids
    modifier_of_word: Ids
    """The word that stands before the head in a compound, or -1."""

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        splitter = _Splitter(lexicon)
        modifiers, heads = splitter.split()
        # Heads are numbered in order of first appearance.
        firsts = np.sort(np.unique(heads, return_index=True)[1])
        numbers = np.zeros(len(splitter.texts), np.int32)
        numbers[heads[firsts]] = np.arange(len(firsts))
        names = [splitter.texts[head] for head in heads[firsts].tolist()]
        return cls(names, numbers[heads], modifiers.astype(np.int32))

    def only(self, kept: Array) -> "Heads":
        """Keep some heads. The words of the others get -1."""
        numbers = np.full(len(self.names), -1, np.int32)
        numbers[kept] = np.arange(len(kept))
        return Heads([self.names[head] for head in kept.tolist()], numbers[self.of_word], self.modifier_of_word)


def head_tokens(side: Side, starts: Offsets, lengths: Array, head_is_last: bool) -> Offsets:
    """Return the token that heads each span: its first or last noun before any preposition, or else its last word."""
    heads, is_open = starts + lengths - 1, np.ones(len(starts), np.bool_)
    for step in range(lengths.max(initial=0)):
        rows = np.flatnonzero(is_open & (lengths > step))
        tokens = starts[rows] + step
        roles = side.lexicon.roles_of(side.text.ids[tokens], side.text.tags[tokens])
        heads[rows[roles == Role.NOUN]] = tokens[roles == Role.NOUN]
        ends = (roles == Role.LINKER) | (roles == Role.PREPOSITION) | ((roles == Role.NOUN) & (not head_is_last))
        is_open[rows[ends]] = False
    return heads


class _Splitter:
    """Splits compounds into words of the corpus. Its `texts` are the words' bases, and what ends a hyphenated one."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.has_compounds = not isinstance(morphology_of(lexicon.language, {}), Plurals | Russian)
        splits_hyphens = self.has_compounds or lexicon.grammar.head_is_last
        self.hyphenated = np.flatnonzero([splits_hyphens and "-" in base[1:] for base in lexicon.bases])
        ends = [lexicon.bases[word].rpartition("-")[2] for word in self.hyphenated.tolist()]
        self.texts, places = numbered(chain(lexicon.bases, ends))
        self.base_of_word, self.ends = np.split(places, [len(lexicon.bases)])
        self.letters = Letters(self.texts)

        self.counts = lexicon.role_counts.sum(1) * lexicon.is_first
        usual = np.where(lexicon.roles == BY_TAG, lexicon.role_counts.argmax(1), lexicon.roles)
        words = np.flatnonzero((self.counts > 0) & (usual <= Role.VERB))
        words = words[np.argsort(-self.counts[words], kind="stable")]
        nouns = words[usual[words] == Role.NOUN]
        self.noun_counts = np.bincount(self.base_of_word[nouns], self.counts[nouns], len(self.texts))

        spellings, lemmas = Letters([spelling.lower() for spelling in lexicon.spellings]), Letters(lexicon.lemmas)
        self.nouns = self._noun_table(nouns, spellings)
        self.modifiers = self._modifier_table(
            words[(self.counts[words] >= _COMMON) | self.has_compounds], spellings, lemmas
        )

    def _noun_table(self, nouns: Offsets, spellings: Letters) -> Table:
        """Lead from a noun's forms to the text of its base."""
        # A compound may keep an ending that its head loses when alone.
        inflected = nouns[spellings.lengths[nouns] >= _SURE_LENGTH]
        forms = np.append(self.letters.keys(self.base_of_word[nouns]), spellings.keys(inflected))
        return Table(forms, self.base_of_word[np.append(nouns, inflected)])

    def _modifier_table(self, words: Offsets, spellings: Letters, lemmas: Letters) -> Table:
        """Lead from a base, a spelling or a lemma without its joint to the first of `words` that has it."""
        places, stems = lemmas.stems(words, lemmas.lengths[words] - 1, _JOINT - 1, _SHORTEST_PART + 1)
        is_long = lemmas.lengths[words[places]] > _SHORTEST_PART + 1
        forms = np.concatenate([self.letters.keys(self.base_of_word[words]), spellings.keys(words), stems[is_long]])
        ranks = np.concatenate([np.arange(len(words)), np.arange(len(words)), places[is_long]])
        order = np.argsort(ranks, kind="stable")
        return Table(forms[order], words[ranks[order]])

    def split(self) -> tuple[Array, Array]:
        """Return each word's last modifier, or -1, and the text of its head."""
        heads, modifiers = self.base_of_word.copy(), np.full(len(self.base_of_word), -1)
        # "PDF-export" is split, but not "add-on" or "COVID-19".
        lengths = self.letters.lengths
        is_head = np.array([self.texts[end].isalpha() for end in self.ends.tolist()], np.bool_)
        is_head &= (self.noun_counts[self.ends] > 0) | (lengths[self.ends] > _SURE_LENGTH)
        words, ends = self.hyphenated[is_head], self.ends[is_head]
        modifiers[words] = self.modifiers.find(
            self.letters.keys(heads[words], 0, lengths[heads[words]] - lengths[ends] - 1)
        )
        heads[words] = ends
        if self.has_compounds:
            modifier_of_text, head_of_text = np.full((2, len(lengths)), -1)
            for block in np.array_split(np.arange(len(lengths)), len(lengths) // _BLOCK_TEXTS + 1):
                compounds, modifier_of_text[compounds], head_of_text[compounds] = self._split_once(block)
            while len(words := np.flatnonzero(head_of_text[heads] >= 0)):
                modifiers[words], heads[words] = modifier_of_text[heads[words]], head_of_text[heads[words]]
        return modifiers, heads

    def _split_once(self, texts: Array) -> tuple[Array, Array, Array]:
        """Return the compounds among some texts, with the modifier (or -1) and the longest head of each."""
        lengths = self.letters.lengths
        places, cuts = enumerate_runs(np.maximum(lengths[texts] - 2 * _SHORTEST_PART + 1, 0))
        texts, cuts = texts[places], cuts + _SHORTEST_PART
        heads = self.nouns.find(self.letters.keys(texts, cuts))
        is_noun = (heads >= 0) & (lengths[heads] < lengths[texts])
        texts, cuts, heads = texts[is_noun], cuts[is_noun], heads[is_noun]
        modifiers = self.modifiers.find_first(*self.letters.stems(texts, cuts, _JOINT, _SHORTEST_PART + 1), len(texts))
        counts = self.noun_counts[texts], np.where(modifiers >= 0, self.counts[modifiers], 0), self.noun_counts[heads]
        chosen = np.flatnonzero(_are_compounds(cuts, lengths[texts] - cuts, *counts))
        chosen = chosen[np.diff(texts[chosen], prepend=-1) > 0]
        return texts[chosen], modifiers[chosen], heads[chosen]


def _are_compounds(before: Array, after: Array, whole: Array, modifier: Array, head: Array) -> Bools:
    """Judge cuts by the letters `before` and `after` them, and by the counts of the whole and of its parts.

    Short parts must outnumber the whole, in their geometric mean (Koehn and Knight 2003).
    """
    doubts = np.sum([before < _SURE_LENGTH, after < _SURE_LENGTH, after == _SHORTEST_PART], axis=0)
    are_words = (modifier > 0) & ((after >= _SURE_LENGTH) | (head >= _COMMON))
    outnumber = head * modifier >= (whole * _COMMON**doubts) ** 2
    return np.where(doubts == 0, (modifier > 0) | (head > whole), are_words & outnumber)
