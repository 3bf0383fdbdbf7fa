"""Whether the words of a term in a source segment are used as that term, and not as a verb, a name or code."""

import re
from collections.abc import Sequence

import numpy as np

from lexiloom.core.arrays import Array
from lexiloom.corpus.text import Text
from lexiloom.terms.checking.hits import DOUBTFUL
from lexiloom.terms.checking.knowledge import USUAL_SHARE, Knowledge
from lexiloom.terms.checking.rules import Rule
from lexiloom.text.forms import morphology_of
from lexiloom.text.grammar import grammar_of
from lexiloom.text.languages import base_language
from lexiloom.text.tags import Tag

_ANY = frozenset(Tag)
_NOMINAL = frozenset({Tag.NOUN, Tag.PROPN, Tag.X, Tag.WORD, Tag.CODE, Tag.SYM, Tag.NUM, Tag.PUNCT})
_VERBAL = frozenset({Tag.VERB, Tag.AUX, Tag.PARTICIPLE, Tag.WORD})
_ADJECTIVAL = Tag.ADJ, Tag.PARTICIPLE
_NOT_VERBAL = _ANY - {Tag.VERB, Tag.AUX}
# The share of a word's uses that are verbs. Below the first, a verb tag is a slip. Above the others, a noun tag is
# doubted where a verb could stand: at the start of a clause, and then also after a noun.
_HARDLY_A_VERB, _OFTEN_A_VERB, _MOSTLY_A_VERB = 0.015, USUAL_SHARE, 0.2
_DOUBTS = np.full(len(Tag), _OFTEN_A_VERB)
"""By the tag of the word before."""
_DOUBTS[[Tag.NOUN, Tag.PROPN, Tag.PARTICIPLE]] = _MOSTLY_A_VERB
_DOUBTS[[Tag.DET, Tag.ADJ, Tag.ADP, Tag.NUM, Tag.VERB]] = 1
_BEFORE_VERBS = {
    "en": {"to": 2 * _HARDLY_A_VERB}
    | dict.fromkeys(["it", "you", "they", "we", "can", "cannot", "could", "will", "must", "should", "may", "please"], 0)
}
_OBJECTS = frozenset({"it", "them", "you", "your", "its", "their", "whether"})
_OFTEN_AN_ADJECTIVE = 0.25

_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|[`'‘]([^`'‘’]+)['’](?!\w)|“([^”]+)”|[„«»]([^“«»]+)[“«»])""")
_CODE = re.compile(r"`[^`']+`|<(code|tt|kbd|pre|literal|command)\b[^<>]*>.{0,2000}?</\1>|\{[\w ]+\}")
_IDIOMS = re.compile(
    r"\b(up to date|out of date|on top of|in order (to|for)|ma[kd]\w+ sense|no matter|with the exception of|of course"
    r"|for (example|instance)|in (any )?case|by hand|on the (one|other) hand|in place of|at some point"
    r"|in other words|by means of|into account)\b",
    re.IGNORECASE,
)
_BEFORE_CODE, _AFTER_CODE = frozenset(".:=<[{@#$\\*|"), re.compile(r"[=(\[>*|]|[.:]\w| --?\w")
_KEYWORD = re.compile("[A-ZÄÖÜ]{3,}|[A-Za-z][a-z]+(?:[A-Z][a-z]+)+")
_IDENTIFIER = re.compile("[a-z][A-Z]|^[a-z]+(-[a-z]+)+$")
_NAME_BEFORE, _NAME_AFTER = re.compile(r"(?<=\w )[A-Z][\w-]* $"), re.compile(r" [A-Z][\w-]*")
_WORD = re.compile(r"\w+")
_LONGEST_NAME, _LONGEST_IDIOM = 40, 12


class Usage:
    """Judges the hits of rules by their tags, and by how the corpus uses their words."""

    def __init__(self, rules: Sequence[Rule], language: str, knowledge: Knowledge) -> None:
        self._language, self._knowledge = base_language(language), knowledge
        self._capitalises_nouns = morphology_of(language, {}).capitalises_nouns
        self._terms = [rule.term.lower() for rule in rules]
        rows = {tags: [tag in tags for tag in Tag] for tags in (_ANY, _NOMINAL, _VERBAL, _NOT_VERBAL)}
        self._tags = np.array([rows[self._head_tags(rule)] for rule in rules], np.bool_).reshape(-1, len(Tag))
        self._are_one_word = np.array([rule.term.isalpha() for rule in rules], np.bool_)

    def judge(self, text: Text, hits: Array) -> Array:
        """Drop the hits that are another part of speech, and flag as `DOUBTFUL` those that may be."""
        rules, firsts, lasts = hits["item"], hits["first"], hits["last"]
        heads = lasts if grammar_of(self._language).head_is_last else firsts
        words, knowledge = [word.lower() for word in text.words], self._knowledge
        shares = np.array([knowledge.verbs.get(word, USUAL_SHARE) for word in words])[text.ids]
        tags = np.where((text.tags == Tag.VERB) & (shares < _HARDLY_A_VERB), Tag.NOUN, text.tags)
        is_phrase = self._are_one_word[rules] & (firsts != heads) & (tags[firsts] == Tag.ADJ)  # a new line
        is_one_word, must_be_noun = firsts == lasts, ~self._tags[rules, Tag.VERB]
        fits = self._tags[rules, tags[heads]] & ~(must_be_noun & (tags[firsts] == Tag.VERB))  # Set color
        may_be_verb = must_be_noun & (shares[firsts] > self._doubts(text, words, tags, hits))

        has_next = lasts + 1 < text.offsets[hits["segment"] + 1]
        is_modifier = has_next & np.isin(tags[lasts + has_next], (Tag.NOUN, Tag.PROPN))
        adjectives = np.array([knowledge.adjectives.get(word, 0) for word in words])[text.ids[firsts]]
        is_adjective = np.where(is_one_word, adjectives > _OFTEN_AN_ADJECTIVE, np.isin(tags[firsts], _ADJECTIVAL))
        hits = hits.copy()
        # An adjective goes with the whole of the phrase after it: "manual [page break]" has no manual page.
        hits["flags"][may_be_verb | ~fits | (is_adjective & is_modifier)] |= DOUBTFUL
        kept: Array = hits[(fits | ~is_one_word) & ~is_phrase]
        return kept

    def is_crossed(self, text: Text, rule: int, segment: int, first: int, last: int) -> bool:
        """Tell whether a commoner extracted term takes the first or last of some tokens: "[default number] format"."""
        start, stop = max(first - 1, text.offsets[segment]), min(last + 2, text.offsets[segment + 1])
        words = [text.words[word].lower() for word in text.ids[start:stop].tolist()]
        crossing = [" ".join(words[:2])] * int(start < first) + [" ".join(words[-2:])] * int(last + 1 < stop)
        phrases = self._knowledge.phrases
        counts = (phrases.get(phrase) or phrases.get(phrase.removesuffix("s"), 0) for phrase in crossing)
        return max(counts, default=0) > phrases.get(self._terms[rule], 0)

    def _doubts(self, text: Text, words: Sequence[str], tags: Array, hits: Array) -> Array:
        """Return, for each hit, the verb share above which its first word may be a verb where it stands."""
        firsts, cues = hits["first"], _BEFORE_VERBS.get(self._language, {})
        is_inner = firsts > text.offsets[hits["segment"]]
        doubts = np.where(is_inner, _DOUBTS[tags[firsts - 1]], _OFTEN_A_VERB)
        if not self._capitalises_nouns:  # a capital may start the name of a command: "the Insert Table icon"
            doubts[np.array([word.istitle() for word in text.words], np.bool_)[text.ids[firsts]]] = _OFTEN_A_VERB
        if cues:
            has_next = firsts + 1 < text.offsets[hits["segment"] + 1]
            nexts, opens_clause = firsts + has_next, doubts == _OFTEN_A_VERB
            are_objects = np.array([word in _OBJECTS for word in words], np.bool_)[text.ids[nexts]]
            are_plural = np.array([word.endswith("s") for word in words], np.bool_)[text.ids[nexts]]
            are_phrases = np.isin(tags[nexts], (Tag.ADJ, Tag.NUM)) | (are_plural & (tags[nexts] == Tag.NOUN))
            has_object = ((tags[nexts] == Tag.DET) | are_objects) & (doubts < 1) | (are_phrases & opens_clause)
            cued = np.array([cues.get(word, np.inf) for word in words])[text.ids[firsts - 1]]
            doubts = np.where(is_inner & (cued < np.inf), cued, doubts)
            doubts = np.where(has_next & has_object, np.minimum(doubts, _HARDLY_A_VERB), doubts)
        doubts[firsts < hits["last"]] += 2 * _MOSTLY_A_VERB  # several words of a term are seldom there by chance
        doubts[np.isin(tags[firsts], _ADJECTIVAL)] = 1
        return doubts

    def _head_tags(self, rule: Rule) -> frozenset[Tag]:
        if self._language in ("zh", "ja") or _is_name(rule):
            return _ANY
        return {"noun": _NOMINAL, "verb": _VERBAL, "": _NOT_VERBAL}.get(rule.part_of_speech, _ANY)


def is_exempt(rule: Rule, text: str, span: tuple[int, int], counterpart: str) -> bool:
    """Tell whether a rule's term, at a place in a text, is another word, a name or code."""
    start, end = span
    found = text[start:end]
    if _is_name(rule):
        if found.islower():
            return True
    elif not text.isupper() and any(_is_keyword(word, rule) for word in _KEYWORD.findall(found)):
        return True
    if found.islower() and text[start - 1 : start] + text[end : end + 1] in ("[]", "=]"):  # a placeholder in a synopsis
        return True
    if any(map(text.__contains__, ("`", "</", "{"))) and _is_within(_CODE, text, start, end, 0, len(text)):
        return True
    if _is_within(_IDIOMS, text, start, end, max(start - _LONGEST_IDIOM, 0), end + _LONGEST_IDIOM):
        return True
    return found in counterpart and _is_copied_on_purpose(rule, text, start, end, counterpart)


def _is_within(pattern: re.Pattern[str], text: str, start: int, end: int, first: int, stop: int) -> bool:
    """Tell whether `text[start:end]` is a part of some match in `text[first:stop]`."""
    return any(match.start() < start and end <= match.end() for match in pattern.finditer(text, first, stop))


def _is_name(rule: Rule) -> bool:
    return rule.term.isupper() or (rule.untranslatable and not rule.term.islower())


def _is_keyword(word: str, rule: Rule) -> bool:
    """Tell whether a word's capitals make it code. They do not if the term has them, or if translations keep it."""
    translations = (text.lower() for texts in rule.accepted.values() for text in texts)
    return word not in rule.term and not any(word.lower() in text for text in translations)


def _is_copied_on_purpose(rule: Rule, text: str, start: int, end: int, counterpart: str) -> bool:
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
    if found.isupper() or (start > 0 and len(found) > len(rule.term)):  # Windows
        return True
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
