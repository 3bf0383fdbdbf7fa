"""Shortlisting targets for each source, and measuring what speaks for each pair."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Hashes
from lexiloom.core.matrices import Matrix, normalised, row_of_cells, with_values
from lexiloom.core.workers import Workers
from lexiloom.pivot.answers import Sources
from lexiloom.pivot.pivot_corpus import Half
from lexiloom.pivot.routes import Routes, find_routes
from lexiloom.pivot.similarity import best_products, dot_products, strongest
from lexiloom.pivot.units import Units
from lexiloom.pivot.vectors import Background, PivotCounts, aligned_vectors, context_vectors
from lexiloom.terms.flags import FITS, JOINED

OCCURRENCES, WORD_OCCURRENCES = 48, 256
"""How many occurrences of a term and of a component are read."""
_POSTINGS = 400  # targets that one pivot word can suggest, which keeps the search linear in the number of sources
_SEARCH_WORDS = 8
_TOPIC_WORDS = 128
_DOUBT, _NOISE = 3, 0.01  # occurrences, and the cosine that unrelated contexts have


class PivotProfile(NamedTuple):
    """What one corpus says about some of its terms. Each matrix is [term, pivot word], with rows of length 1."""

    counts: Array
    segments: int
    """Of the corpus."""
    link_weights: Array
    aligned: Matrix
    composed: Matrix
    """What each word of the term is linked to anywhere in the corpus: the paper's scores for components."""
    blend: Matrix

    @classmethod
    def of(cls, half: Half, units: Units, components: bool) -> "PivotProfile":
        links = aligned_vectors(half, units)
        aligned = composed = _damped(links)
        if components:
            words, parts = half.components(units, WORD_OCCURRENCES)
            composed = normalised(parts @ _damped(aligned_vectors(half, words)))
        blend = normalised(strongest(aligned + composed, _SEARCH_WORDS))
        return cls(units.counts, half.size, links.sum(axis=1), aligned, composed, blend)


class Shortlist(NamedTuple):
    """Pairs worth weighing, in order of their source."""

    sources: Array
    targets: Array
    """Indices into `units`."""
    signs: dict[str, Array]
    routes: Routes
    pair_of_route: Array
    units: Units
    blend: Matrix
    """That of the targets' `PivotProfile`."""


class Inquiry:
    """The sources, with all that the first corpus says about them."""

    def __init__(self, first: Half, sources: Sources, components: bool = True) -> None:
        units = first.units(sources.keys, OCCURRENCES, sources.longest)
        self.sources, self.components = sources, components
        self.profile, self.contexts = PivotProfile.of(first, units, components), context_vectors(first, units, _topic)

    def shortlist(self, second: Half, candidates: Hashes, width: int) -> Shortlist:
        """Pair each source with the targets of its routes, and with the `width` candidates most like it."""
        routes, workers = find_routes(second, self.sources, OCCURRENCES), second.workers
        senses = context_vectors(second, routes.sense_units, _topic)
        context = dot_products(self.contexts, senses, routes.sources, routes.senses, workers)
        del senses

        keys, places = np.unique(np.append(routes.target_keys, candidates), return_inverse=True)
        units = second.units(keys, OCCURRENCES, 2 * self.sources.longest)
        left, right = self.profile, PivotProfile.of(second, units, self.components)
        similar, routed = _similar(left, right, width, workers), len(routes.sources)
        pairs, places = np.unique(
            np.append(routes.sources << 32 | places[:routed], row_of_cells(similar) << 32 | similar.indices),
            return_inverse=True,
        )
        s, t, pair_of_route = (pairs >> 32).astype(np.int32), pairs.astype(np.int32), places[:routed].copy()
        signs = chain(
            _route_signs(routes, context, pair_of_route, len(pairs)), _term_signs(left, right, units, s, t, workers)
        )
        kept = {name: values.astype(np.float32) for name, values in signs}
        return Shortlist(s, t, kept, routes, pair_of_route, units, right.blend)


def _route_signs(routes: Routes, context: Array, pair_of_route: Array, pairs: int) -> Iterator[tuple[str, Array]]:
    """Yield what the whole pivot terms between them say of each pair. `context` is the cosine on each route."""

    def total(values: Array) -> Array:
        return np.bincount(pair_of_route, values, pairs)

    forward = total(routes.forward)
    yield "bias", np.ones(pairs)
    yield "forward", np.log(forward + 0.003)
    yield "context", total(np.sqrt(context) * routes.forward) / (forward + 1e-12)
    yield "other sense", total(_sense_clash(routes, context) * routes.forward) / (forward + 1e-12)
    yield "rarity", 1 / (1 + total(routes.support))


def _term_signs(
    left: PivotProfile, right: PivotProfile, targets: Units, s: Array, t: Array, workers: Workers
) -> Iterator[tuple[str, Array]]:
    """Yield what their profiles say of each pair of a source `s` and a target `t`."""

    def share(is_marked: Array) -> Array:
        shares: Array = (targets.spans.sums(is_marked) + 0.25) / (targets.spans.sizes + 0.5)
        return shares

    yield "aligned", dot_products(left.aligned, right.aligned, s, t, workers) ** 8
    yield "components", dot_products(left.composed, right.composed, s, t, workers)
    rate, target_rate = (np.log(np.maximum(side.counts, 1) / side.segments) for side in (left, right))
    yield "frequency", np.log(np.maximum(right.counts, 1))[t]
    yield "frequency gap", np.abs(target_rate[t] - rate[s])
    yield "noun phrase", np.log(share(targets.spans.records["flags"] & FITS > 0))[t]
    yield "stands alone", np.log(share(targets.spans.records["flags"] & JOINED == 0))[t]
    surplus = right.link_weights[t] - left.link_weights[s]
    yield "says more", np.maximum(surplus, 0)
    yield "says less", np.maximum(-surplus, 0)


def _sense_clash(routes: Routes, context: Array) -> Array:
    """Say how much better another translation of the same gloss fits the source's context, where both are attested."""
    trust = routes.support / (routes.support + _DOUBT)
    best = np.zeros(len(routes.gloss_texts))
    np.maximum.at(best, routes.glosses, context * trust)
    clash: Array = trust * np.maximum(np.log((best[routes.glosses] + _NOISE) / (context * trust + _NOISE)), 0)
    return clash


def _damped(links: Matrix) -> Matrix:
    """Square roots let a term's rarer translations count."""
    return normalised(with_values(links, np.sqrt(links.data)))


def _similar(left: PivotProfile, right: PivotProfile, width: int, workers: Workers) -> Matrix:
    commonness = np.log(2.0 + right.counts) ** 0.1  # of two equal matches, prefer the commoner
    weighted = with_values(right.blend, right.blend.data * commonness[row_of_cells(right.blend)])
    return best_products(left.blend, strongest(weighted.T.tocsr(), _POSTINGS), width, workers)


def _topic(counts: PivotCounts, corpus: Background) -> Matrix:
    """Weigh the pivot words around a term. Those that translate it are left out, as they cannot tell its sense."""
    around = np.maximum(counts.together.data - 1.5 * counts.linked.data, 0)
    rarity = np.log(corpus.segments / corpus.word_segments[counts.together.indices])
    return normalised(strongest(with_values(counts.together, np.sqrt(around) * rarity), _TOPIC_WORDS))
