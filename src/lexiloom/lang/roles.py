"""What the words of a term are. Term patterns are written in these roles."""

from enum import IntEnum


class Role(IntEnum):
    """What a token can be in a term. A pattern spells each role with its letter in `ROLE_LETTERS`."""

    NOUN = 0
    ADJECTIVE = 1
    PARTICIPLE = 2
    VERB = 3
    ADVERB = 4
    NUMBER = 5
    HALF = 6
    """The start of a compound whose end comes later: "Maul-" in "Maul- und Klauenseuche"."""
    LINKER = 7
    """A preposition or particle that joins the nouns of a term: "of", "de", "의"."""
    PREPOSITION = 8
    ARTICLE = 9
    ENDING = 10
    OTHER = 11
    BARRIER = 12
    """Punctuation and code, which no term crosses."""


ROLE_LETTERS = "NAVBRMHLPDEO#"
FUNCTION_ROLES = Role.LINKER
"""Roles from this one on carry no meaning of their own."""
