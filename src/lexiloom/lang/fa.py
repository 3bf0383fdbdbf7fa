"""Persian."""

from dataclasses import replace

from lexiloom.lang.families import ARABIC_MARKS, HEAD_INITIAL
from lexiloom.lang.language import forms_of
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    HEAD_INITIAL,
    code="fa",
    name="Persian",
    negations="غیر|بدون|عدم|نیست|نشده?",
    negation_may_follow=True,
    equivalents=ARABIC_MARKS | dict.fromkeys("يى", "ی") | {"ك": "ک", "ۀ": "ه", "\u200c": ""},
    linkers=forms_of("از", "به", "با"),
    tagger="fa",
    inflection="fa",
    adjectives_agree=False,
    endings=".{1,6}",
    verbs=Verbs(comes_last=True),
)
