"""How large and how deep an input may be. Each limit is far above what real files need."""

SEGMENT_CHARACTERS = 65_535
"""A longer segment is skipped and reported."""
LINE_BYTES = 32 << 20
"""A line of text that does not end within this is refused."""
ROW_BYTES = 4 << 20
"""A quote in a table that is not closed within this much is an ordinary character."""
XML_UNIT_BYTES = 256 << 20
"""From one XML unit to the next. Trados embeds the whole source document in its XLIFF."""
XML_DEPTH = 100
"""How many elements may enclose a unit. Inside a unit, the parser allows 2,048 levels in all."""
WHOLE_FILE_BYTES = 512 << 20
"""Documents, catalogues and workbooks are read whole, so this limits their unpacked size."""
PDF_CHARACTERS = 50_000_000
"""Some 15,000 pages."""
SHEET_CELLS = 40_000_000
"""The rectangle that a sheet's cells span."""
COMPRESSION_RATIO = 200
"""Text shrinks 3 to 30 times. A file that unpacks to more than this, and to more than the next limit, is refused."""
HARMLESS_BYTES = 16 << 20
ARCHIVE_DEPTH = 3
"""A package in a zip in a zip. The ratio holds for all of them together."""
KEY_DEPTH = 100
"""How deeply JSON and YAML may nest."""
