"""Latvian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import BALTIC
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    BALTIC,
    code="lv",
    name="Latvian",
    tagger="lv",
    inflection="lv",
    adjective_keeps="Definite",
    verbs=Verbs(endings="t āt ēt īt ot ties"),
    defining=DefiningCues(verbs="nozīmē", clauses=r"ka\b"),
)
