"""Turkish."""

from dataclasses import replace

from lexiloom.lang.families import DOTLESS_I, TURKIC

LANGUAGE = replace(
    TURKIC,
    code="tr",
    name="Turkish",
    small_letters=DOTLESS_I,
    equivalents={"â": "a", "î": "i", "û": "u"},
    tagger="tr",
    inflection="tr",
    head_keeps="Possessor",
)
