"""Danish."""

from dataclasses import replace

from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words

LANGUAGE = replace(
    GERMANIC,
    code="da",
    name="Danish",
    linkers=forms_of("af", "for", "til"),
    articles=words("en et den det de"),
    negators=words("ikke"),
    tagger="da",
    inflection="da",
)
