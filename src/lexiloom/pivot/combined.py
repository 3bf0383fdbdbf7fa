"""The default method: every sign for a pair, weighed against its rivals and against there being no translation."""

from collections.abc import Mapping

import numpy as np

from lexiloom.core.arrays import Array, Hashes
from lexiloom.pivot.answers import PivotPair, Sources, best_first, runs, weightiest_columns
from lexiloom.pivot.evidence import Inquiry, Shortlist
from lexiloom.pivot.pivot_corpus import Half

WEIGHTS = {
    "bias": 2.41,
    "forward": 0.56,
    "context": 0.88,
    "other sense": -1.72,
    "rarity": -2.99,
    "aligned": 0.7,
    "components": 0.54,
    "frequency": 0.2,
    "frequency gap": -0.12,
    "noun phrase": 0.31,
    "stands alone": 0.35,
    "says more": -0.49,
    "says less": -0.3,
}
"""`benchmarks/tune_pivot.py` fitted them."""
SHORTLIST, _WHOLE_SHORTLIST = 40, 8
"""Similar candidates for each source. Those far down never have the confidence that a whole lexicon asks for."""


class CombinedMethod:
    """A whole lexicon sets a `least` confidence, and has one wording of each target."""

    def __init__(self, first: Half, sources: Sources, least: float = 0.0) -> None:
        self.inquiry, self.least = Inquiry(first, sources), least

    def translate(self, second: Half, candidates: Hashes, top: int) -> list[list[PivotPair]]:
        pairs = self.inquiry.shortlist(second, candidates, _WHOLE_SHORTLIST if self.least else max(SHORTLIST, 2 * top))
        return answer(self.inquiry, second, pairs, confidences(pairs, WEIGHTS), top, self.least)


def confidences(pairs: Shortlist, weights: Mapping[str, float]) -> Array:
    """A conditional logit: a source's targets share 1 with the reading that none of them is right."""
    odds = np.exp(sum(np.float64(weight) * pairs.signs[name] for name, weight in weights.items()))
    shares: Array = odds / (np.bincount(pairs.sources, odds)[pairs.sources] + 1)
    return shares


def answer(
    inquiry: Inquiry, second: Half, pairs: Shortlist, scores: Array, top: int, least: float = 0.0
) -> list[list[PivotPair]]:
    """Name the best targets, and say which pivot terms or words lead to them."""
    sources, left, targets = inquiry.sources, inquiry.profile, pairs.units
    kept = np.flatnonzero((scores >= least) & (targets.counts[pairs.targets] > 0))
    kept = kept[best_first(pairs.sources[kept], scores[kept], pairs.targets[kept], top)]
    rows, columns = pairs.sources[kept], pairs.targets[kept]
    used, places = np.unique(columns, return_inverse=True)
    wordings = targets.wordings(used) if not least else [[(name, 1.0)] for name in targets.names(used)]
    pivots, counts = _routes_of(pairs, kept)
    counts = np.where(counts > 0, counts, np.minimum(left.counts[rows], targets.counts[columns]))
    words = weightiest_columns(left.blend, pairs.blend, rows, columns, second.vocabulary.__getitem__, second.workers)

    found: list[list[PivotPair]] = [[] for _ in sources.names]
    values = rows.tolist(), places.tolist(), scores[kept].tolist(), counts.tolist(), pivots, words
    for row, place, score, count, *evidence in zip(*values, strict=True):
        found[row] += [
            PivotPair(sources.names[row], name, score * share, max(round(count * share), min(count, 1)), *evidence)
            for name, share in wordings[place]
        ]
    return found if least else [sorted(each, key=lambda pair: -pair.score)[:top] for each in found]


def _routes_of(pairs: Shortlist, kept: Array) -> tuple[list[tuple[str, ...]], Array]:
    """Return for some pairs their pivot terms, the weightiest first, and the occurrences behind them."""
    routes, places = pairs.routes, np.full(len(pairs.sources), -1)
    places[kept] = np.arange(len(kept))
    place = places[pairs.pair_of_route]
    shown = np.flatnonzero(place >= 0)
    shown = shown[np.lexsort((-routes.forward[shown], place[shown]))]
    counts = np.bincount(place[shown], routes.support[shown], len(kept))
    texts = [routes.gloss_texts[gloss] for gloss in routes.glosses[shown].tolist()]
    return [tuple(run) for run in runs(texts, place[shown], len(kept))], counts.astype(np.int64)
