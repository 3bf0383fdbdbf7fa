"""Lithuanian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import BALTIC
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    BALTIC,
    code="lt",
    name="Lithuanian",
    negations="ne|nėra|nebuvo|nebus|negali(ma)?|be",
    negative_prefix="ne",
    tagger="lt",
    inflection="lt",
    adjective_keeps="Definite",
    verbs=Verbs(endings="ti yti ėti oti uoti tis"),
    defining=DefiningCues(verbs="reiškia, – tai", clauses=r"kad\b"),
)
