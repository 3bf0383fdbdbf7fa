"""The verbs and adjectives of a termbase: those that belong to its field and have a clear translation."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Hashes, Offsets
from lexiloom.corpus.hashing import hash_strings
from lexiloom.lang.folding import spelling_key
from lexiloom.lang.language import Language
from lexiloom.lang.roles import Role
from lexiloom.terms.canonical_form import SAMPLE
from lexiloom.terms.flags import FITS
from lexiloom.terms.grouping import group_records
from lexiloom.terms.predicates.reader import find_predicates
from lexiloom.terms.predicates.readings import REFLEXIVE_SHARE, Occurrences
from lexiloom.terms.predicates.sources import PredicateTerms
from lexiloom.terms.predicates.translations import best_shares, extents, translate_predicates
from lexiloom.terms.spans import SPAN, Side
from lexiloom.terms.termbase import Translations
from lexiloom.terms.translations import Bitext, Selection

_LEAST_COUNT = 3
_LEAST_MEETINGS = 5  # of an expression's words, which a few repeated sentences bring together by chance
_LEAST_KEYNESS, _FULL_KEYNESS = 2.0, 60.0
"""How many times commoner than in everyday language a word must be to be listed, and to rank as high as any."""
_RAREST = 1e-6  # the share of a word that the everyday list lacks
_FREQUENT = 10  # occurrences that give half the weight of many
_LEAST_SHARE = 0.25
_AS_NOUN = 0.8, 0.5  # the share of its tokens, for a verb and for an adjective
_NOUNS_AHEAD = 0.03  # of all nouns, the share that ranks above every verb and adjective


class Listing(NamedTuple):
    """The candidates for a termbase. All but `spans` go by candidate."""

    names: list[str]
    keys: Hashes
    scores: Array
    counts: Offsets
    roles: Bytes
    is_listed: Bools
    spans: Array


class PredicateEntries(NamedTuple):
    """All but `translations` and `spans` go by term."""

    names: list[str]
    roles: Bytes
    counts: Offsets
    merits: Array
    """From 0 to 1. A term with 0 is not to be listed."""
    spans: Array
    """A sample of the `SPAN`s, with their gaps."""
    translations: list[Translations]
    """For each bitext."""

    def after(self, nouns: Listing, language: Language) -> Listing:
        """Add the terms to the nouns, which keep the head of the ranking and their names."""
        shares, of_nouns = (1 - _NOUNS_AHEAD) * self.merits, nouns.scores[nouns.is_listed]
        scores = np.quantile(of_nouns, shares) if len(of_nouns) else shares
        names, is_listed = self._heads(set(map(spelling_key, compress(nouns.names, nouns.is_listed))), language)
        keys, spans = hash_strings(list(map(spelling_key, names)))[0], self.spans.copy()
        spans["group"] += len(nouns.names)
        own: list[Array] = [keys, scores, self.counts, self.roles, is_listed, spans]
        theirs: list[Array] = [nouns.keys, nouns.scores, nouns.counts, nouns.roles, nouns.is_listed, nouns.spans]
        columns: list[Array] = [np.concatenate(column) for column in zip(theirs, own, strict=True)]
        return Listing(nouns.names + names, *columns)

    def _heads(self, nouns: set[str], language: Language) -> tuple[list[str], Bools]:
        """Decisions go by spelling, so a verb that is spelt like another entry is "to repeal", or else is left out."""
        are_verbs, is_listed = self.roles == Role.VERB, self.merits > 0
        taken = nouns.union(map(spelling_key, compress(self.names, is_listed & ~are_verbs)))
        names = [
            language.infinitive_marker * (is_verb and spelling_key(name) in taken) + name
            for name, is_verb in zip(self.names, are_verbs.tolist(), strict=True)
        ]
        return names, is_listed & np.array([spelling_key(name) not in nouns for name in names], np.bool_)


def predicate_entries(
    source: Side, bitexts: Sequence[Bitext], min_count: int, selection: Selection
) -> PredicateEntries | None:
    """The bitexts share the source. Without any, verbs and adjectives are candidates like nouns, and this is None."""
    if not bitexts:
        return None
    terms = PredicateTerms(predicates := find_predicates(source, min_count - 1))
    wanted = np.flatnonzero(terms.are_listed & (terms.sure_counts >= max(min_count, _LEAST_COUNT)))
    usable = np.logical_or.reduce([bitext.usable for bitext in bitexts])
    keyness, counts = _keyness(source, terms.occurrences(wanted), usable)
    kept = (keyness >= np.log(_LEAST_KEYNESS)) & (counts >= max(min_count, _LEAST_COUNT))
    kept &= (counts >= _LEAST_MEETINGS) | (terms.bare_verbs(wanted) < 0)
    wanted, keyness, counts = wanted[kept], keyness[kept], counts[kept]
    # The verbs of the expressions are translated too, for comparison. With no count, they have no merit.
    verbs = terms.bare_verbs(wanted)
    expressions = np.flatnonzero(verbs >= 0)
    extra, of_expression = np.unique(verbs[expressions], return_inverse=True)
    comparisons = list(zip(expressions.tolist(), (len(wanted) + of_expression).tolist(), strict=True))
    wanted, (keyness, counts) = np.append(wanted, extra), (np.pad(some, (0, len(extra))) for some in (keyness, counts))
    found, are_reflexive = terms.occurrences(wanted), predicates.reflexive_shares[wanted] > REFLEXIVE_SHARE
    names = list(map(predicates.name, wanted.tolist(), are_reflexive.tolist()))
    del terms, predicates  # one language's readings at a time
    translations = [
        translate_predicates(b, found, find_predicates(b.target, min_count - 1), selection) for b in bitexts
    ]
    shares = np.max([best_shares(some) for some in translations], axis=0)
    shares[[one for one, verb in comparisons if all(_is_literal(some, one, verb) for some in translations)]] = 0
    merits = np.minimum(keyness / np.log(_FULL_KEYNESS), 1) * np.sqrt(counts / (counts + _FREQUENT))
    merits *= np.sqrt(np.minimum(2 * shares, 1)) * (shares >= _LEAST_SHARE)

    spans, segments = np.zeros(len(found.terms), SPAN), found.segments(source)
    spans["group"], spans["segment"], spans["flags"] = found.terms, segments, FITS
    spans["start"], spans["length"] = extents(found.tokens, source.text.offsets[segments])
    places = np.flatnonzero(usable[segments])
    sample = group_records(spans[places], np.arange(len(wanted)), len(wanted)).sample(SAMPLE)
    roles = np.where(found.are_verbs, Role.VERB, Role.ADJECTIVE).astype(np.uint8)
    return PredicateEntries(names, roles, counts, merits, sample.records, translations)


def _is_literal(found: Translations, expression: int, verb: int) -> bool:
    """Tell whether an expression's translation just has that of its verb, as for "choose toolbars"."""
    own, alone = found.terms(expression)[:1], found.terms(verb)[:1]
    return not own or (bool(alone) and alone[0].text in own[0].text.split())


def _keyness(side: Side, found: Occurrences, usable: Bools) -> tuple[Array, Offsets]:
    """Return the logarithm of how much commoner each term's words are here than in everyday language, and its count.

    A word that is mostly a noun is the tagger's slip, and gets none.
    """
    lexicon, is_used, count = side.lexicon, usable[found.segments(side)], len(found.are_verbs)
    terms, tokens, totals = found.terms[is_used], found.tokens[is_used], lexicon.role_counts.sum(1)
    ratios = np.log(np.maximum(totals, 1) / len(side.text.ids) / np.maximum(lexicon.everyday, _RAREST))
    heads, counts = side.text.ids[tokens[:, 0]], np.bincount(terms, minlength=count)
    in_expression = np.where(tokens[:, 2] >= 0, ratios[side.text.ids[tokens[:, 2]]], -np.inf)
    keyness = np.bincount(terms, np.maximum(ratios[heads], in_expression), count) / np.maximum(counts, 1)
    as_noun = np.bincount(terms, lexicon.role_counts[heads, Role.NOUN] / totals[heads], count)
    return keyness * (as_noun < np.where(found.are_verbs, *_AS_NOUN) * counts), counts
