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
    LINKER = 6
    """A preposition or particle that joins the nouns of a term: "of", "de", "의"."""
    PREPOSITION = 7
    ARTICLE = 8
    ENDING = 9
    OTHER = 10
    BARRIER = 11
    """Punctuation and code, which no term crosses."""


ROLE_LETTERS = "NAVBRMLPDEO#"
FUNCTION_ROLES = Role.LINKER
"""Roles from this one on carry no meaning of their own."""
