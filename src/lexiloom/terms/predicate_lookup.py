"""Answering for the phrases of a list that are verbs or adjectives."""

from collections.abc import Sequence

import numpy as np

from lexiloom.core.workers import Workers
from lexiloom.lang.roles import Role
from lexiloom.terms.predicate_terms import PredicateTerms
from lexiloom.terms.predicate_translations import best_confidences, join_translations, translate_predicates
from lexiloom.terms.predicates import find_predicates
from lexiloom.terms.spans import KeyIndex, Side, count_fitting
from lexiloom.terms.termbase import Translations
from lexiloom.terms.translations import Bitext, Query, Selection

_LEAST_CONFIDENCE = 0.1
"""Below this, the other language mostly has a noun or a phrase for the term, and the translation of spans does better."""


def with_predicates(
    bitext: Bitext,
    phrases: Sequence[str],
    query: Query,
    found: Translations,
    places: Sequence[int],
    most: int,
    workers: Workers,
) -> tuple[Translations, list[int]]:
    """Take the translations of some phrases as spans, and give the verbs and adjectives their own instead."""
    source, places = bitext.source, list(places)
    verbs = _verbal_words(source)
    doubtful = [
        i
        for i, phrase in enumerate(phrases)
        if phrase.strip() and (not query.are_nouns[places[i]] or source.lexicon.grammar.lower(phrase) in verbs)
    ]
    if not doubtful:
        return found, places
    terms = PredicateTerms(find_predicates(source))
    _, as_nouns = count_fitting(source, KeyIndex.of(query.keys, query.longest), np.ones_like(bitext.usable), workers)
    meant = {i: one for i in doubtful if (one := terms.meant_by(phrases[i], as_nouns[places[i]])) is not None}
    if not meant:
        return found, places
    wanted = terms.occurrences(np.array(list(meant.values())))
    own = translate_predicates(bitext, wanted, find_predicates(bitext.target), Selection(most))
    for place, (i, confidence) in enumerate(zip(meant, best_confidences(own).tolist(), strict=True)):
        if confidence >= _LEAST_CONFIDENCE or (confidence and wanted.are_verbs[place]):
            places[i] = len(query.keys) + place
    return join_translations(found, own), places


def _verbal_words(side: Side) -> set[str]:
    """Return the words that are sometimes verbs or adjectives, and their lemmas."""
    lexicon = side.lexicon
    words = np.flatnonzero(lexicon.role_counts[:, Role.ADJECTIVE : Role.ADVERB].any(1)).tolist()
    return {lexicon.grammar.lower(forms[word]) for forms in (lexicon.spellings, lexicon.lemmas) for word in words}
