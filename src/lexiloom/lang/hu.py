"""Hungarian."""

from dataclasses import replace

from lexiloom.lang.families import URALIC

LANGUAGE = replace(
    URALIC,
    code="hu",
    name="Hungarian",
    inflection="hu",
    adjectives_agree=False,
    head_keeps="Possessor",
)
