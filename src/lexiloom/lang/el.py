"""Greek."""

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.language import Language, forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = Language(
    code="el",
    name="Greek",
    negations="μην?|δεν?|όχι|χωρίς",
    equivalents=dict(zip("άέήίόύώϊϋ", "αεηιουωιυ", strict=True)) | {"\u0301": "", "\u0308": ""},
    pattern="[AV]{0,3}N(D?[AV]?N){0,2}(LD?[AV]?N)?",
    linkers=forms_of("για", "με", "σε"),
    articles=words("του της των"),
    negators=words("μη"),
    tagger="el",
    sentence_ends=";",
    inflection="el",
    verbs=Verbs(endings="ω ώ ομαι ούμαι άμαι"),
    defining=DefiningCues(verbs="νοείται, νοούνται, σημαίνει, ορίζεται ως", clauses=r"(ότι|πως)\b"),
)
