"""Sentence alignment: which sentences of a document and its translation belong together."""
