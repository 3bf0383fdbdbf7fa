"""Slovak."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    SLAVIC,
    code="sk",
    name="Slovak",
    negations="ne|nie|nebol[aoi]?|nebud(e|ú)|nem(á|ajú|ôže|ožno)|nedá|bez",
    negative_prefix="ne",
    pattern="[AV]{0,3}N(A|([AV]?N){0,2}(L[AV]?NN?)?)",
    linkers=forms_of("pre", "na", "o", "s so"),
    tagger="sk",
    inflection="sk",
    verbs=Verbs(
        endings="ať iť ieť úť sť cť yť",
        edits="uje>ovať ujú>ovať",
        participles="[ea]ný|nutý|[úa]ci",
        reflexives=words("sa"),
        reflexive_forms={r"^(\S+)": r"\1 sa"},
    ),
    defining=DefiningCues(verbs="sa rozumie, znamená, označuje", clauses=r"(že|to)\b"),
)
