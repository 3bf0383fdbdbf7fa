"""Portuguese."""

from dataclasses import replace

from lexiloom.lang.families import ROMANCE
from lexiloom.lang.language import forms_of, words

LANGUAGE = replace(
    ROMANCE,
    code="pt",
    name="Portuguese",
    linkers=forms_of("de do da dos das", "por"),
    articles=words("o os as um uma"),
    pointers=words(
        "referid anterior seguinte próxim últim outr mesm respetiv respectiv correspondente vári primeir segund "
        "terceir presente relativ específic necessári adequad possível diferente"
    ),
    tagger="pt",
    inflection_rules="plurals:Plurals",
    has_cases=False,
    plural_only="(meta)?dados",
)
