"""Bulgarian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of

LANGUAGE = replace(
    SLAVIC,
    code="bg",
    name="Bulgarian",
    negations="не|няма|без",
    pattern="[AV]{0,3}NN?(L[AV]{0,2}N){0,2}",
    linkers=forms_of("на", "за", "от", "с със"),
    inflection="bg",
    fixed_bases=forms_of("данни данните"),
    plural_only="(мета)?данни",
    defining=DefiningCues(verbs="означава, се разбира", clauses=r"че\b"),
)
