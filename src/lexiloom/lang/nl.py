"""Dutch."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    GERMANIC,
    code="nl",
    name="Dutch",
    negations="niet|geen|nooit|zonder",
    negation_may_follow=True,
    linkers=forms_of("van", "voor", "tot"),
    articles=words("de het een"),
    negators=words("niet"),
    tagger="nl",
    inflection_rules="germanic:Dutch",
    has_cases=False,
    plural_only=".*(gegevens|kosten)",
    joints=(("s", ""), ("", "e"), ("", "en")),
    bound_prefixes="aan|bij|door|her|mis|ont|over|toe|uit|ver|voor|weg",
    bound_suffixes="(isch|ier|ant|ent|ator|ers|ing|lijk|baar|heid).{0,5}",
    rewording_linkers=words("in met"),
    verb_particles=words("aan af in op toe uit"),
    verbs=Verbs(
        endings="en aan",
        edits="end>en",
        exceptions=forms_of("stellen stel stelt gesteld gestelde", "vinken gevinkt", "meten gemeten"),
        participles="end",
        participle_prefix="ge",
        reflexives=words("zich"),
        reflexive_forms={"^": "zich "},
        has_reflexive_passive=False,
        comes_last=True,
    ),
    defining=DefiningCues(
        verbs="betekent, wordt verstaan, wordt gedefinieerd als",
        openers="verstaan onder",
        copulas="is",
        articles="een, de, het",
        qualifiers="die, dat, waarbij, waarmee, waarin",
        clauses=r"(dat|onder|niet|ook)\b",
    ),
    spelling_rules={"c(?=[aotu])": "k"},
)
