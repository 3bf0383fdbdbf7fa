"""What is noted of each occurrence of a term, as bits."""

FITS = 1
"""Its tags fit the pattern of a term."""
INSIDE = 2
"""A longer span that fits contains it."""
JOINED = 4
"""It has a noun next to it."""
TRANSLATION_FITS = 8
SHARES_START = 16
"""The first word of its translation also translates a modifier outside it."""
SHARES_END = 32
"""The last word of its translation also translates the noun that it modifies."""
