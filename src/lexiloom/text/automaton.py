"""Compiling token rules into one deterministic automaton, which a kernel can run without backtracking.

The construction is Glushkov's: each character class in a pattern is a position, and a set of positions is an integer.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from lexiloom.core.arrays import Bytes, Positions
from lexiloom.core.cache import Sources, cached_arrays
from lexiloom.text.alphabet import ALPHABET, symbol_table

NO_RULE = 255
_ANY = r"[\s\S]"
_PIECE = re.compile(r"\[(?:\\.|[^\]\\])+\]|\\.|.")


class TokenRule(NamedTuple):
    """The longest match makes the token, and of equally long ones the first rule's."""

    kind: int
    pattern: str
    """A regular expression over `ALPHABET`, with classes, groups, `|`, `*`, `+` and `?` only."""
    after: str = _ANY
    """The class of the character before the match. A line feed stands at either end of a segment."""
    before: str = _ANY
    give_back: int = 0
    """How many characters at the end of the match belong to the next token."""


class Automaton(NamedTuple):
    """State 0 matches nothing more."""

    symbols: Bytes  # [code point] -> symbol
    starts: Positions  # [symbol before the token] -> state
    moves: Positions  # [state, symbol] -> state
    matches: Bytes  # [state, next symbol] -> rule, or NO_RULE
    kinds: Bytes  # [rule]
    give_back: Bytes  # [rule]


class _Part(NamedTuple):
    """The positions that a part of a pattern can begin and end with."""

    first: int
    last: int
    optional: bool


class _Positions:
    """The positions of all patterns, and which may follow which."""

    def __init__(self) -> None:
        self.follow: list[int] = []
        self.in_class: dict[str, int] = {}

    def parse(self, pattern: str) -> _Part:
        return self._choice([")", *reversed(_PIECE.findall(pattern))])

    def _choice(self, pieces: list[str]) -> _Part:
        """Take pieces off the stack, up to the closing bracket."""
        part = self._sequence(pieces)
        while pieces.pop() == "|":
            other = self._sequence(pieces)
            part = _Part(part.first | other.first, part.last | other.last, part.optional or other.optional)
        return part

    def _sequence(self, pieces: list[str]) -> _Part:
        first, last, optional = 0, 0, True
        while pieces[-1] not in "|)":
            part = self._repetition(pieces)
            self._link(last, part.first)
            first |= part.first if optional else 0
            last = part.last | (last if part.optional else 0)
            optional &= part.optional
        return _Part(first, last, optional)

    def _repetition(self, pieces: list[str]) -> _Part:
        piece = pieces.pop()
        part = self._choice(pieces) if piece == "(" else self._position(piece)
        if pieces[-1] in "*+?":
            operator = pieces.pop()
            if operator != "?":
                self._link(part.last, part.first)
            return part._replace(optional=part.optional or operator != "+")
        return part

    def _position(self, characters: str) -> _Part:
        position = 1 << len(self.follow)
        self.follow.append(0)
        self.in_class[characters] = self.in_class.get(characters, 0) | position
        return _Part(position, position, False)

    def _link(self, sources: int, targets: int) -> None:
        for source in _members(sources):
            self.follow[source] |= targets


def compile_rules(rules: Sequence[TokenRule]) -> Automaton:
    sources: Sources = [repr(rules), regex.__version__, Path(__file__), Path(__file__).with_name("alphabet.py")]
    return Automaton(*cached_arrays("tokens", sources, lambda: _compile(rules)))


def _compile(rules: Sequence[TokenRule]) -> Automaton:
    positions = _Positions()
    parts = [positions.parse(rule.pattern) for rule in rules]
    rule_ending_at = {position: 1 << rule for rule, part in enumerate(parts) for position in _members(part.last)}
    reading = _by_symbol(positions.in_class.items())
    opening = _by_symbol((rule.after, part.first) for rule, part in zip(rules, parts, strict=True))
    closing = _by_symbol((rule.before, 1 << number) for number, rule in enumerate(rules))

    states = [(0, 0)]  # the positions that may come next, and the rules that have matched
    numbers = {states[0]: 0}

    def number_of(state: tuple[int, int]) -> int:
        if state not in numbers:
            numbers[state] = len(states)
            states.append(state)
        return numbers[state]

    @cache
    def state_after(read: int) -> int:
        expected = matched = 0
        for position in _members(read):
            expected |= positions.follow[position]
            matched |= rule_ending_at.get(position, 0)
        return number_of((expected, matched))

    @cache
    def winners(matched: int) -> bytes:
        return bytes(next(_members(matched & allowed), NO_RULE) for allowed in closing)

    starts = [number_of((expected, 0)) for expected in opening]
    moves = [[state_after(expected & readers) for readers in reading] for expected, _ in states]  # states grows
    return Automaton(
        symbol_table(),
        np.array(starts, np.uint16),
        np.array(moves, np.uint16),
        np.array([np.frombuffer(winners(matched), np.uint8) for _, matched in states]),
        np.array([rule.kind for rule in rules], np.uint8),
        np.array([rule.give_back for rule in rules], np.uint8),
    )


def _by_symbol(sets: Iterable[tuple[str, int]]) -> list[int]:
    """For each symbol, unite the sets whose character class holds it."""
    united = dict.fromkeys(ALPHABET, 0)
    for characters, members in sets:
        for symbol in re.findall(characters, ALPHABET):
            united[symbol] |= members
    return list(united.values())


def _members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
