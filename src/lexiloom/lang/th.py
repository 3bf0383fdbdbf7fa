"""Thai."""

from dataclasses import replace

from lexiloom.lang.compound_boundaries import Unspaced
from lexiloom.lang.families import ISOLATING
from lexiloom.lang.language import forms_of

LANGUAGE = replace(
    ISOLATING,
    code="th",
    name="Thai",
    negations="ไม่|ไม่ได้",
    pattern="N[NAVB]{0,4}(LN[NAVB]{0,2})?",
    linkers=forms_of("ของ"),
    tagger="th",
    has_segmenter=True,
    inflection_rules="morphology:Invariable",
    endings="(?!)",
    boundaries=Unspaced,
)
