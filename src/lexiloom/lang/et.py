"""Estonian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import URALIC

LANGUAGE = replace(
    URALIC,
    code="et",
    name="Estonian",
    negations="ei|pole|mitte|ilma",
    inflection="et",
    defining=DefiningCues(verbs="tähendab", clauses=r"et\b"),
)
