"""Romanian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ROMANCE
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    ROMANCE,
    code="ro",
    name="Romanian",
    negations="nu|fără|nici",
    equivalents={"ş": "ș", "ţ": "ț"},
    misprints={"ş": "ș", "ţ": "ț", "Ş": "Ș", "Ţ": "Ț"},
    linkers=forms_of("de", "a al ai ale", "cu", "din", "pentru"),
    articles=words("un o unui unei unor"),
    tagger="ro",
    inflection="ro",
    head_keeps="Definite",
    adjective_keeps="Definite",
    verbs=Verbs(endings="a e i î", reflexives=words("se"), reflexive_forms={"^": "se "}),
    defining=DefiningCues(verbs="înseamnă, desemnează, se definește ca", clauses=r"că\b"),
)
