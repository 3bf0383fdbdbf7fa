"""Croatian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    SLAVIC,
    code="hr",
    name="Croatian",
    negations="ne|nije|nisu|nema|bez",
    linkers=forms_of("za", "na", "o", "od", "s sa"),
    wordfreq_code="sh",
    simplemma_code="hbs",
    tagger="hr",
    inflection="hr",
    adjective_keeps="Definite",
    verbs=Verbs(
        endings="ati iti eti sti uti ći",
        participles="[ae]n",
        reflexives=words("se"),
        reflexive_forms={r"^(\S+)": r"\1 se"},
    ),
    defining=DefiningCues(verbs="znači, označava", clauses=r"da\b"),
)
