"""How far translations keep to a termbase, and whether one does so more than another."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from lexiloom.checker.checker import Usage
from lexiloom.evaluate import charts

SIGNIFICANT = 0.05


class UsageCounts(NamedTuple):
    """Occurrences of terms in a source, by what their translation has."""

    as_decided: int = 0
    missing: int = 0
    forbidden: int = 0
    excused: int = 0
    """Without the accepted translation, but no finding: a pronoun, a verb, a copied name."""

    @property
    def occurrences(self) -> int:
        return sum(self)

    @property
    def score(self) -> float | None:
        """The per cent that are translated as decided, or None if there are none."""
        return 100 * self.as_decided / self.occurrences if self.occurrences else None

    @classmethod
    def total(cls, counts: Iterable[Sequence[int]]) -> "UsageCounts":
        return cls(*map(sum, zip(*counts, strict=True)))

    def to_json(self) -> dict[str, Any]:
        return {"score": self.score, "occurrences": self.occurrences, **self._asdict()}


class Difference(NamedTuple):
    """How a translation differs from another, on the segments with terms that both have."""

    baseline: str
    segments: int
    points: float
    p: float
    """The chance of so large a difference, either way, if each segment's two translations were equally good."""


@dataclass
class Score:
    """One translation, into one language."""

    name: str
    source_language: str
    target_language: str
    segments: int
    is_unreviewed: bool
    """Whether trusted candidates count as accepted."""
    terms: dict[str, UsageCounts] = field(default_factory=dict)
    """By source term."""
    expected: dict[str, Sequence[str]] = field(default_factory=dict)
    """The accepted translations of those terms."""
    difference: Difference | None = None
    """From the first translation of the same source into the same language."""

    @property
    def total(self) -> UsageCounts:
        return UsageCounts.total(self.terms.values())

    def to_json(self) -> dict[str, Any]:
        terms = [{"term": term, "expected": self.expected[term], **own.to_json()} for term, own in self.terms.items()]
        about = {name: value for name, value in vars(self).items() if name not in ("terms", "expected")}
        return (
            about | self.total.to_json() | {"difference": self.difference and self.difference._asdict(), "terms": terms}
        )


class Scoreboard:
    """Adds up the usages of terms in translations."""

    def __init__(self) -> None:
        self.scores: list[Score] = []
        self._segments: list[Mapping[tuple[int, int], UsageCounts]] = []

    def add(self, score: Score, usages: Iterable[Usage]) -> None:
        """Fill in a score. Its terms come with the most faults first."""
        segments: dict[tuple[int, int], UsageCounts] = {}
        repeats, previous = Counter[int](), None
        for usage in usages:
            # Files may order their segments differently, so a segment goes by its source, and which such one it is.
            repeats[usage.source_hash] += usage.segment != previous
            previous, key = usage.segment, (usage.source_hash, repeats[usage.source_hash])
            segments[key] = UsageCounts.total([segments.get(key, UsageCounts()), usage.counts])
            score.terms[usage.term] = UsageCounts.total([score.terms.get(usage.term, UsageCounts()), usage.counts])
            score.expected[usage.term] = usage.expected
        score.terms = dict(sorted(score.terms.items(), key=lambda item: _weight([item[1]], item[0])))
        for other, theirs in zip(self.scores, self._segments, strict=True):
            shared = segments.keys() & theirs.keys()
            if other.target_language == score.target_language and 2 * len(shared) > max(len(segments), len(theirs)):
                gains = [segments[key].as_decided - theirs[key].as_decided for key in shared]
                points = 100 * sum(gains) / sum(segments[key].occurrences for key in shared)
                score.difference = Difference(other.name, len(shared), points, permutation_test(gains))
                break
        self.scores.append(score)
        self._segments.append(segments)


def permutation_test(gains: Iterable[int]) -> float:
    """Return the two-sided p of a sum of paired differences, over every way to swap the two sides of some pairs."""
    gains = list(gains)
    chances = np.ones(1)  # of each sum of the sizes that count as gains
    for size, pairs in Counter(map(abs, filter(None, gains))).items():
        ways = np.append(0, np.cumsum(np.log(np.arange(pairs, 0, -1) / np.arange(1, pairs + 1))))
        binomial = np.zeros(size * pairs + 1)
        binomial[::size] = np.exp(ways - pairs * np.log(2))
        chances = np.convolve(chances, binomial)
    sums = 2 * np.arange(len(chances)) - (len(chances) - 1)
    return min(float(chances[np.abs(sums) >= abs(sum(gains))].sum()), 1.0)


Table = tuple[list[str], list[list[object]]]


def overall_table(scores: Sequence[Score]) -> Table:
    header = ["Translation", "Into", "Score", "Occurrences", "As decided", "Missing", "Forbidden", "Excused"]
    rows: list[list[object]] = [
        [score.name, score.target_language, _shown(score.total), score.total.occurrences, *score.total]
        for score in scores
    ]
    return header, rows


def verdicts(scores: Sequence[Score]) -> list[str]:
    """Say in words how each translation compares with the first of its source."""
    lines = []
    for score in scores:
        if score.difference:
            baseline, segments, points, p = score.difference
            size = f"{abs(points):.1f} points {'above' if points > 0 else 'below'}" if points else "level with"
            chance = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
            verdict = "significant" if p < SIGNIFICANT else "not significant"
            lines.append(f"{score.name} is {size} {baseline}: {verdict} ({chance}, {segments:,} segments with terms)")
    return lines


def term_tables(scores: Sequence[Score]) -> dict[str, Table]:
    """Return by target language each term's scores side by side, the term with the most faults first."""
    by_language: dict[str, list[Score]] = defaultdict(list)
    for score in scores:
        by_language[score.target_language].append(score)
    tables = {}
    for language, own in by_language.items():
        expected = {term: texts for score in own for term, texts in score.expected.items()}
        counts = {term: [score.terms.get(term, UsageCounts()) for score in own] for term in expected}
        rows: list[list[object]] = [
            [term, " | ".join(expected[term]), max(c.occurrences for c in counts[term]), *map(_shown, counts[term])]
            for term in sorted(expected, key=lambda term: _weight(counts[term], term))
        ]
        tables[language] = ["Term", language, "Occurrences", *(score.name for score in own)], rows
    return tables


def score_page(scores: Sequence[Score], *appendix: charts.Markup) -> str:
    note = (
        "The score is the per cent of term occurrences in the source that are translated as decided. An excused one "
        "lacks the accepted translation but is no finding, as where a pronoun or a verb stands for it."
    )
    if any(score.is_unreviewed for score in scores):
        note += " Trusted candidates, which nobody has reviewed, count as accepted."
    names = [f"{score.name} ({score.target_language})" for score in scores]
    headline = {
        name: "–" if s.total.score is None else f"{s.total.score:.1f}%" for name, s in zip(names, scores, strict=True)
    }
    body = [charts.element("p", note, class_="note"), charts.figures(headline), charts.table(*overall_table(scores))]
    body += (charts.element("p", line) for line in verdicts(scores))
    for language, table in term_tables(scores).items():
        body += charts.element("h2", f"By term, into {language}"), charts.table(*table)
    return charts.page("Terminology score", *body, *appendix)


def _shown(counts: UsageCounts) -> float | str:
    return "–" if counts.score is None else counts.score


def _weight(counts: Sequence[UsageCounts], term: str) -> tuple[int, int, str]:
    total = UsageCounts.total(counts)
    return -total.missing - total.forbidden, -total.occurrences, term
