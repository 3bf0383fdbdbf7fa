"""A module for each format of translations. `registry` lists them.

A reader hands its units, as the file has them, to `Reading.batches`, which chooses the languages, cleans the text and
reports what is skipped. PO, `.strings` and subtitles have readers of their own so that they can name lines, and keep
the rest of a file that has a broken entry.

Many files are shared among workers in lots, and so are the pieces of one large TMX or XLIFF file, as long as its units
lie in the same enclosing elements. A table or a Trados memory is read by one core.
"""
