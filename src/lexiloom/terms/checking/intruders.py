"""Evidence that another word has taken the place of a translation, where its mere absence proves nothing."""

import re
from collections.abc import Sequence

from lexiloom.terms.checking.knowledge import Knowledge
from lexiloom.terms.checking.rules import Rule
from lexiloom.terms.checking.target import Place, Target

_STEM = 5
"""Words that agree in so many letters are taken for relatives: select, selection."""
_NEAR = 40
"""How many characters of the source a translation may stand from its term's place."""


class Intruders:
    """Finds the accepted translations of other entries that nothing in a source segment accounts for."""

    def __init__(self, target: Target, rules: Sequence[Rule], knowledge: Knowledge) -> None:
        senses, everyday = knowledge.senses.get(target.language, {}), knowledge.everyday.get(target.language, ())
        self._everyday = {term for term, text in enumerate(target.texts) if text in everyday}
        self._accepted = target.accepted
        self._senses = [[text, *senses.get(text, ())] for text in target.texts]
        for rule, accepted, forbidden in zip(rules, target.accepted, target.forbidden, strict=True):
            for term in accepted + forbidden:
                self._senses[term].append(rule.term)
        self._stems: dict[int, set[tuple[str, ...]]] = {}

    def is_near(self, rule: int, source: str, start: int, translation: str, places: Sequence[Place]) -> bool:
        """Tell whether one of the `places` is an intruder, about where the term at `start` would be translated."""
        lowered, scale = source.lower(), len(source) / max(len(translation), 1)
        known = [p for p in places if p.term in self._accepted[rule] or self._is_called_for(p.term, lowered)]
        return any(
            abs(place.span[0] * scale - start) <= _NEAR
            and not any(other.begin <= place.begin and place.end <= other.end for other in known)
            and place.is_word
            for place in places
        )

    def _is_called_for(self, term: int, source: str) -> bool:
        if term in self._everyday:
            return True
        if term not in self._stems:
            senses = (re.findall(r"\w+", sense.lower()) for sense in self._senses[term])
            self._stems[term] = {tuple(word[:_STEM] for word in words) for words in senses}
        return any(all(map(source.__contains__, stems)) for stems in self._stems[term])


def unpaired(sources: Sequence[float], targets: Sequence[float]) -> list[int]:
    """Pair off places in a source and its translation, and return the numbers of the sources that are left.

    Places are shares of their segments' lengths, in ascending order.
    """
    left = dict(enumerate(sources))
    for target in targets[: len(sources)]:
        del left[min((abs(source - target), number) for number, source in left.items())[1]]
    return list(left)
