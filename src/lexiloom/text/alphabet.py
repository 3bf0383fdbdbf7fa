"""The small alphabet that token rules are written in: ASCII, and one stand-in for each other kind of character."""

from functools import cache

import numpy as np
import regex

from lexiloom.core.arrays import Bytes

MARK = "\u0301"
JOINER = "\u200c"
INVISIBLE = "\u00ad"
HAN, KANA, HANGUL = "字", "か", "한"
# Thai, Lao, Khmer and Burmese, which have no spaces between words.
CONSONANT, VOWEL_BEFORE, VOWEL_AFTER, STACKER, SILENCER = "ก", "เ", "า", "\u17d2", "\u103a"

# Later lines win. Whatever is left over is a symbol.
_STAND_INS = {
    "©": r"\p{Any}",
    "¶": r"\p{P}",
    "“": r"[\p{Ps}\p{Pi}„‚»]",
    "(": "（",
    ")": "）",
    "א": r"[\p{L}׳״]",
    "é": r"\p{Ll}",
    "É": r"[\p{Lu}\p{Lt}]",
    MARK: r"\p{M}",
    "٣": r"\p{Nd}",
    "²": r"[\p{No}\p{Nl}]",
    "·": "·",
    "°": "°",
    "'": "[’ʼ´]",
    "-": "[\u2010\u2011]",
    HAN: r"[\p{Han}〆]",
    KANA: r"[\p{Hiragana}\p{Katakana}ーｰﾞﾟ]",
    HANGUL: r"\p{Hangul}",
    CONSONANT: r"[\p{Line_Break=SA}&&\p{L}]",
    VOWEL_BEFORE: "[เ-ไເ-ໄ]",
    VOWEL_AFTER: "[ะาำๅະາຳຽ]",
    STACKER: "[\u17d2\u1039]",
    SILENCER: "[\u103a\u0e4c\u0ecc\u17cb\u17cd]",
    " ": r"[\p{Z}\p{Cc}\u0f0b\u0f0c\u1361]",  # with the Tibetan syllable dot and the Ethiopic word space
    INVISIBLE: r"[\p{Cf}\ufe00-\ufe0f\u0640]",  # with variation selectors and the Arabic stretching stroke
    JOINER: "[\u200c\u200d]",
}
_ASCII = "\n" + "".join(map(chr, range(32, 127)))
ALPHABET = "".join(dict.fromkeys(_ASCII + "".join(_STAND_INS)))
LAST_CODE = 0x20000
"""Characters from here on count as this one, which like nearly all of them is Han."""


@cache
def symbol_table() -> Bytes:
    """Return, for each code point up to `LAST_CODE`, the place of its stand-in in `ALPHABET`."""
    everything = np.arange(LAST_CODE + 1, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    table = bytearray(len(everything))
    for stand_in, members in _STAND_INS.items():
        symbol = bytes([ALPHABET.index(stand_in)])
        for run in regex.finditer(f"(?V1){members}+", everything):
            table[run.start() : run.end()] = symbol * len(run[0])
    for symbol_number, character in enumerate(_ASCII):
        table[ord(character)] = symbol_number
    return np.frombuffer(table, np.uint8)
