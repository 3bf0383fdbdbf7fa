"""The entry table with commas."""

from functools import partial

from lexiloom.formats.writers import sheet

write = partial(sheet.write, format="csv")
