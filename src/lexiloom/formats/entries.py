"""What writers take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Status(StrEnum):
    CANDIDATE = "candidate"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    """Noise: left out."""
    FORBIDDEN = "forbidden"
    """A real translation that must not be used."""


class Quote(NamedTuple):
    """A segment's text, in which `text[start:end]` is a term."""

    text: str
    start: int
    end: int


class Example(NamedTuple):
    """A segment that shows a term and one of its translations."""

    source: Quote
    target: Quote
    file: str
    line: int
    label: str


@dataclass(frozen=True, slots=True)
class Term:
    """One way to name a concept in one language, in dictionary form."""

    text: str
    count: int = 0
    confidence: float = 1.0
    status: Status = Status.CANDIDATE
    examples: Sequence[Example] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A concept and its terms."""

    terms: Mapping[str, Sequence[Term]]
    """Language code to terms, best first. The first term of the first language heads the entry."""
    score: float = 0.0
    classes: Sequence[str] = ()

    @property
    def head(self) -> Term:
        return next(iter(self.terms.values()))[0]


class Pair(NamedTuple):
    """A row of the `pairs` format."""

    source: str
    target: str
    score: float
    count: int  # type: ignore[assignment]
