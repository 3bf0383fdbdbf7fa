"""German."""

from dataclasses import replace

from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words

LANGUAGE = replace(
    GERMANIC,
    code="de",
    name="German",
    capitalises_nouns=True,
    head_is_last=False,
    linkers=forms_of("der des eines einer", "von vom", "für", "zu zur zum"),
    articles=words("die das dem den ein eine einem einen"),
    negators=words("nicht"),
    pointers=words(
        "besagt genannt obig vorhergehend vorangehend vorig vorherig folgend nächst letzt ander gleiche solch "
        "jeweilig entsprechend weiter mehrer verschieden bestimmt eigene erste zweite dritte vierte fünfte "
        "betreffend vorliegend notwendig erforderlich geeignet möglich vielzahl mehrzahl "
        "vorangegangen nachfolgend erwähnt gewünscht"
    ),
    tagger="de",
    inflection_rules="germanic:German",
    plural_only=".*((?<!sol)(?<!kandi)(?<!man)daten|kosten)",
)
