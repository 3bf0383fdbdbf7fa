"""Korean."""

from dataclasses import replace

from lexiloom.lang.families import HEAD_FINAL
from lexiloom.lang.language import forms_of, words

LANGUAGE = replace(
    HEAD_FINAL,
    code="ko",
    name="Korean",
    pattern="(N?[AB]E)?(N|[AB]V){1,5}(LN{1,3})?",
    linkers=forms_of("의"),
    gerund_endings=words("ᆷ 음"),
    has_morphemes=True,
    analyser="korean:Korean",
    extra=("kiwipiepy",),
    inflection_rules="morphology:Invariable",
)
