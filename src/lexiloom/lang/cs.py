"""Czech."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    SLAVIC,
    code="cs",
    name="Czech",
    negations="ne|není|nejsou|nebyl[aoiy]?|nebud(e|ou)|nelze|nem(á|ají|ůže|ohou|usí)|bez|žádn[ýáé]",
    negative_prefix="ne",
    pattern="[AV]{0,3}N(A|([AV]?N){0,2}(L[AV]?NN?)?)",
    linkers=forms_of("pro", "na", "o", "s se"),
    tagger="cs",
    inflection="cs",
    verbs=Verbs(
        endings="at át it ít et ět out ýt ct st zt oci íci",
        edits="uje>ovat ují>ovat ující>ovat jatý>jmout nutý>nout něný>nit ovaný>ovat",
        participles="[eěaá]n[ýaoy]?|nut[ýaoy]?|oucí|ící",
        reflexives=words("se"),
        reflexive_forms={r"^(\S+)": r"\1 se"},
    ),
    defining=DefiningCues(verbs="se rozumí, se rozumějí, znamená, označuje", clauses=r"(že|to)\b"),
)
