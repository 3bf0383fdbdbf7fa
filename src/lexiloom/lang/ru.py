"""Russian."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import SLAVIC
from lexiloom.lang.language import forms_of
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    SLAVIC,
    code="ru",
    name="Russian",
    negations="не|нет|без|нельзя",
    equivalents={"ё": "е", "\u0301": ""},
    pattern="[AV]{0,3}N([AV]?N){0,2}",
    tagger="ru",
    inflection="ru",
    fixed_bases=forms_of("данные данных данным данными"),
    plural_only="(мета)?данные",
    verbs=Verbs(
        endings="ать ять ить еть ыть уть оть сть ти чь ться тись чься", participles="нный|[ая]н|[её]н|[щш]ий|[еи]мый"
    ),
    defining=DefiningCues(verbs="означает, понимается, определяется как, — это, – это", clauses=r"что\b"),
    spelling_rules={"э": "е"},
)
