"""A compact glossary for the prompt of a language model: a line for each term."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from lexiloom.formats.entries import Entry, Status, printable
from lexiloom.formats.writers.pairs import usable_translations
from lexiloom.lang.registry import language_of

_HEADINGS = {True: "Use these translations, inflected as needed:", False: "Not reviewed; use where the sense fits:"}


def write(entries: Iterable[Entry], languages: Sequence[str], file: TextIO) -> None:
    source, target = (f"{name} ({code})" if (name := language_of(code).name) else code for code in languages[:2])
    sections: dict[bool, list[str]] = {is_decided: [] for is_decided in _HEADINGS}
    for entry in entries:
        if line := _line(entry, languages):
            sections[entry.terms[languages[1]][0].status is not Status.CANDIDATE].append(printable(line) + "\n")
    file.write(f"Glossary, {source} to {target}.\n")
    for is_decided, lines in sections.items():
        if lines:
            file.writelines([f"\n{_HEADINGS[is_decided]}\n", *lines])


def _line(entry: Entry, languages: Sequence[str]) -> str:
    pairs = list(usable_translations(entry, languages))
    allowed = [term.text for _, term in pairs if term.status is Status.ACCEPTED] or [term.text for _, term in pairs[:1]]
    forbidden = [term.text for term in entry.terms.get(languages[1], ()) if term.status is Status.FORBIDDEN]
    if not allowed and not forbidden:
        return ""
    best, *others = dict.fromkeys(allowed or [""])
    remarks = [
        *(["do not translate"] if entry.untranslatable else []),
        *(f"also: {text}" for text in others),
        *(f"never: {text}" for text in forbidden),
        *filter(None, [entry.head.details.definition]),
    ]
    line = " | ".join(dict.fromkeys(text for text, _ in pairs)) or entry.head.text
    return line + (f" = {best}" if best else "") + (f" ({'; '.join(remarks)})" if remarks else "")
