"""XLIFF 1.2 and 2.x, with the dialects of Trados, memoQ and Phrase."""

import re
from collections.abc import Iterator

from lexiloom.core.errors import LexiloomError
from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.inline import running_text
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import Unit
from lexiloom.formats.readers.xml_units import read_units
from lexiloom.formats.xml import XML_LANG, Block, Element, children
from lexiloom.lang.codes import normalise

_PHRASE_NAMESPACE = "http://www.memsource.com/mxlf/2.0"
_PHRASE_FORMATTING = re.compile(r"\{[\w^]{1,4}>|<[\w^]{1,4}\}")  # {1>bold<1}
_PHRASE_JOIN = "{j}"

Sides = tuple[Element | None, Element | None]


def read(reading: Reading) -> Iterator[Batch]:
    return read_units(reading, ["unit", "trans-unit"], _units)


def _units(reading: Reading, block: Block) -> Iterator[Unit]:
    parent = None
    for unit in block.root.iter("{*}unit", "{*}trans-unit"):
        line = block.line(unit)
        if unit.getparent() is not parent:
            parent = unit.getparent()
            declared, is_phrase = _declared_languages(unit), _PHRASE_NAMESPACE in unit.nsmap.values()
        for sides, parts in _segments(unit):
            texts = ["" if part is None else running_text(part) for part in parts]
            if is_phrase:
                texts = [_PHRASE_FORMATTING.sub("", text).replace(_PHRASE_JOIN, " ") for text in texts]
            languages = declared if all(declared) else _complete(reading, declared, sides, line, texts[1])
            yield (languages, languages[0]), texts, line, unit.get("id", "")


def _segments(unit: Element) -> Iterator[tuple[Sides, Sides]]:
    """Yield each source and target, and the parts of them that are one segment. Only children count, not matches."""
    for holder in [unit] if str(unit.tag).endswith("trans-unit") else unit.iterchildren("{*}segment"):
        own = children(holder)
        sides = own.get("source"), own.get("target")
        if (source_marks := _marks(own.get("seg-source"))) and (target_marks := _marks(sides[1])):
            yield from ((sides, (mark, target_marks.get(mid))) for mid, mark in source_marks.items())
        else:
            yield sides, sides


def _marks(side: Element | None) -> dict[str, Element]:
    if side is None or not len(side):
        return {}
    marks = (mark for mark in side.iter("{*}mrk") if mark.get("mtype") == "seg")
    return {mark.get("mid") or f"#{position}": mark for position, mark in enumerate(marks)}


def _declared_languages(unit: Element) -> tuple[str, ...]:
    for ancestor in unit.iterancestors("{*}file", "{*}xliff"):
        for attributes in (("source-language", "target-language"), ("srcLang", "trgLang")):
            if any(languages := tuple(normalise(ancestor.get(name, "")) or "" for name in attributes)):
                return languages
    return "", ""


def _complete(reading: Reading, declared: tuple[str, ...], sides: Sides, line: int, target: str) -> tuple[str, ...]:
    """Take a language that the file does not declare from the element, or else from the user."""
    languages = [
        language or ("" if side is None else normalise(side.get(XML_LANG, "")) or "")
        for language, side in zip(declared, sides, strict=True)
    ]
    spare = reading.other_wanted(languages)
    if len(spare) == languages.count(""):
        return tuple(language or spare.pop(0) for language in languages)
    if target.strip() and not all(languages):
        raise LexiloomError(
            f"{reading.path}, line {line}: the file does not name both languages: give them, as in -l en,de"
        )
    return tuple(languages)
