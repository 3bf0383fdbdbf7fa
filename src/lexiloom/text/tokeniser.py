"""Cutting a block of segments into tokens."""

import html
import html.entities
import re
import unicodedata
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexiloom.core.arrays import Bytes, Ids, Offsets, Positions
from lexiloom.core.kernels import kernel
from lexiloom.lang.tags import Tag
from lexiloom.text.alphabet import ALPHABET, INVISIBLE, JOINER, LAST_CODE
from lexiloom.text.automaton import NO_RULE, Automaton
from lexiloom.text.token_rules import MENU_WORD, NOTHING

Codes = NDArray[np.uint32]

MAX_LOOKAHEAD = 300
"""How far a rule may read without a match. It keeps time linear on a line of unclosed brackets."""

_LINE_FEED, _INVISIBLE, _JOINER, _HYPHEN, _APOSTROPHE = map(ALPHABET.index, ("\n", INVISIBLE, JOINER, "-", "'"))
_WORD = int(Tag.WORD)
_ENTITY = re.compile(r"&(?:(?:amp;)?(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|amp|apos|gt|lt|nbsp|quot)|(\w{2,31}));")
_LIGATURE = re.compile("[ﬀ-ﬆ]")


class TokenBlock(NamedTuple):
    """The tokens of some segments, with a vocabulary of their own. The fields are those of `corpus.text.Text`."""

    words: list[str]
    ids: Ids
    offsets: Offsets
    tags: Bytes
    starts: Positions
    ends: Positions


def tokenise(lines: str, automaton: Automaton) -> TokenBlock:
    """Tokenise segments that each end in a line feed. Words are tagged WORD. `words` may repeat a word."""
    codes = code_points(_ENTITY.sub(_resolve_entity, lines))
    symbols, places = np.empty(len(codes), np.uint8), np.empty(len(codes), np.uint16)
    size = _keep_visible(codes, automaton.symbols, symbols, places)

    offsets = np.zeros(lines.count("\n") + 1, np.int64)
    firsts, stops, tags = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.uint8)
    _scan(symbols, automaton, offsets, firsts, stops, tags)
    count = int(offsets[-1])
    firsts, stops, tags = firsts[:count], stops[:count], tags[:count].copy()

    ids, spellings = np.empty(count, np.int32), np.empty(size + count, np.uint32)
    slots = np.zeros(2 << count.bit_length(), np.int32)
    length = _intern(codes, firsts, stops, tags, slots, np.empty(count + 1, np.int32), spellings, ids)
    words = unicodedata.normalize("NFC", str(spellings[:length].data, "utf-32-le"))
    words = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), words)
    return TokenBlock(words.split("\n")[:-1], ids, offsets, tags, places[firsts], places[stops])


def code_points(text: str) -> Codes:
    return np.frombuffer(bytearray(text, "utf-32-le"), np.uint32)


def _resolve_entity(match: re.Match[str]) -> str:
    """Replace an entity with its character, padded to the same length so that spans stay true."""
    if match[1] and f"{match[1]};" not in html.entities.html5:
        return match[0]
    return html.unescape(html.unescape(match[0])).replace("\n", " ").ljust(len(match[0]), INVISIBLE)


@kernel
def _keep_visible(codes: Codes, table: Bytes, symbols: Bytes, places: Positions) -> int:
    """Close up `codes` over invisible characters. Note the symbol and place of the rest, and return their number."""
    size = place = previous = 0
    for i in range(len(codes)):
        code = codes[i]
        symbol = table[min(code, LAST_CODE)]
        # Joiners are spelling in the scripts from Arabic to Sinhala, and typography elsewhere.
        if symbol != _INVISIBLE and (symbol != _JOINER or 0x600 <= previous < 0xE00):
            codes[size] = 45 if symbol == _HYPHEN else 39 if symbol == _APOSTROPHE else code
            symbols[size] = symbol
            places[size] = place
            size += 1
        previous = code
        place = 0 if symbol == _LINE_FEED else place + 1
    return size


@kernel
def _scan(symbols: Bytes, automaton: Automaton, offsets: Offsets, firsts: Ids, stops: Ids, kinds: Bytes) -> None:
    """Find the longest match again and again. Token t is `symbols[firsts[t] : stops[t]]`."""
    _, starts, moves, matches, rule_kinds, give_back = automaton
    first = count = 0
    for segment in range(1, len(offsets)):
        previous = _LINE_FEED
        while symbols[first] != _LINE_FEED:
            state = moves[starts[previous], symbols[first]]
            rule = 0
            stop = i = first + 1
            while state != 0 and i - stop < MAX_LOOKAHEAD:
                symbol = symbols[i]
                if matches[state, symbol] != NO_RULE:
                    rule = matches[state, symbol]
                    stop = i
                state = moves[state, symbol]
                i += 1
            stop -= give_back[rule]
            if rule_kinds[rule] != NOTHING:
                firsts[count] = first
                stops[count] = stop
                kinds[count] = rule_kinds[rule]
                count += 1
            previous = symbols[stop - 1]
            first = stop
        first += 1
        offsets[segment] = count


@kernel
def _intern(
    codes: Codes, firsts: Ids, stops: Ids, kinds: Bytes, slots: Ids, bounds: Ids, spellings: Codes, ids: Ids
) -> int:
    """Number the tokens' spellings, and write each new one and a line feed to `spellings`. Return the length written.

    Word w starts at `spellings[bounds[w]]`. `slots` is an empty hash table, which comes to hold w + 1.
    """
    count = length = bounds[0] = 0
    for token in range(len(firsts)):
        end = length
        key = 0
        for i in range(firsts[token], stops[token]):
            code = codes[i]
            if kinds[token] != MENU_WORD or (code != 38 and code != 95 and code != 126):  # & _ ~
                spellings[end] = code
                end += 1
                key = (key ^ code) * 0x2545F4914F6CDD1D
        spellings[end] = 10
        if kinds[token] == MENU_WORD:
            kinds[token] = _WORD
        slot = key >> 32
        while True:
            slot = (slot + 1) & (len(slots) - 1)
            if slots[slot] == 0:
                count += 1
                slots[slot] = count
                length = bounds[count] = end + 1
                break
            shift = length - bounds[slots[slot] - 1]
            i = length
            while i <= end and spellings[i] == spellings[i - shift]:
                i += 1
            if i > end:
                break
        ids[token] = slots[slot] - 1
    return length
