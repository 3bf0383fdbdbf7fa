"""Norwegian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    GERMANIC,
    code="nb",
    name="Norwegian",
    negations="ikke|ingen|intet|uten|aldri",
    negation_may_follow=True,
    linkers=forms_of("av", "for", "til"),
    articles=words("en ei et den det de"),
    negators=words("ikke"),
    tagger="nb",
    inflection="nb",
    verbs=Verbs(
        endings="e å i a",
        edits="ende>e",
        participles="ende",
        particles=words("ut opp ned bort inn fram frem tilbake sammen"),
        prepositions=words("til på av om fra over"),
        reflexives=words("seg"),
        reflexive_forms={r"^(\S+)": r"\1 seg"},
        has_reflexive_passive=False,
    ),
    defining=DefiningCues(verbs="menes, betyr, defineres som", clauses=r"at\b"),
)
