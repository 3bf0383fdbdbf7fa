"""Word alignment: two hidden Markov models, one for each direction, trained to agree.

Two words score by how much more often they were linked than chance predicts: as whole words, by their first four
letters, and by their heads. A head is what follows a hyphen or an apostrophe, or the last part of a compound. Similar
spelling adds to the score, also across Latin, Cyrillic and Greek. Four passes ignore word order, and three use it. In a
large corpus all but the last read a sample, and words that it lacks start with a high score for every partner. The
`classifier` then decides on each candidate, which is what links one word with several.

Repeated pairs are learnt from once, and pairs whose sides are the same not at all, but all get links. Time grows with
the product of a pair's two lengths. Without the languages, as in `lexiloom align`, the middle of a compound of three or
more parts is linked by its position alone.
"""
