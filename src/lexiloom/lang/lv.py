"""Latvian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import BALTIC
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    BALTIC,
    code="lv",
    name="Latvian",
    negations="ne|nav|nebija|nebūs|nevar|bez",
    negative_prefix="ne",
    tagger="lv",
    inflection="lv",
    adjective_keeps="Definite",
    verbs=Verbs(endings="t āt ēt īt ot ties"),
    defining=DefiningCues(verbs="nozīmē", clauses=r"ka\b"),
)
