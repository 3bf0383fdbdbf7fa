"""From log odds to chances. SciPy does that too, but loading it would add a tenth of a second to a command."""

import numpy as np

from lexiloom.core.arrays import Array

_LEAST_ODDS = -80  # below this, single precision overflows


def sigmoid(log_odds: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.maximum(log_odds, _LEAST_ODDS)))
    return chances
