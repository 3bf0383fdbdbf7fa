"""Hungarian."""

from dataclasses import replace

from lexiloom.lang.families import URALIC

_CASES = "[ae]?t|n[ae]k|r[ae]|[rtb][óő]l|b[ae]n?|[vk][ae]l|h[oe]z|n[áé]l|ért|[oe]?n|kor"

LANGUAGE = replace(
    URALIC,
    code="hu",
    name="Hungarian",
    negations="nem|ne|nincs|nincsenek|nélküli?",
    negation_may_follow=True,
    inflection="hu",
    adjectives_agree=False,
    adjective_endings=".{2}(i|[óőúű]|[aeoö]s|tt|lis|ív)",
    sure_edits={rf"(...([áé]s|s[áé]g))([ae]i?|[áé]|[oe]k)({_CASES})?$": r"\1"},  # derived nouns
    regular_plurals=dict.fromkeys(("ek", "eket", "ekre", "eknek", "ak", "akat", "akra", "aknak"), ""),
    head_keeps="Possessor",
)
