"""Phrase pairs that agree with the word links, and their Moses table.

A phrase pair is two spans that have a link between them and none to a word outside, with any unlinked words at their
edges. A lexical probability multiplies, over a phrase's words, the mean probability of the word given the words that it
is linked to, or given NULL. A segment that was copied untranslated does not count.
"""
