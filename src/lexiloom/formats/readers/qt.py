"""Qt Linguist's TS catalogues."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from lexiloom.formats import report as reasons
from lexiloom.formats.readers.catalogues import Message, MessageCatalogue
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.xml import Element, children, stream_units
from lexiloom.lang.codes import normalise
from lexiloom.lang.registry import language_of

_DRAFTS = ("unfinished", "obsolete", "vanished")


def read(reading: Reading) -> MessageCatalogue:
    units = stream_units(reading.path, ["name", "message"], reading.encoding, reading.broken)
    if (first := next(units, None)) is None:
        return MessageCatalogue("", "", ())
    root = next(first[1].iterancestors("TS"), first[1])
    language = root.get("language", "")
    singular = int(
        language_of(normalise(language) or reading.named_language or (reading.wanted or [""])[-1]).has_zero_form
    )
    return MessageCatalogue(
        root.get("sourcelanguage", ""), language, _messages(reading, chain([first], units), singular)
    )


def _messages(reading: Reading, units: Iterable[tuple[int, Element]], singular: int) -> Iterator[Message]:
    name = ""
    for line, unit in units:
        if unit.tag == "name":
            name = _text(unit)
            continue
        own = children(unit)
        translation = own.get("translation")
        if translation is not None and translation.get("type") in _DRAFTS:
            if translation.get("type") != "unfinished" or not reading.options.only_language:
                reading.skip(reasons.DRAFT, line)
                continue
            translation = None
        # One source stands for all plural forms and lengths. Take the singular, at full length.
        while translation is not None and len(translation) and translation[0].tag in ("numerusform", "lengthvariant"):
            translation = translation[min(singular, len(translation) - 1) if translation[0].tag == "numerusform" else 0]
        context = f"{name} {_text(own.get('comment'))}".strip()
        yield line, context, _text(own.get("source")), _text(translation)


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    if not len(element):
        return element.text or ""
    return (element.text or "") + "".join(_character(child.get("value", "")) + (child.tail or "") for child in element)


def _character(code: str) -> str:
    """Read the value of a `byte` element: 79 or x4f."""
    match = re.fullmatch(r"x([0-9a-fA-F]{1,6})|([0-9]{1,7})", code)
    number = (int(match[1], 16) if match[1] else int(match[2])) if match else sys.maxunicode + 1
    return chr(number) if number <= sys.maxunicode else ""
