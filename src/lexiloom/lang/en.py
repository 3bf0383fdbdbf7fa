"""English."""

from lexiloom.lang.definitions import DefiningCues
from lexiloom.lang.language import Language, forms_of, words
from lexiloom.lang.verbs import Verbs

LANGUAGE = Language(
    code="en",
    name="English",
    negations=r"not?|non|never|without|cannot|\w*n['’]t",
    failures="unable|fail(s|ed|ure)?|error|nor|neither|nothing|none",
    pattern="[NAV]{0,3}N(L[NAV]{0,2}N)?",
    head_is_last=True,
    linkers=forms_of("of"),
    articles=words("said"),
    tagger="en",
    ordinal_endings=words("st nd rd th"),
    abbreviations=words("approx cf ch dr eq etc fig figs incl mr mrs ms prof ref st vol vs"),
    clitics=("n't", "'s", "'d", "'m", "'re", "'ve", "'ll"),
    telltale_words=words("the and not with this you your cannot from that"),
    inflection_rules="plurals:Plurals",
    has_cases=False,
    rewording_linkers=words("for"),
    infinitive_marker="to ",
    idioms=(
        r"up to date|out of date|on top of|in order (to|for)|ma[kd]\w+ sense|no matter|with the exception of|of course"
        "|for (example|instance)|in (any )?case|by hand|on the (one|other) hand|in place of|at some point"
        "|in other words|by means of|into account|at (the same|any|a|this|that|one) time|from time to time"
        r"|(long|short|medium)[ -]term|in (terms|the event) of"
        r"|as a (consequence|result|rule|whole)|in (addition|effect|fact|general|turn|part)"
        r"|in (particular|advance|question|place)|(tak|took)\w* (place|care|advantage|effect)|on the fly"
        r"|of the same name|on behalf of|by (the )?way|with (respect|regard) to|in (view|spite|front|line) (of|with)"
        r"|(keep|kept)\w* (track|in mind)|ma[kd]\w+ use|a (lot|bit|couple) of|out of the box|at hand"
        r"|points? of view|to (what|some|this|that|a \w+) extent"
    ),
    bootstrapping_pattern="[AVN]*N([LP]N+)?",
    gerund_suffix="ing",
    yes=words("yes y true t correct"),
    no=words("no n false f wrong"),
    verbs=Verbs(
        edits="ing>e ing> nning>n pping>p tting>t s> ed>e ed>",
        exceptions=forms_of("bind bound", "leave left", "lay", "wind wound", "grind ground"),
        participles="ed|ing",
        particles=words("out up down off back away forth"),
        prepositions=words("in on with to for"),
    ),
    defining=DefiningCues(
        verbs="means, shall mean, is defined as, are defined as, shall be defined as, refers to, shall refer "
        "to, denotes, shall be understood as, is understood to mean, shall be taken to mean",
        copulas="is",
        articles="a, an, the",
        qualifiers="that, which, who, whose, where, used, containing, consisting, caused, characterised, "
        "characterized, in which, by which, designed",
        clauses=r"(that|of|to|for|you|we|it|they|there|by|and|or|is|are|can|may)\b",
    ),
    spelling_rules={
        r"(?<=\w{3}[iy])s(?=(e[drs]?|ing|ation\w*|able)\b)": "z",
        r"(?<=\w{3})our": "or",
        r"(?<=\w\w[tb])re(?=s?\b)": "er",
        r"(?<=\w)[ao]e(?=\w{2})|\b[ao]e(?=\w{4})": "e",
        r"(?<=\w{3}e)ll(?=ing|ed|er)|ll(?=ment)": "l",
        r"(?<=\w{3})ence\b": "ense",
        r"(?<=log)ue\b|(?<=gram)me\b|(?<=dg)e(?=ment)": "",
        "sulph": "sulf",
    },
)
