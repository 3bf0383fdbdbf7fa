"""Finding the segments that are no evidence for terms: misaligned, swapped, untranslated or in another language."""
