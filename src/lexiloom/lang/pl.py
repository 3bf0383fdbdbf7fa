"""Polish."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    SLAVIC,
    code="pl",
    name="Polish",
    negations="nie|bez",
    pattern="[AV]{0,2}N[AV]{0,2}(A?N[AV]?){0,2}(LA?N[NAV]?)?",
    linkers=forms_of("do", "na", "z ze", "dla"),
    tagger="pl",
    inflection="pl",
    fixed_bases=forms_of("dane danych danym danymi"),
    plural_only="(meta)?dane",
    verbs=Verbs(
        endings="ać ić yć eć ąć uć ść źć óc ec",
        edits="uje>ować ują>ować",
        participles="[aoe]ny|[ęiy]ty|ący",
        reflexives=words("się"),
        reflexive_forms={r"^(\S+)": r"\1 się"},
    ),
    defining=DefiningCues(verbs="oznacza, oznaczają, definiuje się jako", clauses=r"(że|to)\b"),
)
