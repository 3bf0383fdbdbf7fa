"""Lithuanian."""

from dataclasses import replace

from lexiloom.lang.families import BALTIC

LANGUAGE = replace(
    BALTIC,
    code="lt",
    name="Lithuanian",
    tagger="lt",
    inflection="lt",
    adjective_keeps="Definite",
)
