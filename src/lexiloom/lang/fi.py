"""Finnish."""

from dataclasses import replace

from lexiloom.lang.families import URALIC

LANGUAGE = replace(
    URALIC,
    code="fi",
    name="Finnish",
    tagger="fi",
    inflection="fi",
)
