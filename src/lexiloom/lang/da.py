"""Danish."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    GERMANIC,
    code="da",
    name="Danish",
    negations="ikke|ingen|intet|uden|aldrig",
    negation_may_follow=True,
    linkers=forms_of("af", "for", "til"),
    articles=words("en et den det de"),
    negators=words("ikke"),
    tagger="da",
    inflection="da",
    verbs=Verbs(
        endings="e å",
        edits="ende>e",
        participles="ende",
        particles=words("ud op ned væk ind frem tilbage sammen"),
        prepositions=words("til på af om fra over"),
        reflexives=words("sig"),
        reflexive_forms={r"^(\S+)": r"\1 sig"},
        has_reflexive_passive=False,
    ),
    defining=DefiningCues(verbs="forstås, betyder, defineres som", openers="forstås ved", clauses=r"(at|ved)\b"),
)
