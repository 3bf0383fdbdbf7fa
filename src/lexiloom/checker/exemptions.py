"""Where the letters of a term are plainly something else: code, a name, or a part of an idiom."""

import re

from lexiloom.checker.rules import Rule
from lexiloom.lang.inflection import morphology_of
from lexiloom.lang.registry import language_of

_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|[`'‘]([^`'‘’]+)['’](?!\w)|“([^”]+)”|[„«»]([^“«»]+)[“«»])""")
_CODE = re.compile(r"`[^`']+`|<(code|tt|kbd|pre|literal|command)\b[^<>]*>.{0,2000}?</\1>")
_FIELD = re.compile(r"\{[\w ]+\}")
_BRANCHES = re.compile(r", *(plural|select|selectordinal) *,")
"""In such a message of ICU's, braces hold text."""
_BEFORE_CODE, _AFTER_CODE = frozenset(".:=<[{@#$\\*|/"), re.compile(r"[=(\[>*|]|[.:]\w| --?\w")
_KEYWORD = re.compile("[A-ZÀ-Þ]{3,}|[A-Za-z][a-z]+(?:[A-Z][a-z]+)+")
_IDENTIFIER = re.compile("[a-z][A-Z]|^[a-z]+(-[a-z]+)+$")
_NAME_BEFORE, _NAME_AFTER = re.compile(r"(?:(?<=\w )|^)[A-Z][\w-]* $"), re.compile(r" [A-Z][\w-]*")
_WORD = re.compile(r"\w+")
_LONGEST_NAME, _LONGEST_IDIOM = 40, 24


def is_exempt(rule: Rule, language: str, text: str, span: tuple[int, int], counterpart: str) -> bool:
    """Tell whether a rule's term, at a place in one side of a segment, is another word, a name or code."""
    start, end = span
    found = text[start:end]
    if _has_other_case(rule, language, found, text) or _is_marked_as_code(text, start, end):
        return True
    idioms = re.compile(rf"\b({language_of(language).idioms})\b", re.IGNORECASE)
    if _is_within(idioms, text, start, end, max(start - _LONGEST_IDIOM, 0), end + _LONGEST_IDIOM):
        return True
    # A copy says nothing about a term whose accepted translation is a copy.
    is_copied = found in counterpart and not any(found in texts for texts in rule.accepted.values())
    return is_copied and _is_copied_on_purpose(rule, text, start, end, counterpart)


def _has_other_case(rule: Rule, language: str, found: str, text: str) -> bool:
    """Tell whether a name is an ordinary word ("it" for IT), or another term is written as a keyword (CREATE TABLE)."""
    if rule.term.isupper() and found == rule.term + "S":  # FS is no plural of F
        return not text.isupper()
    looks_ordinary = found.istitle() and (len(found) > 1 or text.startswith(found))  # "A file", but "the F key"
    if rule.term.isupper() and (looks_ordinary or (text.isupper() and " " in text)):
        return morphology_of(language).knows(found.lower())
    if rule.is_name:
        return found.islower()
    return not text.isupper() and any(_is_keyword(word, rule) for word in _KEYWORD.findall(found))


def _is_marked_as_code(text: str, start: int, end: int) -> bool:
    if text[start:end].islower() and text[start - 1 : start] + text[end : end + 1] in ("[]", "=]"):  # cat [file]
        return True
    if "{" in text and not _BRANCHES.search(text) and _is_within(_FIELD, text, start, end, 0, len(text)):
        return True
    return ("`" in text or "</" in text) and _is_within(_CODE, text, start, end, 0, len(text))


def _is_within(pattern: re.Pattern[str], text: str, start: int, end: int, first: int, stop: int) -> bool:
    """Tell whether `text[start:end]` is a part of some match in `text[first:stop]`."""
    return any(match.start() < start and end <= match.end() for match in pattern.finditer(text, first, stop))


def _is_keyword(word: str, rule: Rule) -> bool:
    """Tell whether a word's capitals make it code. They do not if the term has them, or if translations keep it."""
    translations = (text.lower() for texts in rule.accepted.values() for text in texts)
    return word not in rule.term and not any(word.lower() in text for text in translations)


def _is_copied_on_purpose(rule: Rule, text: str, start: int, end: int, counterpart: str) -> bool:
    """Tell whether words that stand on both sides are quoted, code or a name, and were not just left untranslated."""
    found = text[start:end]
    for quote in _QUOTED.finditer(text):
        if quote.start() < start < quote.end():
            return quote[quote.lastindex or 0].strip() in counterpart
    if found in {quote[quote.lastindex or 0].strip() for quote in _QUOTED.finditer(counterpart)}:
        return True
    if text[start - 1 : start] in _BEFORE_CODE or _AFTER_CODE.match(text, end) or _IDENTIFIER.search(found):
        return True
    if start == 0 and text[end : end + 1] == ":":  # a parameter and its description
        return True
    if text == counterpart:
        return False
    if found.islower():
        return f"--{found}" in counterpart or _is_in_command(text, start, end, counterpart)
    if found.isupper() or len(found) > len(rule.term):  # Windows
        return True
    # A part of a longer name: the Global Offset Table.
    before = _NAME_BEFORE.search(text, max(start - _LONGEST_NAME, 0), start)
    after = start and _NAME_AFTER.match(text, end)
    return bool((before and before[0] + found in counterpart) or (after and found + after[0] in counterpart))


def _is_in_command(text: str, start: int, end: int, counterpart: str) -> bool:
    """Tell whether a word is copied with the words on both sides of it, in text that is otherwise translated."""
    before, after = text[:start].split()[-1:], text[end:].split()[:1]
    if not before or not after or f"{before[0]} {text[start:end]} {after[0]}" not in counterpart:
        return False
    words = set(_WORD.findall(text))
    return len(words.difference(_WORD.findall(counterpart))) > len(words) / 3
