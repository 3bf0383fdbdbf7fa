"""What term extraction knows about each word of a text's vocabulary."""

import operator
import unicodedata
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress, pairwise
from pathlib import Path
from typing import Self

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Hashes, Ids, Offsets, load_array, offsets_of, save_array
from lexiloom.corpus.hashing import hash_strings
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.lang.features import NUMBER, Features, Number
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.inflection import Morphology, morphology_of
from lexiloom.lang.language import Language
from lexiloom.lang.registry import language_of
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.text.grammar import ROLE_OF_TAG

BY_TAG = 255
"""In `Lexicon.roles`: the word's tag decides, token by token."""
TAG_ROLES = np.array([ROLE_OF_TAG[tag] for tag in Tag], np.uint8)


@dataclass(frozen=True)
class Lexicon:
    """Each field has one item for each of `Text.words`.

    A term's key is a polynomial hash of its words' bases, written without spaces or hyphens. So the key of a span
    follows from those of its words, `key * powers[word] + keys[word]`, and "data bases" has the key of "database".
    """

    language: str
    spellings: list[str]
    """The word in its usual case."""
    bases: list[str]
    """The word without inflection, in lower case."""
    lemmas: list[str]
    """The word's dictionary form when it is a verb or an adjective."""
    keys: Hashes
    powers: Hashes
    lemma_keys: Hashes
    letters: Ids
    """How long the word's part of a key is."""
    folded: Ids
    """The first word that differs in case alone."""
    base_roles: Bytes
    """Whether its base is that of a noun, of an adjective, or of neither."""
    is_inflected: Bools
    is_plural: Bools
    """Whether rules show it to be a plural, whatever its tags."""
    is_capitalised: Bools
    is_capitalised_oov: Bools
    """Whether it usually has a capital, and is in no dictionary without one."""
    everyday: Array
    """Its share of general text, or 0."""
    roles: Bytes
    inherent: Features
    """A noun's gender, if an adjective stands beside it somewhere, and the plural if it has no singular."""
    role_counts: Array
    """[word, role] how often the word, in any case, has each role."""

    @classmethod
    def load(cls, folder: Path, language: str) -> Self:
        parts = {
            field.name: Strings.load(folder / field.name).to_list()
            if field.type == list[str]
            else load_array(folder / f"{field.name}.npy")
            for field in fields(cls)[1:]
        }
        parts["role_counts"] = np.reshape(parts["role_counts"], (-1, len(Role)))
        return cls(language, **parts)  # type: ignore[arg-type]

    def save(self, folder: Path) -> None:
        for field in fields(self)[1:]:
            value = getattr(self, field.name)
            if isinstance(value, list):
                Strings.of(value, folder / field.name)
            else:
                save_array(folder / f"{field.name}.npy", value.ravel())

    @property
    def grammar(self) -> Language:
        return language_of(self.language)

    @property
    def is_first(self) -> Bools:
        """Marks one word of those that differ in case alone."""
        marks: Bools = self.folded == np.arange(len(self.folded))
        return marks

    @cached_property
    def morphology(self) -> Morphology:
        words = list(map(self.grammar.lower, self.spellings))
        return morphology_of(self.language, *count_classes(words, self.role_counts, self.grammar))

    @cached_property
    def uninflected_shares(self) -> Array:
        """For each word, the share that its dictionary form has among all its forms as a noun."""
        lexemes, counts = np.unique(self.keys, return_inverse=True)[1], self.role_counts[:, Role.NOUN] * self.is_first
        shares = np.bincount(lexemes, counts * ~self.is_inflected) / np.maximum(np.bincount(lexemes, counts), 1)
        of_words: Array = shares[lexemes]
        return of_words

    @cached_property
    def has_article(self) -> Bools:
        """Marks the words that have one as a prefix."""
        prefix, pairs = self.grammar.article_prefix, zip(self.spellings, self.bases, strict=True)
        return np.array([word.startswith(prefix + base[:1]) for word, base in pairs], np.bool_)

    def roles_of(self, ids: Ids, tags: Bytes) -> Bytes:
        return roles_of(self.roles, ids, tags)

    def are_plural(self, ids: Ids, features: Features) -> Bools:
        """Mark the plurals among some nouns. One that is in its dictionary form is none, whatever the tagger says."""
        marks: Bools = self.is_plural[ids] | self.is_inflected[ids] & (NUMBER.of(features) == Number.PLUR)
        return marks

    def read(self, phrases: Text) -> tuple[Hashes, Bools]:
        """Return the key of each segment of another text, such as a list of terms, and whether it is a plural."""
        texts, are_plural = self.key_texts(phrases)
        return hash_strings(texts)[0], are_plural

    def key_texts(self, phrases: Text) -> tuple[list[str], Bools]:
        """Like `read`, with the texts that the keys are hashes of."""
        lower, roles, known = self.grammar.lower, TAG_ROLES[phrases.tags], self._base_of
        written = [self.grammar.standardise(phrases.words[word]) for word in phrases.ids.tolist()]
        words = list(map(lower, self.morphology.respelt(written)))
        are_nouns = (roles == Role.NOUN).tolist()
        bases = [known.get(w) or self.morphology.base(w, is_noun) for w, is_noun in zip(words, are_nouns, strict=True)]
        pieces = [key_text(word, base, self.grammar) for word, base in zip(words, bases, strict=True)]
        texts = ["".join(pieces[first:stop]) for first, stop in pairwise(phrases.offsets.tolist())]
        are_inflected = mark_inflected(words, bases, self.grammar)
        are_plural = mark_plurals(words, are_inflected, self.morphology)
        are_plural = np.append(are_plural | are_inflected & (NUMBER.of(phrases.features) == Number.PLUR), False)
        return texts, are_plural[find_heads(roles, phrases.offsets, self.grammar)]

    @cached_property
    def _base_of(self) -> dict[str, str]:
        return dict(zip(map(self.grammar.lower, self.spellings), self.bases, strict=True))


def mark_inflected(words: list[str], bases: list[str], language: Language) -> Bools:
    marks = np.array(list(map(operator.ne, words, bases)), np.bool_)
    if language.keeps_article:
        marks &= np.array(
            [word != language.article_prefix + base for word, base in zip(words, bases, strict=True)], np.bool_
        )
    return marks


def mark_plurals(words: list[str], are_inflected: Bools, morphology: Morphology) -> Bools:
    """Mark the words that are plurals if they are nouns, since no singular is inflected like them."""
    marks = are_inflected.copy()
    marks[are_inflected] = [not morphology.may_be_singular(word) for word in compress(words, are_inflected.tolist())]
    return marks


def find_heads(roles: Bytes, offsets: Offsets, grammar: Language) -> Offsets:
    """Return the place in `roles` of the noun that each phrase is named for, before any preposition, or -1."""
    firsts, stops = offsets[:-1], offsets[1:]
    prepositions = np.append(np.flatnonzero((roles == Role.LINKER) | (roles == Role.PREPOSITION)), len(roles))
    stops = np.minimum(stops, prepositions[np.searchsorted(prepositions, firsts)])
    nouns = np.append(np.flatnonzero(roles == Role.NOUN), -1)
    nouns_before = offsets_of(roles == Role.NOUN)
    heads = nouns[nouns_before[stops] - 1 if grammar.head_is_last else nouns_before[firsts]]
    return np.where((heads >= firsts) & (heads < stops), heads, -1)


def roles_of(word_roles: Bytes, ids: Ids, tags: Bytes) -> Bytes:
    roles = word_roles.take(ids)
    roles -= (roles == BY_TAG) * (BY_TAG - TAG_ROLES.take(tags))  # far quicker than `where`, which branches
    return roles


def key_text(word: str, base: str, grammar: Language) -> str:
    """Return what a word, in lower case, adds to the text of a key."""
    if word in grammar.articles:
        return ""
    text = grammar.linkers.get(word) or spelling_key(base if base.isascii() else grammar.fold(base)) or word
    # Decomposed, a Korean syllable is the same as the morphemes that fused into it.
    return unicodedata.normalize("NFD", text) if grammar.has_morphemes else text


def count_classes(words: list[str], role_counts: Array, grammar: Language) -> tuple[dict[str, int], dict[str, int]]:
    """Return how often a corpus has its words as nouns, and as adjectives."""
    counts = role_counts[:, Role.NOUN], role_counts[:, Role.ADJECTIVE] + role_counts[:, Role.PARTICIPLE]
    nouns, adjectives = (dict(compress(zip(words, some, strict=True), some)) for some in map(np.ndarray.tolist, counts))
    for found in (nouns, adjectives) if grammar.keeps_article else ():  # a word with its article vouches for the word
        for word, count in list(found.items()):
            if (bare := word.removeprefix(grammar.article_prefix)) != word:
                found[bare] = found.get(bare, 0) + count
    return nouns, adjectives
