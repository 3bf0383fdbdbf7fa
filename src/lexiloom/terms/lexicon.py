"""What term extraction knows about each word of a text's vocabulary."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, Bools, Bytes, Hashes, Ids, Offsets, load_array, save_array
from lexiloom.core.kernels import kernel
from lexiloom.corpus.strings import Strings
from lexiloom.corpus.text import Text
from lexiloom.text.forms import Morphology, morphology_of, spelling_key
from lexiloom.text.grammar import ROLE_OF_TAG, Grammar, Role, grammar_of
from lexiloom.text.tags import Tag

BY_TAG = 255
"""In `Lexicon.roles`: the word's tag decides, token by token."""
GENDERS = "mfn"
TAG_ROLES = np.array([ROLE_OF_TAG[tag] for tag in Tag], np.uint8)
_LOWER_CASE_BIAS = 4  # headings and labels capitalise ordinary words, while names are never in lower case
_PREPOSITIONAL = re.compile(b"[%c%c]" % (Role.LINKER, Role.PREPOSITION))
_LONGEST_UNIT, _UNIT_SHARE = 4, 0.6  # a short word that mostly follows a number is a unit of measure: "mg"
_AXES = ("X", "Y", "Z")  # "Y" is also a French pronoun and a Spanish conjunction
_DOMINANT = 0.85
_CHUNK = 1 << 20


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
    is_inflected: Bools
    is_capitalised: Bools
    roles: Bytes
    genders: Bytes
    """An index into `GENDERS`, for nouns that follow an adjective somewhere."""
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
    def grammar(self) -> Grammar:
        return grammar_of(self.language)

    @property
    def is_first(self) -> Bools:
        """Marks one word of those that differ in case alone."""
        marks: Bools = self.folded == np.arange(len(self.folded))
        return marks

    @cached_property
    def morphology(self) -> Morphology:
        words = [spelling.lower() for spelling in self.spellings]
        return morphology_of(self.language, _noun_counts(words, self.role_counts))

    def roles_of(self, ids: Ids, tags: Bytes) -> Bytes:
        return roles_of(self.roles, ids, tags)

    def read(self, phrases: Text) -> tuple[Hashes, Bools]:
        """Return the key of each segment of another text, such as a list of terms, and whether it is a plural."""
        known = {spelling.lower(): base for spelling, base in zip(self.spellings, self.bases, strict=True)}
        words = [phrases.words[word].lower() for word in phrases.ids.tolist()]
        roles = TAG_ROLES[phrases.tags].tolist()
        bases = [
            known.get(w) or self.morphology.base(w, role == Role.NOUN) for w, role in zip(words, roles, strict=True)
        ]
        pieces = [_key_text(word, base, self.grammar) for word, base in zip(words, bases, strict=True)]
        texts, are_plural = [], []
        for first, stop in pairwise(phrases.offsets.tolist()):
            texts.append("".join(pieces[first:stop]))
            head = head_of(bytes(roles[first:stop]), self.grammar) + first
            are_plural.append(head >= first and words[head] != bases[head])
        return hash_keys(texts)[0], np.array(are_plural, np.bool_)


def head_of(roles: bytes, grammar: Grammar) -> int:
    """Return the place of the noun that a phrase is named for, or -1."""
    before = roles[:1] + _PREPOSITIONAL.split(roles[1:], 1)[0]
    return before.rfind(Role.NOUN) if grammar.head_is_last else before.find(Role.NOUN)


def roles_of(word_roles: Bytes, ids: Ids, tags: Bytes) -> Bytes:
    roles = word_roles[ids]
    return np.where(roles == BY_TAG, TAG_ROLES[tags], roles)


def build_lexicon(text: Text) -> Lexicon:
    grammar = grammar_of(text.language)
    first_of: dict[str, int] = {}
    folded = np.array([first_of.setdefault(word.lower(), i) for i, word in enumerate(text.words)], np.int32)
    words, firsts = list(first_of), np.array(list(first_of.values()), np.int32)
    kind = np.searchsorted(firsts, folded)  # each word's index in `words`

    role_counts, after = np.zeros((len(words), len(Role)), np.int32), np.zeros((len(folded), len(Role)), np.int32)
    _count_roles(text.ids, text.tags, text.offsets, TAG_ROLES, kind, role_counts, after)
    inner_counts = after.sum(1) - after[:, Role.NUMBER] - after[:, Role.BARRIER]
    morphology = morphology_of(text.language, _noun_counts(words, role_counts))
    is_capitalised = np.array([word[:1].isupper() for word in text.words], np.bool_)
    roles = _fixed_roles(words, role_counts, np.bincount(kind, after[:, Role.NUMBER], len(words)), grammar)
    are_nouns = role_counts[:, Role.NOUN] >= role_counts[:, Role.ADJECTIVE] + role_counts[:, Role.PARTICIPLE]
    if morphology.capitalises_nouns:
        # Inside a sentence, a word's case says more than a tagger can.
        capitals, all_cases = (np.bincount(kind, inner_counts * which, len(words)) for which in (is_capitalised, 1))
        is_open = role_counts[:, : Role.NUMBER].sum(1) == role_counts.sum(1)
        roles[is_open & (capitals > _DOMINANT * all_cases) & (roles == BY_TAG)] = Role.NOUN
        are_nouns |= roles == Role.NOUN
    inflects = role_counts[:, : Role.ADVERB].sum(1) * 2 > role_counts.sum(1)
    bases = [
        morphology.base(word, is_noun) if is_open else word
        for word, is_noun, is_open in zip(words, are_nouns.tolist(), inflects.tolist(), strict=True)
    ]
    lemmas = bases.copy()
    for verb in np.flatnonzero(role_counts[:, Role.VERB] + role_counts[:, Role.ADJECTIVE]).tolist():
        lemmas[verb] = morphology.lemma(words[verb])
    pieces = [_key_text(word, base, grammar) for word, base in zip(words, bases, strict=True)]
    keys, powers = hash_keys(pieces)
    is_inflected = np.array([word != base for word, base in zip(words, bases, strict=True)], np.bool_)
    spellings = _usual_spellings(text.words, kind, inner_counts, are_nouns & inflects, morphology)
    kinds = kind.tolist()
    return Lexicon(
        language=text.language,
        spellings=[spellings[i] for i in kinds],
        bases=[bases[i] for i in kinds],
        lemmas=[lemmas[i] for i in kinds],
        keys=keys[kind],
        powers=powers[kind],
        lemma_keys=hash_keys([spelling_key(lemma) for lemma in lemmas])[0][kind],
        letters=np.array(list(map(len, pieces)), np.int32)[kind],
        folded=folded,
        is_inflected=is_inflected[kind],
        is_capitalised=is_capitalised,
        roles=np.where([word in _AXES for word in text.words], Role.NOUN, roles[kind]).astype(np.uint8),
        genders=_genders(text, kind, words, bases, are_nouns, morphology)[kind],
        role_counts=role_counts[kind],
    )


def hash_keys(texts: list[str]) -> tuple[Hashes, Hashes]:
    """Return each text's hash, and the factor that makes room for it after another text."""
    strings = Strings.of(texts)
    keys, powers = np.zeros(len(texts), np.uint64), np.ones(len(texts), np.uint64)
    _hash_strings(strings.data.copy(), strings.offsets, keys, powers)
    return keys, powers


def _fixed_roles(words: list[str], role_counts: Array, after_numbers: Array, grammar: Grammar) -> Bytes:
    """Overrule the tagger for the grammar's own words, and where it nearly always says the same of a word."""
    fixed = dict.fromkeys(grammar.linkers, Role.LINKER) | dict.fromkeys(grammar.articles, Role.ARTICLE)
    fixed |= dict.fromkeys(grammar.negators, Role.ADJECTIVE) | dict.fromkeys(grammar.gerund_endings, Role.PARTICIPLE)
    # A word that ends in a hyphen is half of one: "Ein- und Ausgabe".
    roles = np.array([fixed.get(word, Role.OTHER if word[-1] == "-" else BY_TAG) for word in words], np.uint8)
    usual = role_counts.argmax(1)
    is_settled = (role_counts.max(1) >= _DOMINANT * role_counts.sum(1)) & (usual != Role.NOUN) & (roles == BY_TAG)
    is_settled &= not grammar.has_morphemes
    roles[is_settled] = usual[is_settled]
    are_short = np.array(
        [len(word) <= _LONGEST_UNIT and word.isalpha() and word[-1] < "\u0500" for word in words], np.bool_
    )
    are_units = are_short & (after_numbers > np.maximum(_UNIT_SHARE * role_counts.sum(1), 1)) & (usual == Role.NOUN)
    roles[are_units] = Role.NUMBER
    return roles


def _key_text(word: str, base: str, grammar: Grammar) -> str:
    text = (
        "" if word in grammar.articles else grammar.linkers.get(word) or spelling_key(base).replace("œ", "oe") or word
    )
    # Decomposed, a Korean syllable is the same as the morphemes that fused into it.
    return unicodedata.normalize("NFD", text) if grammar.has_morphemes else text


def _noun_counts(words: list[str], role_counts: Array) -> dict[str, int]:
    nouns = np.flatnonzero(role_counts[:, Role.NOUN])
    return dict(zip([words[i] for i in nouns.tolist()], role_counts[nouns, Role.NOUN].tolist(), strict=True))


def _usual_spellings(
    words: list[str], kind: Offsets, inner_counts: Ids, are_nouns: Bools, morphology: Morphology
) -> list[str]:
    """Choose the case that each word has inside sentences. The first word of one is capitalised whatever it is."""
    weights = inner_counts * np.where([word.islower() for word in words], _LOWER_CASE_BIAS, 1) + 0.5
    weights *= np.where([len(word) > 4 and word.isupper() for word in words], 0.1, 1)
    order = np.lexsort((-weights, kind))
    best = order[np.flatnonzero(np.diff(kind[order], prepend=-1))]
    spellings = [words[i] for i in best.tolist()]
    for i in np.flatnonzero(inner_counts[best] == 0).tolist():
        word = spellings[i]
        if are_nouns[i] and morphology.capitalises_nouns:
            spellings[i] = word[0].upper() + word[1:]
        elif word[1:].islower() and (
            word.lower() in morphology.dictionary or not (are_nouns[i] or word in morphology.dictionary)
        ):
            spellings[i] = word.lower()
    return spellings


def _genders(
    text: Text, kind: Offsets, words: list[str], bases: list[str], are_nouns: Bools, morphology: Morphology
) -> Bytes:
    """Vote on each noun's gender by the articles before it, and before the head of the compound that it is."""
    genders = np.zeros(len(words), np.uint8)
    if type(morphology).agree is Morphology.agree:
        return genders
    cues = [morphology.cued_genders(word, not is_noun) for word, is_noun in zip(words, are_nouns.tolist(), strict=True)]
    is_cue = np.array(list(map(bool, cues)), np.bool_)
    cued: Counter[int] = Counter()
    modified = np.zeros(len(words), np.bool_)
    for start in range(0, len(text.ids), _CHUNK):
        ids, roles = kind[text.ids[start : start + _CHUNK]], TAG_ROLES[text.tags[start : start + _CHUNK]]
        nouns = np.flatnonzero(roles[2:] == Role.NOUN) + 2
        has_adjective = np.isin(roles[nouns - 1], (Role.ADJECTIVE, Role.PARTICIPLE))
        modified[ids[nouns[has_adjective]]] = True
        before = ids[nouns - 1 - (has_adjective & ~is_cue[ids[nouns - 1]])]
        pairs, counts = np.unique((ids[nouns] * len(words) + before)[is_cue[before]], return_counts=True)
        cued.update(dict(zip(pairs.tolist(), counts.tolist(), strict=True)))
    votes: Counter[tuple[str, str]] = Counter()
    for pair, count in cued.items():
        noun, cue = divmod(pair, len(words))
        # Where the plural looks like the singular, "der Mittel" may be a genitive plural.
        is_unclear = len(cues[cue]) > 1 and "f" in cues[cue] and morphology.hides_number(words[noun])
        for gender in "" if is_unclear else cues[cue]:
            votes[words[noun], gender] += count
    for noun in np.flatnonzero(modified).tolist():
        head = morphology.head(bases[noun])
        priors = zip(GENDERS, morphology.likely_genders(head), strict=True)
        scores = [prior + votes[bases[noun], gender] + votes[head, gender] ** 0.5 for gender, prior in priors]
        genders[noun] = scores.index(max(scores))
    return genders


@kernel
def _count_roles(
    ids: Ids, tags: Bytes, offsets: Offsets, tag_roles: Bytes, kind: Offsets, roles: Array, after: Array
) -> None:
    """Add to roles[kind, its role] and to after[word, the role before it]. A segment starts after a barrier."""
    for segment in range(len(offsets) - 1):
        previous = np.uint8(Role.BARRIER.value)
        for t in range(offsets[segment], offsets[segment + 1]):
            after[ids[t], previous] += 1
            previous = tag_roles[tags[t]]
            roles[kind[ids[t]], previous] += 1


@kernel
def _hash_strings(data: Bytes, offsets: Offsets, keys: Hashes, powers: Hashes) -> None:
    for i in range(len(keys)):
        for at in range(offsets[i], offsets[i + 1] - 1):
            keys[i] = (keys[i] + np.uint64(data[at])) * HASH_FACTOR
            powers[i] *= HASH_FACTOR
