"""What gettext's PO and MO catalogues share: a header, and entries with plural forms."""

import gettext
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lexiloom.formats.readers.catalogues import Message, MessageCatalogue

CHARSET = re.compile(rb"Content-Type:[^\n]*?charset=([\w.:-]+)", re.IGNORECASE)
_MANY = 5
Entry = tuple[int, str, list[str], list[str]]
"""The line, the context, the singular and perhaps the plural, and the translation's forms."""


def catalogue_of(entries: Iterator[Entry]) -> MessageCatalogue:
    """Take the languages from the header, which is the entry without a source, and pair up plural forms."""
    _, _, sources, translations = first = next(entries, (0, "", [""], [""]))
    header = {} if sources[0] else dict(re.findall(r"(?m)^([\w-]+): *(.*)", translations[0].lower()))
    messages = _messages(chain([first], entries) if sources[0] else entries, *_plural_forms(header))
    language = header.get("language") or header.get("x-language") or header.get("x-poedit-language", "")
    return MessageCatalogue(header.get("x-source-language", ""), language, messages)


def _plural_forms(header: dict[str, str]) -> tuple[int, int]:
    """Return which form is for one thing and which for many. In Arabic the first is for none."""
    try:
        form = gettext.c2py(header["plural-forms"].split("plural=")[1].strip("; "))
        return form(1), form(_MANY)
    except (LookupError, ValueError, ZeroDivisionError):
        return 0, 1


def _messages(entries: Iterable[Entry], one: int, many: int) -> Iterator[Message]:
    for line, context, sources, translations in entries:
        if len(sources) == 1:
            if sources[0] not in ("", "translator-credits"):
                yield line, context, sources[0], translations[0]
            continue
        forms = dict(enumerate(translations))
        yield line, context, sources[0], forms.get(one, "")
        if many != one and forms.get(many) and sources[1] != sources[0]:
            yield line, context, sources[1], forms[many]
