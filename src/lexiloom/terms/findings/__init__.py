"""What the text shows about the terms of a termbase: their variants, grammar, contexts and definitions.

None of it is a decision. It is marked as found in every export, and `import` passes over it unless it was changed.

- Acronyms are read from "long form (SHORT)", "SHORT (long form)" and "(long form, SHORT)". One also joins a term that
  it can abbreviate if the two share a translation. A long form's translation takes the acronym that follows it in the
  same segment, whatever its letters (Weltgesundheitsorganisation, WHO).
- Spellings differ in spaces and hyphens, or by one of the language's `spelling_rules`, and do not each have
  translations of their own (meter, metre).
- Synonyms share their best translation in most other languages. Terms that contain one another, or mostly share their
  segments, are left out. With an encoder, terms that it finds alike need only share a lesser translation.
- The gender is that of the head noun: its tags in the singular are weighed against what its letters suggest.
- The context is the occurrence that reads best, by criteria like those of Kilgarriff et al. (2008): a whole sentence of
  middling length with a verb and few numbers or codes, in which the term is not part of a longer one.
- A definition has a defining verb, an opener before a quoted term, a colon after one, or a copula, in that order of
  trust. The last also catches mere statements. A defined term's translation gets the translated sentence.
- A copy is a term that every language leaves as it is, and that is no ordinary word: dpkg, but not French "interface".
  A name is tagged as one and means nothing else, and may have a translation.
"""
