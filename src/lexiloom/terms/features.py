"""What the text and its translations say about each candidate. `ranking` weighs it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from lexiloom.core.arrays import Array, Bytes, Offsets
from lexiloom.core.odds import sigmoid
from lexiloom.core.ragged import Groups, enumerate_runs, runs_of
from lexiloom.corpus.hashing import hash_strings
from lexiloom.lang.roles import FUNCTION_ROLES, Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.candidates import Candidates
from lexiloom.terms.canonical_form import SAMPLE, most_common
from lexiloom.terms.flags import FITS, INSIDE, JOINED, TRANSLATION_FITS
from lexiloom.terms.modifiers import genericness, measure_nouns, numbered_nouns
from lexiloom.terms.spans import Side
from lexiloom.terms.termbase import Translations
from lexiloom.terms.word_features import WordFeatures, describe_words

Features = dict[str, Array]

_EVERYDAY = 4e-6  # the share of general text from which a word counts as more and more everyday
_LATIN = regex.compile(r"\p{Latin}")
_LABEL = regex.compile(r"[A-Za-z][a-z]?|[A-Z]\d+[a-z]?|[A-Z]\d*-[A-Z]\d*")
_WINDOW = 12  # tokens on each side of a term
_FAITHFUL = 0.35  # a modifier with this share of its uses in one term is not loose there
_DOUBTFUL, _SURE = 0.25, 0.7  # probabilities of being generic
_PARTS = 16  # of a text, over which a term may be spread
_UNKNOWN_STEADINESS, _UNKNOWN_NOMINALITY = np.log(0.7), -0.1  # what is usual, for a term that had no translator
_WORD_CLASSES = {"adjective": Role.ADJECTIVE, "participle": Role.PARTICIPLE, "verb": Role.VERB}
_BINDING = np.zeros(len(Role), np.float32)
"""How much a constant neighbour of each role suggests that a term is incomplete."""
_BINDING[[Role.NOUN, Role.ADJECTIVE, Role.PARTICIPLE, Role.ADVERB, Role.HALF]] = 1
_BINDING[[Role.PREPOSITION, Role.LINKER, Role.VERB, Role.NUMBER]] = 0.8


class Profile(NamedTuple):
    """What the source text alone says about each candidate."""

    counts: Offsets
    features: Features
    roles: Bytes
    """`NOUN` for a noun phrase, the usual role of any other single word, and `OTHER` for the rest."""


def profile_candidates(side: Side, candidates: Candidates, *, by_topic: bool) -> Profile:
    """`by_topic` adds the features that tell how near a candidate is to what the text is about."""
    spans, are_nouns, words = candidates.spans, candidates.are_nouns, describe_words(side)
    sample, fitting = spans.sample(SAMPLE), np.where(are_nouns, candidates.fitting, spans.sizes)
    flags, lengths = sample.records["flags"], sample.records["length"]
    fits = (flags & FITS > 0) | ~are_nouns.repeat(sample.sizes)
    typical = sample.records[most_common(sample, lengths.astype(np.uint64), fits + np.float32(0.01))[0]]
    is_word = typical["length"] == 1
    counts = np.where(is_word, fitting, spans.sizes).astype(np.int64)
    first_words = side.text.ids[side.positions(typical["segment"], typical["start"])]
    usual_roles = side.lexicon.role_counts[first_words, Role.ADJECTIVE :].argmax(1) + Role.ADJECTIVE
    roles = np.where(are_nouns, Role.NOUN, np.where(is_word, usual_roles, Role.OTHER)).astype(np.uint8)
    alone = np.where(flags & INSIDE == 0, 1, np.where(flags & JOINED == 0, 0.6, 0.1))
    features = {
        "frequent": np.log(np.log1p(counts)),
        "independent": np.log((sample.sums(alone * fits) + 0.5) / (sample.sums(fits) + 1)),
        "well_tagged": np.log(np.minimum((fitting + 0.5) / (spans.sizes + 1) / np.where(is_word, 0.5, 0.75), 1)),
        "bound": _boundness(side, sample),
        "broken_off": _share_broken_off(side, sample),
        "governs": _share_before(side, sample, Tag.ADP, 1) * (not side.lexicon.grammar.has_postpositions),
        "other_shape": roles > Role.VERB,
    }
    features["generic"] = _generic_modifiers(side, words, typical, counts, _share_before(side, sample, Tag.NUM))
    features |= {name: roles == role for name, role in _WORD_CLASSES.items()}
    if by_topic:
        features |= _context_features(side, words, sample) | _topic_features(side, words, typical)
    return Profile(counts, features | _word_features(side, words, typical, counts), roles)


def translation_features(translations: Sequence[Translations], counts: Offsets, coverage: Sequence[Array]) -> Features:
    """Let the other languages testify: a unit of meaning has a steady translation, which is a noun or a compound.

    `coverage` is the share of each candidate's occurrences that each language translates.
    """
    steady, nominal, compound, voters = np.zeros((4, len(counts)))
    for language, share in zip(translations, coverage, strict=True):
        rows = np.flatnonzero(np.diff(language.offsets))
        best = language.offsets[rows]
        sample = language.evidence.select(best, SAMPLE)
        records = sample.records
        # A language that gives no translation testifies against the term, if it had the chance to give one.
        weights, confidences = 1 - (1 - share) ** np.sqrt(counts), np.zeros(len(counts))
        weights[rows], confidences[rows] = 1, language.shares[best]
        voters += weights
        steady += weights * np.log(confidences + 0.1)
        nominal[rows] -= sample.sums(records["flags"] & TRANSLATION_FITS == 0) / sample.sizes
        as_one_word = sample.sums((records["target_length"] == 1) & (records["length"] > 1)) / sample.sizes
        compound[rows] = np.maximum(compound[rows], as_one_word)
    missing = np.maximum(1 - voters, 0)
    return {
        "steady": (steady + missing * _UNKNOWN_STEADINESS) / (voters + missing),
        "nominal": (nominal + missing * _UNKNOWN_NOMINALITY) / (voters + missing),
        "compound": compound,
    }


def _context_features(side: Side, words: WordFeatures, sample: Groups) -> Features:
    text, starts = side.text, side.positions(sample.records["segment"], sample.records["start"])
    stops, topicality = starts + sample.records["length"], words.topicality.astype(np.float32)[words.stems]
    around = np.zeros(len(starts), np.float32)
    for step in range(_WINDOW):
        around += topicality[text.ids.take(starts - 1 - step, mode="clip")]
        around += topicality[text.ids.take(stops + step, mode="clip")]
    usual = 2 * _WINDOW * np.average(words.topicality, weights=words.counts)
    parts = np.unique(enumerate_runs(sample.sizes)[0] * _PARTS + starts * _PARTS // len(text.ids))
    parts_reached = np.bincount(parts // _PARTS, minlength=len(sample.sizes))
    return {
        "context": np.log(sample.sums((around + 0.01) / (usual + 0.01)) + 1) - np.log(sample.sizes + 1),
        "spread": np.log(parts_reached / (_PARTS * (1 - (1 - 1 / _PARTS) ** sample.sizes))),
    }


def _topic_features(side: Side, words: WordFeatures, typical: Array) -> Features:
    _, _, stems, roles = _words_of(side, words, typical)
    lengths, runs, is_content = typical["length"], runs_of(typical["length"]), roles < FUNCTION_ROLES
    firsts = runs.offsets[:-1]
    return {
        "family": words.family[stems[firsts]] * (lengths == 1),
        "best_family": words.best_family[stems[firsts]] * (lengths == 1),
        "bursty": np.minimum.reduceat(np.where(is_content, words.burstiness[stems], 1), firsts),
        "capitalised": runs.sums(words.is_capitalised[stems] & is_content) / np.maximum(runs.sums(is_content), 1),
    }


def _share_before(side: Side, sample: Groups, tag: Tag, doubt: int = 0) -> Array:
    """Return the share of each term's occurrences, and of `doubt` more, that a word with a tag follows."""
    stops = side.positions(sample.records["segment"], sample.records["start"]) + sample.records["length"]
    shares: Array = sample.sums(side.text.tags.take(stops, mode="clip") == tag) / (sample.sizes + doubt)
    return shares


def _generic_modifiers(side: Side, words: WordFeatures, typical: Array, counts: Offsets, numbered: Array) -> Array:
    """Count the words that only pick out a thing. `numbered` is the share of a term's occurrences before a number."""
    term, _, stems, roles = _words_of(side, words, typical)
    runs, here = runs_of(typical["length"]), words.counts[stems]
    firsts, is_modifier = runs.offsets[:-1], (roles == Role.ADJECTIVE) | (roles == Role.PARTICIPLE)
    is_measure = measure_nouns(words)[stems] & (np.roll(roles, -1) == Role.LINKER)
    generic = np.clip((genericness(side, words)[stems] - _DOUBTFUL) / (_SURE - _DOUBTFUL), 0, 1) * is_modifier
    generic = np.maximum(generic, is_measure)
    # With an everyday noun that it often goes with, or that mostly has it, it names a kind: "specific gravity".
    is_noun = (roles == Role.NOUN) & ~is_measure
    is_everyday = words.is_listed[stems] | (not words.is_listed.any())
    may_be_kind = (runs.sums(roles < FUNCTION_ROLES) == 2) & (runs.sums(is_noun & is_everyday) == 1)
    of_noun = counts / (np.maximum.reduceat(here * is_noun, firsts) + 1)
    freedom = (1 - np.minimum(counts[term] / here / _FAITHFUL, 1)) * np.clip((0.8 - of_noun) / 0.3, 0, 1)[term]
    # Any modifier is generic where it takes the place of its noun's number: "claim 1", "preceding claims".
    is_reference = (runs.sums(numbered_nouns(words)[stems] & is_noun) > 0) & (runs.sums(is_modifier) > 0)
    found: Array = np.maximum(
        runs.sums(generic * np.where(may_be_kind[term], freedom, 1)), is_reference * (1 - numbered)
    )
    return found * (typical["length"] > 1)


def _words_of(side: Side, words: WordFeatures, typical: Array) -> tuple[Offsets, Offsets, Offsets, Bytes]:
    """Return for each token of some spans its span, its place in the text, its stem and its role."""
    term, place = enumerate_runs(typical["length"])
    tokens = side.positions(typical["segment"], typical["start"])[term] + place
    ids = side.text.ids[tokens]
    return term, tokens, words.stems[ids], side.lexicon.roles_of(ids, side.text.tags[tokens])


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


def _word_features(side: Side, words: WordFeatures, typical: Array, counts: Offsets) -> Features:
    """Judge the words of one typical occurrence of each candidate."""
    text, lexicon, lengths = side.text, side.lexicon, typical["length"]
    term, tokens, stems, roles = _words_of(side, words, typical)
    ids, total, is_phrase = text.ids[tokens], runs_of(lengths).sums, lengths > 1
    is_content = roles < FUNCTION_ROLES
    content, last = np.maximum(total(is_content), 1), runs_of(lengths).offsets[1:] - 1

    firsts = runs_of(lengths).offsets[:-1]
    here, general, everyday = words.counts[stems], words.everyday[stems], lexicon.everyday
    ratios = np.log10(np.maximum(here - 1, 0.5) / len(text.ids) / general) if everyday.any() else np.full(len(ids), 2)
    keyness = -np.logaddexp(0, 2 * (1.3 - total(ratios * is_content) / content))
    commonness = np.maximum(np.log10(np.minimum.reduceat(general, firsts) / _EVERYDAY), 0)
    looseness = (1 - np.minimum(counts[term] / here / _FAITHFUL, 1)) * is_phrase[term]
    used, places = np.unique(ids, return_inverse=True)
    spellings = [lexicon.spellings[i] for i in used.tolist()]
    is_symbol = np.array(
        [not word.replace("-", "").isalpha() or (word.isascii() and len(word) <= 2) for word in spellings], np.bool_
    )
    is_acronym = np.array([word.isupper() for word in spellings], np.bool_)[places]
    is_label = np.array([bool(_LABEL.fullmatch(word)) for word in spellings], np.bool_)[places]
    is_latin = np.array([bool(_LATIN.match(word)) for word in spellings], np.bool_)[places]
    is_english = is_latin & ~is_acronym & (here[is_latin].sum() < here[~is_latin].sum())
    return {
        "foreign": total(is_english) / content,
        "proper": total(lexicon.is_capitalised_oov[ids] & ~is_acronym & (text.tags[tokens] == Tag.PROPN)) / content,
        "phrase": is_phrase,
        "long": np.maximum(content - 2, 0),
        "key_word": keyness * ~is_phrase,
        "key_phrase": keyness * is_phrase,
        "cohesive": total(np.log(np.minimum(counts[term] / here, 1)) * is_content) / content * is_phrase,
        "loose_adjective": total(looseness * (roles == Role.ADJECTIVE) * sigmoid(4 * np.log10(general / 2e-4))),
        "loose_participle": total(looseness * (roles == Role.PARTICIPLE)),
        "loose_adverb": total(looseness * (roles == Role.ADVERB)),
        "loose_acronym": total(looseness * is_acronym),
        "linked": total(~is_content),
        "symbol": total((is_symbol[places] | words.is_notation[stems]) & is_content) / content,
        "label": is_label[last] & is_content[last],
        "everyday_word": commonness * ~is_phrase,
        "everyday_phrase": commonness * is_phrase,
    }
