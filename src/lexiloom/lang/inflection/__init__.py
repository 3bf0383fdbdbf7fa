"""The one morphology: dictionary forms, inflection and agreement."""

from collections.abc import Mapping
from importlib import import_module

from lexiloom.lang.inflection.morphology import SHORTEST_PART, Morphology
from lexiloom.lang.registry import language_of

__all__ = ["SHORTEST_PART", "Morphology", "morphology_of"]


def morphology_of(
    code: str, nouns: Mapping[str, int] | None = None, adjectives: Mapping[str, int] | None = None
) -> Morphology:
    """`nouns` and `adjectives` count how often a corpus has each word as one."""
    language = language_of(code)
    path = "learnt:Learnt" if language.inflection else language.inflection_rules or "morphology:Morphology"
    module, name = path.split(":")
    kind: type[Morphology] = getattr(import_module(f"{__name__}.{module}"), name)
    return kind(language, nouns or {}, adjectives or {})
