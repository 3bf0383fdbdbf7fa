"""Deriving what `WholeTermbase` reads. It comes in two halves, which two processes can make side by side."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np

from lexiloom.core.arrays import Array, Bytes, Floats, save_array
from lexiloom.corpus.text import Text
from lexiloom.formats.entries import ACRONYM, SPELLING, SYNONYM
from lexiloom.lang.roles import Role
from lexiloom.terms.findings.acronyms import find_acronyms
from lexiloom.terms.findings.contexts import best_of, rate_occurrences, rate_segments
from lexiloom.terms.findings.definitions import find_definitions
from lexiloom.terms.findings.grammar import Genders, roles_of_translations
from lexiloom.terms.findings.listed import Listed, Places
from lexiloom.terms.findings.spellings import find_spellings
from lexiloom.terms.findings.synonyms import find_synonyms
from lexiloom.terms.findings.whole import FACTS
from lexiloom.terms.flags import TRANSLATION_FITS
from lexiloom.terms.lexicon import Lexicon
from lexiloom.terms.termbase import Termbase
from lexiloom.text.encoder import Encode

_COMPARED = 48  # occurrences of a term, from which its context is chosen
_TRANSLATION_FITS, _TRANSLATED_SO = 2.0, 1.5  # what these add to the rating of a context
_NOUN_SHARE = 0.5


def listed_terms(
    termbase: Termbase, text: Callable[[str], Text], lexicon: Callable[[str], Lexicon]
) -> dict[str, Listed]:
    terms = {termbase.languages[0]: (termbase.terms, termbase.keys)}
    terms |= {code: (found.forms, found.keys) for code, found in termbase.translations.items()}
    return {code: Listed(text(code), lexicon(code), *terms[code]) for code in termbase.languages}


def write_stated(termbase: Termbase, listed: Mapping[str, Listed], folder: Path) -> None:
    """Write what the text says outright: acronyms and definitions."""
    acronyms = {code: {ACRONYM: pairs} for code, pairs in find_acronyms(termbase, listed).items()}
    (folder / "variants.json").write_text(json.dumps(acronyms))
    definitions = {
        code: [(number, definition.segment, definition.text) for number, definition in found.items()]
        for code, found in find_definitions(termbase, listed).items()
    }
    (folder / "definitions.json").write_text(json.dumps(definitions))


def write_inferred(termbase: Termbase, listed: Mapping[str, Listed], folder: Path, encode: Encode | None) -> None:
    """Write what the terms' use shows: grammar, contexts, spellings and synonyms."""
    source, *targets = termbase.languages
    heads = _HeadFacts(termbase, listed[source])
    for target in targets:
        save_array(folder / f"{target}.npy", _translation_facts(termbase, listed[target], heads))
    save_array(folder / f"{source}.npy", heads.facts)

    pairs = {code: {SPELLING: found} for code, found in find_spellings(termbase, listed).items()}
    ranks = find_synonyms(termbase, listed, termbase.name_kinds[termbase.rows] == 0, encode)
    pairs[source][SYNONYM] = [(termbase.terms[one], termbase.terms[other]) for one, other in ranks]
    (folder / "variants.json").write_text(json.dumps(pairs))


class _HeadFacts:
    """The `FACTS` of the heads. A context that also shows the best translation is preferred."""

    def __init__(self, termbase: Termbase, listed: Listed) -> None:
        self.text, self.segment_ratings = listed.text, rate_segments(listed.text)
        self.facts, self._ratings = np.zeros(len(termbase), FACTS), np.full(len(termbase), -np.inf)
        genders = Genders(listed)
        for first in range(0, len(termbase), step := 1 << 12):
            ranks = np.arange(first, min(first + step, len(termbase)))
            sample, roles = termbase.spans.select(termbase.rows[ranks], _COMPARED), termbase.roles[termbase.rows[ranks]]
            best = best_of(sample, ratings := self.rate(sample.records))
            places = Places.of_heads(sample.records[best], self.text)
            self.facts[ranks], self._ratings[ranks] = (
                _facts(listed, places, roles, genders.of(places, listed.terms[first : first + step])),
                ratings[best],
            )

    def rate(self, records: Array) -> Floats:
        places = Places.of_heads(records, self.text)
        ratings: Floats = self.segment_ratings[places.segments] + rate_occurrences(records["flags"], places, self.text)
        return ratings

    def offer(self, ranks: Array, evidence: Array) -> None:
        is_better = self.rate(evidence) + _TRANSLATED_SO > self._ratings[ranks]
        ranks, places = ranks[is_better], Places.of_heads(evidence[is_better], self.text)
        self.facts["segment"][ranks], self._ratings[ranks] = places.segments, np.inf
        self.facts["start"][ranks] = self.text.starts[places.firsts]
        self.facts["end"][ranks] = self.text.ends[places.stops - 1]


def _translation_facts(termbase: Termbase, listed: Listed, heads: _HeadFacts) -> Array:
    found, segment_ratings = termbase.translations[listed.text.language], rate_segments(listed.text)
    facts, genders, sizes = np.zeros(len(found.forms), FACTS), Genders(listed), np.diff(found.offsets)
    head_roles, ranks = termbase.roles.repeat(sizes), np.full(len(facts), -1)
    translated = np.flatnonzero(sizes[termbase.rows])
    ranks[found.offsets[termbase.rows[translated]]] = translated
    for part, sample in found.evidence.batches(_COMPARED):
        fits = sample.records["flags"] & TRANSLATION_FITS > 0
        ratings = heads.rate(sample.records) + segment_ratings[sample.records["segment"]] / 2 + _TRANSLATION_FITS * fits
        best = sample.records[best_of(sample, ratings)]
        places, are_nouns = Places.of_translations(best, listed.text), sample.sums(fits) >= _NOUN_SHARE * sample.sizes
        facts[part] = _facts(
            listed,
            places,
            roles_of_translations(listed, places, are_nouns, head_roles[part]),
            genders.of(places, listed.terms[part], ranks[part] >= 0),
        )
        heads.offer(ranks[part][ranks[part] >= 0], best[ranks[part] >= 0])
    return facts


def _facts(listed: Listed, places: Places, roles: Bytes, genders: Bytes) -> Array:
    facts = np.empty(len(roles), FACTS)
    facts["role"], facts["gender"] = roles, genders * (roles == Role.NOUN)
    facts["segment"] = places.segments
    facts["start"], facts["end"] = listed.text.starts[places.firsts], listed.text.ends[places.stops - 1]
    return facts
