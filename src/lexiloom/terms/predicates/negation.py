"""Translations that deny the opposite: "invalid" is "tidak valid", and never "valid" alone."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from lexiloom.core.arrays import Array, Bools, Offsets
from lexiloom.corpus.text import Text
from lexiloom.terms.spans import Side

_NEAR = -1, 1, -2, 2, -3
"""Where a translation's negation may stand, in tokens before its first or after its last, likeliest first."""
_FAR = *range(-15, 0), *range(1, 16)
"""The same for the source, in which any negation excuses that of the translation."""
_MOSTLY, _LEAST = (0.5, 0.8), (0.25, 0.5)
"""The shares that must be denied: of the occurrences without that excuse, and of all. Each is for an adjective, and for
a verb, which messages often deny in other words."""
_TELLING_START = 3  # letters


def restore_negations(
    source: Side, target: Side, evidence: Array, names: Mapping[int, str], are_verbs: Bools, need_text: Bools
) -> dict[int, str]:
    """Return each translation that is mostly denied where its term is not, with its negation, or "" if there is no
    telling how to write that.

    `evidence` is grouped by translation, and `are_verbs` tells of the term of each. Those that `need_text` are shown
    as the text has them, since their dictionary form would not go with the negation.
    """
    grammar = target.lexicon.grammar
    if not (source.lexicon.grammar.negations and grammar.negations):
        return {}
    segments, groups, text = evidence["segment"], evidence["group"], target.text
    firsts = target.positions(segments, evidence["target_start"])
    lasts = firsts + evidence["target_length"] - 1
    steps = [step for step in _NEAR if step < 0 or grammar.negation_may_follow]
    places = _nearest(grammar.negations, text, segments, firsts, lasts, steps)
    places = np.where(_lose_a_prefix(target, firsts, groups, names), firsts, places)
    is_lost = places >= 0
    is_lost[is_lost] = ~_are_denied(source, evidence[is_lost])
    lost, plain, totals = (np.bincount(groups, marks, len(are_verbs)) for marks in (is_lost, places < 0, None))
    are_negative = lost > np.where(are_verbs, _MOSTLY[1], _MOSTLY[0]) * (lost + plain)
    is_lost &= (are_negative & (lost > np.maximum(np.where(are_verbs, _LEAST[1], _LEAST[0]) * totals, 1)))[groups]

    wordings: dict[int, Counter[str]] = {}
    columns = (column[is_lost].tolist() for column in (groups, segments, firsts, lasts, places))
    for group, segment, first, last, place in zip(*columns, strict=True):
        written = text.segments[segment]
        if grammar.has_morphemes or (grammar.analyser and place != first - 1) or first - place > 2:
            wording = ""
        elif place == first - 1 and not need_text[group] and text.words[text.ids[place]].isalpha():
            wording = grammar.lower(written[text.starts[place] : text.starts[first]]) + names[group]
        else:
            wording = grammar.lower(written[text.starts[min(first, place)] : text.ends[max(last, place)]])
        wordings.setdefault(group, Counter())[wording] += 1
    return {group: found.most_common(1)[0][0] for group, found in wordings.items()}


def _are_denied(source: Side, evidence: Array) -> Bools:
    grammar, tokens = source.lexicon.grammar, source.positions(evidence["segment"], evidence["start"])
    words = f"{grammar.negations}|{grammar.failures}|{grammar.negative_prefix or '(?!)'}.+"
    return _nearest(words, source.text, evidence["segment"], tokens, tokens, _FAR) >= 0


def _nearest(words: str, text: Text, segments: Array, firsts: Offsets, lasts: Offsets, steps: Sequence[int]) -> Offsets:
    """Return for each run of tokens the one near it that fits a regular expression, or -1."""
    fits = re.compile(words, re.IGNORECASE).fullmatch
    near = np.stack([(firsts if step < 0 else lasts) + step for step in steps], 1)
    ids = text.ids.take(near, mode="clip")
    marks = np.bincount(ids.ravel(), minlength=len(text.words)) > 0
    marks[marks] = [bool(fits(text.words[word])) for word in np.flatnonzero(marks).tolist()]
    hits = marks[ids] & (near >= text.offsets[segments, None]) & (near < text.offsets[segments + 1, None])
    return np.where(hits.any(1), near[np.arange(len(near)), hits.argmax(1)], -1)


def _lose_a_prefix(side: Side, tokens: Offsets, groups: Array, names: Mapping[int, str]) -> Bools:
    """Mark the words that have a negation written onto them which their dictionary form lacks: "nezdařilo"."""
    grammar, words = side.lexicon.grammar, side.text.words
    if not (prefix := grammar.negative_prefix):
        return np.zeros(len(tokens), np.bool_)
    pairs = zip(side.text.ids[tokens].tolist(), groups.tolist(), strict=True)
    return np.array(
        [words[word].lower().startswith(prefix + names[group][:_TELLING_START]) for word, group in pairs], np.bool_
    )
