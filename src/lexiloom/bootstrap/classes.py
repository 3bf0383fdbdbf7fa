"""What every method of growing takes and gives."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import Hashes
from lexiloom.lang.folding import spelling_key

SHOWN_PATTERNS = 3
_NEXT_REASON = re.compile(r"; (?=[\w -]+: )")


class Examples(NamedTuple):
    """What a person has said about one class. Each field has the keys of terms, by language."""

    seeds: Mapping[str, Mapping[int, str]]
    """With each seed's text. All occur in the corpus."""
    excluded: Mapping[str, Hashes]
    """Rejected as terms, or taken out of the class."""

    @property
    def seed_keys(self) -> dict[str, Hashes]:
        return {language: np.array(list(seeds), np.uint64) for language, seeds in self.seeds.items()}


class Member(NamedTuple):
    """A term of a class. The fields are the columns of `lexiloom grow`."""

    class_: str
    language: str
    round: int
    """0 for seeds and their translations."""
    term: str
    score: float
    evidence: str

    @property
    def reasons(self) -> list[tuple[str, str]]:
        """The evidence in pairs. A label is "kind of", "like", "head", "ending", "patterns" or a language."""
        parts = (part.partition(": ") for part in _NEXT_REASON.split(self.evidence))
        return [(label, text) for label, _, text in parts if text] if self.round else []


class ClassList(NamedTuple):
    """The terms of one class in one language, seeds first and then in the order of learning."""

    members: list[Member]
    why_short: str
    """Why there may be fewer than were asked for."""


def first_distinct(terms: Iterable[tuple[int, str]], seeds: Iterable[Member], size: int) -> list[int]:
    """Return the first `size` numbered terms that repeat neither a seed nor each other. Two keys can be spelt alike."""
    seen, kept = {spelling_key(seed.term) for seed in seeds}, list[int]()
    for number, text in terms:
        if len(kept) < size and (spelling := spelling_key(text)) not in seen:
            seen.add(spelling)
            kept.append(number)
    return kept


def seed_members(name: str, language: str, examples: Examples, found: Mapping[int, str]) -> list[Member]:
    """Return round 0. `found` has the key and the dictionary form of each seed or translation that a method can use."""
    given = examples.seeds.get(language, {})
    members = []
    for key, text in {**given, **found}.items():
        evidence = "seed" if key in given else "translation of a seed"
        members.append(
            Member(name, language, 0, text, 1.0, evidence + ", unused: not found as a term" * (key not in found))
        )
    return members
