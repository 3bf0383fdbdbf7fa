"""Vietnamese."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ISOLATING
from lexiloom.lang.language import forms_of

LANGUAGE = replace(
    ISOLATING,
    code="vi",
    name="Vietnamese",
    negations="không|chưa|đừng|bỏ",
    pattern="[NB][NAVB]{0,4}(LN[NAVB]{0,2})?",
    linkers=forms_of("của"),
    tagger="vi",
    spaces_syllables=True,
    inflection_rules="morphology:Invariable",
    endings="(?!)",
    defining=DefiningCues(verbs="có nghĩa là, được hiểu là"),
)
