"""Japanese."""

from dataclasses import replace

from lexiloom.lang.compound_boundaries import Unspaced
from lexiloom.lang.families import HEAD_FINAL
from lexiloom.lang.language import forms_of

LANGUAGE = replace(
    HEAD_FINAL,
    code="ja",
    name="Japanese",
    pattern="(AE?)?N{1,5}(LN{1,3})?",
    linkers=forms_of("の"),
    analyser="japanese:Japanese",
    extra=("sudachipy", "sudachidict_core"),
    inflection_rules="morphology:Invariable",
    endings="(?!)",
    boundaries=Unspaced,
    has_light_verbs=True,
)
