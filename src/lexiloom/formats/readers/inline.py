"""The running text of a TMX or XLIFF segment, without the formatting codes inside it."""

import re

from lxml import etree

from lexiloom.formats.xml import Element, local_name

# Their content is the original file's markup. That of other elements (hi, g, mrk, pc) is text.
_CODES = {"bpt", "ept", "ph", "it", "ut", "sub", "x", "bx", "ex", "sc", "ec"}
_BREAK = re.compile(
    r"^\s+$|\\(?:[nrt]|line|par|tab)\b|(?:<|&lt;)/?(?:\w+:)?(?:br|p|li|td|div|tab|line-?break|cr)\b|&(?:amp;)?nbsp"
    r"|^(?:x-)?(?:lb|pb|cb|br|tab|line-?break|xlf:lb)$|^\\~$|<mq:ch val=\"\s",
    re.IGNORECASE,
)
_RTF_HYPHEN = "\\_"
_WORD_END = re.compile(r"[^\W\d_][^\w\s]{0,3}$")


def running_text(segment: Element) -> str:
    """Join the text round the codes. A space goes where leaving a code out would glue two words together."""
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
        elif local_name(element) in _CODES or element.get("mtype") == "x-sdl-deleted":
            walk.skip_subtree()
            codes.append(element)
            continue
        else:
            text = element.text
        if text:
            if codes and text[0].isalpha() and _WORD_END.search(pieces[-1][-4:]):
                pieces.append(_stand_in(codes, pieces[-1], text))
            pieces.append(text)
            codes.clear()
    return "".join(pieces)


def _stand_in(codes: list[Element], before: str, after: str) -> str:
    """Return what codes between two letters stand for: a break, a hyphen or nothing."""
    for code in codes:
        if code.text == _RTF_HYPHEN:
            return "-"
        if any(_BREAK.search(clue) for clue in (code.text or "", *code.values())):
            return " "
    # A placeholder that does not say what it is: a capital after it starts a new word.
    unexplained = any(local_name(code) in ("ph", "x") and not code.text for code in codes)
    return " " if unexplained and after[0].isupper() and not before[-1].isupper() else ""
