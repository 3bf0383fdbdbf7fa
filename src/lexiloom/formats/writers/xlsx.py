"""The entry table as an Excel workbook."""

from functools import partial

from lexiloom.formats.writers import sheet

write = partial(sheet.write, format="xlsx")
