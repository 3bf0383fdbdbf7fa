"""The probability that a translation and its form are right, from a small model of the evidence for it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Floats
from lexiloom.core.ragged import enumerate_runs, runs_of
from lexiloom.terms.canonical_form import SAMPLE
from lexiloom.terms.flags import INSIDE, JOINED, TRANSLATION_FITS
from lexiloom.terms.spans import Side
from lexiloom.terms.termbase import Translations

WEIGHTS = Path(__file__).parents[1] / "data" / "confidence" / "weights.npz"
_RAREST = 3e-7  # the share of everyday text taken for a word too rare to be listed
_PASSAGE = 256  # segments


class Origins(NamedTuple):
    """How each translation came about."""

    are_made: Bools
    """Its dictionary form is not among its occurrences."""
    exclusiveness: Array
    """The term's share of its occurrences."""


class _Span(NamedTuple):
    """One occurrence of each translation, or of its term."""

    words: Array
    letters: Array
    rarest: Array
    """The logarithm of its rarest word's share of everyday text."""
    key: Array


def confidences(features: Array, found: Translations) -> Floats:
    """Return a probability for each translation. None exceeds that of a better one."""
    chances = predict(features, _weights())
    _, ranks = enumerate_runs(np.diff(found.offsets))
    for rank in range(1, ranks.max(initial=0) + 1):
        places = np.flatnonzero(ranks == rank)
        chances[places] = np.minimum(chances[places], chances[places - 1])
    return chances.astype(np.float32)


def predict(features: Array, weights: dict[str, Array]) -> Array:
    # Not a matrix product, whose last bits depend on the processor.
    hidden = np.tanh(np.einsum("if,fh->ih", features, weights["inner"]) + weights["bias"])
    odds = np.einsum("ih,h->i", np.hstack([features, hidden]), weights["outer"])
    chances: Array = np.round(1 / (1 + np.exp(-odds)), 4)
    return chances


def describe(source: Side, target: Side, found: Translations, origins: Origins, stretch: float) -> Array:
    """Return [translation, feature]. `stretch` is how many letters a translation has for each of its source."""
    terms, ranks = enumerate_runs(np.diff(found.offsets))
    sample, counts = found.evidence.sample(SAMPLE), found.evidence.sizes
    records, firsts = sample.records, sample.records[sample.offsets[:-1]]
    left = _describe_spans(source, firsts["segment"], firsts["start"], firsts["length"])
    right = _describe_spans(target, firsts["segment"], firsts["target_start"], firsts["target_length"])
    shares, best = np.clip(found.shares, 0.01, 0.99), found.offsets[terms]
    has_rival = found.offsets[terms + 1] - best > 1
    rival = np.where(ranks > 0, shares[best], shares[np.minimum(best + 1, len(shares) - 1)] * has_rival)
    length = np.log((right.letters + 2) / (stretch * left.letters + 2))
    has_lists = source.lexicon.everyday.any() and target.lexicon.everyday.any()
    rarity = (right.rarest - left.rarest) / 3 * has_lists
    passages = sample.sums(np.diff(records["segment"] // _PASSAGE, prepend=-1) != 0)
    lengths = np.diff(source.text.offsets)[records["segment"]]
    form_words = np.array([form.count(" ") + 1 for form in found.forms])
    columns = [
        np.ones(len(terms)),
        np.log(shares / (1 - shares)) / 2,
        shares,
        rival,
        ranks > 0,
        np.log(counts) / 2,
        counts == 1,
        np.log(np.maximum(passages, 1)),
        np.log(np.maximum(origins.exclusiveness, 0.01)) / 2,
        origins.are_made,
        left.key == right.key,
        np.maximum(length, 0) * 2,
        np.minimum(length, 0) * 2,
        np.clip(rarity, 0, 2),
        np.clip(rarity, -2, 0),
        (left.rarest - np.log(_RAREST)) / 5,
        np.log(left.words),
        np.log(form_words),
        (form_words > 1) & target.lexicon.grammar.has_cases,
        sample.sums(records["flags"] & TRANSLATION_FITS == 0) / sample.sizes,
        sample.sums(records["flags"] & JOINED > 0) / sample.sizes,
        sample.sums(records["flags"] & INSIDE == 0) / sample.sizes,
        np.log(sample.sums(lengths) / sample.sizes / 15),
        sample.sums(target.lexicon.is_inflected[_last_words(target, records)]) / sample.sizes,
    ]
    return np.column_stack(columns).astype(np.float32)


def _last_words(side: Side, records: Array) -> Array:
    words: Array = side.text.ids[
        side.positions(records["segment"], records["target_start"]) + records["target_length"] - 1
    ]
    return words


def _describe_spans(side: Side, segments: Array, starts: Array, lengths: Array) -> _Span:
    lengths = lengths.astype(np.int64)
    span, step = enumerate_runs(lengths)
    words, runs, lexicon = side.text.ids[side.positions(segments, starts)[span] + step], runs_of(lengths), side.lexicon
    rarest = np.minimum.reduceat(lexicon.everyday[words], runs.offsets[:-1])
    return _Span(
        lengths, runs.sums(lexicon.letters[words]), np.log(rarest + _RAREST), lexicon.keys[words[runs.offsets[:-1]]]
    )


@cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)
