"""Lexicons between two languages that are each translated into a third, the pivot."""

BY_WORDS = "words: "
"""Starts the `pivot` cell of a pair that has only single pivot words in common, and no whole term."""
