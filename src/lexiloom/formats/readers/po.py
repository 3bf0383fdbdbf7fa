"""Gettext's PO catalogues.

polib gives up on a whole file for one odd comment. The grammar is small, and reading it here lets a broken entry be
reported with its line while the rest is kept.
"""

import gettext
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import decode, limited, read_blocks, split_lines
from lexiloom.formats.readers.catalogues import Catalogue, Message
from lexiloom.formats.readers.reading import Reading

CHARSET = re.compile(rb"Content-Type:[^\n]*?charset=([\w.:-]+)", re.IGNORECASE)
_LINE = re.compile(r'(msgctxt|msgid_plural|msgid|msgstr(?:\[\d{1,2}\])?)?\s*((?:"(?:[^"\\]++|\\.)*+"\s*)++)(?:#.*)?')
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"')
_ESCAPE = re.compile(r"((?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{1,2})+)|\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "v": "\v", "f": "\f", "a": "", "b": ""}
_MANY = 5


class Entry(NamedTuple):
    line: int
    context: str
    sources: list[str]
    """The singular, and the plural if there is one."""
    translations: list[str]


def read(reading: Reading) -> Catalogue:
    path = reading.path
    texts = decode(path, limited(path, read_blocks(path)), reading.encoding, CHARSET)
    return catalogue(_entries(reading, chain.from_iterable(split_lines(path, texts))))


def catalogue(entries: Iterator[Entry]) -> Catalogue:
    """Take the languages from the header, which is the entry without a source, and pair up plural forms."""
    first = next(entries, Entry(0, "", [""], [""]))
    is_header = not first.sources[0]
    header = dict(re.findall(r"(?m)^([\w-]+): *(.*)", first.translations[0].lower())) if is_header else {}
    messages = _messages(entries if is_header else chain([first], entries), *_plural_forms(header))
    language = header.get("language") or header.get("x-language") or header.get("x-poedit-language", "")
    return Catalogue(header.get("x-source-language", ""), language, messages)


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
                yield Message(line, context, sources[0], translations[0])
            continue
        forms = dict(enumerate(translations))
        yield Message(line, context, sources[0], forms.get(one, ""))
        if many != one and forms.get(many) and sources[1] != sources[0]:
            yield Message(line, context, sources[1], forms[many])


def _entries(reading: Reading, lines: Iterable[str]) -> Iterator[Entry]:
    for group in _group(lines):
        fields: dict[str, list[str]] = {}
        pieces: list[str] | None = None
        start, fuzzy, fault = 0, False, 0
        for number, line in group:
            if line[0] == "#":
                fuzzy |= line.startswith("#,") and "fuzzy" in line
                if line.startswith("#~ msgid "):
                    reading.skip(reasons.DRAFT, number)
            elif (match := _LINE.fullmatch(line)) and match[1] not in fields and (match[1] or pieces is not None):
                start = start or number
                pieces = fields.setdefault(match[1], []) if match[1] or pieces is None else pieces
                pieces += _STRING.findall(match[2])
            else:
                fault = fault or number
        texts = {keyword: _unescape("".join(pieces)) for keyword, pieces in fields.items()}
        sources = [texts[keyword] for keyword in ("msgid", "msgid_plural") if keyword in texts]
        translations = [text for keyword, text in texts.items() if keyword.startswith("msgstr")]
        if fault:
            reading.broken(fault, "expected a keyword and text in quotes")
        elif texts and not (translations and "msgid" in texts):
            reading.broken(start, "an entry needs both msgid and msgstr")
        elif texts and fuzzy and sources[0]:
            reading.skip(reasons.DRAFT, start)
        elif texts:
            yield Entry(start, texts.get("msgctxt", ""), sources, translations)


def _group(lines: Iterable[str]) -> Iterator[list[tuple[int, str]]]:
    """Yield the numbered lines of each entry. Empty lines between entries are optional."""
    group: list[tuple[int, str]] = []
    has_source = False
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line:
            continue
        is_source = line.startswith(("msgid", "#~ msgid")) and "msgid_plural" not in line[:15]
        in_obsolete = line.startswith("#~") and bool(group) and group[-1][1].startswith("#~")
        if has_source and (is_source or (line.startswith(("#", "msgctxt")) and not in_obsolete)):
            yield group
            group, has_source = [], False
        has_source |= is_source
        if line[0] != "#" or line.startswith(("#,", "#~")):
            group.append((number, line))
    yield group


def _unescape(text: str) -> str:
    return _ESCAPE.sub(_unescaped, text) if "\\" in text else text


def _unescaped(escape: re.Match[str]) -> str:
    if escape[2]:
        return _ESCAPED.get(escape[2], escape[2])
    codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in escape[1].split("\\")[1:])
    return bytes(codes).decode(errors="replace")
