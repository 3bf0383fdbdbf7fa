"""The short forms that a text introduces: "long form (SHORT)" and "SHORT (long form)"."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Bools, Offsets
from lexiloom.corpus.text import Text
from lexiloom.terms.findings.abbreviating import is_acronym, is_short_form, long_form_start
from lexiloom.terms.tables import enumerate_runs

_OPENING, _CLOSING = frozenset("([（"), frozenset(")]）")
_QUOTES = " \"'“”„‘’«»「」\xa0"
_BRACKETED = re.compile(r"[(\[（]((?:[^()\[\]（）]|\([^()]*\)){1,160})[)\]）]")
_ASIDE = re.compile(r"[;,，；] ")
_LAST_WORD = re.compile(r"[\w.+-]+$")
_WINDOW = range(-5, 3)  # the tokens round a bracket that tell whether it has been read before
_READ_PER_WORD = 24  # brackets that start with one word


class Introduction(NamedTuple):
    """The long form is `segment[start:end]`."""

    short: str
    start: int
    end: int


def introductions(text: Text, minor_words: Container[str]) -> Iterator[tuple[int, Introduction]]:
    """Yield segments with what they introduce. Of those that read alike, one is taken."""
    brackets = _brackets_worth_reading(text)
    segments = np.searchsorted(text.offsets, brackets, "right") - 1
    for segment, at in zip(segments.tolist(), text.starts[brackets].tolist(), strict=True):
        if found := introduced_at(text.segments[segment], at, minor_words):
            yield segment, found


def introduced_at(segment: str, at: int, minor_words: Container[str]) -> Introduction | None:
    """Read the brackets that open at some place."""
    if not (match := _BRACKETED.match(segment, at)):
        return None
    inside, before = _ASIDE.split(match[1])[0].strip(_QUOTES), segment[:at].rstrip(_QUOTES + ",")
    article, _, rest = inside.partition(" ")
    inside = rest.strip(_QUOTES) if article in minor_words and is_acronym(rest.strip(_QUOTES)) else inside
    is_apart = segment[at] == "（" or len(before) < at or is_acronym(inside)  # not so in "poly(A)"
    if is_apart and is_short_form(inside) and (start := long_form_start(inside, before, minor_words)) is not None:
        return Introduction(inside, start, len(before))
    last = _LAST_WORD.search(before[-40:])
    if last and is_acronym(last[0]) and long_form_start(last[0], inside, minor_words) == 0:
        start = segment.index(inside, at)
        return Introduction(last[0], start, start + len(inside))
    return None


def acronym_after(segment: str, end: int) -> str:
    """Return the acronym in the brackets that follow some place, whatever its letters, if there is one."""
    match = _BRACKETED.match(segment[end:].lstrip(_QUOTES))
    inside = _ASIDE.split(match[1])[0].strip(_QUOTES) if match else ""
    return inside if is_acronym(inside) else ""


def opening_words(text: Text) -> Bools:
    return np.array([word in _OPENING for word in text.words], np.bool_)


def _brackets_worth_reading(text: Text) -> Offsets:
    brackets = np.flatnonzero(opening_words(text)[text.ids])
    around = np.stack([text.ids.take(brackets + step, mode="clip") for step in _WINDOW])
    before, _, first, second = around[-4:]
    words, places = np.unique(around[-4:], return_inverse=True)
    spellings = [text.words[word] for word in words.tolist()]
    shapes = np.array([(w[1:] != w[1:].lower(), is_short_form(w), w in _CLOSING) for w in spellings], np.bool_)
    has_capital, is_short, closes = shapes.reshape(-1, 3).T[:, places.reshape(4, -1)]
    kept = has_capital[0] | has_capital[2] | has_capital[3] | (is_short[2] & closes[3])
    hashes = (around.T.astype(np.uint64) * HASH_FACTOR ** np.arange(1, len(around) + 1, dtype=np.uint64)).sum(1)
    _, distinct, counts = np.unique(hashes[kept], return_index=True, return_counts=True)
    shorts = np.where(
        has_capital[2] | ~(has_capital[0] | has_capital[3]), first, np.where(has_capital[3], second, before)
    )
    brackets, shorts = brackets[kept][distinct], shorts[kept][distinct]
    _, ranks = enumerate_runs(np.unique(shorts, return_counts=True)[1])
    return np.sort(brackets[np.lexsort((brackets, -counts, shorts))][ranks < _READ_PER_WORD])
