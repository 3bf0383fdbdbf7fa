"""Whether some letters abbreviate the words before them.

As in Schwartz and Hearst (2003), the letters must come in order, and the first must start a word. As in Sohn et al.
(2008), some ways to match them are more reliable than others. Here each way has a cost, and the cheapest wins.
"""

import re
import unicodedata
from collections.abc import Container
from functools import cache
from typing import NamedTuple

# Costs, chosen on one half of the abstracts that `benchmarks/entries.py` scores.
_NEXT_LETTER, _INNER_LETTER, _INNER_CAPITAL = 0.25, 0.45, 0.1
_SKIPPED_WORD, _SKIPPED_MINOR_WORD, _SKIPPED_PART, _SKIPPED_LAST_WORD = 1.0, 0.15, 0.4, 0.2
_MINOR_START, _STARTS_INSIDE, _CROSSES_COMMA = 1.5, 0.3, 0.9
_BUDGET, _BUDGET_PER_LETTER, _SMALL_LETTERS_BUDGET = 0.8, 0.45, 0.5
_LONGEST_ACRONYM, _LONGEST_SHORT_FORM, _LONGEST_LONG_FORM = 12, 20, 160  # characters
_WORD = re.compile(r"[^\W\d_]+|\d+")
_CLAUSE_END = re.compile(r".*(?:[;:.!?=]\s|[\"“”„«»]|[，。；：、])")
_JOINED = re.compile(r"(?<!\w)(?:\d+'?,)*(?:[a-zA-Z\d]+'?-)*[a-zA-Z\d]*$")
_ITEM_NUMBER = re.compile(r"[ivx]+|[IVX]+|[a-z]")
_NO_SHORT_FORM = re.compile(r"[=<>%±]|\d\.\d|^\W|^\d+ ")


class _Word(NamedTuple):
    start: int
    written: str
    letters: str
    skipping: float
    """The cost of giving no letter."""
    starting: float
    """The cost of being the first."""
    following: float
    """The cost of not being the first."""


def is_short_form(text: str) -> bool:
    """Tell whether something in brackets has the shape of one: "ECB", "mAb", "IL-4", "bp"."""
    if len(text) > _LONGEST_SHORT_FORM or text.count(" ") > 1 or _NO_SHORT_FORM.search(text):
        return False
    return text.lower() != text.upper() and not (_ITEM_NUMBER.fullmatch(text) and text.islower())


def is_acronym(text: str) -> bool:
    """Tell whether a term can only be a short form: it is one word, and mostly capitals."""
    capitals = sum(map(str.isupper, text))
    return (
        capitals >= max(2, sum(map(str.islower, text)))
        and len(text) <= _LONGEST_ACRONYM
        and " " not in text
        and is_short_form(text)
    )


def long_form_start(short: str, before: str, minor_words: Container[str] = ()) -> int | None:
    """Return where the end of a text begins to spell out a short form. `minor_words` are such as "of" and "the"."""
    characters = _plain("".join(_WORD.findall(short)))
    start = _start_of(characters, short, before, minor_words)
    letters = "".join(filter(str.isalpha, characters))
    if start is None and 1 < len(letters) < len(characters):  # a number is often written out, or stands elsewhere
        return _start_of(letters, short, before, minor_words)
    return start


def _start_of(letters: str, short: str, before: str, minor_words: Container[str]) -> int | None:
    first = _clause_start(before)
    remaining = iter(_plain(before[first:]))
    if not all(letter in remaining for letter in letters):
        return None
    words = _words(before, first, minor_words)[-2 * len(letters) - 3 :]
    cost, place = _cheapest(letters, words)
    budget = (_BUDGET + _BUDGET_PER_LETTER * len(letters)) * (_SMALL_LETTERS_BUDGET if short.islower() else 1)
    if cost > budget:
        return None
    start = _start_of_word(before, words[place].start, first)
    long = before[start:]
    is_longer = len(_plain(long)) > len(short) + 1 and short.casefold() not in long.casefold().split()
    if len(letters) == 1 and not long.replace("-", "").isalpha():
        return None
    return start if is_longer and long.count("(") == long.count(")") and long.count("[") == long.count("]") else None


def abbreviates(short: str, long: str, minor_words: Container[str] = ()) -> bool:
    return long_form_start(short, long, minor_words) == 0


def _clause_start(text: str) -> int:
    first = max(len(text) - _LONGEST_LONG_FORM, 0)
    return ended.end() if (ended := _CLAUSE_END.match(text, first)) else first


def _start_of_word(text: str, start: int, first: int) -> int:
    """Go back over what is joined on by a hyphen or a digit: "5-hydroxytryptamine"."""
    joined = _JOINED.search(text, first, start)
    return joined.start() if joined else start


def _plain(text: str) -> str:
    """Drop case and accents, and keep the length."""
    return text.lower() if text.isascii() else "".join(map(_plain_letter, text))


@cache
def _plain_letter(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0].lower()[0]


def _words(text: str, first: int, minor_words: Container[str]) -> list[_Word]:
    words: list[_Word] = []
    end = first
    for match in _WORD.finditer(text, first):
        written, gap, end = match[0], text[end : match.start()], match.end()
        is_joined = bool(words) and " " not in gap and gap != "/"
        is_minor = written.lower() in minor_words and not written.isupper()
        is_part = is_joined or text[end : end + 1] == "-" or written.isdigit()
        skipping = _SKIPPED_MINOR_WORD if is_minor or len(written) == 1 else _SKIPPED_PART if is_part else _SKIPPED_WORD
        starting = _STARTS_INSIDE * is_joined + _MINOR_START * (is_minor and text[end : end + 1] == " ")
        following = _CROSSES_COMMA * (", " in gap or " (" in gap)
        words.append(_Word(match.start(), written, _plain(written), skipping, starting, following))
    return words


def _cheapest(letters: str, words: list[_Word]) -> tuple[float, int]:
    """Return the least cost of finding the letters in the last words, and the first of those words."""
    size, never = len(letters), float("inf")
    rest, best = [never] * size + [0.0], (never, 0)  # rest[i]: the cost of finding letters[i:] in the later words
    for place in reversed(range(len(words))):
        word, used = words[place], [never] * (size + 1)
        for first in range(size):
            if word.letters[0] == letters[first]:
                costs = enumerate(_within(letters[first + 1 :], word), first + 1)
                used[first] = min(cost + rest[stop] for stop, cost in costs)
        best = min(best, (used[0] + word.starting, place), key=lambda choice: choice[0])
        skipping = word.skipping + _SKIPPED_LAST_WORD * (place == len(words) - 1)
        rest = [min(one, other + skipping) + word.following for one, other in zip(used, rest, strict=True)]
    return best


def _within(letters: str, word: _Word) -> list[float]:
    """Return the cost of finding none, one, two and so on of the letters in a word, after its first."""
    costs, ends = [0.0], {0: 0.0}
    for letter in letters:
        ends = {
            at: min(steps)
            for at, own in enumerate(word.letters)
            if own == letter
            if (steps := [cost + _step(word, end, at) for end, cost in ends.items() if end < at])
        }
        if not ends:
            break
        costs.append(min(ends.values()))
    return costs


def _step(word: _Word, end: int, at: int) -> float:
    return _INNER_CAPITAL if word.written[at].isupper() else _NEXT_LETTER if at == end + 1 else _INNER_LETTER
