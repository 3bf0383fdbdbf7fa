"""The ways from a source term to a target term through a whole pivot term."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Hashes
from lexiloom.pivot.answers import Sources
from lexiloom.pivot.candidates import Units
from lexiloom.pivot.vectors import Half
from lexiloom.terms.extraction import query_of
from lexiloom.terms.spans import SPAN, KeyIndex, count_keys
from lexiloom.terms.tables import Groups, enumerate_runs
from lexiloom.terms.translations import Selection, translate_terms

_TRANSLATIONS = Selection(most=12)


class Routes(NamedTuple):
    """Each array has an item for each route: a source s, one of its glosses p, and a translation t of that."""

    sources: Array
    glosses: Array
    """Indices into `gloss_texts`, which lists the glosses of one source after another."""
    senses: Array
    """Indices into `sense_units`, which has the occurrences of t that translate p."""
    forward: Array
    """P(t|p) P(p|s)"""
    backward: Array
    """P(s|p) P(p|t) c(t), where c counts the occurrences in the second corpus."""
    source_counts: Array
    """How often s translates p."""
    gloss_texts: list[str]
    sense_units: Units

    @property
    def target_keys(self) -> Hashes:
        return self.sense_units.keys[self.senses]

    @property
    def target_counts(self) -> Array:
        """How often t translates p."""
        return self.sense_units.counts[self.senses]


def find_routes(first: Half, second: Half, sources: Sources, most: int) -> Routes:
    """Translate the sources' glosses in the second corpus, keeping up to `most` occurrences of each translation."""
    glosses = [gloss for found in sources.glosses for gloss in found]
    texts = [gloss.text for gloss in glosses]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    # The glosses go over as text, since a word's base, and so a term's key, may differ between the corpora.
    onward = second.bitext.reversed()
    query, places = query_of(onward.source, list(numbers), onward.usable, second.workers)
    found = translate_terms(onward, query, _TRANSLATIONS, second.workers)
    pivots = np.array([places[numbers[text]] for text in texts], np.int64)
    counts = np.array([gloss.count for gloss in glosses], np.int64)
    pivot_counts = count_keys(first.bitext.target, KeyIndex.of(query.keys), first.bitext.usable, first.workers)
    source_given_pivot = (counts + 0.1) / (np.maximum(pivot_counts[pivots], counts) + 0.5)

    gloss, rank = enumerate_runs(np.diff(found.offsets)[pivots])
    senses = found.offsets[pivots[gloss]] + rank
    return Routes(
        sources=enumerate_runs(np.array(list(map(len, sources.glosses)), np.int64))[0][gloss],
        glosses=gloss,
        senses=senses,
        forward=np.array([term.confidence for term in glosses])[gloss] * found.confidences[senses],
        backward=source_given_pivot[gloss] * found.evidence.sizes[senses],
        source_counts=counts[gloss],
        gloss_texts=texts,
        sense_units=Units(onward.target, found.keys, found.evidence.sizes, _target_spans(found.evidence.sample(most))),
    )


def _target_spans(evidence: Groups) -> Groups:
    spans, records = np.zeros(len(evidence.records), SPAN), evidence.records
    spans["segment"], spans["start"], spans["length"] = (
        records["segment"],
        records["target_start"],
        records["target_length"],
    )
    return Groups(evidence.offsets, spans)
