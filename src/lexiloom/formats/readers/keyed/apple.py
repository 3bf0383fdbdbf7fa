"""Apple's `.strings` files and string catalogues."""

import plistlib
import re
from collections.abc import Iterator

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.decoding import read_text
from lexiloom.formats.readers.keyed.json import parse_json
from lexiloom.formats.readers.keyed.strings import KeyedString, unescape
from lexiloom.formats.readers.keyed.trees import Leaf, Tree
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.unpacking import read_blocks, read_bytes

_GAP = r"(?:\s|//[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/|\Z))*+"
_TEXT = r'"(?:[^"\\]++|\\.)*+"|[\w.$:/-]++'
_ENTRY = re.compile(rf"{_GAP}(?:({_TEXT}){_GAP}(?:={_GAP}({_TEXT}){_GAP})?;|([^\n]++)|\Z)", re.DOTALL)
"""Captures a key and its text, or else a broken line."""


def read_strings(reading: Reading) -> Iterator[KeyedString]:
    if next(read_blocks(reading.path), b"").startswith(b"bplist"):
        yield from _read_compiled(reading)
        return
    text = read_text(reading.path, reading.encoding)
    line, counted = 1, 0
    for entry in _ENTRY.finditer(text):
        if entry.lastindex:
            line += text.count("\n", counted, counted := entry.start(1 if entry[1] else 3))
        if entry[1]:
            key, value = (unescape(part[1:-1]) if part[0] == '"' else part for part in (entry[1], entry[2] or entry[1]))
            yield KeyedString(line, key, value)
        elif entry[3]:
            reading.broken(line, 'expected "key" = "text";')


def _read_compiled(reading: Reading) -> Iterator[KeyedString]:
    try:
        strings = plistlib.loads(read_bytes(reading.path), fmt=plistlib.FMT_BINARY).items()
    except (ValueError, AttributeError, RecursionError):
        raise LexiloomError(f"{reading.path} is damaged: compile it again") from None
    return (KeyedString(0, str(key), text) for key, text in strings if isinstance(text, str))


def read_catalogue(reading: Reading) -> Iterator[KeyedString]:
    catalogue = parse_json(reading)
    if not (source := _text(catalogue, "sourceLanguage")):
        raise LexiloomError(f"{reading.path} is not a string catalogue, for it has no sourceLanguage: export it again")
    for key, entry in _fields(catalogue, "strings").items():
        if isinstance(entry, dict) and entry.get("shouldTranslate") is False:
            continue
        versions = _fields(entry, "localizations")
        found = [unit for language, version in versions.items() for unit in _units(reading, key, version, language)]
        names = {unit.key for unit in found}
        if source not in versions:  # then the key is the text
            yield from (
                KeyedString(found[0].line, name, key, source) for name in (key, f"{key}.other") if name in names
            )
        yield from sorted(found, key=lambda unit: unit.language != source)


def _units(reading: Reading, key: str, version: Tree, language: str) -> Iterator[KeyedString]:
    """Yield the text, or those for each plural form, device or substitution."""
    unit = _fields(version, "stringUnit")
    if isinstance(value := unit.get("value"), Leaf):
        if _text(unit, "state") == "needs_review":
            reading.skip(reasons.DRAFT, value.line)
        else:
            yield KeyedString(value.line, key, value.text, language)
    for cases in [*_fields(version, "variations").values(), _fields(version, "substitutions")]:
        for name, case in cases.items() if isinstance(cases, dict) else ():
            yield from _units(reading, f"{key}.{name}", case, language)


def _fields(tree: Tree, name: str) -> dict[str, Tree]:
    return found if isinstance(tree, dict) and isinstance(found := tree.get(name), dict) else {}


def _text(tree: Tree, name: str) -> str:
    return found.text if isinstance(tree, dict) and isinstance(found := tree.get(name), Leaf) else ""
