"""Giving a term its dictionary form, from the ways that the corpus writes it."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Array, Bools, Floats, Hashes, Ids, Offsets, offsets_of
from lexiloom.core.kernels import kernel
from lexiloom.core.workers import Threads
from lexiloom.lang.inflection import morphology_of
from lexiloom.terms.flags import FITS, JOINED, TRANSLATION_FITS
from lexiloom.terms.lexicon import find_heads
from lexiloom.terms.spans import Side
from lexiloom.terms.spelling import MODEL, spell
from lexiloom.terms.tables import Groups, enumerate_runs
from lexiloom.text.grammar import Role

SAMPLE = 32
"""How many of a term's occurrences are looked at."""
# The weights of occurrences that make poor models: in another number, with odd tags, or inside a longer term.
_OTHER_NUMBER = 0.05
_MISFIT = 0.1
_JOINED = 0.5
_PLURAL_SHARE = 0.85
_ALWAYS_PLURAL = 16  # occurrences, all plural, that make a plural the dictionary form: "human rights"
_NAME_SHARE = 0.75


class _Wordings(NamedTuple):
    """How each of some spans is written."""

    starts: Offsets
    lengths: Array
    surfaces: Hashes
    """Equal for the same words with the same spaces, in any case."""
    is_inflected: Bools
    is_inner: Bools
    """Whether the span follows another word, so that its case means something."""
    has_capital: Bools
    """Whether its last word has."""


def name_terms(side: Side, spans: Groups) -> tuple[list[str], Bools]:
    """Return the dictionary form of each group of `SPAN`s, and whether it is a plural. No group is empty."""
    names, are_plural = list[str](), np.zeros(len(spans.sizes), np.bool_)
    for part, sample in spans.batches(SAMPLE):
        more, are_plural[part] = _name_terms(side, sample)
        names += more
    return names, are_plural


def name_translations(source: Side, target: Side, evidence: Groups, of_plurals: Bools, threads: Threads) -> list[str]:
    """Return the dictionary form of the target side of each group of `EVIDENCE`."""
    batches = ((sample, of_plurals[part]) for part, sample in evidence.batches(SAMPLE))
    return [name for names in threads.map(_name_translations, (source, target), batches) for name in names]


def _name_terms(side: Side, sample: Groups) -> tuple[list[str], Bools]:
    wordings = _read(side, sample.records["segment"], sample.records["start"], sample.records["length"])
    is_settled = (sample.sizes >= _ALWAYS_PLURAL) | _are_names(side, sample, wordings)
    are_plural = (sample.sums(wordings.is_inflected) == sample.sizes) & is_settled
    weights = np.where(wordings.is_inflected, _OTHER_NUMBER, 1) * np.where(sample.records["flags"] & FITS, 1, _MISFIT)
    return _name(side, sample, wordings, weights, are_plural), are_plural


def _name_translations(sides: tuple[Side, Side], batch: tuple[Groups, Bools]) -> list[str]:
    """A translation has the number that it takes when the term has its own: "data" gives "données"."""
    (source, target), (sample, of_plurals) = sides, batch
    records = sample.records
    terms = _read(source, records["segment"], records["start"], records["length"])
    wordings = _read(target, records["segment"], records["target_start"], records["target_length"])
    # A modifier has no number of its own: "layer list" is "liste des calques".
    is_telling = (terms.is_inflected == of_plurals.repeat(sample.sizes)) & (records["flags"] & JOINED == 0)
    plurals, inflected = sample.sums(is_telling & wordings.is_inflected), sample.sums(wordings.is_inflected)
    are_plural = (inflected > _PLURAL_SHARE * sample.sizes) & (plurals >= np.minimum(sample.sizes, 2))
    are_plural &= plurals > _PLURAL_SHARE * sample.sums(is_telling)
    last_words = source.text.ids[terms.starts + terms.lengths - 1][sample.offsets[:-1]]
    morphology = morphology_of(source.language, {})
    for i in np.flatnonzero(are_plural).tolist():
        are_plural[i] = not morphology.hides_number(source.lexicon.bases[last_words[i]])
    are_plural |= of_plurals & (2 * inflected >= sample.sizes)
    weights = np.where(wordings.is_inflected == are_plural.repeat(sample.sizes), 1, _OTHER_NUMBER)
    weights *= np.where(records["flags"] & (FITS | TRANSLATION_FITS) == FITS, _MISFIT, 1)
    weights *= np.where(records["flags"] & JOINED, _JOINED, 1)
    return _name(target, sample, wordings, weights, are_plural)


def most_common(groups: Groups, values: Hashes, weights: Floats) -> tuple[Offsets, Floats]:
    """For each group of a sample, return a record that has its weightiest value, and that value's weight."""
    records, totals = np.zeros(len(groups.sizes), np.int64), np.zeros(len(groups.sizes), np.float32)
    _most_common(groups.offsets, values, weights, records, totals)
    return records, totals


def _read(side: Side, segments: Ids, starts_in_segment: Array, lengths: Array) -> _Wordings:
    text, lexicon, starts = side.text, side.lexicon, side.positions(segments, starts_in_segment)
    span, step = enumerate_runs(lengths)
    tokens, offsets = starts[span] + step, offsets_of(lengths)
    ids = text.ids[tokens]
    roles = lexicon.roles_of(ids, text.tags[tokens])
    has_space = (text.starts[tokens] > text.ends[tokens - 1]) & (step > 0)
    factors = HASH_FACTOR ** np.arange(1, lengths.max(initial=0) + 2, dtype=np.uint64)
    surfaces = np.add.reduceat(
        (lexicon.folded[ids] * 2 + has_space + 1).astype(np.uint64) * factors[step], offsets[:-1]
    )
    heads = np.where(lengths == 1, offsets[:-1], find_heads(roles, offsets, lexicon.grammar))
    is_inflected, has_capital = (
        lexicon.is_inflected[ids[heads]] & (heads >= 0),
        lexicon.is_capitalised[ids[offsets[1:] - 1]],
    )
    before = np.maximum(starts - 1, 0)
    is_inner = (starts_in_segment > 0) & (lexicon.roles_of(text.ids[before], text.tags[before]) != Role.BARRIER)
    return _Wordings(starts, lengths, surfaces, is_inflected, is_inner, has_capital)


def _are_names(side: Side, sample: Groups, wordings: _Wordings) -> Bools:
    """Mark the terms that keep their capitals inside sentences: "European Union"."""
    capitals = sample.sums(wordings.is_inner & wordings.has_capital)
    are_names: Bools = capitals >= np.maximum(_NAME_SHARE * sample.sums(wordings.is_inner), 2)
    return are_names & (not morphology_of(side.language, {}).capitalises_nouns)


def _name(side: Side, sample: Groups, wordings: _Wordings, weights: Array, is_plural: Bools) -> list[str]:
    """Spell each group from an occurrence that has its weightiest wording."""
    is_name = _are_names(side, sample, wordings)
    is_model = is_name.repeat(sample.sizes) & wordings.is_inner & wordings.has_capital
    chosen, _ = most_common(sample, wordings.surfaces + is_model, (weights * (1 + 9 * is_model)).astype(np.float32))
    models = np.empty(len(chosen), MODEL)
    models["segment"], models["fits"] = sample.records["segment"][chosen], sample.records["flags"][chosen] & FITS
    models["start"], models["length"] = wordings.starts[chosen], wordings.lengths[chosen]
    models["is_name"], models["is_plural"] = is_name, is_plural
    return spell(side, models)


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
