"""Swedish."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    GERMANIC,
    code="sv",
    name="Swedish",
    negations="inte|ej|icke|ingen|inget|inga|utan|aldrig",
    negation_may_follow=True,
    linkers=forms_of("av", "för", "till"),
    articles=words("en ett den det de"),
    negators=words("icke"),
    tagger="sv",
    inflection="sv",
    verbs=Verbs(
        endings="a å as e i o",
        edits="ande>a ende>a ad>a ades>as ir>i",
        exceptions=forms_of("finnas finns fanns"),
        participles="ad|[ae]nde",
        particles=words("ut upp ner ned bort in fram tillbaka ihop igenom"),
        prepositions=words("till på av om med över från åt"),
        reflexives=words("sig"),
        reflexive_forms={r"^(\S+)": r"\1 sig"},
        has_reflexive_passive=False,
    ),
    defining=DefiningCues(verbs="avses, betyder, definieras som", clauses=r"att\b"),
)
