"""Catalan."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ROMANCE
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    ROMANCE,
    code="ca",
    name="Catalan",
    negations="no|sense|mai|cap",
    linkers=forms_of("de d' del dels", "per"),
    articles=words("el la els les l' un una"),
    tagger="ca",
    elisions=words("d' l' m' n' s' t'"),
    inflection="ca",
    has_cases=False,
    verbs=Verbs(
        endings="ar er re ir",
        reflexives=words("es s'"),
        reflexive_forms={r"^(\S+r)\b": r"\1-se", r"^(\S+)": r"\1's"},
    ),
    defining=DefiningCues(verbs="significa, designa, es defineix com", openers="entén per", clauses=r"que\b"),
)
