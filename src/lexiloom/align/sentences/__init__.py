"""Sentence alignment: which sentences of a document and its translation belong together.

1. Sentences that share a rare word, or whose lengths rise and fall in the same rhythm, are candidate anchors. The
   longest chain that rises in both languages leads the search across a missing chapter.
2. In a band around the anchors, a pair is scored by its lengths, closing marks, paragraph ends and words. A word counts
   for more the nearer its translation stands to the same place. Forward-backward gives each pair's probability, and the
   path with the most pairs expected to be right wins.
3. The word aligner is trained on a sample of the likely pairs. Each sentence is then scored without what it taught the
   lexicon, so that a wrong pair does not confirm itself. The search is repeated until it agrees with its anchors.

Documents wait in a temporary file, and are aligned in input order, in volumes of about 8 MB that each share a lexicon.
Each thread needs the memory of one volume, and a document is never divided. Three or more languages join on the first
that the document has: where one merges two sentences, the segment has both in every language. A patent claim is cut
only where every language can be cut, next to a sure pair of clauses, and no part of it is left out for doubt.
"""
