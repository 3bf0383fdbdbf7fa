"""What is noted of each occurrence of a term, as bits."""

FITS = 1
"""Its tags fit the pattern of a term."""
INSIDE = 2
"""A longer span that fits contains it."""
JOINED = 4
"""It has a noun next to it."""
TRANSLATION_FITS = 8
