"""Whether the words of a term in a source segment are used as that term, and not as a verb, a name or code."""

import re
from collections.abc import Sequence

import numpy as np

from lexiloom.core.arrays import Array, Bools
from lexiloom.corpus.text import Text
from lexiloom.terms.checking.inflection import Inflection
from lexiloom.terms.checking.rules import Rule
from lexiloom.text.grammar import grammar_of
from lexiloom.text.tags import Tag

_ANY = frozenset(Tag)
_NOMINAL = frozenset({Tag.NOUN, Tag.PROPN, Tag.X, Tag.WORD, Tag.CODE, Tag.SYM, Tag.NUM, Tag.PUNCT})
_VERBAL = frozenset({Tag.VERB, Tag.AUX, Tag.PARTICIPLE, Tag.WORD})
_NOT_VERBAL = _ANY - {Tag.VERB, Tag.AUX}
_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|[`'‘]([^`'‘’]+)['’](?!\w)|“([^”]+)”|[„«»]([^“«»]+)[“«»])""")
_BEFORE_CODE, _AFTER_CODE = frozenset(".:=<[{@#$\\*|"), re.compile(r"[=(\[>*|]|[.:]\w")
_HUMP = re.compile("[a-z][A-Z]")
_CODE = re.compile(r"`[^`']+`|<(code|tt|kbd|pre|literal|command)\b[^<>]*>.{0,2000}?</\1>")


class Usage:
    """Judges the hits of rules by their tags."""

    def __init__(self, rules: Sequence[Rule], inflection: Inflection) -> None:
        self._inflection, self._head_is_last = inflection, grammar_of(inflection.language).head_is_last
        rows = {tags: [tag in tags for tag in Tag] for tags in (_ANY, _NOMINAL, _VERBAL, _NOT_VERBAL)}
        self._tags = np.array([rows[self._head_tags(rule)] for rule in rules], np.bool_).reshape(-1, len(Tag))

    def are_terms(self, text: Text, hits: Array) -> Bools:
        """Mark the hits whose head has a fitting tag, and that do not start with a verb, as "Set color" does."""
        rules, firsts = hits["item"], text.tags[hits["first"]]
        fit: Bools = self._tags[rules, text.tags[hits["last"]] if self._head_is_last else firsts]
        return fit & ((firsts != Tag.VERB) | self._tags[rules, Tag.VERB])

    def _head_tags(self, rule: Rule) -> frozenset[Tag]:
        if rule.part_of_speech == "verb":
            return _VERBAL
        if self._inflection.language in ("zh", "ja") or (rule.untranslatable and not rule.term.islower()):
            return _ANY
        return {"noun": _NOMINAL, "": _NOT_VERBAL}.get(rule.part_of_speech, _ANY)


def is_exempt(rule: Rule, source: str, span: tuple[int, int], target: str) -> bool:
    """Tell whether `source[start:end]` need not be translated as the rule says."""
    start, end = span
    found = source[start:end]
    if (rule.term.isupper() or (rule.untranslatable and not rule.term.islower())) and found.islower():
        return True
    if any(code.start() < start < code.end() for code in _CODE.finditer(source)):
        return True
    if found not in target:
        return False
    for quote in _QUOTED.finditer(source):
        if quote.start() < start < quote.end():
            return quote[quote.lastindex or 0].strip() in target
    is_glued = source[start - 1 : start] in _BEFORE_CODE or _AFTER_CODE.match(source, end)
    return bool(is_glued or _HUMP.search(found)) or (found.isupper() and not source.isupper())
