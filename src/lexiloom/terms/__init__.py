"""Term candidates, their translations and their ranking.

`extraction` is the way in. `candidates` finds the spans that fit a language's patterns, `translations` pools the votes
of their occurrences, `canonical_form` writes both sides, `ranking` orders the entries, and `confidence` and `trust` say
which translations can be used unread.

A term is written from the occurrence that is nearest to a dictionary form. Its head goes into the nominative singular,
the adjectives that agree with the head follow, and the rest stays: other nouns with their adjectives, and an ending
that makes the compound ("dosya adı"). A plural stays if it translates a singular, or if it is all there is in enough
occurrences. A name keeps its capitals, and an Arabic term its article if the text gives it one at all often. A phrase
in doubt stays as the text has it. Translations that come out as one form are joined.
"""
