"""Slovenian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    SLAVIC,
    code="sl",
    name="Slovenian",
    negations="ne|ni|niso|nima|brez",
    linkers=forms_of("za", "na", "o", "z s"),
    tagger="sl",
    inflection="sl",
    adjective_keeps="Definite",
    verbs=Verbs(
        endings="ati iti eti sti uti či",
        participles="[ae]n",
        reflexives=words("se"),
        reflexive_forms={r"^(\S+)": r"\1 se"},
    ),
    defining=DefiningCues(verbs="pomeni, pomenijo", clauses=r"da\b"),
)
