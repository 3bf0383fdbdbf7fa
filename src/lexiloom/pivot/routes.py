"""The ways from a source term to a target term through a whole pivot term."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Hashes
from lexiloom.core.ragged import Groups, enumerate_runs
from lexiloom.pivot.answers import Sources
from lexiloom.pivot.pivot_corpus import Half
from lexiloom.pivot.units import Units
from lexiloom.terms.extraction import query_of
from lexiloom.terms.spans import SPAN
from lexiloom.terms.translations import Selection, choose_translations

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
    support: Array
    """How often s translates p, or t does, whichever is less."""
    gloss_texts: list[str]
    sense_units: Units

    @property
    def target_keys(self) -> Hashes:
        return self.sense_units.keys[self.senses]


def find_routes(second: Half, sources: Sources, most: int) -> Routes:
    """Translate the sources' glosses in the second corpus, keeping up to `most` occurrences of each translation."""
    glosses = [gloss for found in sources.glosses for gloss in found]
    texts = [gloss.text for gloss in glosses]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    # The glosses go over as text, since a word's base, and so a term's key, may differ between the corpora.
    onward = second.bitext.reversed()
    query, places = query_of(onward.source, list(numbers), onward.usable, second.workers)
    found = choose_translations(onward, query, _TRANSLATIONS, second.workers)
    pivots = np.array([places[numbers[text]] for text in texts], np.int64)
    counts = np.array([gloss.count for gloss in glosses], np.int64)

    gloss, rank = enumerate_runs(np.diff(found.offsets)[pivots])
    senses = found.offsets[pivots[gloss]] + rank
    return Routes(
        sources=enumerate_runs(np.array(list(map(len, sources.glosses)), np.int64))[0][gloss],
        glosses=gloss,
        senses=senses,
        forward=np.array([term.confidence for term in glosses])[gloss] * found.shares[senses],
        support=np.minimum(counts[gloss], found.evidence.sizes[senses]),
        gloss_texts=texts,
        sense_units=Units(onward.target, found.keys, found.evidence.sizes, _target_spans(found.evidence.sample(most))),
    )


def _target_spans(evidence: Groups) -> Groups:
    spans, records = np.zeros(len(evidence.records), SPAN), evidence.records
    spans["segment"] = records["segment"]
    spans["start"], spans["length"] = records["target_start"], records["target_length"]
    return Groups(evidence.offsets, spans)
