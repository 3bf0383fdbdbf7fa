"""German."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import GERMANIC
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    GERMANIC,
    code="de",
    name="German",
    negations="nicht|kein(e[mnrs]?)?|nie|ohne",
    negation_may_follow=True,
    failures="fehler|fehlgeschlagen",
    capitalises_nouns=True,
    head_is_last=False,
    linkers=forms_of("der des eines einer", "von vom", "für", "zu zur zum"),
    articles=words("die das dem den ein eine einem einen"),
    negators=words("nicht"),
    tagger="de",
    abbreviations=words("abb abs bd bzw ca dr evtl ggf inkl kap mio mrd nr prof sog st usw vgl"),
    inflection_rules="germanic:German",
    plural_only=".*((?<!sol)(?<!kandi)(?<!man)daten|kosten)",
    joints=(("s", ""), ("", "e"), ("", "en")),
    bound_prefixes="auf|aus|bei|dar|durch|ein|ent|fort|gegen|her|hin|miss|mit|nach|über|ver|vor|weg|wider|zer",
    bound_suffixes="(ung|ier|isch|lich|bar|heit|keit|schaft|ion|ant|ent|ator|ern|ers|ing).{0,5}",
    rewording_linkers=words("dieser dieses aller jeder jedes ihrer ihres im in mit"),
    verb_particles=words("ab an auf aus bei ein fest fort her hinzu mit nach um vor zurück zu"),
    yes=words("ja j wahr"),
    no=words("nein falsch"),
    verbs=Verbs(
        endings="en ern eln tun",
        edits="läßt>lassen ßt>ssen end>en troffen>treffen",
        exceptions=forms_of("fallen fällt", "gehören gehört"),
        respellings="ue>ü oe>ö ae>ä ß>ss",
        participles="end",
        participle_prefix="ge",
        reflexives=words("sich"),
        reflexive_forms={"^": "sich "},
        has_reflexive_passive=False,
        comes_last=True,
        never_bare=(
            "(besond|inn|äuß|unt|ob|and|hint|vord|mittl)er|letzt|nächst|erst|(zwei|drit|vier|fünf|sechs|sieb)t",
            "er",
        ),
    ),
    defining=DefiningCues(
        verbs="bezeichnet, bedeutet, ist definiert als, wird definiert als",
        openers="bezeichnet der Ausdruck, bedeutet, bezeichnet der Begriff",
        copulas="ist",
        articles="ein, eine, der, die, das",
        qualifiers="das, die, der, bei dem, bei der, mit dem, mit der, zur, zum",
        clauses=r"(dass|daß|werden|wird|nicht|auch|jedoch|aber|man)\b",
    ),
    spelling_rules={r"ph(?=[ao]n|ot|ie\b|ik)": "f", "(?<=en)ti(?=al|ell)": "zi", "c(?=[aou])": "k", "c(?=[eiy])": "z"},
)
