"""Parts of speech."""

from enum import IntEnum


class Tag(IntEnum):
    """The Universal Dependencies tags, and three of our own. Projects store these numbers."""

    ADJ = 0
    ADP = 1
    ADV = 2
    AUX = 3
    CCONJ = 4
    DET = 5
    INTJ = 6
    NOUN = 7
    NUM = 8
    PART = 9
    PRON = 10
    PROPN = 11
    PUNCT = 12
    SCONJ = 13
    SYM = 14
    VERB = 15
    X = 16
    PARTICIPLE = 17
    """A verb as participle or gerund, which may modify a noun: "selected", "printing"."""
    CODE = 18
    """Not language: a placeholder, address, path, option or identifier. Never part of a term."""
    WORD = 19
    """Any word of a language that has no tagger."""
