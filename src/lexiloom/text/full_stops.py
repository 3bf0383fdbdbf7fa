"""Whether a full stop ends a sentence. Abbreviations are learnt from the documents, after Kiss and Strunk (2006)."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import regex

from lexiloom.lang.frequencies import general_frequencies
from lexiloom.lang.registry import language_of

LONGEST_ABBREVIATION = 6
LONGEST_BEFORE_NUMBER = 4
"""A word up to this long is taken for an abbreviation if a number follows its stop, unless it is known as a word."""
FUNCTION_WORD = 8e-4
"""A word with this share of everyday text has a capital only where a sentence starts."""
_SAMPLE_CHARACTERS = 600_000
_REACH = 40

_WORD = regex.compile(r"(?V1)(?<![\w.'’\-])(\p{L}[\p{L}\p{M}]*+)(?:(\.)([,;:]| [\p{Ll}--\p{Georgian}]| \d)?)?")
_CAPITAL_INSIDE = regex.compile(r"(?<=\p{Ll},? )\p{Lu}\w*+")
_BEFORE = regex.compile(r"(?r)(?:(?P<previous>\S+)\s+)?[(\[]*(?P<word>[^\s(\[]*)$")
_AFTER = regex.compile(r"\s+[\p{Ps}\p{Pi}\"'„¿¡]*(?=(?P<stop>\w\w?\.)?)(?P<word>\w*)")
_DOTTED = regex.compile(r"(?:\p{L}{1,2}\.-?)+\p{L}{1,2}")
_NO_VOWEL = regex.compile(r"(?i)[b-df-hj-np-tv-xzśšžčбвгджзк-нп-тф-щ]{2,3}")
_ORDINAL = regex.compile(r"(?:\d{1,2}\.?[-–/.])?\d{1,2}|[IVX]+")


class FullStops:
    """What some paragraphs show about their abbreviations, and about the words that start their sentences."""

    def __init__(self, paragraphs: Iterable[str], language: str) -> None:
        self._language, self._paragraphs = language_of(language), paragraphs

    @cached_property
    def _sample(self) -> str:
        paragraphs = list(self._paragraphs)
        return "\n".join(paragraphs[:: sum(map(len, paragraphs)) // _SAMPLE_CHARACTERS + 1])

    @cached_property
    def _uses(self) -> Counter[tuple[str, str]]:
        """Count each word "bare", with a "stop", and with a stop and then a "number" or "more" of its sentence."""
        uses = Counter[tuple[str, str]]()
        for (word, stop, following), count in Counter(_WORD.findall(self._sample)).items():
            uses[word, "stop" if stop else "bare"] += count
            if following:
                uses[word, "number" if following[-1].isdigit() else "more"] += count
        return uses

    @cached_property
    def _capitalised_inside(self) -> Counter[str]:
        return Counter(_CAPITAL_INSIDE.findall(self._sample))

    def ends_sentence(self, paragraph: str, stop: int, end: int) -> bool:
        """Judge the full stop at `stop`. Its closing quotation marks reach to `end`, and no small letter follows."""
        before, after = _BEFORE.search(paragraph[max(stop - _REACH, 0) : stop]), _AFTER.match(paragraph, end)
        assert before and after
        word, previous, following = before["word"], before["previous"] or "", after["word"]
        if word.endswith("."):  # an ellipsis, which in brackets is within a sentence
            return paragraph[end - 1] not in ")]"
        if end > stop + 1:
            return True
        if _ORDINAL.fullmatch(word) and (len(word) > 1 or word.isdigit()):
            is_counted = previous.endswith(".") and self._is_abbreviation(previous[:-1], before_number=True)
            is_ordinal = self._language.capitalises_nouns or following.isdigit() or previous.endswith(":")
            return not is_ordinal or (is_counted and not following.isdigit()) or self._starts_sentence(following)
        before_number = following[:1].isdigit()
        if not self._is_abbreviation(word, before_number):
            return True
        if previous[-1:].isdigit() and word.islower() and not before_number and not after["stop"]:  # 5 mm., 1997 r.
            return not self._language.capitalises_nouns or self._starts_sentence(following)
        return not after["stop"] and self._starts_sentence(following, after_title=word.istitle())

    def _is_abbreviation(self, word: str, before_number: bool) -> bool:
        if ("." in word and _DOTTED.fullmatch(word)) or self._language.lower(word) in self._language.abbreviations:
            return True
        if not word.isalpha() or len(word) > LONGEST_ABBREVIATION or (word.isupper() and len(word) > 1):
            return False
        bare, stops, numbers, more = (self._uses[word, use] for use in ("bare", "stop", "number", "more"))
        if len(word) == 1:
            return word.lower() != word.upper()
        if before_number and (numbers > 1 or len(word) <= LONGEST_BEFORE_NUMBER):
            return 2 * numbers > (stops if numbers > 1 else stops + bare)
        if _NO_VOWEL.fullmatch(word):
            return stops > bare
        # A word that ends many sentences also turns up without a stop, the sooner the longer it is.
        return 4 * bare < stops and (more > 0 or (bare == 0 and word.istitle() and stops >= len(word)))

    def _starts_sentence(self, word: str, after_title: bool = False) -> bool:
        """Whether a word's capital can only be that of a new sentence. Any rarer word may be a name after "Dr."."""
        small = self._language.lower(word)
        if word[:1] == small[:1] or word[1:] != small[1:]:
            return False
        if inside := self._capitalised_inside[word]:
            return self._uses[small, "bare"] > 10 * inside and not after_title
        is_ordinary = self._uses[small, "bare"] > 1 and not after_title
        return is_ordinary or general_frequencies(self._language.code, [small])[0] > FUNCTION_WORD
