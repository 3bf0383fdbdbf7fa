"""Norwegian."""

from dataclasses import replace

from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words

LANGUAGE = replace(
    GERMANIC,
    code="nb",
    name="Norwegian",
    linkers=forms_of("av", "for", "til"),
    articles=words("en ei et den det de"),
    negators=words("ikke"),
    tagger="nb",
    inflection="nb",
)
