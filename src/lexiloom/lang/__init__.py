"""All that is known about each language.

To add one:

1. Write a module named for its code, with `LANGUAGE = replace(FAMILY, code=..., name=..., ...)`. The families are in
   `families`, and `language` explains each field.
2. If a treebank allows commercial use, put it in `DATA/ud/xx.train.conllu.gz`, set `tagger="xx"` and run `python
   scripts/train_taggers.py DATA xx`. Ten thousand words are enough. A section with a dozen common commands in
   `scripts/tagger_training/messages.txt` helps with instructions and interface text.
3. For dictionary forms, set `inflection="xx"` and run `python scripts/train_inflection.py DATA xx`.
4. Credit the treebank in the `LICENSE.md` beside the weights.

A language without a tagger learns one from a project: from its links to the first language if that is tagged, and else
to the tagged language with the most segments. Each word takes the part of speech and the number that its links mostly
end in, and a rare word leans on the others with its ending.
"""
