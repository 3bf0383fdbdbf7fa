"""Italian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ROMANCE
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    ROMANCE,
    code="it",
    name="Italian",
    negations="non|senza|mai|nessun[oa]?",
    failures="impossibile|errore",
    linkers=forms_of("di d' del dello della dell' dei degli delle", "a", "da"),
    articles=words("il lo la l' i gli le un uno una un'"),
    tagger="it",
    elisions=words("c' d' l' all' dall' dell' nell' sull' un'"),
    inflection_rules="plurals:Plurals",
    has_cases=False,
    plural_only="(meta)?dati",
    verbs=Verbs(
        endings="are ere ire rre",
        edits="rsi>re rlo>re rla>re rli>re rle>re",
        participles="[aiu]t[oa]",
        reflexives=words("si"),
        reflexive_forms={r"^(\S+?)r?re\b": r"\1rsi"},
    ),
    defining=DefiningCues(
        verbs="significa, designa, si intende, si definisce come, è definito come, è definita come",
        openers="intende per, intendono per",
        copulas="è",
        articles="un, uno, una, il, lo, la, l'",
        qualifiers="che, in cui, utilizzato, utilizzata",
        clauses=r"che\b",
    ),
)
