"""Growing semantic lexicons from a few examples.

`basilisk` and `consensus` follow Ziering, van der Plas and Schütze (2013). Where the paper is silent:

- The number of the round runs on after a consensus check.
- A list ends short of its size when no pattern has a new term, or at the limits on consensus checks.
- Patterns whose terms are all known are passed over. The "unique patterns" that are dropped have one distinct term.
- Ties between patterns go by F / N, and between terms by frequency.
- A term's forms count as one. A German term is a word of four letters or more that is usually capitalised, and the
  terms of another defining language are its longest noun phrases.
- Outside English, the tag filter is the language's own term pattern, with any preposition.
- The dictionary of two languages that do not define terms has the spans that are aligned to the same occurrence of a
  defining term.
- Each class is grown by itself.
"""
