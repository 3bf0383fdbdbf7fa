"""Guessing the gender of a German noun: a logistic regression that `scripts/train_genders.py` fits."""

import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from lexiloom.core.arrays import Floats

WEIGHTS_FILE = Path(__file__).parents[2] / "data" / "taggers" / "de-genders.npz"
ROWS = 1 << 16
STEP = 1 / 32
"""The weights are stored as whole multiples of this."""


def rows_of(features: Iterable[str]) -> list[int]:
    return [zlib.crc32(feature.encode(errors="replace")) % ROWS for feature in features]


def log_odds(features: Iterable[str]) -> Floats:
    """Weigh masculine, feminine and neuter."""
    odds: Floats = _weights()[rows_of(features)].sum(0)
    return odds


@cache
def _weights() -> Floats:
    with np.load(WEIGHTS_FILE) as arrays:
        weights: Floats = arrays["weights"] * np.float32(STEP)
    return weights
