"""Arabic."""

from dataclasses import replace
from unicodedata import normalize

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ARABIC_MARKS, HEAD_INITIAL
from lexiloom.lang.language import AttachedWords, forms_of

LANGUAGE = replace(
    HEAD_INITIAL,
    code="ar",
    name="Arabic",
    negations="و?(لا|لم|لن|ليست?|غير|عدم|دون|بدون)",
    equivalents=ARABIC_MARKS | dict.fromkeys("أإآٱ", "ا") | {"ى": "ي"},
    misprints={chr(code): normalize("NFKC", chr(code)) for code in range(0xFE80, 0xFEFD)},  # the shapes of letters
    linkers=forms_of("من", "في", "على", "عن"),
    tagger="ar",
    attached=AttachedWords(("و ف", "ب ل ك"), "ه ها هم هما هن ك كم نا", lost_start="ا", changed_end=("ت", "ة")),
    has_zero_form=True,
    inflection="ar",
    has_cases=False,
    regular_plurals={"ات": "ة"},
    fixed_bases=forms_of("بيانات البيانات"),
    plural_only="بيانات",
    keeps_article=True,
    article_prefix="ال",
    proclitics="[وف]?([بك]?(ال)?|لل?)",
    endings=".{1,4}",
    defining=DefiningCues(verbs="يعني, تعني", openers="يقصد بمصطلح, يقصد بتعبير", clauses="أن"),
)
