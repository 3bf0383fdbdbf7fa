"""Checking translations against decided terms, without rules for any language.

`checker` is the way in. `finder` finds terms word for word, by the forms in `vocabulary`, and `rewordings` looks for a
missing one in other shapes. `comparison` decides what is a fault, from the source's context (`termhood`, `context`),
from what the translation has at the term's place (`substitutions`), and from `exemptions`. `lexical_table` is what
these learn from the corpus.
"""
