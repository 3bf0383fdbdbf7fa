"""Gettext's PO catalogues.

polib gives up on a whole file for one odd comment. The grammar is small, and reading it here lets a broken entry be
reported with its line while the rest is kept.
"""

import re
from collections.abc import Iterator

from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import read_text
from lexiloom.formats.readers.catalogues import MessageCatalogue
from lexiloom.formats.readers.gettext_entries import CHARSET, Entry, catalogue_of
from lexiloom.formats.readers.reading import Reading

_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"'
_STRINGS = rf"{_STRING}(?:\s*+{_STRING}|[ \t]*+\#.*+)*+"
"""One text, which may go on over several lines."""
_COMMENTS = r"(?:\s*+\#.*+)*+\s*+"
_FORM = r"msgstr(?:\[\d+\])?"
_LINE, _SOURCE = r"(?:\s*+.++\n)", r"\s*+msgid(?!_)"
_START = rf"\s*+(?:\#|msgctxt|\Z)|{_SOURCE}"
"""Where the next entry starts."""
_ENTRY = re.compile(
    rf"""({_COMMENTS})
    (?: (?: msgctxt \s*+ ({_STRINGS}) {_COMMENTS} )?+
        msgid \s*+ ({_STRINGS}) {_COMMENTS}
        (?: msgid_plural \s*+ ({_STRINGS}) {_COMMENTS} )?+
        {_FORM} \s*+ ({_STRINGS}) ((?: \s*+ msgstr\[\d+\] \s*+ {_STRINGS} )*+)
        (?= {_START} )
    |   # A broken entry: the lines up to a source, and from there to where another entry starts.
        ( (?: (?!{_SOURCE}) {_LINE} )*+ {_LINE}?+ (?: (?!{_START}) {_LINE} )*+ )
    )""",
    re.VERBOSE,
)
"""Captures the comments, then the five kinds of text of a sound entry, or else all of a broken one."""
_SOUND_LINES = re.compile(
    rf"(?:{_COMMENTS}(?:msgctxt|msgid_plural|msgid|{_FORM})\s*+{_STRINGS}(?=\n|[^\S\n]++\n))*+{_COMMENTS}"
)
_FUZZY = re.compile(r"^[ \t]*#,.*fuzzy", re.MULTILINE)
_OBSOLETE = re.compile(r"#~ msgid ")
_ONE_STRING, _ONE_FORM = re.compile(rf"({_STRING})|#.*"), re.compile(rf"{_FORM}\s*+({_STRINGS})")
_ESCAPE = re.compile(r"((?:\\[0-3]?[0-7]{1,2}|\\x[0-9a-fA-F]{1,2})+)|\\(.)")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "v": "\v", "f": "\f", "a": "", "b": ""}


def read(reading: Reading) -> MessageCatalogue:
    return catalogue_of(_entries(reading, read_text(reading.path, reading.encoding, CHARSET)))


def _entries(reading: Reading, text: str) -> Iterator[Entry]:
    line, counted = 1, 0
    for entry in _ENTRY.finditer(text):
        comments, context, source, plural, translation, more_forms, broken = entry.groups()
        line += text.count("\n", counted, counted := entry.end(1))
        if "#~" in comments:
            for obsolete in _OBSOLETE.finditer(comments):
                reading.skip(reasons.DRAFT, line - comments.count("\n", obsolete.start()))
            comments = comments.rpartition("#~")[2]
        if broken:
            _report_broken(reading, broken, line)
        elif source:
            sources = [_unquote(source), _unquote(plural)] if plural else [_unquote(source)]
            if "fuzzy" in comments and sources[0] and _FUZZY.search(comments):
                if reading.options.only_language:  # only the translation is a draft
                    yield line, _unquote(context) if context else "", sources, [""]
                else:
                    reading.skip(reasons.DRAFT, line)
                continue
            translations = [_unquote(translation)]
            if more_forms:
                translations += map(_unquote, _ONE_FORM.findall(more_forms))
            yield line, _unquote(context) if context else "", sources, translations


def _report_broken(reading: Reading, entry: str, line: int) -> None:
    sound = _SOUND_LINES.match(entry)
    if sound and sound.end() < len(entry):
        reading.broken(line + sound[0].count("\n"), "expected a keyword and text in quotes")
    else:
        reading.broken(line, "an entry needs both msgid and msgstr, once each")


def _unquote(strings: str) -> str:
    text = strings[1:-1]
    if '"' in text:  # several strings, a comment after one, or just a quotation
        text = "".join([string[1:-1] for string in _ONE_STRING.findall(strings)])
    return _ESCAPE.sub(_unescaped, text) if "\\" in text else text


def _unescaped(escape: re.Match[str]) -> str:
    if escape[2]:
        return _ESCAPED.get(escape[2], escape[2])
    codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in escape[1].split("\\")[1:])
    return bytes(codes).decode(errors="replace")
