"""Dutch."""

from dataclasses import replace

from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words

LANGUAGE = replace(
    GERMANIC,
    code="nl",
    name="Dutch",
    linkers=forms_of("van", "voor", "tot"),
    articles=words("de het een"),
    negators=words("niet"),
    pointers=words(
        "genoemd voorgaand vorig volgend laatst ander dergelijk betrokken verder verschillend bepaald eigen "
        "eerste tweede derde vierde onderhavig desbetreffend specifiek nodig passend mogelijk"
    ),
    tagger="nl",
    inflection_rules="germanic:Dutch",
    has_cases=False,
    plural_only=".*(gegevens|kosten)",
)
