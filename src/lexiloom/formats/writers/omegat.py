"""An OmegaT glossary: source, target and comment, with tabs between them and no header."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry, Status, printable
from lexiloom.formats.writers.pairs import usable_translations


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    for entry in entries:
        head = entry.head.details
        warnings = [
            f"never: {term.text}" for term in entry.terms.get(languages[1], ()) if term.status is Status.FORBIDDEN
        ]
        for text, translation in usable_translations(entry, languages):
            source, target = printable(text), printable(translation.text)
            if source.startswith("#"):
                source = f" {source}"  # OmegaT skips a line that starts with #
            comment = "; ".join(filter(None, [head.definition, head.note, translation.details.note, *warnings]))
            file.write(f"{source}\t{target}\t{printable(comment)}\n" if comment else f"{source}\t{target}\n")
