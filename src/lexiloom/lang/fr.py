"""French."""

from dataclasses import replace

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import ROMANCE
from lexiloom.lang.language import forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    ROMANCE,
    code="fr",
    name="French",
    negations="ne|n['’]|pas|non|sans|jamais|aucune?",
    negation_may_follow=True,
    failures="impossible|échec|erreur",
    equivalents={"œ": "oe"},
    linkers=forms_of("de d' du des dudit desdits desdites", "à au aux", "en", "par"),
    articles=words("le la les l' un une ledit ladite lesdits lesdites"),
    tagger="fr",
    ordinal_endings=words("er re nd ère ème"),
    abbreviations=words("apr av cf chap dr env etc fig mme pr réf st"),
    elisions=words("c' d' j' l' m' n' s' t' qu' jusqu' lorsqu' puisqu' aujourd'hui quelqu'un quelqu'une"),
    inflection_rules="plurals:Plurals",
    has_cases=False,
    plural_only="(méta)?données",
    pivot_pattern="NN|[AV]{1,2}N|[AV]?N[AV]|N[AV]{2}|NN[AV]|[AV]NN|N[LP]N",
    yes=words("oui vrai"),
    no=words("non faux"),
    verbs=Verbs(
        endings="er ir re ïr",
        edits="e>er ant>er ant>ir mis>mettre mise>mettre ert>rir erte>rir quis>quérir quise>quérir",
        exceptions=forms_of("prendre prise prises", "mettre mise mises"),
        participles="ée?|ante?",
        reflexives=words("se s'"),
        reflexive_forms={"^(?=[aeiouéêh])": "s'", "^": "se "},
    ),
    defining=DefiningCues(
        verbs="désigne, signifie, s'entend de, s’entend de, se définit comme, est défini comme, est définie comme",
        openers="entend par",
        copulas="est",
        articles="un, une, le, la, l'",
        qualifiers="qui, dont, utilisé, utilisée, contenant, permettant, causée, causé",
        clauses=r"(que\b|qu['’])",
    ),
    spelling_rules={"î": "i", "û": "u", "è": "é", r"clef\b": "clé"},
)
