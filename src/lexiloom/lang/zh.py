"""Chinese."""

from lexiloom.lang.compound_boundaries import Unspaced
from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.language import Language, forms_of

LANGUAGE = Language(
    code="zh",
    name="Chinese",
    negations="不|未|无|無|没有?|沒有?|非|无法|無法|不能|取消",
    pattern="[NAB]{0,3}N|N{1,2}B",
    head_is_last=True,
    linkers=forms_of("的"),
    analyser="chinese:Chinese",
    extra=("rjieba",),
    inflection_rules="morphology:Invariable",
    endings="(?!)",
    boundaries=Unspaced,
    defining=DefiningCues(verbs="是指, 指的是, 系指, 定义为"),
)
