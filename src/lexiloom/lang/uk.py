"""Ukrainian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    SLAVIC,
    code="uk",
    name="Ukrainian",
    negations="не|немає|без",
    equivalents={"ʼ": "'", "\u0301": ""},
    linkers=forms_of("для", "з із зі", "на"),
    tagger="uk",
    inflection="uk",
    fixed_bases=forms_of("дані даних даним даними"),
    plural_only="(мета)?дані",
    verbs=Verbs(endings="ати яти ити іти їти ути сти йти гти тися тись", participles="[аея]ний"),
    defining=DefiningCues(verbs="означає, визначається як, — це, – це", clauses=r"що\b"),
)
