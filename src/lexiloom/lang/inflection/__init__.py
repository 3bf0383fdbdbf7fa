"""The one morphology: dictionary forms, inflection and agreement."""

from collections.abc import Mapping

from lexiloom.lang.codes import base_language
from lexiloom.lang.inflection.germanic import Dutch, German
from lexiloom.lang.inflection.morphology import SHORTEST_PART, Invariable, Morphology
from lexiloom.lang.inflection.plurals import Plurals
from lexiloom.lang.inflection.russian import Russian

__all__ = ["SHORTEST_PART", "Morphology", "morphology_of"]

_MORPHOLOGIES: dict[str, type[Morphology]] = dict.fromkeys(Plurals.ENDINGS, Plurals)
_MORPHOLOGIES |= dict.fromkeys(("ko", "ja", "zh", "th", "lo", "km", "my", "vi"), Invariable)
_MORPHOLOGIES |= {"de": German, "nl": Dutch, "ru": Russian}


def morphology_of(language: str, nouns: Mapping[str, int] | None = None) -> Morphology:
    """`nouns` counts how often a corpus has each word as a noun."""
    return _MORPHOLOGIES.get(base_language(language), Morphology)(language, nouns or {})
