"""How much a terminologist wants each candidate: a weighted sum of signs, each of which answers one question."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from lexiloom.core.arrays import Array, Offsets
from lexiloom.corpus.hashing import hash_strings
from lexiloom.lang.roles import FUNCTION_ROLES, Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.flags import FITS, INSIDE, JOINED, TRANSLATION_FITS
from lexiloom.terms.naming import SAMPLE, most_common
from lexiloom.terms.spans import Side
from lexiloom.terms.tables import Groups, enumerate_runs, runs_of
from lexiloom.terms.termbase import Translations

Signs = dict[str, Array]

WEIGHTS = {
    "frequent": 1.7,
    "independent": 0.12,  # it stands on its own, not only inside longer terms
    "well_tagged": 0.8,  # it is a noun phrase wherever it occurs
    "bound": -1.4,
    "phrase": 0.45,
    "long": -0.1,
    "key_word": 0.3,  # it is commoner here than in everyday language
    "key_phrase": 0.2,
    "everyday_word": -1.8,
    "everyday_phrase": -0.3,  # even its rarest word is common
    "cohesive": 0.17,  # its words seldom occur without each other
    "loose_adjective": -0.4,  # it has a modifier that goes with anything: "new file", "selected file", "EU policy"
    "loose_participle": -1.0,
    "loose_acronym": -1.6,
    "loose_adverb": -1.0,
    "pointer": -3.5,
    "linked": -0.55,
    "symbol": -1.0,
    "label": -1.2,  # it has a name from a formula or a drawing: "R2b", "data unit Dx"
    "foreign": -2.5,  # it was left in English, in a text with a script of its own
    "broken_off": -5.0,  # it is part of a written word: of a Korean one, or the first half in "Ein-/Ausgabe"
    "proper": -0.7,  # it names a person, a place or a brand
    "steady": 0.8,
    "nominal": 1.0,
    "compound": 0.4,
}
"""Set by reading the lists that `benchmarks/terms.py` scores. A fit to its gold alone puts acronyms first."""
_MIDPOINT = 1.0  # the sum that gives a score of one half
_EVERYDAY = 4e-6  # the share of general text from which a word counts as more and more everyday
_LATIN = regex.compile(r"\p{Latin}")
_LABEL = regex.compile(r"[A-Za-z][a-z]?|[A-Z]\d+[a-z]?|[A-Z]\d*-[A-Z]\d*")
_RAREST = 5e-7  # the share of everyday text taken for a word too rare to be listed
_BINDING = np.zeros(len(Role), np.float32)
"""How much a constant neighbour of each role suggests that a term is incomplete."""
_BINDING[[Role.NOUN, Role.ADJECTIVE, Role.PARTICIPLE, Role.ADVERB, Role.HALF]] = 1
_BINDING[[Role.PREPOSITION, Role.LINKER, Role.VERB, Role.NUMBER]] = 0.8


class Profile(NamedTuple):
    """What the source text alone says about each candidate."""

    counts: Offsets
    signs: Signs


def score(signs: Signs) -> Array:
    """Return scores from 0 to 1."""
    return _sigmoid(np.sum([weight * signs[name] for name, weight in WEIGHTS.items()], axis=0) - _MIDPOINT)


def profile_candidates(side: Side, spans: Groups, fitting: Array) -> Profile:
    """Describe candidates from their `SPAN`s, of which `fitting` have the tags of a term."""
    sample = spans.sample(SAMPLE)
    flags, lengths = sample.records["flags"], sample.records["length"]
    fits = flags & FITS > 0
    typical = sample.records[most_common(sample, lengths.astype(np.uint64), fits + np.float32(0.01))[0]]
    is_word = typical["length"] == 1
    counts = np.where(is_word, fitting, spans.sizes).astype(np.int64)
    alone = np.where(flags & INSIDE == 0, 1, np.where(flags & JOINED == 0, 0.6, 0.1))
    signs = {
        "frequent": np.log(np.log1p(counts)),
        "independent": np.log((sample.sums(alone * fits) + 0.5) / (sample.sums(fits) + 1)),
        "well_tagged": np.log(np.minimum((fitting + 0.5) / (spans.sizes + 1) / np.where(is_word, 0.5, 0.75), 1)),
        "bound": _boundness(side, sample),
        "broken_off": _share_broken_off(side, sample),
    }
    return Profile(counts, signs | _word_signs(side, typical, counts))


def translation_signs(translations: Sequence[Translations], counts: Offsets, coverage: Sequence[float]) -> Signs:
    """Let the other languages testify: a unit of meaning has a steady translation, which is a noun or a compound.

    `coverage` is the share of the segments that each language translates.
    """
    steady, nominal, compound, witnesses = np.zeros((4, len(counts)))
    for language, share in zip(translations, coverage, strict=True):
        rows = np.flatnonzero(np.diff(language.offsets))
        best = language.offsets[rows]
        sample = language.evidence.select(best, SAMPLE)
        records = sample.records
        # A language that gives no translation testifies against the term, if it had the chance to give one.
        weights, confidences = 1 - (1 - share) ** np.sqrt(counts), np.zeros(len(counts))
        weights[rows], confidences[rows] = 1, language.confidences[best]
        witnesses += weights
        steady += weights * np.log(confidences + 0.1)
        nominal[rows] -= sample.sums(records["flags"] & TRANSLATION_FITS == 0) / sample.sizes
        as_one_word = sample.sums((records["target_length"] == 1) & (records["length"] > 1)) / sample.sizes
        compound[rows] = np.maximum(compound[rows], as_one_word)
    witnesses = np.maximum(witnesses, 1)
    return {"steady": steady / witnesses, "nominal": nominal / witnesses, "compound": compound}


def _boundness(side: Side, sample: Groups) -> Array:
    """A fragment or a set phrase keeps the same neighbour, as in "(floating) point number" or "(in) accordance"."""
    text, records = side.text, sample.records
    starts = side.positions(records["segment"], records["start"])
    first, stop = text.offsets[records["segment"]], text.offsets[records["segment"] + 1]
    # What stands before an article or an "and" counts: "(Economic and) Social Committee".
    has_determiner = (starts > first) & np.isin(text.tags[starts - 1], (Tag.DET, Tag.CCONJ))
    boundness = np.zeros(len(sample.sizes))
    for neighbours in starts - 1 - has_determiner, starts + records["length"]:
        exists = (neighbours >= first) & (neighbours < stop)
        neighbours = np.where(exists, neighbours, starts)
        roles = side.lexicon.roles_of(text.ids[neighbours], text.tags[neighbours])
        keys = np.where(roles == Role.NUMBER, np.uint64(0), side.lexicon.keys[text.ids[neighbours]])
        _, bound = most_common(sample, keys, _BINDING[roles] * exists)
        boundness += np.clip((np.maximum(bound - 0.5, 0) / sample.sizes - 0.35) / 0.55, 0, 1)
    return boundness


def _share_broken_off(side: Side, sample: Groups) -> Array:
    text, starts = side.text, side.positions(sample.records["segment"], sample.records["start"])
    is_glued = (sample.records["start"] > 0) & (text.starts[starts] == text.ends[starts - 1])
    is_glued &= ~np.isin(text.tags[starts - 1], (Tag.PUNCT, Tag.SYM))
    stops = starts + sample.records["length"]
    after = np.minimum(stops, text.offsets[sample.records["segment"] + 1] - 1)
    hyphens = side.lexicon.keys[text.ids[after]] == hash_strings(["-"])[0][0]
    is_first_half = hyphens & (after == stops) & (text.starts[after] == text.ends[stops - 1])
    shares = sample.sums((is_glued & side.lexicon.grammar.has_morphemes) | is_first_half) / sample.sizes
    beyond_half: Array = np.maximum(2 * shares - 1, 0)
    return beyond_half


def _word_signs(side: Side, typical: Array, counts: Offsets) -> Signs:
    """Judge the words of one typical occurrence of each candidate."""
    text, lexicon, lengths = side.text, side.lexicon, typical["length"]
    term, place = enumerate_runs(lengths)
    tokens = side.positions(typical["segment"], typical["start"])[term] + place
    ids, total, is_phrase = text.ids[tokens], runs_of(lengths).sums, lengths > 1
    roles = lexicon.roles_of(ids, text.tags[tokens])
    is_content = roles < FUNCTION_ROLES
    content, last = np.maximum(total(is_content), 1), runs_of(lengths).offsets[1:] - 1

    # Frequencies go by key, so that a word's inflections count together on both sides of the comparison.
    _, kinds = np.unique(lexicon.keys, return_inverse=True)
    everyday = lexicon.everyday
    here = np.bincount(kinds, lexicon.role_counts.sum(1) * lexicon.is_first)[kinds[ids]]
    general = np.bincount(kinds, everyday * lexicon.is_first)[kinds[ids]] + _RAREST
    ratios = np.log10(np.maximum(here - 1, 0.5) / len(text.ids) / general) if everyday.any() else np.full(len(ids), 2)
    keyness = -np.logaddexp(0, 2 * (1.3 - total(ratios * is_content) / content))
    commonness = np.maximum(np.log10(np.minimum.reduceat(general, runs_of(lengths).offsets[:-1]) / _EVERYDAY), 0)
    looseness = (1 - np.minimum(counts[term] / here / 0.35, 1)) * is_phrase[term]

    used, places = np.unique(ids, return_inverse=True)
    spellings = [lexicon.spellings[i] for i in used.tolist()]
    is_pointer = np.array([lexicon.grammar.is_pointer(word.lower()) for word in spellings], np.bool_)[places]
    is_symbol = np.array(
        [not word.replace("-", "").isalpha() or (word.isascii() and len(word) <= 2) for word in spellings], np.bool_
    )
    is_acronym = np.array([word.isupper() for word in spellings], np.bool_)[places]
    is_label = np.array([bool(_LABEL.fullmatch(word)) for word in spellings], np.bool_)[places]
    is_latin = np.array([bool(_LATIN.match(word)) for word in spellings], np.bool_)[places]
    is_english = is_latin & ~is_acronym & (here[is_latin].sum() < here[~is_latin].sum())
    return {
        "foreign": total(is_english) / content,
        "proper": total(lexicon.is_strange[ids] & ~is_acronym & (text.tags[tokens] == Tag.PROPN)) / content,
        "phrase": is_phrase,
        "long": np.maximum(content - 2, 0),
        "key_word": keyness * ~is_phrase,
        "key_phrase": keyness * is_phrase,
        "cohesive": total(np.log(np.minimum(counts[term] / here, 1)) * is_content) / content * is_phrase,
        "loose_adjective": total(looseness * (roles == Role.ADJECTIVE) * _sigmoid(4 * np.log10(general / 2e-4))),
        "loose_participle": total(looseness * (roles == Role.PARTICIPLE)),
        "loose_adverb": total(looseness * (roles == Role.ADVERB)),
        "loose_acronym": total(looseness * is_acronym),
        "pointer": total(is_pointer) * is_phrase,
        "linked": total(~is_content),
        "symbol": total(is_symbol[places] & is_content) / content,
        "label": is_label[last] & is_content[last],
        "everyday_word": commonness * ~is_phrase,
        "everyday_phrase": commonness * is_phrase,
    }


def _sigmoid(values: Array) -> Array:
    result: Array = 1 / (1 + np.exp(-values))
    return result
