"""The strings in nested data, as JSON and YAML hold it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import limits
from lexiloom.formats.readers.keyed.strings import KeyedString, item_key
from lexiloom.formats.readers.reading import Reading
from lexiloom.lang.codes import ALSO_HEADINGS, DEFAULT_SOURCE, base_language, normalise, recognise


class Leaf(NamedTuple):
    line: int
    text: str


Tree: TypeAlias = "Leaf | dict[str, Tree] | list[Tree] | bool | None"
_Found = tuple[tuple[str, ...], Leaf]
_TEXT_FIELDS = ("message", "defaultMessage", "translation", "string")
_NOTE_FIELDS = {"description", "placeholders", "comment", "developer_comment", "context", "notes", "character_limit"}
_CODE = re.compile(r"[a-zA-Z]{2,3}(?:[-_][a-zA-Z\d]{2,4}){0,2}")
_FENCE = re.compile(r"\s*```\w*")
_KEY_FIELDS = ("id", "key")


def unfenced(text: str) -> str:
    """Blank the fence round data that was pasted from Markdown."""
    if not (start := _FENCE.match(text)):
        return text
    return "\n" * start[0].count("\n") + text[start.end() :].rstrip().removesuffix("```")


def too_deep(path: Path) -> LexiloomError:
    return LexiloomError(f"{path} is nested more than {limits.KEY_DEPTH} deep, which is the limit: export it again")


def strings_of(reading: Reading, tree: Tree, language: str = "") -> Iterator[KeyedString]:
    """Yield each text under its path. One level of the paths may name languages: the first in Rails, or the last."""
    found = list(_walk(reading.path, tree, ()))
    level = None if language else _language_level(found, reading)
    for names, leaf in found:
        if level is None:
            yield KeyedString(leaf.line, _key(names), leaf.text, language)
        elif tag := _language(names[level], reading.wanted):
            yield KeyedString(leaf.line, _key(names[1:] if level == 0 else names[:-1]), leaf.text, tag)


def _key(names: Sequence[str]) -> str:
    return ".".join(names).replace(".[", "[")


def _walk(path: Path, tree: Tree, names: tuple[str, ...]) -> Iterator[_Found]:
    if len(names) > limits.KEY_DEPTH:
        raise too_deep(path)
    if isinstance(tree, Leaf) and names:
        yield names, tree
    elif isinstance(tree, list):
        for name, item in _by_key(tree).items():
            yield from _walk(path, item, (*names, name))
    elif isinstance(tree, dict):
        fields = [key for key in tree if key not in _NOTE_FIELDS]
        if names and len(fields) == 1 and fields[0] in _TEXT_FIELDS and isinstance(text := tree[fields[0]], Leaf):
            yield names, text  # a message with notes for its translator
            return
        for key, value in tree.items():
            if not key.startswith(("@", "$schema", "_comment")):  # ARB's notes, and the like
                yield from _walk(path, value, (*names, key))


def _by_key(items: list[Tree]) -> dict[str, Tree]:
    """Records that have keys of their own may come in any order."""
    for field in _KEY_FIELDS:
        records: dict[str, Tree] = {
            key.text: {name: value for name, value in item.items() if name != field}
            for item in items
            if isinstance(item, dict) and isinstance(key := item.get(field), Leaf) and " " not in key.text
        }
        if len(records) == len(items):
            return records
    return {item_key("", number, len(items)): item for number, item in enumerate(items, 1)}


def _language_level(found: Sequence[_Found], reading: Reading) -> int | None:
    """A file whose path names its language may say so at its root, but it has no other languages."""
    own = base_language(reading.named_language)
    for level in (0,) if own else (0, -1):
        names = Counter(path[level] for path, _ in found if len(path) > 1)
        tags = {name: tag for name in names if (tag := _language(name, reading.wanted))}
        share = sum(names[name] for name in tags) / max(1, len(found))
        if level == 0 and share == 1 and (not own or {own, DEFAULT_SOURCE} & set(map(base_language, tags.values()))):
            return level
        if level == -1 and share >= 0.5 and len(set(tags.values())) > 1:
            return level
    return None


def _language(name: str, wanted: Sequence[str]) -> str | None:
    if not _CODE.fullmatch(name) or (name in ALSO_HEADINGS and wanted and normalise(name) not in wanted):
        return None
    return recognise(name)
