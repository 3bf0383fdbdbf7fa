"""What a token is. Patterns are written in `alphabet.ALPHABET`, where "é" is any small letter beyond ASCII, etc."""

from collections.abc import Container
from functools import cache

from lexiloom.lang.language import Language
from lexiloom.lang.tags import Tag
from lexiloom.text.alphabet import (
    CONSONANT,
    HAN,
    HANGUL,
    JOINER,
    KANA,
    MARK,
    SILENCER,
    STACKER,
    VOWEL_AFTER,
    VOWEL_BEFORE,
)
from lexiloom.text.automaton import Automaton, TokenRule, compile_rules

# A rule's kind is the token's tag, or one of these.
NOTHING = 32
"""Space or markup: no token."""
MENU_WORD = 33
"""A word with an accelerator mark, which is dropped."""
RUN = 34
"""Chinese, Japanese or Korean characters that an analyser has yet to split."""

_CJK = HAN + KANA + HANGUL
_LETTERS = f"a-zA-ZéÉא{MARK}{JOINER}"
_LETTER, _SMALL, _CAPITAL = f"[{_LETTERS}]", f"[a-zé{MARK}]", "[A-ZÉ]"
_INNER = f"[{_LETTERS}0-9٣²]"
_NOT_INNER = f"[^{_LETTERS}0-9٣²]"
_NAME = f"[{_LETTERS}0-9_]"
_OPENING = rf"""[\n (\[{{<>"'`“|=,:;{_CJK}]"""
_NUMBER = "[0-9٣]+([.,:'][0-9٣]+)*"
_CHEMICAL_NESTING = 2

_KNOWN_TAGS = (
    "[abgipqsu]|[BIPU]|br|BR|em|h[1-6r]|[dou]l|li|d[dt]|t[dhrt]|qt|big|bold|code|div|emph(asis)?|font|gui[a-z]+|html"
    "|body|italic|kbd|para|pre|small|span|strong|su[bp]"
)
_TAG_NAME = "[a-zA-Z][a-zA-Z0-9:_-]*"
_MARKUP = [
    TokenRule(NOTHING, " +"),
    TokenRule(NOTHING, rf"<({_KNOWN_TAGS}|[0-9]+)>|</({_TAG_NAME}|[0-9]+) ?>|<({_TAG_NAME}|[0-9]+) ?/>"),
    TokenRule(NOTHING, rf"""<{_TAG_NAME}( +{_TAG_NAME} ?= ?(\\?"[^"\n]*"|'[^'\n]*'|[^ "'<>\n]+))+ */?>"""),
    TokenRule(NOTHING, r"<!--[^<>\n]*-->"),
    TokenRule(NOTHING, r"\([&_~][A-Za-z0-9]\)"),  # the accelerator of a label that has no such letter
]

# ICU MessageFormat. A rule takes the brace that opens a branch, so that {file} there is no placeholder.
_BRANCH = r" *(=[0-9]+|[a-zA-Z_][a-zA-Z0-9_]*) *\{"
_ARGUMENT = r"\{ *[a-zA-Z0-9_]+ *, *"
_MESSAGE_FORMAT = [
    TokenRule(Tag.CODE, rf"{_ARGUMENT}(plural|select|selectordinal) *,( *offset: *[0-9]+ )?{_BRANCH}"),
    TokenRule(Tag.CODE, r"\} *(=[0-9]+|zero|one|two|few|many|other|(fe)?male|true|false) *\{"),
    TokenRule(Tag.CODE, rf"\}}{_BRANCH}", before="[A-ZÉ]"),  # but not "} in {folder}"
    TokenRule(Tag.CODE, rf"{_ARGUMENT}(number|date|time|duration|ordinal|spellout) *(,[^{{}}\n]*)?\}}"),
]

_PATH_PART = f"[{_LETTERS}0-9_.*%$+~-]*[{_LETTERS}0-9_*]"
_FILE_PART = f"{_NAME}+(-{_NAME}+)*"
_OPTION_END = f"{_NAME}*([-+]+{_NAME}+)*(=({_PATH_PART})?)?"
_ADDRESS_END = r"[a-zA-Z0-9/=#_]"
_CODES = [
    TokenRule(Tag.CODE, r"%([0-9]+\$|\([a-zA-Z0-9_]+\))?q?[-+#0-9.*']*(hh?|ll?|[zjtwL])?[a-zA-Z@]", after="[^0-9]"),
    TokenRule(Tag.CODE, r"%L?[0-9]+|%[A-Z][A-Z0-9_]+|%p[A-Z]", after="[^0-9]"),
    TokenRule(Tag.CODE, r"%[a-zA-Z_][a-zA-Z0-9_]+%", after="[^0-9]", before=_NOT_INNER),
    TokenRule(Tag.CODE, r"%<([^%\n]|%[^<>\n])*%>|%[<>]"),
    TokenRule(
        Tag.CODE, r"[%$#]?\{[a-zA-Z0-9_.:,!$#%=-]*\}|\{\{[^{}\n]*\}\}|\$\([a-zA-Z0-9_]+\)|\$[a-zA-Z_][a-zA-Z0-9_]*\$?"
    ),
    TokenRule(Tag.CODE, rf"<[{_LETTERS}%][{_LETTERS}0-9_%$.-]*>|&[a-zA-Z][a-zA-Z0-9.-]*;|\\[nrt]"),
    TokenRule(Tag.CODE, rf"([a-zA-Z]+://|www\.|mailto:)([!#-&*-;=?-Z_a-z~éÉ]*{_ADDRESS_END})?"),
    TokenRule(Tag.CODE, rf"{_NAME}+([.+-]{_NAME}+)*@{_FILE_PART}(\.{_FILE_PART})*"),
    TokenRule(Tag.CODE, rf"(~|\.\.?)?(/{_PATH_PART})+/?|([A-Za-z]:|\\)([/\\]{_PATH_PART})+[/\\]?", after=_OPENING),
    TokenRule(Tag.CODE, rf"{_FILE_PART}([./\\]{_FILE_PART})*\.([a-z][a-z0-9_]*|[A-Z][A-Z][A-Z]+)", before=_NOT_INNER),
    TokenRule(Tag.CODE, rf"[a-zA-Z]{_NAME}*(\.[a-zA-Z]{_NAME}*)+\.[a-zA-Z]{_NAME}+"),
    TokenRule(Tag.CODE, r"\*?(\.[a-zA-Z][a-zA-Z0-9_]*)+", after=r"""[\n (\["“]""", before=_NOT_INNER),
    TokenRule(Tag.CODE, rf"\.{_FILE_PART}(/{_PATH_PART})+/?|[a-z]+(/[a-z]+)+/", after=_OPENING, before=_NOT_INNER),
    # A capitalised word after a dash is no option where the dash may be a bullet or follow a quotation.
    TokenRule(Tag.CODE, rf"(--{_LETTER}|-[a-zW]){_OPTION_END}|-[A-Z][A-Z0-9_]*", after=_OPENING, before=_NOT_INNER),
    TokenRule(Tag.CODE, f"-{_LETTER}{_OPTION_END}", after=r"[ (\[]"),
    TokenRule(Tag.CODE, rf"({_FILE_PART})?_+{_INNER}{_NAME}*(-{_NAME}+)*|{_LETTER}{_INNER}*_+"),
    TokenRule(Tag.CODE, rf"{_NAME}+((::|\.){_NAME}+)*(::{_NAME}+|\(\))|0x[0-9a-fA-F]+"),
    # camelCase and ThreeOrMoreHumps, but not mmHg, iPhone or LibreOffice.
    TokenRule(Tag.CODE, "([a-z][a-z]+|[A-Z][a-z][a-z]+[A-Z][a-z]+)[A-Z][a-z][a-z][a-zA-Z0-9]*"),
    TokenRule(Tag.CODE, r"\((e?[ns]|[ex])\)", after=_SMALL),  # file(s)
]

_REST = [
    TokenRule(Tag.PUNCT, r"""\.\.+|--+|[!"'(),.:;?\[\]{}/`“¶·-]"""),
    TokenRule(Tag.SYM, "°[CF]", before=_NOT_INNER),
    TokenRule(Tag.SYM, r"%%|[<>=!]=|[-=]>|[^\n]"),
]


def _in_alphabet(letters: str) -> str:
    return "".join(letter if letter.isascii() else "é" for letter in letters)


def _elision_rules(elisions: frozenset[str]) -> list[TokenRule]:
    """An apostrophe ends a word. The listed words are tokens whatever follows."""
    listed = "|".join(f"[{word[0]}{word[0].upper()}]{word[1:]}" for word in sorted(elisions))
    return [
        TokenRule(Tag.WORD, f"{_LETTER}+'", before=_LETTER),
        TokenRule(Tag.WORD, listed, after="[^']"),
        TokenRule(Tag.WORD, f"{_LETTER}+(-{_LETTER}+)*-[dl]'{_LETTER}+(-{_LETTER}+)*"),
        TokenRule(MENU_WORD, f"[&_~]{_LETTER}+'", before=_LETTER),
    ]


def _clitic_rules(clitics: tuple[str, ...], word: str) -> list[TokenRule]:
    def any_of(sizes: Container[int]) -> str:
        chosen = (clitic for clitic in clitics if len(clitic) in sizes)
        return "|".join("".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in clitic) for clitic in chosen)

    sizes = sorted(set(map(len, clitics)), reverse=True)
    return [
        TokenRule(Tag.WORD, any_of(sizes), after=f"[{_LETTERS}0-9]", before=_NOT_INNER),
        *(TokenRule(Tag.WORD, f"{word}({any_of([size])})", before=_NOT_INNER, give_back=size) for size in sizes),
    ]


def _chemical_name() -> str:
    """Locants and brackets inside a word: 3-chloro-1,1,1-trifluoroacetone, 2-carboxyethyl(methyl)phosphinic."""
    locants = "([0-9]+|[NOS])'*(,([0-9]+|[NOS])'*)*"
    inside = f"[{_LETTERS}0-9,'-]"
    for _ in range(_CHEMICAL_NESTING):
        inside = rf"([{_LETTERS}0-9,'-]|[(\[{{]{inside}+[)\]}}])"
    group = rf"-?[(\[{{]{inside}*([a-z][a-z]|[0-9]-){inside}*[)\]}}]"  # but not a reference sign
    part = f"({locants}-)?{_LETTER}{_INNER}*"
    return f"({locants}({group})*-)*{_LETTER}{_INNER}*(-{part}|(-{locants})?({group})+-?{part})*"


def _word_rules(clitics: tuple[str, ...], elisions: frozenset[str], ordinal_endings: frozenset[str]) -> list[TokenRule]:
    joint = "[-·]" if elisions else "[-']"
    start = f"({_LETTER}|{_NUMBER}(-{_LETTER}|{_CAPITAL}|%ig))"
    tail = f"{_INNER}*({joint}{_INNER}+)*"
    word = start + tail
    rules = [
        TokenRule(Tag.NUM, f"{_NUMBER}[a-zA-CE-Z]?'*", after="[(,]", before="[),;]"),  # a patent's (12A), but not (3D)
        TokenRule(
            Tag.NUM, f"{_NUMBER}({'|'.join(['[a-z]', *map(_in_alphabet, sorted(ordinal_endings))])})", before=_NOT_INNER
        ),
        TokenRule(Tag.NUM, f"{_NUMBER}|²+"),
        TokenRule(Tag.WORD, rf"{_LETTER}\.({_LETTER}\.)+|[A-Z][A-Z]?&[A-Z]s?|[A-Za-z](\+\+|#)", before=_NOT_INNER),
        TokenRule(MENU_WORD, f"[&~_]{_LETTER}{tail}|{word}-?[&~]{_LETTER}{tail}"),
        # Fi_le is a label; file_name and Page_Up are identifiers.
        TokenRule(MENU_WORD, f"({_INNER}+-)*{_CAPITAL}{_SMALL}*_{_SMALL}+({joint}{_INNER}+)*|{word}-_{_LETTER}{tail}"),
        *_CODES,
        *_MESSAGE_FORMAT,
        TokenRule(Tag.WORD, word),
        TokenRule(Tag.WORD, _chemical_name()),
        TokenRule(Tag.WORD, f"{_LETTER}+(-{_LETTER}+)*(-/{_LETTER}+(-{_LETTER}+)*)+"),  # Ein-/Ausgabe
        TokenRule(Tag.WORD, f"{word}-", before="[\n ,/)]"),  # Ein- und Ausgabe
    ]
    return [*(_clitic_rules(clitics, word) if clitics else []), *rules, *(_elision_rules(elisions) if elisions else [])]


def _unspaced_rules(analysed: bool) -> list[TokenRule]:
    ending = f"[{MARK}{VOWEL_AFTER}{SILENCER}]|{STACKER}{CONSONANT}|{CONSONANT}{MARK}?{SILENCER}"
    cluster = TokenRule(Tag.WORD, f"{VOWEL_BEFORE}?{CONSONANT}({ending})*")
    if analysed:
        return [cluster, TokenRule(RUN, f"[{_CJK}][{_CJK}{MARK}]*")]
    return [cluster, TokenRule(Tag.WORD, f"{HAN}|{KANA}[{KANA}{MARK}]*|{HANGUL}+")]


def automaton_for(language: Language) -> Automaton:
    """Return the rules of a language, compiled. If it has an analyser, CJK text is left in runs."""
    return _compile(language.clitics, language.elisions, language.ordinal_endings, bool(language.analyser))


@cache
def _compile(clitics: tuple[str, ...], elisions: frozenset[str], ordinals: frozenset[str], analysed: bool) -> Automaton:
    return compile_rules([*_MARKUP, *_word_rules(clitics, elisions, ordinals), *_unspaced_rules(analysed), *_REST])
