"""Answering for the phrases of a list that are verbs or adjectives."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexiloom.core.workers import Workers
from lexiloom.lang.roles import Role
from lexiloom.terms.predicates.reader import find_predicates
from lexiloom.terms.predicates.sources import PredicateTerms
from lexiloom.terms.predicates.translations import best_shares, join_translations, translate_predicates
from lexiloom.terms.spans import KeyIndex, Side, count_fitting
from lexiloom.terms.termbase import Translations
from lexiloom.terms.translations import Bitext, Query, Selection

_LEAST_SHARE = 0.1
"""Below this, an adjective mostly becomes a noun or a phrase, and the translation of spans does better."""


class Answers(NamedTuple):
    translations: Translations
    places: list[int]
    """Each phrase's place among them."""
    predicates: dict[int, tuple[str, Role]]
    """By phrase, the dictionary form and the class of those that were taken for verbs or adjectives."""


def with_predicates(
    as_spans: Answers, bitext: Bitext, phrases: Sequence[str], query: Query, selection: Selection, workers: Workers
) -> Answers:
    """Give the verbs and adjectives among some phrases their own translations."""
    source, places, classed = bitext.source, list(as_spans.places), {}
    verbs = _verbal_words(source)
    doubtful = [
        i
        for i, phrase in enumerate(phrases)
        if phrase.strip() and (not query.are_nouns[places[i]] or source.lexicon.grammar.lower(phrase) in verbs)
    ]
    if not doubtful:
        return as_spans
    terms = PredicateTerms(find_predicates(source))
    _, as_nouns = count_fitting(source, KeyIndex.of(query.keys, query.longest), np.ones_like(bitext.usable), workers)
    meant = {i: one for i in doubtful if (one := terms.meant_by(phrases[i], as_nouns[places[i]])) is not None}
    if not meant:
        return as_spans
    wanted = terms.occurrences(np.array(list(meant.values())))
    names = [terms.predicates.name(one) for one in meant.values()]
    del terms  # one language's readings at a time
    own = translate_predicates(bitext, wanted, find_predicates(bitext.target), selection)
    for place, (i, share) in enumerate(zip(meant, best_shares(own).tolist(), strict=True)):
        if share >= _LEAST_SHARE or (share and wanted.are_verbs[place]):
            places[i] = len(query.keys) + place
            classed[i] = names[place], Role.VERB if wanted.are_verbs[place] else Role.ADJECTIVE
    return Answers(join_translations(as_spans.translations, own), places, classed)


def _verbal_words(side: Side) -> set[str]:
    """Return the words that are sometimes verbs or adjectives, and their lemmas."""
    lexicon = side.lexicon
    words = np.flatnonzero(lexicon.role_counts[:, Role.ADJECTIVE : Role.ADVERB].any(1)).tolist()
    return {lexicon.grammar.lower(forms[word]) for forms in (lexicon.spellings, lexicon.lemmas) for word in words}
