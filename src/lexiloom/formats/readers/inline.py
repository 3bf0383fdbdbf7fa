"""The running text of a TMX or XLIFF segment, without the formatting codes inside it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from lexiloom.formats.xml import Element, local_name

# Their content is the original file's markup. That of other elements (hi, g, mrk, pc) is text.
_CODES = {"bpt", "ept", "ph", "it", "ut", "sub", "x", "bx", "ex", "sc", "ec", "cp"}
_TRACKED = "{MQXliff}tctype"
_BREAK = re.compile(
    r"^\s+$|\\(?:[nrt]|line|par|tab)\b|(?:<|&lt;)/?(?:\w+:)?(?:br|p|li|td|div|tab|line-?break|cr)\b|&(?:amp;)?nbsp"
    r"|^(?:x-)?(?:lb|pb|cb|br|tab|line-?break|xlf:lb)$|^\\~$|<mq:ch val=\"\s",
    re.IGNORECASE,
)
_HYPHEN = re.compile(r"[-\u2010\u2011\x1e]|\\_|<(?:\w+:)?(?:no|non)-?break(?:ing)?-?hyphen */?>", re.IGNORECASE)
_WORD_END = re.compile(r"[^\W_][^\w\s]{0,3}$")


class Code(NamedTuple):
    clues: list[str]
    """Its content and attributes."""
    is_unexplained: bool


def running_text(segment: Element, originals: Mapping[str, str] | None = None) -> str:
    """Join the text round the codes. A space goes where leaving a code out would glue two words together.

    `originals` has the content of codes that only refer to it, by id.
    """
    if not len(segment):
        return segment.text or ""
    pieces = [segment.text or ""]
    codes: list[Element] = []
    walk = etree.iterwalk(segment, events=("start", "end"))
    next(walk)
    for event, element in walk:
        if element is segment:
            break
        if event == "end":
            text = element.tail
        elif local_name(element) in _CODES:
            walk.skip_subtree()
            codes.append(element)
            continue
        elif element.get("mtype") == "x-sdl-deleted" or element.get(_TRACKED) == "del":
            walk.skip_subtree()
            continue
        else:
            text = element.text
        if text:
            if codes and text[0].isalnum() and _WORD_END.search(pieces[-1][-4:]):
                pieces.append(stand_in([_clues(code, originals or {}) for code in codes], pieces[-1], text))
            pieces.append(text)
            codes.clear()
    return "".join(pieces)


def stand_in(codes: list[Code], before: str, after: str) -> str:
    """Return what codes between two letters or digits stand for: a break, a hyphen or nothing."""
    for code in codes:
        if any(map(_HYPHEN.fullmatch, code.clues)):
            return "-"
        if any(map(_BREAK.search, code.clues)):
            return " "
    # A placeholder that does not say what it is: a capital after it starts a new word.
    is_new_word = after[0].isupper() and not before[-1].isupper() and not before[-1].isdigit()
    return " " if is_new_word and any(code.is_unexplained for code in codes) else ""


def says_what_it_is(original: str) -> bool:
    return bool(_BREAK.search(original) or _HYPHEN.fullmatch(original))


def _clues(code: Element, originals: Mapping[str, str]) -> Code:
    name = local_name(code)
    if name == "cp" and re.fullmatch("0*[0-9a-fA-F]{1,4}", code.get("hex", "")):
        return Code([chr(int(code.get("hex", ""), 16))], False)
    original = code.text or originals.get(code.get("dataRef") or code.get("id", ""), "")
    return Code([original, *code.values()], name in ("ph", "x") and not code.text)
