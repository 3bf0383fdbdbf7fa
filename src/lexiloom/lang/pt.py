"""Portuguese."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ROMANCE
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    ROMANCE,
    code="pt",
    name="Portuguese",
    negations="não|sem|nunca|nenhuma?",
    failures="erro|falha|impossível",
    linkers=forms_of("de do da dos das", "por"),
    articles=words("o os as um uma"),
    tagger="pt",
    inflection_rules="plurals:Plurals",
    has_cases=False,
    plural_only="(meta)?dados",
    verbs=Verbs(
        endings="ar er ir pôr por",
        participles="[ai]d[oa]",
        reflexives=words("se"),
        reflexive_forms={r"^(\S+)": r"\1-se"},
    ),
    defining=DefiningCues(
        verbs="significa, designa, define-se como, é definido como, é definida como",
        openers="entende-se por, Entende-se por",
        copulas="é",
        articles="um, uma, o, a",
        qualifiers="que, cujo, cuja, utilizado, utilizada",
        clauses=r"que\b",
    ),
    spelling_rules={"[cp](?=[çt])": "", "ô": "ó", "ê": "é"},
)
