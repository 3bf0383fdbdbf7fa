"""The entry table with tabs."""

from functools import partial

from lexiloom.formats.writers import sheet

write = partial(sheet.write, format="tsv")
