"""A second look at the best candidates, by one fitted model: how they nest, and what the taxonomy and an encoder say.

`scripts/train_reranking.py` fits a set of weights for each choice of sources. They add to the log odds of `ranking`.
"""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from scipy import special

from lexiloom.core.arrays import Array, Floats, Offsets
from lexiloom.lang import taxonomy
from lexiloom.lang.codes import base_language
from lexiloom.terms.features import Features
from lexiloom.terms.smoothing import LeaveOneOutRidge, standard_scores
from lexiloom.text.encoder import Encode

WEIGHTS = Path(__file__).parents[1] / "data" / "reranking" / "weights.json"
PROBE = "terminology"
"""An encoder is known by its vector for this word. Only the one that was trained on has a weight for each dimension."""
_SAME_ENCODER = 0.95
_MOST, _FEWEST = 5000, 100  # candidates; with fewer, "the best" says nothing about the topic
_TOPIC, _FEWEST_BEST = 0.04, 10  # the share of the candidates, and their least number, that stand for the topic
_RIDGE = 10.0


def rerank(scores: Array, names: Sequence[str], features: Features, language: str, encode: Encode | None) -> Array:
    """Deal the best scores out anew. They stay the same numbers, so a threshold lets as many terms through."""
    best = best_candidates(scores)
    if len(best) < _FEWEST:
        return scores
    terms, odds, model = [names[row] for row in best.tolist()], log_odds(scores[best]), _model()
    evidence, weights = text_evidence(terms, odds, language), model["text"]
    if encode:
        vectors = encode([PROBE, *terms])
        probe, vectors = vectors[0], vectors[1:]
        evidence |= encoder_evidence(vectors, odds, features["everyday_word"][best])
        is_known = len(probe) == len(model["probe"]) and probe @ model["probe"] > _SAME_ENCODER
        weights = model["known encoder" if is_known else "any encoder"]
        odds = odds + directions(vectors) @ model["dimensions"] if is_known else odds
    odds = odds + sum(weights[name] * values for name, values in evidence.items())
    dealt = scores.copy()
    dealt[best[np.argsort(-odds, kind="stable")]] = scores[best]
    return dealt


def best_candidates(scores: Array) -> Offsets:
    return np.argsort(-scores, kind="stable")[: min(np.count_nonzero(scores), _MOST)]


def log_odds(scores: Array) -> Array:
    return np.asarray(special.logit(np.clip(scores, 1e-9, 1 - 1e-9)))


def text_evidence(terms: Sequence[str], odds: Array, language: str) -> Features:
    """`terms` are in the order of their log `odds`, best first."""
    words = [term.lower().split() for term in terms]
    is_phrase, inside = np.array([len(own) > 1 for own in words]), Counter[str]()
    for own, chance in zip(words, special.expit(odds).tolist(), strict=True):
        for start, stop in combinations(range(len(own) + 1), 2):
            inside[" ".join(own[start:stop])] += chance * (stop - start < len(own))
    evidence = {
        "phrase in other terms": np.log1p([inside[" ".join(own)] for own in words]) * is_phrase,
        "hyphenated word": np.array(["-" in term for term in terms]) & ~is_phrase,
        "acronym": np.array([term.isupper() for term in terms]),
    }
    if base_language(language) != taxonomy.LANGUAGE:
        return evidence
    table = taxonomy.taxonomy()
    nouns = np.array([table.number(term.lower()) for term in terms])
    is_known, firsts = nouns >= 0, table.offsets[:-1]
    return evidence | {
        "known word": is_known & ~is_phrase,
        "known phrase": is_known & is_phrase,
        "senses": np.log(np.diff(table.offsets)[nouns]) * is_known,
        "uses in general English": np.log1p(np.add.reduceat(table.counts.astype(np.int64), firsts)[nouns]) * is_known,
    }


def encoder_evidence(vectors: Floats, odds: Array, everyday: Array) -> Features:
    """Return standard scores. The rows are best first, and `everyday` says how common each is in general text."""
    evidence = {
        "like the best": vectors @ vectors[: max(int(_TOPIC * len(vectors)), _FEWEST_BEST)].mean(0),
        "like everyday words": vectors @ vectors[everyday > 1].sum(0),
        "rank of its like": LeaveOneOutRidge(vectors, _RIDGE).expected(odds),
    }
    return {name: standard_scores(values) for name, values in evidence.items()}


def directions(vectors: Floats) -> Floats:
    """Return unit vectors without what all have in common, which is the text's topic."""
    centred = vectors - vectors.mean(0)
    unit: Floats = centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-9)
    return unit


@cache
def _model() -> dict[str, Any]:
    model: dict[str, Any] = json.loads(WEIGHTS.read_bytes())
    return model
