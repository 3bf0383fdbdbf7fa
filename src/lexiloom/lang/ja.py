"""Japanese."""

from dataclasses import replace

from lexiloom.lang.compound_boundaries import Unspaced
from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.families import HEAD_FINAL
from lexiloom.lang.language import forms_of
from lexiloom.lang.verbs import Verbs

LANGUAGE = replace(
    HEAD_FINAL,
    code="ja",
    name="Japanese",
    negations="ない|なかっ|ん|ず|未|非|不",
    negation_may_follow=True,
    pattern="(AE?)?N{1,5}(LN{1,3})?",
    linkers=forms_of("の"),
    analyser="japanese:Japanese",
    extra=("sudachipy", "sudachidict_core"),
    inflection_rules="morphology:Invariable",
    endings="(?!)",
    boundaries=Unspaced,
    has_light_verbs=True,
    verbs=Verbs(
        endings="う く ぐ す つ ぬ ぶ む る",
        edits=(
            ">る い>う わ>う っ>う っ>つ っ>る き>く か>く い>く ぎ>ぐ い>ぐ し>す さ>す ち>つ た>つ び>ぶ ば>ぶ ん>ぶ "
            "み>む ま>む ん>む り>る ら>る"
        ),
        light_verb=("する|すれ|し|さ|せ|でき|できる", "する"),
        comes_last=True,
    ),
    defining=DefiningCues(verbs="とは", clauses="(異な|限ら|別|違|関係|無関係|何)"),
    spelling_rules={"(?<=[ァ-ヶー]{3})ー(?![ァ-ヶ])": "", "ェイ": "ェー"},
)
