"""Giving a term its dictionary form, from the ways that the corpus writes it."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Floats, Hashes, Offsets, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.terms.lexicon import GENDERS
from lexiloom.terms.spans import Side
from lexiloom.terms.tables import Groups, enumerate_runs
from lexiloom.text.grammar import Role

SAMPLE = 32
"""How many of a term's occurrences are looked at."""
_INFLECTED = 0.05  # the weight of an inflected occurrence beside a plain one
_ARTICLE = 0.5
_ALWAYS_PLURAL = 8  # occurrences, all plural, that make a plural the dictionary form: "human rights"
_ALWAYS_CAPITALS = 3  # occurrences inside sentences, all capitalised, that make a name: "European Union"
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class _Wordings(NamedTuple):
    """How each of some spans is written."""

    surfaces: Hashes
    """Equal for the same words with the same spaces, in any case."""
    is_inflected: Bools
    has_article: Bools
    is_inner: Bools
    """Whether the span follows another word, so that its case means something."""
    has_capital: Bools


def name_terms(side: Side, spans: Groups) -> list[str]:
    """Return the dictionary form of each group of `SPAN`s. No group is empty."""
    sample = spans.sample(SAMPLE)
    starts, lengths = side.positions(sample.records["segment"], sample.records["start"]), sample.records["length"]
    wordings = _read(side, starts, lengths, sample.records["start"])
    always_inflected = (sample.sums(wordings.is_inflected) == sample.sizes) & (sample.sizes >= _ALWAYS_PLURAL)
    return _name(side, sample, starts, lengths, wordings, always_inflected)


def name_translations(source: Side, target: Side, evidence: Groups) -> list[str]:
    """Return the dictionary form of the target side of each group of `EVIDENCE`."""
    sample = evidence.sample(SAMPLE)
    records = sample.records
    terms = _read(source, source.positions(records["segment"], records["start"]), records["length"], records["start"])
    starts, lengths = target.positions(records["segment"], records["target_start"]), records["target_length"]
    wordings = _read(target, starts, lengths, records["target_start"])
    # A plural that translates a singular belongs to the term, as in "data" and "données".
    plural_for_singular = sample.sums(wordings.is_inflected & ~terms.is_inflected)
    always_inflected = sample.sums(wordings.is_inflected) == sample.sizes
    is_plural = always_inflected & ((plural_for_singular * 2 > sample.sizes) | (sample.sizes >= _ALWAYS_PLURAL))
    return _name(target, sample, starts, lengths, wordings, is_plural)


def most_common(groups: Groups, values: Hashes, weights: Floats) -> tuple[Offsets, Floats]:
    """For each group of a sample, return a record that has its weightiest value, and that value's weight."""
    records, totals = np.zeros(len(groups.sizes), np.int64), np.zeros(len(groups.sizes), np.float32)
    _most_common(groups.offsets, values, weights, records, totals)
    return records, totals


def _read(side: Side, starts: Offsets, lengths: Array, starts_in_segment: Array) -> _Wordings:
    text, lexicon = side.text, side.lexicon
    surfaces = np.zeros(len(starts), np.uint64)
    is_inflected, has_article, has_capital, is_past_head = np.zeros((4, len(starts)), np.bool_)
    for step in range(lengths.max(initial=0)):
        rows = np.flatnonzero(lengths > step)
        tokens = starts[rows] + step
        ids = text.ids[tokens]
        roles = lexicon.roles_of(ids, text.tags[tokens])
        has_space = (text.starts[tokens] > text.ends[tokens - 1]) & (step > 0)
        surfaces[rows] = (surfaces[rows] + (lexicon.folded[ids] * 2 + has_space + 1).astype(np.uint64)) * _MIXER
        has_article[rows] |= roles == Role.ARTICLE
        has_capital[rows] |= lexicon.is_capitalised[ids] & (step == 0)
        is_past_head[rows] |= (roles == Role.LINKER) | (roles == Role.PREPOSITION)
        may_be_head = ~is_past_head[rows] & ((roles == Role.NOUN) | (lengths[rows] == 1))
        is_inflected[rows[may_be_head]] = lexicon.is_inflected[ids[may_be_head]]
        is_past_head[rows] |= may_be_head & (not lexicon.grammar.head_is_last)
    before = np.maximum(starts - 1, 0)
    is_inner = (starts_in_segment > 0) & (lexicon.roles_of(text.ids[before], text.tags[before]) != Role.BARRIER)
    return _Wordings(surfaces, is_inflected, has_article, is_inner, has_capital)


def _name(
    side: Side, sample: Groups, starts: Offsets, lengths: Array, wordings: _Wordings, is_plural: Bools
) -> list[str]:
    weights = np.where(wordings.is_inflected, _INFLECTED, 1) * np.where(wordings.has_article, _ARTICLE, 1)
    chosen, _ = most_common(sample, wordings.surfaces, weights.astype(np.float32))
    inner = sample.sums(wordings.is_inner)
    is_name = (inner >= _ALWAYS_CAPITALS) & (sample.sums(wordings.is_inner & wordings.has_capital) == inner)
    is_name &= (lengths[chosen] > 1) & (not side.lexicon.morphology.capitalises_nouns)

    text, lexicon = side.text, side.lexicon
    group, step = enumerate_runs(lengths[chosen])
    tokens = starts[chosen][group] + step
    ids = text.ids[tokens]
    gaps = np.where(step > 0, text.starts[tokens].astype(np.int32) - text.ends[tokens - 1], 0)
    spell = _Speller(side, ids, lexicon.roles_of(ids, text.tags[tokens]), gaps > 0, is_name[group])
    bounds = offsets_of(lengths[chosen]).tolist()
    forms = [spell(bounds[i], bounds[i + 1], plural) for i, plural in enumerate(is_plural.tolist())]
    for i in np.unique(group[gaps < 0]).tolist():  # morphemes that share a syllable cannot be put together again
        first, last = tokens[bounds[i]], tokens[bounds[i + 1] - 1]
        forms[i] = text.segments[sample.records["segment"][chosen[i]]][text.starts[first] : text.ends[last]]
    return forms


class _Speller:
    """Writes out runs of tokens with the head uninflected and its adjectives in agreement."""

    def __init__(self, side: Side, ids: Array, roles: Array, have_space: Bools, are_names: Bools) -> None:
        self.lexicon, self.morphology = side.lexicon, side.lexicon.morphology
        self.ids, self.roles, self.have_space = ids.tolist(), roles.tobytes(), have_space.tolist()
        written, usual = side.text.words, side.lexicon.spellings
        self.words = [(written if name else usual)[i] for i, name in zip(self.ids, are_names.tolist(), strict=True)]
        self.are_inflected = side.lexicon.is_inflected[ids].tolist()

    def __call__(self, first: int, stop: int, is_plural: bool) -> str:
        words = self.words
        if stop - first == 1 and self.roles[first] != Role.NOUN:
            forms = self.lexicon.lemmas if self.roles[first] == Role.VERB else self.lexicon.bases
            return _in_case_of(words[first], forms[self.ids[first]])
        if stop - first == 1 and not self.are_inflected[first]:
            return words[first]
        self._inflect(first, stop, is_plural)
        return "".join([" " + words[t] if self.have_space[t] else words[t] for t in range(first, stop)])

    def _inflect(self, first: int, stop: int, is_plural: bool) -> None:
        lexicon, morphology, roles, words = self.lexicon, self.morphology, self.roles, self.words
        end = next((t for t in range(first + 1, stop) if roles[t] in (Role.LINKER, Role.PREPOSITION)), stop)
        head = (roles.rfind if lexicon.grammar.head_is_last else roles.find)(Role.NOUN, first, end)
        if head < 0:
            return
        gender = GENDERS[lexicon.genders[self.ids[head]]]
        if self.are_inflected[head] and is_plural and not morphology.is_case_form(words[head].lower(), gender):
            gender = "p"
        elif self.are_inflected[head]:
            for t in range(first, end) if morphology.adjectives_take_number else (head,):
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


@kernel
def _most_common(offsets: Offsets, values: Hashes, weights: Floats, records: Offsets, totals: Floats) -> None:
    for group in range(len(records)):
        records[group] = offsets[group]
        for i in range(offsets[group], offsets[group + 1]):
            total = np.float32(0)
            for j in range(i, offsets[group + 1]):
                total += weights[j] * (values[j] == values[i])
            if total > totals[group]:
                records[group], totals[group] = i, total
