"""How much a terminologist wants each candidate: a product of factors that each answer one question."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Offsets
from lexiloom.terms.naming import SAMPLE, most_common
from lexiloom.terms.spans import FITS, INSIDE, JOINED, TRANSLATION_FITS, Side
from lexiloom.terms.tables import Groups, enumerate_runs, runs_of
from lexiloom.terms.termbase import Translations
from lexiloom.text.frequencies import general_frequencies
from lexiloom.text.grammar import FUNCTION_ROLES, Role
from lexiloom.text.tags import Tag


class Profile(NamedTuple):
    """What the source text alone says about each candidate."""

    counts: Offsets
    scores: Array


def profile_candidates(side: Side, spans: Groups, fitting: Array) -> Profile:
    """Score candidates from their `SPAN`s, of which `fitting` have the tags of a term."""
    sample = spans.sample(SAMPLE)
    flags = sample.records["flags"]
    fits = flags & FITS > 0
    typical = sample.records[
        most_common(sample, sample.records["length"].astype(np.uint64), fits + np.float32(0.01))[0]
    ]
    lengths = typical["length"]
    counts = np.where(lengths == 1, fitting, spans.sizes).astype(np.int64)

    alone = np.where(flags & INSIDE == 0, 1, np.where(flags & JOINED == 0, 0.6, 0.15))
    independence = (sample.sums(alone * fits) + 0.5) / (sample.sums(fits) + 1)
    words = _Words(side, typical)
    factors = {
        "frequency": np.log2(1 + counts * independence) ** 0.8,
        "tags": np.minimum((fitting + 0.5) / (spans.sizes + 1) / np.where(lengths == 1, 0.5, 0.75), 1),
        "freedom": _freedom(side, sample),
        "keyness": words.keyness(counts),
        "shape": words.shape(counts),
    }
    DEBUG.update(factors)
    return Profile(counts, np.prod(list(factors.values()), axis=0))


DEBUG: dict[str, Array] = {}


def rank(profile: Profile, translations: Sequence[Translations]) -> Array:
    """Let the other languages testify: a unit of meaning has a steady translation, often a single word."""
    steadiness, as_one_word, as_noun = np.zeros((3, len(profile.counts)))
    witnesses = np.zeros(len(profile.counts))
    for language in translations:
        rows = np.flatnonzero(np.diff(language.offsets))
        best = language.offsets[rows]
        witnesses[rows] += 1
        steadiness[rows] += language.confidences[best]
        sample = language.evidence.select(best).sample(SAMPLE)
        records = sample.records
        as_noun[rows] += sample.sums(records["flags"] & TRANSLATION_FITS > 0) / sample.sizes
        shares = sample.sums((records["target_length"] == 1) & (records["length"] > 1)) / sample.sizes
        as_one_word[rows] = np.maximum(as_one_word[rows], shares)
    steadiness, as_noun = (values / np.maximum(witnesses, 1) for values in (steadiness, as_noun))
    DEBUG.update(steadiness=steadiness, one=as_one_word, noun=as_noun)
    scores: Array = profile.scores * np.sqrt(steadiness) * (1 + 0.25 * as_one_word) * (0.3 + 0.7 * as_noun)
    return scores


def _freedom(side: Side, sample: Groups) -> Array:
    """A fragment or a set phrase keeps the same neighbour, as in "(floating) point number" or "(in) accordance"."""
    text, records = side.text, sample.records
    starts = side.positions(records["segment"], records["start"])
    freedom = np.ones(len(sample.sizes))
    first, stop = text.offsets[records["segment"]], text.offsets[records["segment"] + 1]
    has_determiner = (starts > first) & (text.tags[starts - 1] == Tag.DET)
    for neighbours in starts - 1 - has_determiner, starts + records["length"]:
        exists = (neighbours >= first) & (neighbours < stop)
        neighbours = np.where(exists, neighbours, starts)
        roles = side.lexicon.roles_of(text.ids[neighbours], text.tags[neighbours])
        keys = np.where(roles == Role.NUMBER, np.uint64(0), side.lexicon.keys[text.ids[neighbours]])
        _, bound = most_common(sample, keys, _BINDING[roles] * exists)
        share = np.maximum(bound - 0.5, 0) / sample.sizes
        freedom *= 1 - 0.9 * np.clip((share - 0.35) / 0.55, 0, 1)
    return freedom


_BINDING = np.zeros(len(Role), np.float32)
_BINDING[[Role.NOUN, Role.ADJECTIVE, Role.PARTICIPLE, Role.ADVERB]] = 1
_BINDING[[Role.PREPOSITION, Role.LINKER, Role.VERB, Role.NUMBER]] = 0.75


class _Words:
    """The words of one typical occurrence of each candidate."""

    def __init__(self, side: Side, typical: Array) -> None:
        text, lexicon = side.text, side.lexicon
        self.lengths = typical["length"]
        self.term, self.place = enumerate_runs(self.lengths)
        tokens = side.positions(typical["segment"], typical["start"])[self.term] + self.place
        self.ids = text.ids[tokens]
        self.roles = lexicon.roles_of(self.ids, text.tags[tokens])
        self.is_content = self.roles < FUNCTION_ROLES
        self.runs = runs_of(self.lengths)

        # Frequencies go by key, so that a word's inflections count together on both sides of the comparison.
        _, kinds = np.unique(lexicon.keys, return_inverse=True)
        is_first = lexicon.is_first
        general = general_frequencies(side.language, lexicon.spellings)
        self.has_reference = bool(general.any())
        self.word_counts = np.bincount(kinds, lexicon.role_counts.sum(1) * is_first)[kinds[self.ids]]
        self.general = np.bincount(kinds, general * is_first)[kinds[self.ids]] + 5e-7
        self.total = len(text.ids)
        self.letters = lexicon.letters[self.ids]
        used, places = np.unique(self.ids, return_inverse=True)
        pointers = [lexicon.grammar.is_pointer(lexicon.spellings[i].lower()) for i in used.tolist()]
        self.is_pointer = np.array(pointers, np.bool_)[places]

    def keyness(self, counts: Offsets) -> Array:
        """How much more at home the words are in this text than in everyday language."""
        if not self.has_reference:
            return np.ones(len(counts))
        ratios = np.log10(np.maximum(self.word_counts - 1, 0.5) / self.total / self.general)
        mean = self.runs.sums(ratios * self.is_content) / np.maximum(self.runs.sums(self.is_content), 1)
        return _sigmoid((mean + 0.5 * (self.lengths > 1) - 1.4) / 0.45)

    def shape(self, counts: Offsets) -> Array:
        cohesion = counts[self.term] / self.word_counts
        is_modifier = np.isin(self.roles, (Role.ADJECTIVE, Role.PARTICIPLE))
        is_everyday = np.where(self.roles == Role.PARTICIPLE, 1, _sigmoid((np.log10(self.general) + 4.0) / 0.25))
        is_loose = 1 - np.minimum(cohesion / 0.35, 1)
        factors = np.where(is_modifier, 1 - (0.2 + 0.55 * is_everyday) * is_loose, 1)
        factors = np.where(self.is_pointer & (self.lengths[self.term] > 1), 0.2, factors)
        factors *= np.where(self.is_content, 1, 0.6)
        factors *= np.where(self.is_content & (self.letters < 2) & (self.letters > 0), 0.5, 1)
        return np.exp(self.runs.sums(np.log(factors))) * np.where(self.lengths > 1, 1.25, 1)


def _sigmoid(values: Array) -> Array:
    result: Array = 1 / (1 + np.exp(-values))
    return result
