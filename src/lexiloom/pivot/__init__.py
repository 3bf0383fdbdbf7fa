"""Lexicons between two languages that are each translated into a third, the pivot.

`combined` is the default. A conditional logit weighs each pair by the sum over pivot terms of P(t|p) P(p|s); by cosines
over the pivot words that the two terms, their components and their segments are linked to; by how much better another
translation of the same pivot term fits the context; and by the target's frequency and tags. A source's targets share a
confidence of 1 with the reading that none is right. The work for each pivot word and each term is capped, so time is
linear. Every method is done with the first corpus before it reads the second.

`context` and `phrase` follow Seo and Kim (2014). Where the paper is silent:

- Its candidates need a PMI above 0. Spanish takes the French tag patterns, and other languages their own. Single nouns
  that are seen three times are targets too.
- A context vector keeps the 100 strongest positive associations, from up to 2,000 occurrences. Cosines are worked out
  for a shortlist, which a target that shares only very common words with the source can miss.
- Only content words count as components.
- Phrases have up to seven words and no inflection, and the sum over targets covers the candidates.
"""

BY_WORDS = "words: "
"""Starts the `pivot` cell of a pair that has only single pivot words in common, and no whole term."""
