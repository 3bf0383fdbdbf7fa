"""Slovenian."""

from dataclasses import replace

from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of

LANGUAGE = replace(
    SLAVIC,
    code="sl",
    name="Slovenian",
    linkers=forms_of("za", "na", "o", "z s"),
    tagger="sl",
    inflection="sl",
    adjective_keeps="Definite",
)
