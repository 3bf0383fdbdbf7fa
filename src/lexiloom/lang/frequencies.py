"""How common words are in everyday language."""

import gzip
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.lang.registry import language_of


def general_frequencies(language: str, words: Sequence[str]) -> Array:
    """Return each word's share of general text: 0 below one in a million, and for languages that wordfreq lacks."""
    shares, normalise = word_list(language), _normaliser(_list_name(language))
    return np.array([shares.get(normalise(word), 0.0) for word in words]) if shares else np.zeros(len(words))


@cache
def word_list(language: str) -> Mapping[str, float]:
    """Return the everyday words with their shares, as wordfreq spells them."""
    import wordfreq

    name = _list_name(language)
    return wordfreq.get_frequency_dict(name, "small") if name in wordfreq.available_languages("small") else {}


def _list_name(tag: str) -> str:
    return language_of(tag).wordfreq_code or language_of(tag).code


@cache
def _normaliser(name: str) -> Callable[[str], str]:
    """Return what spells a word as a list does: in one case and one script, and without vowel marks."""
    import msgpack
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text
    from wordfreq.util import data_path

    if name == "zh":  # wordfreq's own function for this imports jieba
        with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
            simplified = msgpack.load(file, strict_map_key=False)
        return lambda word: word.translate(simplified).casefold()
    # The list that Serbian shares is in Latin letters, and wordfreq transliterates only when it is told "sr".
    preprocess = partial(preprocess_text, language=Language.get("sr" if name == "sh" else name, normalize=False))
    return lambda word: word if word.isascii() and word.islower() else preprocess(word)
