"""Telling the modifiers that pick out a thing ("second", "following") from those that name a kind ("electrical").

A generic modifier goes with many nouns, stands outermost, is an everyday word, and belongs to no passage or topic.
"""

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.lang.roles import Role
from lexiloom.lang.tags import Tag
from lexiloom.terms.spans import Side
from lexiloom.terms.word_features import WordFeatures

WEIGHTS = {
    "heads": 1.11,
    "everyday": 0.6,
    "inner": -0.89,
    "opens_phrase": 0.33,
    "before_noun": 1.24,
    "family": -0.55,
    "bursty": -0.38,
    "participle": -0.88,
    "capitalised": -0.95,
    "bias": -0.39,
}
"""Fitted by `scripts/fit_ranking.py`."""
LEAST_USES = 5
_PRIOR = 4  # uses, like those of any modifier, that every word starts with
_HEAPS = 0.6  # how the number of a generic modifier's heads grows with that of all heads
_MEASURE_SHARE, _MEASURE_NOUNS = 0.75, 12
_NUMBERED_SHARE, _NUMBERS = 0.5, 8


def genericness(side: Side, words: WordFeatures) -> Array:
    """Return for each stem the probability that it is a generic modifier."""
    features, uses = modifier_features(side, words)
    odds = np.exp(np.sum([weight * features[name] for name, weight in WEIGHTS.items()], axis=0))
    probabilities: Array = odds / (1 + odds) * np.minimum(uses / LEAST_USES, 1)
    return probabilities


def modifier_features(side: Side, words: WordFeatures) -> tuple[dict[str, Array], Array]:
    """Describe how each stem modifies nouns. Also return how often it does."""
    head_is_last, count = side.lexicon.grammar.head_is_last, len(words.counts)
    stems, tags = np.pad(words.tokens.stems, 3), np.pad(words.tokens.tags, 3)
    roles = np.pad(words.tokens.roles, 3, constant_values=Role.BARRIER)
    is_noun, modifies = roles == Role.NOUN, (roles == Role.ADJECTIVE) | (roles == Role.PARTICIPLE)
    places = np.flatnonzero(modifies)
    before = is_noun[places + 1] | modifies[places + 1] & is_noun[places + 2]
    after = (is_noun[places - 1] | modifies[places - 1] & is_noun[places - 2]) & (not head_is_last)
    places, inwards = places[before | after], np.where(before, 1, -1)[before | after]
    heads = places + np.where(is_noun[places + inwards], inwards, 2 * inwards)
    heads += is_noun[heads + 1] & head_is_last
    uses = np.bincount(stems[places], minlength=count)

    def usual(marks: Array) -> float:
        return float((marks.sum() + 1) / (len(marks) + 2))

    def share(marks: Array) -> Array:
        shares: Array = (np.bincount(stems[places], marks, count) + _PRIOR * usual(marks)) / (uses + _PRIOR)
        return shares

    is_inner = modifies[places - inwards] | is_noun[places - inwards]
    opens = np.isin(tags[places - 1], (Tag.DET, Tag.ADP))
    all_heads = max(len(np.unique(stems[heads])), 1)
    features = {
        "heads": np.log((_partners(stems[places], stems[heads], count) + 1) / all_heads**_HEAPS),
        "everyday": np.log10(np.minimum(words.everyday, 1e-3) / 1e-4),
        "inner": np.log(share(is_inner) / usual(is_inner)),
        "opens_phrase": np.log(share(opens) / usual(opens)),
        "before_noun": share(inwards > 0) - usual(inwards > 0),
        "family": words.family,
        "bursty": words.burstiness,
        "participle": share(roles[places] == Role.PARTICIPLE),
        "capitalised": words.is_capitalised,
        "bias": np.ones(count),
    }
    return features, uses


def measure_nouns(words: WordFeatures) -> Array:
    """Mark the stems that hardly occur but before a linker and any noun: "plurality of", "kind of"."""
    (stems, roles, _), count = words.tokens, len(words.counts)
    places = np.flatnonzero((roles[:-2] == Role.NOUN) & (roles[1:-1] == Role.LINKER) & (roles[2:] <= Role.PARTICIPLE))
    is_usual = np.bincount(stems[places], minlength=count) > _MEASURE_SHARE * np.bincount(stems, minlength=count)
    marks: Array = is_usual & (_partners(stems[places], stems[places + 2], count) >= _MEASURE_NOUNS)
    return marks


def numbered_nouns(words: WordFeatures) -> Array:
    """Mark the stems that mostly have one number or another after them: "claim", "Article"."""
    (stems, _, tags), count = words.tokens, len(words.counts)
    places = np.flatnonzero(tags[1:] == Tag.NUM)
    is_usual = np.bincount(stems[places], minlength=count) > _NUMBERED_SHARE * np.bincount(stems, minlength=count)
    marks: Array = is_usual & (_partners(stems[places], stems[places + 1], count) >= _NUMBERS)
    return marks


def _partners(stems: Array, others: Array, count: int) -> Array:
    """Count the different `others` that each stem has."""
    return np.bincount(np.unique(stems << 32 | others) >> 32, minlength=count)
