"""simplemma's dictionaries, which lead from a form to one lemma, whatever the part of speech."""

import lzma
from collections.abc import Mapping
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

_NAMES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}
_INDEXABLE = b"SMFC1\x00"  # the format that `FrontCoded` reads, with keys that are not reversed
_WORTH_AN_INDEX = 3_000_000  # bytes. A smaller dictionary is unpacked in less time than Numba takes to load


@lru_cache(8)
def load_dictionary(language: str) -> Mapping[str, str]:
    """Return a language's dictionary, which is empty if there is none."""
    name, package = _NAMES.get(language, language), find_spec("simplemma")
    assert package and package.origin
    path = Path(package.origin).parent / "strategies" / "dictionaries" / "data" / f"{name}.plzma"
    packed = lzma.decompress(path.read_bytes()) if path.is_file() else b""
    if len(packed) > _WORTH_AN_INDEX and packed.startswith(_INDEXABLE):
        from lexiloom.lang.inflection.front_coding import FrontCoded

        return FrontCoded(packed, len(_INDEXABLE))
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory().get_dictionary(name)
    except ValueError:
        return {}
