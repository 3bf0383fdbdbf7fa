"""Indonesian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ISOLATING
from lexiloom.lang.language import forms_of

LANGUAGE = replace(
    ISOLATING,
    code="id",
    name="Indonesian",
    negations="tidak|tak|belum|bukan|tanpa|jangan",
    failures="gagal|galat",
    linkers=forms_of("untuk", "dari"),
    tagger="id",
    inflection_rules="malay:Malay",
    has_cases=False,
    endings="nya|ku|mu|lah|kah",
    defining=DefiningCues(verbs="berarti, didefinisikan sebagai", clauses=r"bahwa\b"),
)
