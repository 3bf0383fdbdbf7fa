"""Swedish."""

from dataclasses import replace

from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words

LANGUAGE = replace(
    GERMANIC,
    code="sv",
    name="Swedish",
    linkers=forms_of("av", "för", "till"),
    articles=words("en ett den det de"),
    negators=words("icke"),
    tagger="sv",
    inflection="sv",
)
