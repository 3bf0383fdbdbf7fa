"""The probability that a translation and its form are right, from a small model of the evidence for it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Array, Bools, Bytes, Floats, Offsets, offsets_of
from lexiloom.core.odds import sigmoid
from lexiloom.core.ragged import Groups, enumerate_runs, runs_of
from lexiloom.lang.roles import Role
from lexiloom.terms.flags import FITS, INSIDE, JOINED, SHARES_END, SHARES_START, TRANSLATION_FITS
from lexiloom.terms.spans import Side
from lexiloom.terms.written_form import FormOutcome

_FOLDER = Path(__file__).parents[1] / "data" / "confidence"
NOUN_WEIGHTS, PREDICATE_WEIGHTS = _FOLDER / "nouns.npz", _FOLDER / "predicates.npz"
_RAREST = 3e-7  # the share of everyday text taken for a word too rare to be listed
_PASSAGE = 256  # segments
_STEP = 1e-4


class Support(NamedTuple):
    """What speaks for each translation. They are in order of term, and then of votes."""

    terms: Offsets
    forms: list[str]
    shares: Array
    counts: Offsets
    outcomes: Bytes
    exclusiveness: Array
    """The term's share of its occurrences."""
    fits: Array
    """The mean logarithm of the score that each occurrence's own segment gave it."""


class _Wording(NamedTuple):
    """One occurrence of each translation, or of its term."""

    words: Array
    letters: Array
    rarest: Array
    """The logarithm of its rarest word's share of everyday text."""
    key: Array
    is_name: Bools
    function_words: Array


def confidences(features: Array, terms: Offsets, may_lead: Bools) -> Floats:
    """Return a probability for each translation. One that may not lead its term stays below the best that may."""
    chances, best = predict(features, _weights(NOUN_WEIGHTS)), np.zeros(terms.max(initial=0) + 1)
    np.maximum.at(best, terms[may_lead], chances[may_lead])
    return np.where(may_lead, chances, np.clip(best[terms] - _STEP, 0, chances)).astype(np.float32)


def predicate_confidences(terms: Offsets, shares: Array, counts: Array) -> Floats:
    """The same for verbs and adjectives, which keep the order of their votes."""
    chances = predict(np.column_stack(describe_votes(terms, shares, counts)), _weights(PREDICATE_WEIGHTS))
    _, ranks = enumerate_runs(np.bincount(terms))
    for rank in range(1, ranks.max(initial=0) + 1):
        places = np.flatnonzero(ranks == rank)
        chances[places] = np.minimum(chances[places], chances[places - 1])
    return chances.astype(np.float32)


def predict(features: Array, weights: dict[str, Array]) -> Array:
    # Not a matrix product, whose last bits depend on the processor.
    hidden = np.tanh(np.einsum("if,fh->ih", features, weights["inner"]) + weights["bias"])
    logits = np.einsum("ih,h->i", np.hstack([features, hidden]), weights["outer"])
    chances: Array = np.round(sigmoid(logits), 4)
    return chances


def describe(source: Side, target: Side, sample: Groups, support: Support, stretch: float) -> Array:
    """Return [translation, feature], given a sample of the `EVIDENCE` for each.

    `stretch` is how many letters a translation has for each of its source.
    """
    columns = [
        *describe_votes(support.terms, support.shares, support.counts),
        np.log(np.maximum(support.exclusiveness, 0.01)) / 2,
        *_describe_wordings(source, target, sample, support, stretch),
        *_describe_occurrences(source, target, sample),
        *(support.outcomes & outcome > 0 for outcome in FormOutcome),
        *_containment(support),
        np.clip(support.fits, -4, 6) / 3,
        _keeps_plural(source, sample, support),
    ]
    return np.column_stack(columns).astype(np.float32)


def describe_votes(terms: Offsets, shares: Array, counts: Array) -> list[Array]:
    """The features that any translation has. They come in order of term, and then of votes."""
    sizes, shares = np.bincount(terms), np.clip(shares, 0.01, 0.99)
    ranks, best = enumerate_runs(sizes)[1], offsets_of(sizes)[terms]
    rival = np.where(ranks > 0, shares[best], shares[np.minimum(best + 1, len(shares) - 1)] * (sizes[terms] > 1))
    return [
        np.ones(len(terms)),
        np.log(shares / (1 - shares)) / 2,
        shares,
        rival,
        ranks > 0,
        np.log(counts) / 2,
        counts == 1,
    ]


def _describe_wordings(source: Side, target: Side, sample: Groups, support: Support, stretch: float) -> list[Array]:
    firsts = sample.records[sample.offsets[:-1]]
    left = _wording(source, firsts["segment"], firsts["start"], firsts["length"])
    right = _wording(target, firsts["segment"], firsts["target_start"], firsts["target_length"])
    length = np.log((right.letters + 2) / (stretch * left.letters + 2))
    has_lists = source.lexicon.everyday.any() and target.lexicon.everyday.any()
    rarity = (right.rarest - left.rarest) / 3 * has_lists
    is_copy, form_words = left.key == right.key, np.array([form.count(" ") + 1 for form in support.forms])
    grammar = target.lexicon.grammar
    return [
        is_copy,
        is_copy & left.is_name,
        np.maximum(length, 0) * 2,
        np.minimum(length, 0) * 2,
        np.clip(rarity, 0, 2),
        np.clip(rarity, -2, 0),
        (left.rarest - np.log(_RAREST)) / 5,
        np.log(left.words),
        np.log(form_words),
        (form_words > 1) & grammar.has_cases,
        (form_words < left.words - left.function_words) & (not grammar.has_parts),
        right.function_words > left.function_words,
    ]


def _describe_occurrences(source: Side, target: Side, sample: Groups) -> list[Array]:
    def share(marks: Array) -> Array:
        shares: Array = sample.sums(marks) / sample.sizes
        return shares

    records, text = sample.records, target.text
    segments, flags = records["segment"], records["flags"]
    starts = target.positions(segments, records["target_start"])
    stops = starts + records["target_length"]
    neighbours = np.maximum(starts - 1, 0), np.minimum(stops, len(text.ids) - 1)
    before, after = (target.lexicon.roles_of(text.ids[t], text.tags[t]) for t in neighbours)
    lengths = source.text.offsets[segments + 1] - source.text.offsets[segments]
    is_alone, is_noun = flags & INSIDE == 0, flags & FITS > 0
    passages = sample.sums(np.diff(segments // _PASSAGE, prepend=-1) != 0)
    return [
        np.log(np.maximum(passages, 1)),
        share(is_noun & (flags & TRANSLATION_FITS == 0)),
        share(~is_noun),
        share(flags & JOINED > 0),
        share(is_alone),
        np.log1p(sample.sums(is_alone)) / 2,
        share(flags & (SHARES_START | SHARES_END) > 0),
        np.log(share(lengths) / 15),
        np.log(np.minimum.reduceat(lengths / records["length"], sample.offsets[:-1]) / 5) / 2,
        share(target.lexicon.is_inflected[text.ids[stops - 1]] & (records["target_length"] == 1)),
        share(is_alone & (before <= Role.PARTICIPLE) & (records["target_start"] > 0)),
        share(is_alone & (after <= Role.PARTICIPLE) & (stops < text.offsets[segments + 1])),
    ]


def _keeps_plural(source: Side, sample: Groups, support: Support) -> Bools:
    """Mark the translations that were only seen for a plural, and yet were left as they are: "Einfuhrrechte"."""
    records = sample.records
    lasts = source.positions(records["segment"], records["start"]) + records["length"] - 1
    are_plural = sample.sums(source.lexicon.is_plural[source.text.ids[lasts]]) == sample.sizes
    marks: Bools = are_plural & (support.outcomes & (FormOutcome.CHANGED | FormOutcome.PLURAL) == 0)
    return marks


def _containment(support: Support) -> Array:
    """Return the share of the votes that rivals have which hold a translation, and which are part of it."""
    shares, terms = np.zeros((2, len(support.terms))), support.terms
    for distance in range(1, np.bincount(terms).max(initial=0)):
        firsts = np.flatnonzero(terms[distance:] == terms[:-distance])
        for i in firsts.tolist():
            one, other = support.forms[i].lower(), support.forms[i + distance].lower()
            if one in other or other in one:
                part, whole = (i, i + distance) if one in other else (i + distance, i)
                shares[0, part] += support.shares[whole]
                shares[1, whole] += support.shares[part]
    return 2 * np.sqrt(shares)


def _wording(side: Side, segments: Array, starts: Array, lengths: Array) -> _Wording:
    lengths, lexicon = lengths.astype(np.int64), side.lexicon
    span, step = enumerate_runs(lengths)
    tokens, runs = side.positions(segments, starts)[span] + step, runs_of(lengths)
    words, firsts = side.text.ids[tokens], runs.offsets[:-1]
    return _Wording(
        lengths,
        runs.sums(lexicon.letters[words]),
        np.log(np.minimum.reduceat(lexicon.everyday[words], firsts) + _RAREST),
        runs.sums(lexicon.keys[words] >> np.uint64(40)),
        lexicon.is_capitalised_oov[words[firsts]],
        runs.sums(lexicon.roles_of(words, side.text.tags[tokens]) >= Role.LINKER),
    )


@cache
def _weights(path: Path) -> dict[str, Array]:
    with np.load(path) as arrays:
        return dict(arrays)
