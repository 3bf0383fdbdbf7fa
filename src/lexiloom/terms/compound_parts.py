"""Cutting a term's share out of a compound that also translates its neighbours: insufficiency, (Nieren)insuffizienz."""

from collections.abc import Collection, Iterator
from math import log

from lexiloom.lang.compounds import head_starts, unjoined
from lexiloom.lang.inflection import Morphology

_SHORTEST = 3
_KNOWN = 0.5  # the bonus, in logarithms of length, for a part that translates the term elsewhere
_WHOLE = 0.1  # the same for cutting at all, as the links ask


def own_part(
    compound: str, cuts_start: bool, cuts_end: bool, letters: float, known: Collection[str], morphology: Morphology
) -> str:
    """Return the part whose length is nearest to the `letters` expected, or else the whole.

    `known` holds the term's other translations, in lower case.
    """
    lower = morphology.language.lower
    parts = list(_ends(compound, morphology)) if cuts_start else [compound]
    if cuts_end:
        parts = [start for part in parts for start in _starts(part, morphology)]

    def misfit(part: str) -> float:
        bonus = _WHOLE + _KNOWN * (lower(part) in known) if part != compound else 0
        return abs(log((len(part) + 2) / (letters + 2))) - bonus

    best = min([compound, *parts], key=misfit)
    return morphology.language.capitalise(best) if morphology.capitalises_nouns and best.islower() else best


def _cuts(word: str, morphology: Morphology) -> Iterator[tuple[int, str]]:
    """Yield each place at which a compound can be cut, with what stands before it as a word of its own, or ""."""
    yield from ((place + 1, word[:place]) for place in range(1, len(word) - 2) if word[place] == "-")
    small = morphology.language.lower(word)
    if not morphology.language.has_compounds or len(small) != len(word):
        return

    def is_noun(part: str) -> bool:
        return part in morphology.nouns or (len(part) > _SHORTEST and morphology.knows(part))

    last = small.rfind("-") + 1
    for start in head_starts(small, is_noun, shortest_head=_SHORTEST):
        modifiers = unjoined(small[last:start], morphology.language.joints or None)
        if noun := max(filter(is_noun, modifiers), key=lambda noun: morphology.nouns.get(noun, 0), default=""):
            base = morphology.base(noun, is_noun=True)
            yield start, word[: last + 1] + base[1:] if base[0] == noun[0] else ""
        elif any(head_starts(small[last:start], is_noun)) and len(small) - start > _SHORTEST:
            yield start, word[:start]


def _ends(word: str, morphology: Morphology) -> Iterator[str]:
    return (word[start:] for start, _ in _cuts(word, morphology))


def _starts(word: str, morphology: Morphology) -> Iterator[str]:
    return (modifier for _, modifier in _cuts(word, morphology) if modifier)
