"""Verbs and adjectives as terms. Their words may stand apart, so they are found by lemma and not as spans."""
