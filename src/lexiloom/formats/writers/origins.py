"""The two columns that the glossary for a document has, and other exports do not."""

from collections.abc import Iterable
from itertools import chain, islice

from lexiloom.formats.entries import Entry

ORIGIN_COLUMNS = ("origin", "context")


def origin_columns(entries: Iterable[Entry]) -> tuple[tuple[str, ...], Iterable[Entry]]:
    """Return the headings that the first entry calls for, and all the entries again."""
    entries = iter(entries)
    first = list(islice(entries, 1))
    return ORIGIN_COLUMNS if first and first[0].origin else (), chain(first, entries)


def origin_cells(entry: Entry) -> tuple[str, str]:
    examples = entry.head.examples
    return entry.origin, examples[0].source.text if examples else ""
