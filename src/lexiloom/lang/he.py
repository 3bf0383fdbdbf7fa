"""Hebrew."""

from dataclasses import replace

from lexiloom.lang.families import HEAD_INITIAL
from lexiloom.lang.language import AttachedWords, forms_of

LANGUAGE = replace(
    HEAD_INITIAL,
    code="he",
    name="Hebrew",
    negations="ו?ש?(לא|אינו|אינה|אינם|אין|בלתי|ללא)",
    equivalents=dict.fromkeys(map(chr, range(0x0591, 0x05C8)), "") | {"־": "-", "׳": "'", "״": '"'},
    linkers=forms_of("של"),
    tagger="he",
    attached=AttachedWords(("ו", "ש כש", "ב כ ל מ")),
    inflection="he",
    article_prefix="ה",
    head_keeps="Definite",
    proclitics="ו?ש?[בכלמ]?ה?",
)
