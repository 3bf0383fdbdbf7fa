"""Checking translations against decided terms.

`checker` is the way in. `finder` finds terms in text, with `inflection`, `wordings`, `edges` and `scanning`.
`comparison` decides what is a fault, from the source's context (`usage`, `context`), from what the translation has
at the term's place (`witnesses`), and from `exemptions`. `knowledge` is what these learn from the corpus.
"""
