"""Estonian."""

from dataclasses import replace

from lexiloom.lang.families import URALIC

LANGUAGE = replace(
    URALIC,
    code="et",
    name="Estonian",
    inflection="et",
)
