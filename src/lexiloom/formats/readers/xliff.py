"""XLIFF 1.2 and 2.x, with the dialects of Trados, memoQ and Phrase."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from lexiloom.core.errors import LexiloomError
from lexiloom.formats import report as reasons
from lexiloom.formats.batches import Batch
from lexiloom.formats.readers.inline import running_text, says_what_it_is
from lexiloom.formats.readers.reading import Reading
from lexiloom.formats.readers.units import Unit
from lexiloom.formats.readers.xliff_states import PHRASE, is_draft, is_translatable, trados_drafts
from lexiloom.formats.xml import XML_LANG, Element, UnitRun, children, stream_runs
from lexiloom.lang.codes import normalise

_ORIGINALS = "lexiloom-originals"
_PHRASE_FORMATTING = re.compile(r"\{[\w^]{1,4}>|<[\w^]{1,4}\}")  # {1>bold<1}
_PHRASE_JOIN = "{j}"

Sides = tuple[Element | None, Element | None]
_Pair = tuple[Sides, Sides, bool]
"""The source and the target, the parts of them that are one segment, and whether that is a draft."""


def read(reading: Reading) -> Iterator[Batch]:
    runs = stream_runs(reading.path, ["unit", "trans-unit"], reading.encoding, reading.broken)
    return reading.batches(unit for run in runs for unit in _units(reading, run))


def _units(reading: Reading, block: UnitRun) -> Iterator[Unit]:
    _note_trados_codes(block.root)
    parent = None
    for unit in block.root.iter("{*}unit", "{*}trans-unit"):
        line = block.line(unit)
        if unit.getparent() is not parent:
            parent, ancestors = unit.getparent(), list(unit.iterancestors())
            declared, is_phrase = _declared_languages(unit), PHRASE in unit.nsmap.values()
            is_version_1 = str(unit.tag).endswith("trans-unit")
            inherited = next((is_translatable(above) for above in ancestors if above.get("translate")), True)
            of_file = _parse_originals(next(filter(None, (above.get(_ORIGINALS) for above in ancestors)), ""))
        originals = of_file if len(unit) < 2 or is_version_1 else _originals_in(unit)
        for sides, parts, is_unsound in _segments(unit):
            texts = ["" if part is None else running_text(part, originals) for part in parts]
            if is_phrase:
                texts = [_PHRASE_FORMATTING.sub("", text).replace(_PHRASE_JOIN, " ") for text in texts]
            languages = declared if all(declared) else _complete(reading, declared, sides, line, texts[1])
            if is_unsound and reading.options.only_language:  # only the translation is a draft
                texts[1], is_unsound = "", False
            is_used = texts[1] or reading.options.keeps_untranslated
            if (texts[1] and is_unsound) or (is_used and not is_translatable(unit, inherited)):
                reading.plan(languages, languages[0])  # they count as found
                reading.skip(reasons.DRAFT if is_unsound else reasons.NOT_FOR_TRANSLATION, line)
            else:
                yield (languages, languages[0]), texts, line, unit.get("id", "")


def _segments(unit: Element) -> Iterator[_Pair]:
    """Only the direct source and target count, not those of matches."""
    for holder in [unit] if str(unit.tag).endswith("trans-unit") else unit.iterchildren("{*}segment"):
        own = children(holder)
        sides = own.get("source"), own.get("target")
        is_unsound = sides[1] is not None and is_draft(unit, holder, sides[1])
        drafts = trados_drafts(unit) if "seg-defs" in own else set()
        if (source_marks := _marks(own.get("seg-source"))) and (target_marks := _marks(sides[1])):
            for mid, mark in source_marks.items():
                yield sides, (mark, target_marks.get(mid)), is_unsound or mid in drafts
        else:
            yield sides, sides, is_unsound or bool(drafts)


def _note_trados_codes(root: Element) -> None:
    """Trados says what its codes stand for in a file's header, which later blocks lack."""
    for definitions in root.iter("{*}tag-defs"):
        originals = {tag.get("id", ""): code.text or "" for tag in definitions for code in tag.iterchildren("{*}ph")}
        telling = {name: original[:40] for name, original in originals.items() if says_what_it_is(original[:40])}
        next(definitions.iterancestors("{*}file"), definitions).set(_ORIGINALS, urlencode(telling))


@lru_cache(1)
def _parse_originals(noted: str) -> dict[str, str]:
    return dict(parse_qsl(noted))


def _originals_in(unit: Element) -> dict[str, str]:
    """The only children of such data are control characters."""
    return {data.get("id", ""): data.text or " " * len(data) for data in unit.iter("{*}data")}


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
    if reading.options.only_language:
        return tuple(language or (spare.pop() if spare else "") for language in languages)
    if len(spare) == languages.count(""):
        return tuple(language or spare.pop(0) for language in languages)
    if target.strip() and not all(languages):
        raise LexiloomError(
            f"{reading.path}, line {line}: the file does not name both languages: give them, as in -l en,de"
        )
    return tuple(languages)
