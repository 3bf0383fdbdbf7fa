"""Czech."""

from dataclasses import replace

from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of

LANGUAGE = replace(
    SLAVIC,
    code="cs",
    name="Czech",
    pattern="[AV]{0,3}N(A|([AV]?N){0,2}(L[AV]?NN?)?)",
    linkers=forms_of("pro", "na", "o", "s se"),
    tagger="cs",
    inflection="cs",
)
