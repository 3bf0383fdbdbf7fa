"""Sentence alignment, word alignment and phrase extraction."""
