"""Pairing up and gathering the items of flat arrays."""

import numpy as np

from lexiloom.core.arrays import Array, Offsets, offsets_of


def equal_keys(source: Array, target: Array, budget: int) -> tuple[Offsets, Offsets]:
    """Return the places of all pairs of equal keys, leaving out the commonest keys to stay within `budget` pairs."""
    source_order, target_order = np.argsort(source, kind="stable"), np.argsort(target, kind="stable")
    source, target = source[source_order], target[target_order]
    keys, counts = np.unique(source, return_counts=True)
    firsts = np.searchsorted(target, keys)
    partners = np.searchsorted(target, keys, "right") - firsts
    rarest = np.argsort(counts * partners, kind="stable")
    partners[rarest[np.cumsum((counts * partners)[rarest]) > budget]] = 0
    firsts, partners = np.repeat(firsts, counts), np.repeat(partners, counts)
    return np.repeat(source_order, partners), target_order[ranges(firsts, partners)]


def ranges(starts: Array, sizes: Array) -> Offsets:
    """Join the ranges of the given starts and sizes."""
    offsets = offsets_of(sizes)
    return np.repeat(starts - offsets[:-1], sizes) + np.arange(offsets[-1])
