"""Tag patterns as tables that a kernel can walk."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from lexiloom.core.arrays import Array, Bools
from lexiloom.core.cache import cached_arrays
from lexiloom.lang.roles import ROLE_LETTERS

LONGEST_TERM = 7
"""Tokens."""
DEAD, START = 0, 1


class TagAutomaton(NamedTuple):
    next: Array
    """[state, role] the state after one more token."""
    accepts: Bools


@cache
def compile_pattern(pattern: str) -> TagAutomaton:
    """Turn a regular expression over `ROLE_LETTERS` into an automaton for spans of up to `LONGEST_TERM` tokens."""
    return TagAutomaton(*cached_arrays("pattern", [pattern, ROLE_LETTERS, Path(__file__)], lambda: _compile(pattern)))


def _compile(pattern: str) -> TagAutomaton:
    expression = regex.compile(pattern)
    states = {((DEAD,) * len(ROLE_LETTERS), False): DEAD, ((), False): START}

    def state_after(prefix: str) -> int:
        match = expression.fullmatch(prefix, partial=True)
        if not match or len(prefix) > LONGEST_TERM:
            return DEAD
        moves = tuple(state_after(prefix + letter) for letter in ROLE_LETTERS)
        return states.setdefault((moves, not match.partial), len(states))

    first_moves = tuple(state_after(letter) for letter in ROLE_LETTERS)
    rows = [moves or first_moves for moves, _ in states]
    return TagAutomaton(np.array(rows, np.int16), np.array([accepts for _, accepts in states]))
