"""English."""

from lexiloom.lang.language import Language, forms_of, words

LANGUAGE = Language(
    code="en",
    name="English",
    pattern="[NAV]{0,3}N(L[NAV]{0,2}N)?",
    head_is_last=True,
    linkers=forms_of("of"),
    articles=words("said"),
    pointers=words(
        "aforementioned above preceding previous following next last other same such respective "
        "corresponding further several various certain own first second third fourth fifth sixth "
        "relevant specific particular necessary appropriate possible different given plurality subsequent desired"
    ),
    tagger="en",
    clitics=("n't", "'s", "'d", "'m", "'re", "'ve", "'ll"),
    telltale_words=words("the and not with this you your cannot from that"),
    inflection_rules="plurals:Plurals",
    has_cases=False,
)
