"""Hindi."""

from dataclasses import replace

from lexiloom.lang.families import HEAD_FINAL
from lexiloom.lang.language import forms_of
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    HEAD_FINAL,
    code="hi",
    name="Hindi",
    negations="नहीं|न|गैर|बिना",
    negation_may_follow=True,
    equivalents={"\u093c": "", "\u0901": "\u0902", "\u200c": "", "\u200d": ""},
    pattern="[NAV]{0,3}N(L[NAV]{0,2}N)?",
    linkers=forms_of("का की के"),
    tagger="hi",
    inflection="hi",
    endings=".{1,3}",
    verbs=Verbs(endings="ना", comes_last=True),
)
