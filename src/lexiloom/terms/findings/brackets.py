"""The short forms that a text introduces: "long form (SHORT)", "SHORT (long form)" and "(long form, SHORT)"."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

import numpy as np

from lexiloom.core.arrays import HASH_FACTOR, Bools, Offsets
from lexiloom.core.ragged import enumerate_runs
from lexiloom.corpus.text import Text
from lexiloom.terms.findings.abbreviating import abbreviates, is_acronym, is_short_form, long_form_start

_OPENING = frozenset("([（")
_QUOTES = " \"'“”„‘’«»「」\xa0"
_BRACKETED = re.compile(r"[(\[（]((?:[^()\[\]（）]|\([^()]*\)){1,160})[)\]）]")
_ASIDE = re.compile(r"[;,，；] ")
_WORD = re.compile(r"[\w.+-]+")
_WINDOW = range(-5, 6)  # the tokens round a bracket that tell whether it has been read before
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
    last = _WORD.match(before[:-41:-1])  # backwards, since a search would start anew at each letter
    for short in last[0][::-1] if last else "", *_ASIDE.split(match[1])[1:2]:
        if is_acronym(short) and abbreviates(short, inside, minor_words):
            start = segment.index(inside, at)
            return Introduction(short, start, start + len(inside))
    return None


def acronym_after(segment: str, end: int) -> str:
    """Return the acronym in the brackets that follow some place, whatever its letters, if there is one."""
    match = _BRACKETED.match(segment[end:].lstrip(_QUOTES))
    inside = _ASIDE.split(match[1])[0].strip(_QUOTES) if match else ""
    return inside if is_acronym(inside) else ""


def opening_words(text: Text) -> Bools:
    return np.array([word in _OPENING for word in text.words], np.bool_)


def _brackets_worth_reading(text: Text) -> Offsets:
    """Return the opening tokens that have a capital or a short word near them. A frequent word's are sampled."""
    brackets = np.flatnonzero(opening_words(text)[text.ids])
    around = np.stack([text.ids.take(brackets + step, mode="clip") for step in _WINDOW])
    near = around[_WINDOW.index(-1) :]
    words, places = np.unique(near, return_inverse=True)
    spellings = [text.words[word] for word in words.tolist()]
    shapes = np.array([(word[1:] != word[1:].lower(), is_short_form(word)) for word in spellings], np.bool_)
    has_capital, is_short = shapes.reshape(-1, 2).T[:, places.reshape(near.shape)]
    kept = has_capital.any(0) | is_short[2]
    # Brackets are counted under their first word with a capital, or else under their first word.
    shorts = np.where(has_capital.any(0), near[has_capital.argmax(0), np.arange(len(brackets))], near[2])
    hashes = (around.T.astype(np.uint64) * HASH_FACTOR ** np.arange(1, len(around) + 1, dtype=np.uint64)).sum(1)
    _, distinct, counts = np.unique(hashes[kept], return_index=True, return_counts=True)
    brackets, shorts = brackets[kept][distinct], shorts[kept][distinct]
    _, ranks = enumerate_runs(np.unique(shorts, return_counts=True)[1])
    return np.sort(brackets[np.lexsort((brackets, -counts, shorts))][ranks < _READ_PER_WORD])
