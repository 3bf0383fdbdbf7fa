"""Finding the segments that are no evidence for terms: misaligned, swapped, untranslated or in another language.

`pairs` judges a pair with a logistic model, which `benchmarks/audit.py --fit` fits on corpora that are spoilt on
purpose. `languages` tells a text's language by its everyday words, which wordfreq has for about 40. Slipped lines are
mended before either, by `align.sentences.slips`: `build` does that in any format, and `convert` and `check` in
line-aligned text alone. A line whose partner is missing, or that two sources share, then loses its place.
"""
