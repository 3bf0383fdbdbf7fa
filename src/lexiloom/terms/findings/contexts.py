"""Choosing the sentence that shows a term best, by the criteria of GDEX (Kilgarriff et al. 2008)."""

import re

import numpy as np

from lexiloom.core.arrays import Array, Floats, Offsets, cut_blocks
from lexiloom.core.ragged import Groups
from lexiloom.corpus.text import Text
from lexiloom.lang.tags import Tag
from lexiloom.terms.findings.listed import Places
from lexiloom.terms.flags import FITS, INSIDE, JOINED

_SHORTEST, _LONGEST = 9, 30  # tokens of a sentence that says something and can be taken in at once
_TOO_SHORT, _TOO_LONG = 2.5, 1.2  # for each factor of e
_HAS_VERB, _IS_CLOSED, _IS_OPENED, _POINTS_BACK = 1.5, 1.3, 0.5, 0.5
_FITS, _INSIDE, _JOINED, _IN_BRACKETS = 3.0, 2.0, 2.0, 0.7
_NOISE = np.zeros(len(Tag), np.float32)
_NOISE[[Tag.CODE, Tag.SYM, Tag.X, Tag.NUM, Tag.PUNCT]] = 0.6, 0.4, 0.3, 0.2, 0.1
_IS_VERB = np.isin(np.arange(len(Tag)), (Tag.VERB, Tag.AUX))
_FULL_STOPS = frozenset(".。।։۔")
_BLOCK_TOKENS = 1 << 20
_WHOLE_SEGMENT, _EACH_SIDE = 160, 200  # characters
_SENTENCE_END = re.compile(  # the mark comes first, which makes the search quick
    r"[.!?。！？](?:(?<=[。！？])|(?<=\w{3}.|..\W.)\s+(?=[^\W\da-z])|(?<=[a-z)]{2}\.)(?=[A-Z][a-z]+ ))"
)
_NUMBERING = re.compile(r"(?:\(?(?:\d{1,3}|[a-z])[.)]|[-–—•])\s+")


def rate_segments(text: Text) -> Floats:
    """Tell how well each segment reads: as a whole sentence of a fair length, with few codes and numbers."""
    shapes = np.array([(word in _FULL_STOPS, not word[:1].islower()) for word in text.words], np.bool_).reshape(-1, 2)
    ratings, filled = np.zeros(len(text), np.float32), np.diff(text.offsets) > 0
    for first, stop in cut_blocks(text.offsets, _BLOCK_TOKENS):
        segments = first + np.flatnonzero(filled[first:stop])
        starts, stops = text.offsets[segments], text.offsets[segments + 1]
        tags, within = text.tags[text.offsets[first] : text.offsets[stop]], starts - text.offsets[first]
        ratings[segments] = (
            _HAS_VERB * np.logical_or.reduceat(_IS_VERB.take(tags), within)
            + _IS_CLOSED * shapes[text.ids[stops - 1], 0]
            + _IS_OPENED * shapes[text.ids[starts], 1]
            - _POINTS_BACK * np.isin(tags[within], (Tag.PRON, Tag.CCONJ, Tag.PUNCT))
            - np.sqrt(np.add.reduceat(_NOISE.take(tags), within))
            - _TOO_SHORT * np.maximum(np.log(_SHORTEST / (stops - starts)), 0)
            - _TOO_LONG * np.maximum(np.log((stops - starts) / _LONGEST), 0)
        )
    return ratings


def rate_occurrences(flags: Array, places: Places, text: Text) -> Floats:
    """Tell how clearly each occurrence is the term itself, and not a part of a longer one or an aside."""
    before, after = text.tags.take(places.firsts - 1, mode="clip"), text.tags.take(places.stops, mode="clip")
    ratings = _FITS * (flags & FITS > 0) - _INSIDE * (flags & INSIDE > 0) - _JOINED * (flags & JOINED > 0)
    return np.asarray(ratings - _IN_BRACKETS * ((before == Tag.PUNCT) & (after == Tag.PUNCT)), np.float32)


def best_of(groups: Groups, ratings: Array) -> Offsets:
    """Return the first record of each group that has its best rating. No group is empty."""
    are_best = ratings == np.maximum.reduceat(ratings, groups.offsets[:-1]).repeat(groups.sizes)
    best = np.flatnonzero(are_best)
    return best[best.searchsorted(groups.offsets[:-1])]


def sentence_round(segment: str, start: int, end: int) -> str:
    """Cut a long segment down to the sentence that has some characters, and a long sentence to the words near them."""
    if (number := _NUMBERING.match(segment, 0, start)) is not None:
        segment, start, end = segment[number.end() :], start - number.end(), end - number.end()
    if len(segment) <= _WHOLE_SEGMENT:
        return segment
    low, high = max(start - _EACH_SIDE, 0), end + _EACH_SIDE
    first = max(
        (match.end() for match in _SENTENCE_END.finditer(segment, low, end + 1) if match.end() <= start), default=0
    )
    stop = match.end() if (match := _SENTENCE_END.search(segment, end, high)) else len(segment)
    before = segment[first:start] if first >= low else "…" + segment[max(segment.find(" ", low, start), low) : start]
    after = segment[end:stop] if stop <= high else segment[end : segment.rfind(" ", end, high) + 1 or high] + "…"
    return (before + segment[start:end] + after).strip()
