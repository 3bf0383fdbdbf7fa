"""How common words are in everyday language."""

from collections.abc import Sequence

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.lang.codes import base_language

_WORDFREQ_NAMES = {"hr": "sh", "sr": "sh", "bs": "sh", "no": "nb", "tl": "fil"}


def general_frequencies(language: str, words: Sequence[str]) -> Array:
    """Return each word's share of general text: 0 below one in a million, and for languages that wordfreq lacks."""
    import wordfreq

    name = _WORDFREQ_NAMES.get(base_language(language), base_language(language))
    shares = wordfreq.get_frequency_dict(name, "small") if name in wordfreq.available_languages("small") else {}
    return np.array([shares.get(word.casefold(), 0.0) for word in words])
