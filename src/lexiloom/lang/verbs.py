"""What a language declares about its verbs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Verbs:
    """The defaults take the dictionary's lemma as it is. Separable prefixes are `Language.verb_particles`."""

    endings: str = ""
    """What a verb's dictionary form can end in, with spaces between."""
    edits: str = ""
    """Rules "old>new" for the ends of the forms that the dictionary lacks, or takes for another word."""
    exceptions: Mapping[str, str] = field(default_factory=dict)
    """The forms that the dictionary gives to a rarer verb, and their own."""
    respellings: str = ""
    """Rules "old>new" for letters inside a word that older texts spell otherwise: "erfuellen"."""
    participles: str = "(?!)"
    """A regular expression for the ends of the participles that a tagger may take for adjectives or finite verbs."""
    participle_prefix: str = ""
    """What a past participle has between its separable prefix and its stem."""
    suffix: str = ""
    """What makes the dictionary form of a verb's or an adjective's stem, where tokens are morphemes."""
    light_verb: tuple[str, str] = ("(?!)", "")
    """A regular expression for the tokens that make a verb of the noun before them, and their dictionary form."""
    particles: frozenset[str] = frozenset()
    """Words that are always part of the verb before them: "carry out"."""
    prepositions: frozenset[str] = frozenset()
    """Words that are part of some verbs, and begin a phrase after others: "log in"."""
    reflexives: frozenset[str] = frozenset()
    reflexive_forms: Mapping[str, str] = field(default_factory=dict)
    """Regular expressions and their replacements. The first that fits makes a dictionary form reflexive."""
    has_reflexive_passive: bool = True
    """Whether any verb can make its passive with a reflexive: "se nahrazuje"."""
    comes_last: bool = False
    """Whether the dictionary form of an expression ends in its verb: "in Kraft treten"."""
    never_bare: tuple[str, str] = ("(?!)", "")
    """A regular expression for the adjectives that always have an ending, and the one that they are cited with."""

    @cached_property
    def infinitive_endings(self) -> tuple[str, ...]:
        return tuple(self.endings.split())

    @cached_property
    def rules(self) -> list[tuple[str, str]]:
        return _read_rules(self.edits)

    @cached_property
    def inner_rules(self) -> list[tuple[str, str]]:
        return _read_rules(self.respellings)

    def reflexive(self, verb: str) -> str:
        fitting = (re.sub(old, new, verb, count=1) for old, new in self.reflexive_forms.items() if re.search(old, verb))
        return next(fitting, verb)


def _read_rules(rules: str) -> list[tuple[str, str]]:
    return [(old, new) for old, _, new in (rule.partition(">") for rule in rules.split())]
