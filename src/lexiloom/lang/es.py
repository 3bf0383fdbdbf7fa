"""Spanish."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ROMANCE
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    ROMANCE,
    code="es",
    name="Spanish",
    negations="no|sin|nunca|ningún|ninguna|ni",
    failures="error|imposible",
    linkers=forms_of("de del", "por"),
    articles=words("el la los las un una"),
    tagger="es",
    inflection_rules="plurals:Plurals",
    has_cases=False,
    plural_only="(meta)?datos",
    pivot_pattern="NN|[AV]{1,2}N|[AV]?N[AV]|N[AV]{2}|NN[AV]|[AV]NN|N[LP]N",
    yes=words("sí si verdadero"),
    no=words("no falso"),
    verbs=Verbs(
        endings="ar er ir ír",
        edits="rse>r rlo>r rla>r rlos>r rlas>r rle>r",
        participles="[ai]d[oa]",
        reflexives=words("se"),
        reflexive_forms={r"^(\S+)": r"\1se"},
    ),
    defining=DefiningCues(
        verbs="significa, designa, se define como, se refiere a",
        openers="entenderá por, entiende por",
        copulas="es",
        articles="un, una, el, la",
        qualifiers="que, cuyo, cuya, utilizado, utilizada, causada, causado",
        clauses=r"que\b",
    ),
)
