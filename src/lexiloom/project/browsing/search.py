"""Finding a piece of text in a million terms while a person types."""

import os
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from lexiloom.core.arrays import Bools, Bytes, Offsets

_HYPHENS = "\\-\u00ad\u2010\u2011"
# Accents, Hebrew points and Arabic vowels are optional in typing. The vowel signs of Indic scripts are not.
_IGNORED = re.compile(f"[{_HYPHENS}'’\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670]+")
_GAP = re.compile(f"[\\s{_HYPHENS}]+")
# Letters that Unicode does not take apart, and that keyboards lack.
_PLAIN = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "þ": "th"}
_LONGEST_ENDING, _SHORTEST_STEM = 3, 3
_BATCH = 4096  # terms folded in one call, during which no other thread runs
_LEAD = 3  # bytes of a needle that are compared with the whole text; the rest only where these match
_DENSE = 4  # with a match in more than one of this many terms, it is quicker to go by term than by match


def fold(text: str) -> str:
    """Drop what a search ignores: case, accents, ligatures, character width, hyphens and apostrophes."""
    folded = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
    for letter, plain in () if folded.isascii() else _PLAIN.items():
        folded = folded.replace(letter, plain)
    return folded


def needles(query: str) -> set[str]:
    """Return what to look for in folded text: the words of a query, spaced and closed up."""
    words = fold(_GAP.sub(" ", query)).split()
    return {" ".join(words), "".join(words)} if words else set()


def _distance(typed: str, word: str) -> float:
    """Count the letters in which two words' endings differ, if the typed one may be an inflection of the other."""
    stem = len(os.path.commonprefix([typed, word]))  # noqa: RUF071, these are no paths
    dropped, added = len(typed) - stem, len(word) - stem
    is_inflection = added <= dropped <= _LONGEST_ENDING and stem >= max(_SHORTEST_STEM, dropped + 1) + (added > 0)
    return dropped + added if is_inflection or typed == word else float("inf")


class Matches(NamedTuple):
    """Indices of terms, each perhaps more than once."""

    containing: Offsets
    equal: Offsets


class Haystack(NamedTuple):
    """Folded terms in UTF-8, each followed by a line feed. Term i starts at `data[offsets[i]]`."""

    data: Bytes
    offsets: Offsets

    @classmethod
    def of(cls, terms: Sequence[str]) -> Self:
        batches = ("\n".join([*terms[first : first + _BATCH], ""]) for first in range(0, len(terms), _BATCH))
        data = np.frombuffer(b"".join([fold(batch).encode() for batch in batches]), np.uint8)
        return cls(data, np.append(0, np.flatnonzero(data == ord("\n")) + 1))

    def find(self, needle: str) -> Matches:
        wanted = np.frombuffer(needle.encode(errors="replace"), np.uint8)
        starts = self._starts(wanted[:_LEAD], len(self.data) - len(wanted))
        if len(wanted) <= _LEAD and np.count_nonzero(starts) * _DENSE > len(self.offsets):
            terms = np.flatnonzero(np.bitwise_or.reduceat(starts.view(np.uint8), self.offsets[:-1]))
        else:
            places = np.flatnonzero(starts)
            for shift in range(_LEAD, len(wanted)):
                places = places[self.data[places + shift] == wanted[shift]]
            terms = np.searchsorted(self.offsets, places, "right") - 1
        return Matches(terms, terms[self.offsets[1:][terms] - self.offsets[terms] == len(wanted) + 1])

    def uninflected(self, query: str) -> dict[str, float]:
        """Return the terms of which a query may be a plural or another form, and how far each is from it.

        This goes by endings alone: a language's dictionary takes seconds to load, and needs the accents.
        """
        if not (words := fold(_GAP.sub(" ", query)).split()):
            return {}
        longest = max(words, key=len)
        terms = np.unique(self.find(longest[: max(len(longest) - _LONGEST_ENDING, _SHORTEST_STEM)]).containing)
        starts, stops = self.offsets[terms], self.offsets[terms + 1] - 1
        fits = stops - starts <= len(" ".join(words).encode(errors="replace"))
        texts = {
            self.data[start:stop].tobytes().decode() for start, stop in zip(starts[fits], stops[fits], strict=True)
        }
        distances = {
            text: sum(map(_distance, typed, text.split()))
            for typed in (words, fold(query).split())  # a hyphen stands for a space, or for nothing
            for text in texts
            if len(text.split()) == len(typed)
        }
        return {text: distance for text, distance in distances.items() if distance < float("inf")}

    def _starts(self, lead: Bytes, stop: int) -> Bools:
        """Mark the places before `stop` where these bytes begin."""
        stop = max(stop, 0)
        starts: Bools = self.data == lead[0]
        starts[stop:] = False
        for shift in range(1, len(lead)):
            starts[:stop] &= self.data[shift : stop + shift] == lead[shift]
        return starts
