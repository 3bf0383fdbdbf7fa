"""Korean."""

import re
from dataclasses import replace
from functools import cached_property
from unicodedata import normalize

from lexiloom.lang.compound_boundaries import Boundaries, Fit
from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import HEAD_FINAL
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

_PARTICLES = (
    "들?(?:은|는|이|가|을|를|의|에서?|에게|으?로(?:서|써)?|와|과|도|만|부터|까지|보다|처럼|마다|나|당|뿐|밖에|조차|대로"
    "|란|랑|든지?|라[고는면도]?|며|고|면|므로|지만|거나|어[야서도]|여[야서]|다|인(?:지|데|가)?|일|임|입니[다까]|였.*|었.*"
    "|없.*|있.*){0,4}"
)
_LIGHT_VERB = re.compile("[하한할함합해했되된될됨됩돼됐]|시[키킨킬킵켜]")
# Single syllables that leave a word its meaning. Others make a new word of it: 파일 (file), 컴파일 (compile).
_PREFIXES = "재비미무부총각새주한"
_SUFFIXES = "명값적화성용별형식상내간중시수부표창줄점쪽선색키열행면문틀판량률율폭집법축망탭맵셀뷰"
# Decomposed letters: the consonants that an ending adds to a syllable, and what its vowel makes of the stem's.
_RIEUL, _PAST, _FINALS = "\u11af", "\u11bb", "\u11ab\u11af\u11b7\u11b8\u11b1"
_CONTRACTED = {"\u116e": "\u116f", "\u1169": "\u116a", "\u1175": "\u1167", "\u1173": "\u1165\u1161"}


class _Boundaries(Boundaries):
    """Korean as it is spaced, with its particles attached. The analyser would be the slowest step by far."""

    shortest, reads_spaced_words, joins_words = 1, True, True

    def before(self, word: str, start: int, end: int) -> Fit:
        if word[start] < "가":
            return Fit.NONE
        is_fixed = any(word[i:j] in self._listed for i in range(start) for j in range(end, min(end + 2, len(word)) + 1))
        if end - start > 1 and start == 1:
            return Fit.FIXED if word[0] in _PREFIXES or not is_fixed else Fit.NONE
        if start > 1 and (word[start - 2 : start] in self._listed or word[:start] in self._listed):
            if not is_fixed:
                return Fit.FREE
            return Fit.FIXED if word[:start] in self.terms or word[start:end] in _SUFFIXES else Fit.NONE
        return Fit.NONE if is_fixed or end - start == 1 else Fit.FIXED

    def after(self, word: str, start: int, end: int) -> Fit:
        rest, is_long = word[end:], end - start > 1
        if word[end - 1] < "가":
            return Fit.NONE
        is_fixed = any(word[start:i] in self._listed for i in range(end + 1, min(len(word), end + 5) + 1))
        if rest[0] == "쪽":  # "side": 위쪽 is 위
            return Fit.FIXED
        if _LIGHT_VERB.match(rest) or (is_long and rest[0] in _SUFFIXES and is_fixed):
            return Fit.FIXED if is_long else Fit.NONE
        if any(rest[:length] in self._listed for length in range(2, 6) if length <= len(rest)):
            return Fit.FREE if not is_fixed else Fit.FIXED if is_long else Fit.NONE
        return Fit.NONE if is_fixed or not (is_long or rest[0] in _SUFFIXES) else Fit.FIXED

    def is_ending(self, word: str, start: int, end: int) -> bool:
        return bool(self._endings.fullmatch(word, end))

    def fused_roots(self, verb: str) -> list[str]:
        """만들다 gives 만듭니다 and 만든, 바꾸다 gives 바꿀 and 바꿔, and 누르다 gives 눌러."""
        stem = normalize("NFD", verb[:-1])
        if len(verb) not in (2, 3) or not verb.endswith("다"):
            return []
        bare = stem.removesuffix(_RIEUL)
        if len(verb) == 2:  # one syllable alone starts too many other words
            return [normalize("NFC", bare + "\u11b8니")]
        roots = [bare + final for final in ("", *_FINALS)]
        roots += [stem[:-1] + vowel + past for vowel in _CONTRACTED.get(stem[-1], "") for past in ("", _PAST)]
        if verb[1] == "르":
            roots += [verb[0] + _RIEUL + syllable for syllable in "러라렀랐"]
        return [normalize("NFC", root) for root in roots]

    @cached_property
    def _listed(self) -> set[str]:
        from lexiloom.lang.frequencies import word_list

        return {word for word in (*word_list("ko"), *self.terms) if len(word) > 1}


LANGUAGE = replace(
    HEAD_FINAL,
    code="ko",
    name="Korean",
    negations="않|못하?|없|아니|안",
    negation_may_follow=True,
    pattern="(N?[AB]E)?(N|[AB]V){1,5}(LN{1,3})?",
    linkers=forms_of("의"),
    gerund_endings=words("ᆷ 음"),
    has_morphemes=True,
    analyser="korean:Korean",
    extra=("kiwipiepy",),
    inflection_rules="morphology:Invariable",
    boundaries=_Boundaries,
    endings=_PARTICLES,
    conjunctions=words("및 또는"),
    has_light_verbs=True,
    pivot_pattern="NN|NLN|BEN|AEN|NNN",
    verbs=Verbs(suffix="다", light_verb=("하|되|시키", "하다"), comes_last=True),
    defining=DefiningCues(verbs="이란, 이라 함은, 라 함은"),
)
