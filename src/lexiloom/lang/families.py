"""What related languages share. A language's module starts from one of these, and a language without one gets it."""

from dataclasses import replace

from lexiloom.lang.language import Language

GERMANIC = Language(
    pattern="[AV]{0,3}(HO?)?NN?(LD?[AV]?N)?",
    head_is_last=True,
    has_compounds=True,
    joints=(("s", ""), ("e", ""), ("", "e"), ("", "a")),
    endings=".{1,4}",
)

ROMANCE = Language(pattern="(R?A)?N(N|R?[AV]){0,3}(LD?A?N(N|R?[AV]){0,2}){0,2}")

SLAVIC = Language(pattern="[AV]{0,3}N([AV]?N){0,2}(L[AV]?NN?)?", relational_suffixes="([oe][wv]|n|[ое]в|ь?н|ск).{1,3}")
"""Adjectives come before the head, and nouns in the genitive after it."""

HEAD_FINAL = Language(pattern="[NAV]{0,4}N", head_is_last=True, has_postpositions=True, endings=".{1,7}")
"""Adjectives and nouns alike come before the head."""

BALTIC = replace(HEAD_FINAL, endings=".{1,4}")

URALIC = replace(HEAD_FINAL, pattern="[NAV]{0,3}(HO?)?N", has_compounds=True, joints=(("n", ""), ("s", "nen")))

TURKIC = replace(HEAD_FINAL)

DOTLESS_I = {"I": "ı", "İ": "i"}

HEAD_INITIAL = Language(pattern="N[NAV]{0,3}(LN[NAV]{0,2})?")
"""Adjectives and nouns alike follow the head."""

ISOLATING = replace(HEAD_INITIAL, pattern="N[NAVB]{0,3}(LN[NAVB]{0,2})?")
"""Words do not inflect, and a verb can modify a noun as it is."""

ARABIC_MARKS = dict.fromkeys([*map(chr, range(0x064B, 0x0660)), "\u0670", "\u0640"], "")
"""Vowel marks, and the stroke that stretches a word."""

_RELATIVES = [
    (GERMANIC, "af fo fy gsw is lb nds"),
    (replace(GERMANIC, tagger="nb", inflection="nb"), "nn"),
    (ROMANCE, "ast fur gl oc"),
    (SLAVIC, "be dsb hsb mk szl"),
    (replace(SLAVIC, wordfreq_code="sh", simplemma_code="hbs"), "sr"),
    (replace(SLAVIC, wordfreq_code="sh", simplemma_code="hbs", tagger="hr", inflection="hr"), "bs"),
    (HEAD_FINAL, "bn eu gu ka kn ml mn mr ne pa si ta te"),
    (replace(HEAD_FINAL, sentence_ends=":"), "hy"),
    (replace(HEAD_FINAL, equivalents=ARABIC_MARKS), "ps ug ur"),
    (TURKIC, "kk ky tk tt uz"),
    (replace(TURKIC, small_letters=DOTLESS_I), "az"),
    (HEAD_INITIAL, "ga gd mt sq sw"),
    (replace(HEAD_INITIAL, has_zero_form=True), "cy"),
    (replace(ISOLATING, inflection_rules="morphology:Invariable"), "km lo"),
    (replace(ISOLATING, tagger="id", inflection_rules="malay:Malay", has_cases=False), "ms"),
    (Language(wordfreq_code="fil"), "tl"),
]
RELATIVES = {code: family for family, codes in _RELATIVES for code in codes.split()}
"""The languages that have no module, but a family."""
