"""What a translator has used where a term's accepted translation is missing."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from lexiloom.checker.checker import Finding
from lexiloom.checker.finder import Finder, Sought, read
from lexiloom.checker.hits import distinct
from lexiloom.corpus.text import Text
from lexiloom.lang.folding import spelling_key
from lexiloom.project.browsing.passages import Span
from lexiloom.project.concordance import Concordancer
from lexiloom.terms.translations import Selection

_VARIANTS, _SAMPLE = Selection(most=12), 1500
_LEAST_SEGMENTS, _LEAST_SHARE = 3, 0.6  # of a term's findings, which words must be in to be taken for its translation
_EVERYDAY = 0.02  # occurrences for each segment of the memory


class Rivals:
    def __init__(self, concordancer: Concordancer) -> None:
        self._concordancer = concordancer
        self._everyday = cache(self._list_everyday)

    def find(self, findings: Sequence[Finding]) -> list[dict[str, Span]]:
        """For each finding of one term, return the other translations of it that stand there, and where.

        They are those that the memory has, the term itself, and the words that nearly all of the findings share.
        """
        one, used = findings[0], list[dict[str, Span]]({} for _ in findings)
        phrase = self._concordancer.find(one.term, one.source_language)
        known = self._concordancer.translate(phrase, one.target_language, _VARIANTS, _SAMPLE).translations.forms
        target = read([finding.target for finding in findings], one.target_language)
        texts = {spelling_key(text): text for text in [one.term, *self._recurring(findings, target), *known]}
        if not (sought := [text for key, text in texts.items() if key not in map(spelling_key, one.expected)]):
            return used
        finder = Finder(one.target_language, [Sought(text) for text in sought], lenient=True)
        hits = distinct(finder.find(target), finder.find_inside(target, np.ones(len(target), np.bool_)))
        places = hits[["item", "segment", "first", "last"]].tolist()
        for item, segment, first, last in sorted(places, key=lambda place: -len(sought[place[0]])):
            start, end = int(target.starts[first]), int(target.ends[last])
            if all(end <= low or high <= start for low, high in used[segment].values()):  # else it is in a longer one
                used[segment].setdefault(sought[item], (start, end))
        return used

    def _recurring(self, findings: Sequence[Finding], target: Text) -> list[str]:
        """If the sources share other words than the term, what the targets share may translate those."""
        one = findings[0]
        spans = ((own.source, *(own.source_span or (0, 0))) for own in findings)
        rest = read([f"{text[:start]} {text[end:]}" for text, start, end in spans], one.source_language)
        return [] if self._shared(rest, one.source_language) else self._shared(target, one.target_language)

    def _shared(self, text: Text, language: str) -> list[str]:
        """Return the commonest run of the words that most segments have, but for everyday ones."""
        ids, least = text.ids.tolist(), max(_LEAST_SEGMENTS, _LEAST_SHARE * len(text))
        segments = list(pairwise(text.offsets.tolist()))
        counts = Counter(word for first, stop in segments for word in {text.words[own] for own in ids[first:stop]})
        shared = {word for word, count in counts.items() if count >= least and word[0].isalpha()}
        shared -= {word for word in shared if word.lower() in self._everyday(language)}
        runs = Counter[str]()
        for number, (first, stop) in enumerate(segments if shared else ()):
            for is_shared, run in groupby(range(first, stop), lambda token: text.words[ids[token]] in shared):
                if is_shared and (tokens := list(run)):
                    runs[text.segments[number][text.starts[tokens[0]] : text.ends[tokens[-1]]]] += 1
        return [run for run, _ in runs.most_common(1)]

    def _list_everyday(self, language: str) -> set[str]:
        text = self._concordancer.project.text(language)
        common = np.flatnonzero(np.bincount(text.ids) > max(_EVERYDAY * len(text), _LEAST_SEGMENTS))
        return {text.words[word].lower() for word in common.tolist()}
