"""What the lengths of lines say about whether they translate each other. It needs NumPy alone."""

from collections.abc import Iterator

import numpy as np

from lexiloom.core.arrays import Array, Offsets, stretches

_WINDOW = 16
_SEARCHES = (2.0, range(1, 4), 8.0), (-3.0, range(4, 41), 11.0)
"""Where a window's log odds of being in step are below the first figure, these distances are tried. One that fits by
more than the last figure is suspect. `benchmarks/audit.py` chose them."""
_ADRIFT, _LONG = -0.2, 200
"""So many lines whose log odds are so low on average may have slipped by any distance."""
_SLACK, _FREEDOM = 8, 5  # bytes added to each length, and the tails of Student's distribution


def misfits(source: Offsets, target: Offsets) -> Iterator[tuple[Offsets, int]]:
    """Yield the stretches of pairs whose lengths fit better some rows apart, and that distance: 0 if it is unknown."""
    if len(source) < _WINDOW:
        return
    lengths = _Lengths(source, target)
    own = lengths.evidence()
    yield from ((np.arange(*rows), 0) for rows in stretches(window_sums(own, _LONG) < _ADRIFT * _LONG))
    fit = window_sums(own, _WINDOW)
    for doubt, distances, enough in _SEARCHES:
        doubtful = np.flatnonzero(window_sums(fit < doubt, 2 * _WINDOW))
        to_beat = np.maximum(own[doubtful], own[doubtful] / 2)  # a misfit is weak evidence for any one distance
        for shift in (sign * distance for distance in distances for sign in (1, -1) if len(doubtful)):
            running = np.cumsum(lengths.evidence(shift, doubtful) - to_beat)
            gain = running - np.minimum.accumulate(running)  # of the best stretch that ends at each row
            for first, stop in stretches(gain > 0) if gain.max() > enough else ():
                if gain[best := first + int(gain[first:stop].argmax())] > enough:
                    yield doubtful[first : best + 1], shift


class _Lengths:
    """How well the lengths of pairs suit translations, rather than neighbours (after Gale and Church 1993)."""

    def __init__(self, source: Array, target: Array) -> None:
        left, right = (np.log(sizes + _SLACK, dtype=np.float32) for sizes in (source, target))
        self._left, self._right = left, right - (right - left).mean()
        self._spread = 0.01 + 1.6 / np.exp(left + (right - left).mean() / 2)
        steps = np.diff(left, prepend=left[0]) ** 2 + np.diff(right, prepend=right[0]) ** 2
        self._by_chance = self._spread + _smoothed(steps).astype(np.float32) / 2.8

    def evidence(self, shift: int = 0, rows: Offsets | None = None) -> Array:
        """Return the log odds that each source is translated by the target `shift` rows on."""
        rows = np.arange(len(self._left)) if rows is None else rows
        difference = self._right.take(rows + shift, mode="clip") - self._left[rows]
        odds = _log_density(difference, self._spread[rows]) - _log_density(difference, self._by_chance[rows])
        evidence: Array = np.clip(odds, -2, 2)
        return evidence


def length_evidence(source: Array, target: Array) -> Array:
    return _Lengths(source, target).evidence()


def _log_density(values: Array, variance: Array) -> Array:
    density: Array = -(np.log(variance) + (_FREEDOM + 1) * np.log1p(values**2 / variance / _FREEDOM)) / 2
    return density


def _smoothed(values: Array, width: int = 51) -> Array:
    return window_sums(values, width) / window_sums(np.ones(len(values)), width)


def window_sums(values: Array, width: int) -> Array:
    sums, at = np.append(0, np.cumsum(values)), np.arange(len(values)) - width // 2
    windows: Array = sums[np.clip(at + width, 0, len(values))] - sums[np.maximum(at, 0)]
    return windows
