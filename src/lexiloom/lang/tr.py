"""Turkish."""

from dataclasses import replace

from lexiloom.lang.families import DOTLESS_I, TURKIC
from lexiloom.lang.verbs import Verbs

_ENDINGS = (
    "'.*|(l[ae]r)?"
    "(s?[ıiuü]|[ıiuü]?[mn]([ıiuü]z)?)?"  # the possessor
    "([yn]?[aeıiuü]|n?[dt][ae](n|ki(l[ae]r)?.{0,4})?|n?[ıiuü]n(ki.{0,4})?"  # the case
    "|y?l[ae]|[cç][ae]|l[ıiuü]|s[ıiuü]z)?"  # "with", "by", "without"
    "([dt][ıiuü]r(l[ae]r)?|y?s[ae]|y?[dt][ıiuü]|y?m[ıiuü]ş|y?ken)?"  # "is", "if", "was", "while"
)

LANGUAGE = replace(
    TURKIC,
    code="tr",
    name="Turkish",
    negations="değil(dir)?|yok(tur)?|olmayan",
    negation_may_follow=True,
    small_letters=DOTLESS_I,
    equivalents={"â": "a", "î": "i", "û": "u"},
    tagger="tr",
    inflection="tr",
    adjectives_agree=False,
    head_keeps="Possessor",
    endings=_ENDINGS,
    ending_mark="'",
    verbs=Verbs(endings="mak mek", comes_last=True),
)
