"""A segment's text with words marked in it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

Span = tuple[int, int]


class Passage(NamedTuple):
    text: str
    marks: list[Span]
    """From and to which character, in order and apart from each other."""

    @classmethod
    def of(cls, text: str, spans: Iterable[Span | None]) -> Self:
        """Join the spans that overlap, or have only a space between them."""
        marks: list[Span] = []
        for start, end in sorted(filter(None, spans)):
            if marks and not text[marks[-1][1] : start].strip():
                marks[-1] = marks[-1][0], max(end, marks[-1][1])
            else:
                marks.append((start, end))
        return cls(text, marks)
