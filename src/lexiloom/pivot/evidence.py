"""Shortlisting targets for each source, and measuring what speaks for each pair."""

from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Hashes
from lexiloom.pivot.answers import Sources
from lexiloom.pivot.candidates import Units
from lexiloom.pivot.matrices import (
    Matrix,
    best_products,
    dot_products,
    matrix_of,
    normalised,
    row_of_cells,
    strongest,
    with_values,
)
from lexiloom.pivot.routes import Routes, find_routes
from lexiloom.pivot.vectors import Counts, Half
from lexiloom.terms.flags import FITS, JOINED

OCCURRENCES, WORD_OCCURRENCES = 48, 256
"""How many occurrences of a term and of a component are read."""
_POSTINGS = 400  # targets that one pivot word can suggest, which keeps the search linear in the number of sources
_SEARCH_WORDS = 8
_TOPIC_WORDS = 128
_DOUBT, _NOISE = 3, 0.01  # occurrences, and the cosine that unrelated contexts have


class Profile:
    """What one corpus says about some of its terms. Each matrix is [term, pivot word], with rows of length 1."""

    def __init__(self, half: Half, units: Units, components: bool) -> None:
        self.half, self.units = half, units
        links = half.aligned_vectors(units)
        self.link_weights = links.sum(axis=1)
        self.aligned = _damped(links)
        self.composed = self._composed() if components else self.aligned
        self.blend = normalised(strongest(self.aligned + self.composed, _SEARCH_WORDS))

    def share(self, mask: int, flags: int) -> Array:
        """Return for each term the share of its occurrences whose flags under `mask` are `flags`."""
        spans = self.units.spans
        shares: Array = (spans.sums(spans.records["flags"] & mask == flags) + 0.25) / (spans.sizes + 0.5)
        return shares

    def _composed(self) -> Matrix:
        """Add up what each word of a term is linked to anywhere in the corpus: the paper's scores for components."""
        term, ids, has_content = self.units.words()
        words, place_of_word = self.half.components(WORD_OCCURRENCES)
        parts = matrix_of(has_content, term, place_of_word[ids], (len(self.units.keys), len(words.keys)))
        return normalised(parts @ _damped(self.half.aligned_vectors(words)))


class Shortlist(NamedTuple):
    """Pairs worth weighing, in order of their source."""

    sources: Array
    targets: Array
    signs: dict[str, Array]
    routes: Routes
    pair_of_route: Array
    left: Profile
    right: Profile


def shortlist(
    first: Half, second: Half, sources: Sources, candidates: Hashes, width: int, components: bool = True
) -> Shortlist:
    """Pair each source with the targets of its routes, and with the `width` candidates most like it."""
    routes = find_routes(first, second, sources, OCCURRENCES)
    keys = np.union1d(candidates, routes.sense_units.keys)
    left = Profile(first, first.units(sources.keys, OCCURRENCES, sources.longest), components)
    right = Profile(second, second.units(keys, OCCURRENCES, 2 * sources.longest), components)
    similar = _similar(left, right, width)
    routed = routes.sources * len(keys) + np.searchsorted(keys, routes.target_keys)
    pairs, places = np.unique(
        np.append(routed, row_of_cells(similar) * len(keys) + similar.indices), return_inverse=True
    )
    (s, t), pair_of_route = np.divmod(pairs, max(len(keys), 1)), places[: len(routed)]

    def total(values: Array) -> Array:
        return np.bincount(pair_of_route, values, len(pairs))

    def mean(values: Array) -> Array:
        means: Array = total(values * routes.forward) / (total(routes.forward) + 1e-12)
        return means

    context = dot_products(
        first.vectors(left.units, _context), second.vectors(routes.sense_units, _context), routes.sources, routes.senses
    )
    target_counts, surplus = np.maximum(right.units.counts[t], 1), right.link_weights[t] - left.link_weights[s]
    signs = {
        "bias": np.ones(len(pairs)),
        "forward": np.log(total(routes.forward) + 0.003),
        "backward": np.log(total(routes.backward) / (target_counts + 0.5) + 0.001),
        "aligned": dot_products(left.aligned, right.aligned, s, t) ** 8,
        "components": dot_products(left.composed, right.composed, s, t),
        "context": mean(np.sqrt(context)),
        "other sense": mean(_sense_clash(routes, context)),
        "frequency": np.log(target_counts),
        "frequency gap": np.abs(np.log(target_counts / second.size * first.size / np.maximum(left.units.counts[s], 1))),
        "rarity": 1 / (1 + total(np.minimum(routes.source_counts, routes.target_counts))),
        "noun phrase": np.log(right.share(FITS, FITS))[t],
        "stands alone": np.log(right.share(JOINED, 0))[t],
        "says more": np.maximum(surplus, 0),
        "says less": np.maximum(-surplus, 0),
    }
    return Shortlist(s, t, signs, routes, pair_of_route, left, right)


def _sense_clash(routes: Routes, context: Array) -> Array:
    """Say how much better another translation of the same gloss fits the source's context, where both are attested."""
    trust = np.minimum(routes.source_counts, routes.target_counts)
    trust = trust / (trust + _DOUBT)
    best = np.zeros(len(routes.gloss_texts))
    np.maximum.at(best, routes.glosses, context * trust)
    clash: Array = trust * np.maximum(np.log((best[routes.glosses] + _NOISE) / (context * trust + _NOISE)), 0)
    return clash


def _damped(links: Matrix) -> Matrix:
    """Square roots let a term's rarer translations count."""
    return normalised(with_values(links, np.sqrt(links.data)))


def _similar(left: Profile, right: Profile, width: int) -> Matrix:
    commonness = np.log(2.0 + right.units.counts) ** 0.1  # of two equal matches, prefer the commoner
    weighted = with_values(right.blend, right.blend.data * commonness[row_of_cells(right.blend)])
    return best_products(left.blend, strongest(weighted.T.tocsr(), _POSTINGS), width, left.half.workers)


def _context(half: Half, counts: Counts) -> Matrix:
    """Weigh the pivot words around a term. Those that translate it are left out, as they cannot tell its sense."""
    around = np.maximum(counts.together.data - 1.5 * counts.linked.data, 0)
    rarity = np.log(half.size / np.maximum(half.word_segments, 1))[counts.together.indices]
    return normalised(strongest(with_values(counts.together, np.sqrt(around) * rarity), _TOPIC_WORDS))
