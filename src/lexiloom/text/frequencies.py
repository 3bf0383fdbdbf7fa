"""How common words are in everyday language."""

from lexiloom.lang.frequencies import general_frequencies

__all__ = ["general_frequencies"]
