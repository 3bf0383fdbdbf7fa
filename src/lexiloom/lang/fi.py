"""Finnish."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import URALIC
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    URALIC,
    code="fi",
    name="Finnish",
    negations="ei|eivät|ilman",
    tagger="fi",
    inflection="fi",
    verbs=Verbs(endings="a ä"),
    defining=DefiningCues(verbs="tarkoitetaan, tarkoittaa", clauses=r"(että|sitä)\b"),
)
