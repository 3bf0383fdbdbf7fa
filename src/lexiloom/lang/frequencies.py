"""How common words are in everyday language, from wordfreq's lists. Importing wordfreq itself takes 0.15 s."""

import gzip
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import msgpack
import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.core.cache import cached_arrays
from lexiloom.lang.registry import language_of

_SPECIAL_STEPS = ("transliteration", "remove_marks", "dotless_i", "diacritics_under")


def general_frequencies(language: str, words: Sequence[str]) -> Array:
    """Return each word's share of general text: 0 below one in a million, and for languages that wordfreq lacks."""
    if not (shares := word_list(language)):
        return np.zeros(len(words))
    normalise = _normaliser(_list_name(language))
    return np.array([shares.get(normalise(word), 0.0) for word in words])


@cache
def word_list(language: str) -> Mapping[str, float]:
    """Return the everyday words with their shares, commonest first, as wordfreq spells them."""
    path, shares = _wordfreq() / "data" / f"small_{_list_name(language)}.msgpack.gz", dict[str, float]()
    for centibels, words in enumerate(_unpack(path)[1:] if path.is_file() else ()):  # after a header
        shares |= dict.fromkeys(words, 10 ** (-centibels / 100))
    return shares


def _list_name(tag: str) -> str:
    return language_of(tag).wordfreq_code or language_of(tag).code


@cache
def _normaliser(name: str) -> Callable[[str], str]:
    """Return what spells a word as a list does: in one case and one script, and without vowel marks."""
    if name == "zh":  # wordfreq's own function for this imports jieba
        simplified = _unpack(_wordfreq() / "data" / "_chinese_mapping.msgpack.gz")
        return lambda word: word.translate(simplified).casefold()
    # The list that Serbian shares is in Latin letters, and wordfreq transliterates only when it is told "sr".
    name = "sr" if name == "sh" else name
    sources = [Path(__file__), _wordfreq() / "language_info.py"]
    form, is_special = (item.item() for item in cached_arrays(f"spelling-{name}", sources, partial(_spelling, name)))
    if not is_special:
        return lambda word: unicodedata.normalize(form, word).casefold()
    from langcodes import Language
    from wordfreq.preprocess import preprocess_text

    preprocess = partial(preprocess_text, language=Language.get(name, normalize=False))
    return lambda word: word if word.isascii() and word.islower() else preprocess(word)


def _spelling(name: str) -> list[Array]:
    """Return a list's Unicode normal form, and whether its words need more than that and case folding."""
    from langcodes import Language
    from wordfreq.language_info import get_language_info

    steps = get_language_info(Language.get(name, normalize=False))
    return [np.array(steps["normal_form"]), np.array(any(steps[step] for step in _SPECIAL_STEPS))]


def _wordfreq() -> Path:
    package = find_spec("wordfreq")
    assert package and package.origin
    return Path(package.origin).parent


def _unpack(path: Path) -> Any:
    return msgpack.unpackb(gzip.decompress(path.read_bytes()), strict_map_key=False)
