"""The terms that a lexicon translates, with their translations into the pivot language."""

import numpy as np

from lexiloom.formats.entries import Term
from lexiloom.pivot.answers import Sources
from lexiloom.pivot.candidates import paper_candidates
from lexiloom.pivot.pivot_corpus import Half
from lexiloom.project.pivoting.verdicts import PivotVerdicts
from lexiloom.project.project import Project
from lexiloom.terms.canonical_form import SAMPLE
from lexiloom.terms.extraction import query_of
from lexiloom.terms.patterns import LONGEST_TERM
from lexiloom.terms.termbase import Translations
from lexiloom.terms.translations import Query, Selection, translate_terms

_GLOSSES = Selection(most=8)


def given_sources(half: Half, terms: list[str]) -> Sources:
    query, places = query_of(half.bitext.source, terms, half.bitext.usable, half.workers)
    return _glossed(half, terms, query, places)


def _glossed(half: Half, names: list[str], query: Query, places: list[int]) -> Sources:
    found = translate_terms(half.bitext, query, _GLOSSES, half.workers)
    return Sources(names, query.keys[places], query.longest, [_glosses(found, place) for place in places])


def paper_sources(half: Half) -> tuple[Sources, list[float]]:
    """Return the paper's multi-word units, each worth more the more frequent it is."""
    units = half.units(paper_candidates(half.bitext.source, half.bitext.usable, half.workers), SAMPLE)
    every, are_nouns = np.arange(len(units.keys)), np.ones(len(units.keys), np.bool_)
    sources = _glossed(half, units.names(every), Query(units.keys, are_nouns, ~are_nouns, LONGEST_TERM), every.tolist())
    return sources, (np.log1p(units.counts) / np.log1p(units.counts.max(initial=1))).tolist()


def listed_sources(project: Project, half: Half, verdicts: PivotVerdicts) -> tuple[Sources, list[float]]:
    """Return the terms of the termbase with their scores, and then the accepted terms that it lacks."""
    source, pivot = verdicts.languages
    termbase = project.extracted([source, pivot])
    glosses = [_glosses(termbase.translations[pivot], row) for row in termbase.rows.tolist()]
    listed = Sources([verdicts.spelling(term) for term in termbase.terms], termbase.keys, LONGEST_TERM, glosses)
    worth = termbase.scores.tolist()
    if added := [term for term in verdicts.accepted_terms() if termbase.find(term) is None]:
        more = given_sources(half, added)
        keys = np.concatenate([listed.keys, more.keys])
        listed = Sources(listed.names + added, keys, more.longest, [*glosses, *more.glosses])
    return listed, worth + [0.0] * len(added)


def _glosses(found: Translations, term: int) -> list[Term]:
    """Routes divide a term among its glosses, so each weighs by its share. Its form need not be right."""
    return found._replace(confidences=found.shares).terms(term)
