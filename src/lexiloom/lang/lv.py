"""Latvian."""

from dataclasses import replace

from lexiloom.lang.families import BALTIC

LANGUAGE = replace(
    BALTIC,
    code="lv",
    name="Latvian",
    tagger="lv",
    inflection="lv",
    adjective_keeps="Definite",
)
