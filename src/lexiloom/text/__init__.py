"""Sentences, tokens and tags, for any language.

Tokens. The rules in `token_rules` are compiled into one automaton, and the longest match wins. Words are normalised to
NFC, with plain hyphens and apostrophes and no ligatures, and each token keeps its span in the raw segment. Entities are
read as their characters. Markup, soft hyphens and direction marks give no token. A placeholder, address, path, option
or identifier is one `CODE` token. Elisions and English clitics are two tokens, and a contraction (du, im) is one. A
Korean ending that is fused into the syllable before it has an empty span.

Some cases are ambiguous. An underscore in a capitalised word, or in front of a word, is taken for an accelerator, so
`_exit` becomes a word. An unknown tag without attributes is taken for a placeholder, and so may a one-word branch of an
ICU `select` be. Lower-case words joined by slashes are split, unless a dot or an outer slash marks a path.

Tags are those of Universal Dependencies, plus `PARTICIPLE`, `CODE` and `WORD`, which is any word that no tagger has
seen. A greedy averaged perceptron sees two tokens either side, and the ambiguity class of each: the tags that the word
is likely to have. A regression estimates these classes from the related forms in simplemma and their frequencies in
wordfreq. A second regression gives each word up to eight readings of case, number and gender, so a German adjective in
-en may get the wrong case. Treebanks hold little technical text, so training drops articles, changes case, hides words,
inserts placeholders, and adds sentences from a model-written grammar of messages and claims.

Sentences. A full stop before a capital or a digit ends a sentence, unless it belongs to an ordinal or an abbreviation.
That is a word that the documents nearly always show with a stop, a short word before a number, an initial, a few
letters without a vowel, or one that the language lists. An abbreviation still ends a sentence after a number ("5 mg."),
and before a word that has no other reason for its capital.
"""
