"""Verbs and adjectives as terms. Their words may stand apart, so they are found by lemma and not as spans.

A word at the end of a clause is a separable prefix if the dictionary has it joined to an earlier verb. A verb also has
a reading with each phrase that may complete it. Their bond is the share of that complement's uses that come with this
verb, and a strong bond makes a fixed expression. A translation is reflexive if most of its occurrences are. A verb's
rivals are mostly right too, so its confidence is the square root of its share of the votes.

The termbase lists those that are commoner than in everyday language and have a steady translation, below the best
nouns. A verb with an ordinary object ("save the file") is translated as one unbroken span, like a noun. Japanese and
Korean have light verbs but no expressions. A language without a word like "to" does not list a verb that is spelt like
a noun entry. If a rebuild brings in a noun that is spelt like a decided verb, the decision stays with the spelling.
"""
