"""Phrase pairs that agree with the word links, and their Moses table."""
