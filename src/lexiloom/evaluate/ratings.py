"""The protocol of Ziering et al. (2013): people rate a random sample of each lexicon, and methods are compared."""

import json
import math
import random
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from lexiloom.bootstrap.classes import Member
from lexiloom.bootstrap.sheets import keyword, language_in, read_sheet
from lexiloom.core.errors import LexiloomError
from lexiloom.core.files import StrPath
from lexiloom.formats.writers.table import write_table
from lexiloom.lang.registry import known_codes, language_of

SAMPLE_SIZE = 200
_Z95 = 1.959964
_ORIGIN = "sample code"
"""The column that says which lexicons a term was drawn from. It is encoded, so that raters do not know."""
_RATING_HEADINGS = ("correct", "rating", "rater")
_RATINGS = {word: True for code in known_codes() for word in ("1", *language_of(code).yes)}
_RATINGS |= {word: False for code in known_codes() for word in ("0", *language_of(code).no)}
_UNRATED = ("", "?")


class SampledTerm(NamedTuple):
    class_: str
    language: str
    term: str


class RatedAccuracy(NamedTuple):
    lexicon: str
    class_: str
    language: str
    correct: int
    rated: int

    @property
    def share(self) -> float:
        return self.correct / self.rated


class Agreement(NamedTuple):
    first: str
    second: str
    both_rated: int
    agreed: int
    kappa: float


class Contrast(NamedTuple):
    first: RatedAccuracy
    second: RatedAccuracy
    z: float
    p: float


class Assessment(NamedTuple):
    accuracies: list[RatedAccuracy]
    agreements: list[Agreement]
    comparisons: list[Contrast]
    unrated: int


def wilson_interval(correct: int, rated: int) -> tuple[float, float]:
    """Return the 95% interval of a proportion (Wilson 1927)."""
    centre = correct + _Z95**2 / 2
    margin = _Z95 * math.sqrt(correct * (rated - correct) / rated + _Z95**2 / 4)
    return max((centre - margin) / (rated + _Z95**2), 0), min((centre + margin) / (rated + _Z95**2), 1)


def cohens_kappa(first: Sequence[bool], second: Sequence[bool]) -> float:
    """Return (observed - chance) / (1 - chance). It is not a number if both always gave one and the same rating."""
    observed = sum(a == b for a, b in zip(first, second, strict=True)) / len(first)
    yes, other_yes = sum(first) / len(first), sum(second) / len(second)
    chance = yes * other_yes + (1 - yes) * (1 - other_yes)
    return (observed - chance) / (1 - chance) if chance < 1 else math.nan


def z_test(correct: int, rated: int, other_correct: int, other_rated: int) -> tuple[float, float]:
    """Return z and the two-sided p of the test for two proportions. z is positive if the first is larger."""
    pooled = (correct + other_correct) / (rated + other_rated)
    error = math.sqrt(pooled * (1 - pooled) * (1 / rated + 1 / other_rated))
    z = (correct / rated - other_correct / other_rated) / error if error else 0.0
    return z, math.erfc(abs(z) / math.sqrt(2))


def draw_sample(
    lexicons: Mapping[str, Iterable[Member]], size: int = SAMPLE_SIZE, seed: int = 0
) -> dict[SampledTerm, list[str]]:
    """Draw `size` learned terms of each lexicon, class and language. Return each once, with its lexicons.

    A rater gets one class and language at a time, and within them the terms are shuffled.
    """
    groups: dict[tuple[str, str], dict[str, list[str]]] = {}
    for name, members in lexicons.items():
        for member in members:
            if member.round:
                groups.setdefault((member.class_, member.language), {}).setdefault(name, []).append(member.term)
    chance, sample = random.Random(seed), dict[SampledTerm, list[str]]()
    for group, by_lexicon in groups.items():
        drawn: dict[str, list[str]] = {}
        for name, terms in by_lexicon.items():
            for term in chance.sample(terms, min(size, len(terms))):
                drawn.setdefault(term, []).append(name)
        sample |= {SampledTerm(*group, term): drawn[term] for term in chance.sample(list(drawn), len(drawn))}
    return sample


def write_sample(sample: Mapping[SampledTerm, Sequence[str]], path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Write a sheet in which a rater fills in the column `correct`."""
    rows = [(*item, "", "S" + b64encode(json.dumps(names).encode()).decode()) for item, names in sample.items()]
    write_table(["class", "language", "term", "correct", _ORIGIN], rows, path, inputs)


def assess(sheets: Sequence[StrPath], encoding: str | None = None) -> Assessment:
    """Evaluate rated sheets. As in the paper, accuracy goes by the first rater, and the others fill in the gaps."""
    origins: dict[SampledTerm, dict[str, None]] = {}
    raters: dict[str, dict[SampledTerm, bool]] = {}
    for path in map(Path, sheets):
        for item, lexicons, ratings in _read_ratings(path, encoding):
            origins.setdefault(item, {}).update(dict.fromkeys(lexicons))
            for rater, rating in ratings.items():
                raters.setdefault(rater, {})[item] = rating
    verdicts = {item: rating for ratings in reversed(raters.values()) for item, rating in ratings.items()}
    if not verdicts:
        raise LexiloomError(f"{sheets[0]} has no ratings: put yes or no in the column `correct`")
    groups: dict[tuple[str, str], dict[str, list[bool]]] = {}
    for item in filter(verdicts.__contains__, origins):
        for lexicon in origins[item]:
            groups.setdefault((item.class_, item.language), {}).setdefault(lexicon, []).append(verdicts[item])
    by_group = [
        [RatedAccuracy(lexicon, *group, sum(found), len(found)) for lexicon, found in sorted(lexicons.items())]
        for group, lexicons in groups.items()
    ]
    comparisons = [
        Contrast(a, b, *z_test(a.correct, a.rated, b.correct, b.rated))
        for group in by_group
        for a, b in combinations(group, 2)
    ]
    accuracies = [accuracy for group in by_group for accuracy in group]
    return Assessment(accuracies, list(_agreements(raters)), comparisons, len(origins) - len(verdicts))


def _agreements(raters: Mapping[str, Mapping[SampledTerm, bool]]) -> Iterator[Agreement]:
    for (first, ours), (second, theirs) in combinations(raters.items(), 2):
        if both := [item for item in ours if item in theirs]:
            kappa = cohens_kappa([ours[item] for item in both], [theirs[item] for item in both])
            yield Agreement(first, second, len(both), sum(ours[item] == theirs[item] for item in both), kappa)


def _read_ratings(path: Path, encoding: str | None) -> Iterator[tuple[SampledTerm, list[str], dict[str, bool]]]:
    """Yield each row's term, its lexicons, and the rating in each rater's column."""
    for line, row in read_sheet(path, ["term"], encoding):
        columns = [name for name in row if name.startswith(_RATING_HEADINGS)]
        if not columns:
            raise LexiloomError(f"{path} has no column `correct`: make a sheet with `lexiloom evaluate sample`")
        ratings = {}
        for column in columns:
            if (cell := keyword(row[column])) in _RATINGS:
                ratings[f"{path} ({column})" if len(columns) > 1 else str(path)] = _RATINGS[cell]
            elif cell not in _UNRATED:
                raise LexiloomError(f"{path}, line {line}: {row[column]!r} is no rating: put yes or no, or nothing")
        try:
            lexicons = list(map(str, json.loads(b64decode(row[_ORIGIN][1:])))) if _ORIGIN in row else ["all"]
        except (ValueError, TypeError):
            raise LexiloomError(f"{path}, line {line}: the {_ORIGIN} was changed: copy it from the sample") from None
        yield (
            SampledTerm(keyword(row.get("class", "")), language_in(row.get("language", "")), row["term"]),
            lexicons,
            ratings,
        )
