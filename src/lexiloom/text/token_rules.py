"""What a token is. Patterns are written in `alphabet.ALPHABET`, where "é" is any small letter beyond ASCII, etc."""

from functools import cache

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
from lexiloom.text.automaton import Automaton, Rule, compile_rules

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

_KNOWN_TAGS = (
    "[abgipqsu]|[BIPU]|br|BR|em|h[1-6r]|[dou]l|li|d[dt]|t[dhrt]|qt|big|bold|code|div|emph(asis)?|font|gui[a-z]+|html"
    "|body|italic|kbd|para|pre|small|span|strong|su[bp]"
)
_TAG_NAME = "[a-zA-Z][a-zA-Z0-9:_-]*"
_MARKUP = [
    Rule(NOTHING, " +"),
    Rule(NOTHING, rf"<({_KNOWN_TAGS}|[0-9]+)>|</({_TAG_NAME}|[0-9]+) ?>|<({_TAG_NAME}|[0-9]+) ?/>"),
    Rule(NOTHING, rf"""<{_TAG_NAME}( +{_TAG_NAME} ?= ?(\\?"[^"\n]*"|'[^'\n]*'|[^ "'<>\n]+))+ */?>"""),
    Rule(NOTHING, r"<!--[^<>\n]*-->"),
    Rule(NOTHING, r"\([&_~][A-Za-z0-9]\)"),  # the accelerator of a label that has no such letter
]

_PATH_PART = f"[{_LETTERS}0-9_.*%$+~-]*[{_LETTERS}0-9_*]"
_FILE_PART = f"{_NAME}+(-{_NAME}+)*"
_OPTION_END = f"{_NAME}*([-+]+{_NAME}+)*(=({_PATH_PART})?)?"
_ADDRESS_END = r"[a-zA-Z0-9/=#_]"
_CODES = [
    Rule(Tag.CODE, r"%([0-9]+\$|\([a-zA-Z0-9_]+\))?q?[-+#0-9.*']*(hh?|ll?|[zjtwL])?[a-zA-Z@]", after="[^0-9]"),
    Rule(Tag.CODE, r"%L?[0-9]+|%[A-Z][A-Z0-9_]+|%p[A-Z]", after="[^0-9]"),
    Rule(Tag.CODE, r"%[a-zA-Z_][a-zA-Z0-9_]+%", after="[^0-9]", before=_NOT_INNER),
    Rule(Tag.CODE, r"%<([^%\n]|%[^<>\n])*%>|%[<>]"),
    Rule(
        Tag.CODE, r"[%$#]?\{[a-zA-Z0-9_.:,!$#%=-]*\}|\{\{[^{}\n]*\}\}|\$\([a-zA-Z0-9_]+\)|\$[a-zA-Z_][a-zA-Z0-9_]*\$?"
    ),
    Rule(Tag.CODE, rf"<[{_LETTERS}%][{_LETTERS}0-9_%$.-]*>|&[a-zA-Z][a-zA-Z0-9.-]*;|\\[nrt]"),
    Rule(Tag.CODE, rf"([a-zA-Z]+://|www\.|mailto:)([!#-&*-;=?-Z_a-z~éÉ]*{_ADDRESS_END})?"),
    Rule(Tag.CODE, rf"{_NAME}+([.+-]{_NAME}+)*@{_FILE_PART}(\.{_FILE_PART})*"),
    Rule(Tag.CODE, rf"(~|\.\.?)?(/{_PATH_PART})+/?|([A-Za-z]:|\\)([/\\]{_PATH_PART})+[/\\]?", after=_OPENING),
    Rule(Tag.CODE, rf"{_FILE_PART}([./\\]{_FILE_PART})*\.([a-z][a-z0-9_]*|[A-Z][A-Z][A-Z]+)", before=_NOT_INNER),
    Rule(Tag.CODE, rf"[a-zA-Z]{_NAME}*(\.[a-zA-Z]{_NAME}*)+\.[a-zA-Z]{_NAME}+"),
    Rule(Tag.CODE, r"\*?(\.[a-zA-Z][a-zA-Z0-9_]*)+", after=r"""[\n (\["“]""", before=_NOT_INNER),
    Rule(Tag.CODE, rf"\.{_FILE_PART}(/{_PATH_PART})+/?|[a-z]+(/[a-z]+)+/", after=_OPENING, before=_NOT_INNER),
    # A capitalised word after a dash is no option where the dash may be a bullet or follow a quotation.
    Rule(Tag.CODE, rf"(--{_LETTER}|-[a-zW]){_OPTION_END}|-[A-Z][A-Z0-9_]*", after=_OPENING, before=_NOT_INNER),
    Rule(Tag.CODE, f"-{_LETTER}{_OPTION_END}", after=r"[ (\[]"),
    Rule(Tag.CODE, rf"({_FILE_PART})?_+{_INNER}{_NAME}*(-{_NAME}+)*|{_LETTER}{_INNER}*_+"),
    Rule(Tag.CODE, rf"{_NAME}+((::|\.){_NAME}+)*(::{_NAME}+|\(\))|0x[0-9a-fA-F]+"),
    # camelCase and ThreeOrMoreHumps, but not mmHg, iPhone or LibreOffice.
    Rule(Tag.CODE, "([a-z][a-z]+|[A-Z][a-z][a-z]+[A-Z][a-z]+)[A-Z][a-z][a-z][a-zA-Z0-9]*"),
    Rule(Tag.CODE, r"\((e?[ns]|[ex])\)", after=_SMALL),  # file(s)
]

_REST = [
    Rule(Tag.PUNCT, r"""\.\.+|--+|[!"'(),.:;?\[\]{}/`“¶·-]"""),
    Rule(Tag.SYM, "°[CF]", before=_NOT_INNER),
    Rule(Tag.SYM, r"%%|[<>=!]=|[-=]>|[^\n]"),
]

_ELISION = [
    Rule(Tag.WORD, f"{_LETTER}+'", before=_LETTER),
    Rule(Tag.WORD, "[cdjlmnstCDJLMNST]'|([a-zA-Z]*qu|Qu|[dDnN][ae]ll|[aA]ll|[sS]ull|[uU]n)'", after="[^']"),
    Rule(Tag.WORD, f"[aA]ujourd'hui|[qQ]uelqu'une?|{_LETTER}+(-{_LETTER}+)*-[dl]'{_LETTER}+(-{_LETTER}+)*"),
    Rule(MENU_WORD, f"[&_~]{_LETTER}+'", before=_LETTER),
]


def _word_rules(language: str) -> list[Rule]:
    joint = "[-·]" if language in ("ca", "fr", "it") else "[-']"
    start = f"({_LETTER}|{_NUMBER}(-{_LETTER}|{_CAPITAL}|%ig))"
    tail = f"{_INNER}*({joint}{_INNER}+)*"
    word = start + tail
    rules = [
        Rule(Tag.NUM, f"{_NUMBER}[a-zA-CE-Z]?'*", after="[(,]", before="[),;]"),  # a patent's (12A), but not (3D)
        Rule(Tag.NUM, f"{_NUMBER}([a-z]|st|nd|rd|th|er|re|éme)", before=_NOT_INNER),
        Rule(Tag.NUM, f"{_NUMBER}|²+"),
        Rule(Tag.WORD, rf"{_LETTER}\.({_LETTER}\.)+|[A-Z][A-Z]?&[A-Z]s?|[A-Za-z](\+\+|#)", before=_NOT_INNER),
        Rule(MENU_WORD, f"[&~_]{_LETTER}{tail}|{word}-?[&~]{_LETTER}{tail}"),
        # Fi_le is a label; file_name and Page_Up are identifiers.
        Rule(MENU_WORD, f"({_INNER}+-)*{_CAPITAL}{_SMALL}*_{_SMALL}+({joint}{_INNER}+)*|{word}-_{_LETTER}{tail}"),
        *_CODES,
        Rule(Tag.WORD, word),
        Rule(Tag.WORD, f"{word}-", before="[\n ,/)]"),  # Ein- und Ausgabe
    ]
    if language == "en":
        return [
            Rule(Tag.WORD, "[nN]'[tT]|'([sSdm]|re|ve|ll)", after=f"[{_LETTERS}0-9]", before=_NOT_INNER),
            Rule(Tag.WORD, f"{word}[nN]'[tT]|{word}'(re|ve|ll)", before=_NOT_INNER, give_back=3),
            Rule(Tag.WORD, f"{word}'[sSdm]", before=_NOT_INNER, give_back=2),
            *rules,
        ]
    return rules + _ELISION if joint == "[-·]" else rules


def _unspaced_rules(analysed: bool) -> list[Rule]:
    ending = f"[{MARK}{VOWEL_AFTER}{SILENCER}]|{STACKER}{CONSONANT}|{CONSONANT}{MARK}?{SILENCER}"
    cluster = Rule(Tag.WORD, f"{VOWEL_BEFORE}?{CONSONANT}({ending})*")
    if analysed:
        return [cluster, Rule(RUN, f"[{_CJK}][{_CJK}{MARK}]*")]
    return [cluster, Rule(Tag.WORD, f"{HAN}|{KANA}[{KANA}{MARK}]*|{HANGUL}+")]


def automaton_for(language: str, analysed: bool) -> Automaton:
    """Return the rules of a language, compiled. If `analysed`, CJK text is left in runs."""
    return _compile({"en": "en", "ca": "fr", "fr": "fr", "it": "fr"}.get(language, ""), analysed)


@cache
def _compile(language: str, analysed: bool) -> Automaton:
    return compile_rules([*_MARKUP, *_word_rules(language), *_unspaced_rules(analysed), *_REST])
